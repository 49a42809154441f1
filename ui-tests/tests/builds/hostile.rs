//! Assets that would exhaust or escape the compiler, in a real build whose memory and time are
//! capped.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::{CARGO_FLAGS, Package};

/// For each process: 2 GB of data, and a minute of CPU time.
const CAPS: &str = r#"ulimit -d 2000000 && ulimit -t 60 && exec "$0" "$@""#;

/// A file, its content, and what its message must say. An empty content stands for 64 GiB of zeros.
fn cases() -> Vec<(&'static str, String, &'static str)> {
    let entity = |data: &str| format!("---\ndata:\n  any: {data}\n");
    // Each label refers twice to the one before, so the last one holds 2^59 values.
    let doubling: Vec<_> = (1..60)
        .map(|label| format!("    - &{:x} {{*{label:x} *{label:x}}}", label + 1))
        .collect();
    let switches: Vec<_> = (0..40).map(|bit| format!(r#""b{bit}": true"#)).collect();
    vec![
        (
            "bomb.prefab",
            entity(&format!("\n    - &1 {{0}}\n{}", doubling.join("\n"))),
            "limit of 100000",
        ),
        (
            "chain.prefab",
            "---\nprefab: links/40.prefab".into(),
            "limit of 100000 entities",
        ),
        (
            "itself.prefab",
            "---\nprefab: itself.prefab".into(),
            "a prefab nests itself",
        ),
        (
            "crowd.prefab",
            entity("0").repeat(100_001),
            "limit of 100000 entities",
        ),
        (
            "long.prefab",
            entity(&format!("{{{}}}", "0 ".repeat(10_000_000))),
            "limit of 10000000 values",
        ),
        (
            "deep.prefab",
            entity(&("{".repeat(65) + &"}".repeat(65))),
            "limit of 64 levels",
        ),
        ("deeper.prefab", "{".repeat(1_000_000), "limit of 255"),
        ("deeper.json", "[".repeat(1_000_000), "limit of 512"),
        (
            "deeper.toml",
            "a = ".to_owned() + &"[".repeat(1_000_000),
            "invalid TOML",
        ),
        ("huge.prefab", String::new(), "limit of 64 MiB"),
        (
            "knotted.prefab",
            "---\nprefab: knot".into(),
            "cannot read `knot`",
        ),
        (
            "climbing.prefab",
            entity("$embed ../secret.txt"),
            "this path leads outside",
        ),
        (
            "absolute.prefab",
            entity("$embed /secret.txt"),
            "and the file is in none",
        ),
        (
            "linked.prefab",
            entity("$embed up/secret.txt"),
            "a symbolic link on this path leads outside",
        ),
        (
            "deep.lua",
            "return ".to_owned() + &"(".repeat(100_000),
            "limit of 200 levels",
        ),
        (
            "long.lua",
            "return 1".to_owned() + &"+1".repeat(100_000),
            "limit of 2000 operators",
        ),
        (
            "assets/a/blockstates/b.json",
            format!(
                r#"{{"multipart": [{{"when": {{{}}}, "apply": {{"model": "a:m"}}}}]}}"#,
                switches.join(",")
            ),
            "1048576",
        ),
    ]
}

/// Writes what the cases refer to: a file outside the package, prefabs that each nest the one
/// before twice, a link to itself, and a link to the folder above.
fn write_targets(package: &Package) {
    package.write("../secret.txt", "the secret itself");
    package.write("links/0.prefab", "---\ndata: {}");
    for level in 1..=40 {
        let entry = format!("---\nprefab: {}.prefab\n", level - 1);
        package.write(&format!("links/{level}.prefab"), &entry.repeat(2));
    }
    symlink("knot", package.0.join("knot")).unwrap();
    symlink("..", package.0.join("up")).unwrap();
}

/// The source of a crate that includes this file with the macro for its kind.
fn library(file: &str) -> String {
    let call = match file.rsplit_once('.') {
        Some((_, "lua")) => "prebake_macros::include_script!(pub struct X",
        _ if file.contains("blockstates") => "prebake::include_blockstate!(pub mod x",
        _ => "prebake::include_prefab!(pub struct X: Game",
    };
    let game = "#[derive(prebake::Components)] pub struct Game { any: prebake::Value }";
    format!("{game} {call} = {file:?});")
}

#[test]
fn each_is_refused_by_a_message_that_names_its_limit() {
    let package = Package::new(
        "hostile",
        "prebake.path = 'ROOT/runtime'\n\
         prebake-macros = { path = 'ROOT/macros', features = ['lua'] }",
    );
    package.write("src/lib.rs", "");
    package.passes("check");

    write_targets(&package);
    for (file, content, cause) in cases() {
        package.write(file, &content);
        if content.is_empty() {
            fs::File::create(package.0.join(file))
                .unwrap()
                .set_len(1 << 36)
                .unwrap();
        }
        package.write("src/lib.rs", &library(file));
        let output = package.run(
            Command::new("bash")
                .args(["-c", CAPS, env!("CARGO")])
                .args(CARGO_FLAGS)
                .arg("check"),
        );
        let errors = String::from_utf8_lossy(&output.stderr);
        let is_clean = errors.contains("due to 1 previous error")
            && errors.len() < 3000
            && !errors.contains("the secret itself");
        assert!(
            is_clean && errors.contains(cause),
            "{file}: {}",
            &errors[..errors.floor_char_boundary(3000)]
        );
        fs::remove_file(package.0.join(file)).unwrap();
    }
}
