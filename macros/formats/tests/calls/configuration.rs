//! Whose a `prebake.toml` is, and `all` under `[lints]`.

use std::sync::Arc;

use prebake::AssetPath;
use prebake_formats::Loader;
use prebake_formats::loader::Site;
use prebake_formats::prefab::ReadOptions;

use crate::{Files, Outcome, include, loader, memory, read};

const LENIENT: &str = "lints.missing-file = 'allow'";
const PACKAGE: &str = "[package]\nname = 'game'\n";
const DEAD_PATH: &str = r#""./absent.png""#;

const NOT_USED: &[&[&str]] = &[
    &[
        "Warning",
        "prebake.toml` is not used",
        "[foreign-configuration]",
    ],
    &["Error", "[missing-file]"],
];
const LEFT_OUT: &[&[&str]] = &[&[
    "Warning",
    "`cargo package`",
    r#"config = "../prebake.toml""#,
]];

/// A workspace whose configuration lets the package's asset through, with `changes` to its files.
fn workspace(changes: Files<'_>) -> Outcome {
    let files = [
        ("x.json", DEAD_PATH),
        ("Cargo.toml", PACKAGE),
        ("../Cargo.toml", "[workspace]\nmembers = ['*']"),
        ("../prebake.toml", LENIENT),
    ];
    read::<AssetPath>(&[&files, changes].concat())
}

#[test]
fn a_workspaces_file_is_used_with_a_warning_if_the_package_may_be_published() {
    workspace(&[]).says(LEFT_OUT);
    workspace(&[(
        "../Cargo.toml",
        "workspace = {members = ['game'], exclude = ['.']}",
    )])
    .says(LEFT_OUT);
    workspace(&[("Cargo.toml", "package.publish = false")]).says(&[]);
    workspace(&[
        ("Cargo.toml", "package.publish.workspace = true"),
        ("../Cargo.toml", "workspace.package.publish = false"),
    ])
    .says(&[]);
    workspace(&[("prebake.toml", LENIENT)]).says(&[]);
    workspace(&[("../prebake.toml", "[lints]\nall = 'allow'")]).says(&[]);
}

#[test]
fn another_projects_file_is_not_used() {
    for change in [
        (".cargo-checksum.json", "{}"),
        ("Cargo.toml.orig", PACKAGE),
        ("Cargo.toml", "[package]\n[workspace]"),
        ("Cargo.toml", "package.workspace = '../other'"),
        ("../Cargo.toml", "workspace.exclude = ['./game/']"),
        ("../Cargo.toml", PACKAGE),
    ] {
        workspace(&[change]).says(NOT_USED);
    }
    workspace(&[("../Cargo.toml", ""), ("../prebake.toml", "[lints]")]).says(&NOT_USED[1..]);
}

#[test]
fn a_library_does_not_get_the_file_of_the_game_around_it() {
    let files = Arc::new(memory(&[
        ("Cargo.toml", "[workspace]"),
        ("prebake.toml", LENIENT),
        ("vendor/lib/Cargo.toml", PACKAGE),
        ("vendor/lib/x.json", DEAD_PATH),
        ("../registry/lib/Cargo.toml.orig", PACKAGE),
        ("target/out/x.json", DEAD_PATH),
    ]));
    let downloaded = Site {
        out_dir: Some("/code/game/target/out".into()),
        ..Site::new("/code/registry/lib")
    };
    for (site, path) in [
        (Site::new("/code/game/vendor/lib"), "x.json"),
        (downloaded, "$OUT_DIR/x.json"),
    ] {
        let loader = Loader::new(files.clone(), site);
        include::<AssetPath>(loader, path, &ReadOptions::default()).says(NOT_USED);
    }
}

#[test]
fn an_asset_outside_the_package_keeps_the_file_beside_it() {
    let asset = ("../art/ui/x.json", DEAD_PATH);
    read::<AssetPath>(&[asset, ("../art/prebake.toml", LENIENT)]).says(&[]);
    let strict = (
        "prebake.toml",
        "lints = {all = 'deny', missing-file = 'allow'}",
    );
    read::<AssetPath>(&[asset, ("../prebake.toml", LENIENT), strict])
        .says(&[&["Error", "is not used"]]);
}

#[test]
fn a_named_file_never_warns() {
    let mut loader = loader(&[("x.json", "1"), ("../prebake.toml", LENIENT)]);
    loader.open("x.json", Some("../prebake.toml")).unwrap();
    Outcome::new(Vec::new(), &loader).says(&[]);
}

#[test]
fn a_lints_own_key_wins_over_all() {
    let with = |lints: &str| {
        let config = format!("[lints]\n{lints}");
        read::<String>(&[("x.json", r#""$path absent""#), ("prebake.toml", &config)])
    };
    with("").says(&[&["Warning"]]);
    with("all = 'deny'").says(&[&["Error"]]);
    with("all = 'allow'").says(&[]);
    with("all = 'deny'\ndead-path-in-text = 'warn'").says(&[&["Warning"]]);
    with("dead-path-in-text = 'warn'\nall = 'deny'").says(&[&["Warning"]]);
}
