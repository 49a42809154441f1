//! Files that are embedded, or only named: what reaches the output, and what a build notices.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{CARGO_FLAGS, Package};

const PREBAKE: &str = "prebake.path = 'ROOT/runtime'";
const NAMING: &str = r#"pub fn sky() -> prebake::AssetPath { prebake::include_data!(prebake::AssetPath = "assets/sky.json") }"#;

/// A library that names `assets/sky.png`.
fn naming(name: &str, picture: &str) -> Package {
    let package = Package::new(name, PREBAKE);
    package.write("src/lib.rs", NAMING);
    package.write("assets/sky.json", r#""./sky.png""#);
    package.write("assets/sky.png", picture);
    package
}

/// The bytes of all in `folder` that has `name` in its name.
fn bytes_of(name: &str, folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let own = entries.filter(|entry| entry.file_name().to_string_lossy().contains(name));
    own.map(|entry| entry.metadata().unwrap().len() + bytes_of("", &entry.path()))
        .sum()
}

#[test]
fn a_file_that_is_only_named_is_watched_and_stays_out_of_the_output() {
    const BULK: usize = 8 << 20;
    let package = naming("only_named", &"A".repeat(BULK));
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(CARGO_FLAGS)
        .args(["rustc", "--", "-Cincremental=../target/debug/incremental"]);
    assert!(package.run(&mut cargo).status.success());
    let output = package.0.join("../target/debug");
    let bytes_in = |folder| bytes_of("only_named", &output.join(folder));
    let bytes = bytes_in("deps") + bytes_in("incremental");
    assert!((1..BULK as u64 / 2).contains(&bytes), "{bytes} bytes");

    package.passes("check");
    fs::rename(
        package.0.join("assets/sky.png"),
        package.0.join("assets/skye.png"),
    )
    .unwrap();
    assert!(
        package
            .errors()
            .contains("there is no file `assets/sky.png`")
    );
}

#[test]
fn the_configuration_turns_watching_off() {
    let package = naming("unwatched", "");
    package.write("prebake.toml", "paths.watch-named = false");
    package.passes("check");
    fs::remove_file(package.0.join("assets/sky.png")).unwrap();
    package.passes("check");
}

#[test]
fn a_pointer_is_warned_of_where_it_is_named_and_where_it_is_embedded() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let package = naming("pointer", pointer);
    let warning = "`assets/sky.png` is only a Git LFS pointer";
    let named = package.warnings();
    assert!(
        named.contains(warning) && named.contains("sky.json:1:"),
        "{named}"
    );
    package.write(
        "src/lib.rs",
        r#"prebake::include_files!(pub mod files = "assets");"#,
    );
    assert!(package.warnings().contains(warning));
}

#[test]
fn a_folder_without_a_build_script_is_warned_of_once() {
    let package = Package::new("listed", PREBAKE);
    package.write("assets/art/a.txt", "");
    package.write(
        "src/main.rs",
        r#"prebake::include_files!(mod art = "assets/art");
        prebake::include_files!(mod all = "assets");
        fn main() { print!("{}", all::ALL.len()); }"#,
    );
    let warnings = package.warnings();
    assert_eq!(
        warnings.matches("[unwatched-folder]").count(),
        1,
        "{warnings}"
    );
    let script = r#"fn main() { println!("cargo::rerun-if-changed=assets"); }"#;
    assert!(warnings.contains(script), "{warnings}");

    package.write("build.rs", script);
    assert_eq!(package.passes("run"), "1");
    package.write("assets/b.txt", "");
    assert_eq!(package.passes("run"), "2");
}

#[test]
fn a_program_has_each_file_that_it_names_once_and_no_other() {
    let package = Package::new("embedded", PREBAKE);
    package.write("build.rs", "fn main() {}");
    package.write("assets/used.txt", "bytes that are used");
    package.write("assets/unused.txt", "bytes that are not");
    package.write(
        "src/lib.rs",
        r#"prebake::include_files!(pub mod files = "assets");"#,
    );
    let counts = |expression: &str| {
        let main =
            format!("use embedded::files; fn main() {{ print!(\"{{:?}}\", {expression}); }}");
        package.write("src/main.rs", &main);
        package.passes("build");
        let program = fs::read(
            package
                .0
                .join(format!("../target/debug/embedded{EXE_SUFFIX}")),
        )
        .unwrap();
        let program = String::from_utf8_lossy(&program);
        ["bytes that are used", "bytes that are not"].map(|text| program.matches(text).count())
    };
    assert_eq!(counts("files::USED_TXT.bytes()"), [1, 0]);
    assert_eq!(
        counts(r#"(files::USED_TXT, files::get("used.txt"))"#),
        [1, 1]
    );
}
