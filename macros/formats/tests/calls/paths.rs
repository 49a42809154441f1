//! Paths that start at the top of their file's package.

use prebake::{AssetPath, FromAsset};

use crate::{Outcome, read};

const GAME: &str = "packages.game = 'data'\n";
const BEVY: &str = "packages.game = 'data'\npaths.relative-to = 'package'\n";

/// Reads a path that is written in `TOP/levels/x.json`.
fn path_in<T: FromAsset>(top: &str, config: &str, written: &str) -> Outcome {
    read::<T>(&[
        (&format!("{top}/levels/x.json"), &format!("{written:?}")),
        (&format!("{top}/levels/map.png"), ""),
        (&format!("{top}/art/sky.png"), "blue"),
        (&format!("{top}/icon"), ""),
        ("prebake.toml", config),
        ("secret", ""),
    ])
}

fn path(config: &str, written: &str) -> Outcome {
    path_in::<AssetPath>("data", config, written)
}

#[test]
fn a_slash_starts_at_the_innermost_package() {
    for written in ["/art/sky.png", "$path /art/sky.png"] {
        path(GAME, written)
            .says(&[])
            .bakes(&["/pkg/game/art/sky.png"]);
    }
    path_in::<String>("data", GAME, "$embed /art/sky.png")
        .says(&[])
        .bakes(&["blue"]);
    path(
        "packages = {game = 'data', levels = 'data/levels'}",
        "/map.png",
    )
    .says(&[])
    .bakes(&["/pkg/levels/map.png"]);
}

#[test]
fn without_a_package_only_assets_is_a_top() {
    path_in::<AssetPath>("assets", "", "/art/sky.png")
        .says(&[])
        .bakes(&["assets/art/sky.png"]);
    let add = r#"add `game = "res/data"` under `[packages]` in `prebake.toml`"#;
    path_in::<AssetPath>("res/data", "", "/art/sky.png").says(&[&[add]]);
    read::<AssetPath>(&[("res/a/x.json", r#""/absent""#)])
        .says(&[&[r#"`game = "res"`"#, "beside Cargo.toml"]]);
}

#[test]
fn the_rules_on_case_and_roots_hold() {
    path(GAME, "/Art/sky.png").says(&[&["Error", "write `art`"]]);
    path(GAME, "/../secret").says(&[&["Error", "leaves `data`"]]);
    path(GAME, "/art/ski.png").says(&[&["[missing-file]", "did you mean `sky.png`"]]);
    path(BEVY, "art/../../secret").says(&[&["Error", "leaves `data`"]]);
}

#[test]
fn a_bare_path_starts_where_the_configuration_says() {
    for (written, found) in [
        ("art/sky.png", "/pkg/game/art/sky.png"),
        ("icon", "/pkg/game/icon"),
        ("./map.png", "/pkg/game/levels/map.png"),
        ("../icon", "/pkg/game/icon"),
    ] {
        path(BEVY, written).says(&[]).bakes(&[found]);
    }
    path(BEVY, "map.png").says(&[&["write `./map.png`"]]);
    path(BEVY, "absent").says(&[&["at the top of this one's package"]]);
    path(GAME, "absent").says(&[&["beside this one"]]);
    path(GAME, "art/sky.png").says(&[&["write `/art/sky.png`", "relative-to"]]);
    path("paths.relative-to = 'pakage'", "icon").says(&[&["did you mean `package`"]]);
}

#[test]
fn a_slash_that_leads_nowhere_can_be_waived_and_can_be_text() {
    let waived = format!("{GAME}lints.unknown-package = 'allow'");
    for written in ["/usr/x", "/Art/sky.png", "/../secret"] {
        path(&waived, written).says(&[]).bakes(&[written]);
        path_in::<String>("data", GAME, &format!("$path {written}"))
            .says(&[&["Warning", "[dead-path-in-text]"]])
            .bakes(&[written]);
    }
    path(&format!("{GAME}lints.missing-file = 'allow'"), "/later.png")
        .says(&[])
        .bakes(&["/pkg/game/later.png"]);
}
