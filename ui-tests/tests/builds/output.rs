//! What the macros generate, and what of it reaches a program.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use crate::{CARGO_FLAGS, Package};

/// Text that would do harm as code, as a format string or as documentation.
const NASTY: &str = "\"}{0}{x} */ ```\n```\npanic!();\n``` [link] <b> \\";

/// Its odd names are there to be searched for in the compiled program.
const LIBRARY: &str = r#"
//! Every macro that reads a file.
#![forbid(unsafe_code, missing_docs)]

/// A component.
#[derive(prebake::FromAsset)]
pub struct Label {
    /// Its text.
    #[asset(rename = "schema_only_key")]
    pub text: &'static str,
    /// No component, whose name hecs would keep.
    pub more: Option<SchemaOnlyType>,
}

/// A field's type.
#[derive(prebake::FromAsset)]
pub enum SchemaOnlyType { #[doc = "Its word."] SchemaOnlyWord }

/// The components.
#[derive(prebake::Components)]
pub struct Game { scene: prebake::Scene, registry_only_key: Label }

prebake::include_prefab!(pub struct Named: Game = "assets/named.json");
prebake::include_prefabs!(pub mod all: Game = "assets");
prebake::include_blockstates!(pub mod blocks = "pack", geometry);
prebake::include_table!(pub enum LabelId: Label = "table.toml");
prebake::include_files!(pub mod files = "assets");

/// The data.
#[must_use]
pub fn data() -> Label { prebake::include_data!(Label = "data.toml") }
"#;

/// `NAME` stands for the name of the library.
const PROGRAM: &str = r#"
fn main() {
    let mut world = prebake::hecs::World::new();
    let named = NAME::Named::spawn(&mut world);
    let tags = &named.tags;
    let [[a], [b], [c], [d]] = [tags.r#type, tags.plane_001, tags._3d, tags.灯];
    assert!(a == b && b == c && c == d && NAME::all::AnyPrefab::ALL.len() == 3);
    let state: NAME::blocks::AnyState = "a:type[3d=self]".parse().unwrap();
    let model = state.models_with(0).next().unwrap().model().name();
    print!("{}|{}|{model}", world.get::<&NAME::Label>(a).unwrap().text, NAME::data().text);
}"#;

/// A package whose assets have `NASTY` and awkward names wherever text can go.
fn package(name: &str) -> Package {
    let package = Package::new(
        name,
        "prebake = { path = 'ROOT/runtime', features = ['gltf'] }",
    );
    let entry = format!(
        r#"[{{"tag": ["type", "Plane.001", "3d", "灯", {NASTY:?}],
             "data": {{"registry_only_key": {{"schema_only_key": {NASTY:?}}}}}}}]"#
    );
    let model = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
            "nodes": [{{"name": {NASTY:?}}}]}}"#
    );
    for (file, content) in [
        ("build.rs", "//! Watches the package.\nfn main() {}"),
        ("src/lib.rs", LIBRARY),
        ("src/main.rs", &PROGRAM.replace("NAME", name)),
        ("assets/named.json", &entry),
        (
            "assets/{x} ```/fn `[y]`.prefab",
            "--- # a remark of the author\ndata: {}",
        ),
        ("assets/model.gltf", &model),
        ("table.toml", &format!("{NASTY:?}.schema_only_key = ''")),
        (
            "data.toml",
            &format!("# a remark of the author\nschema_only_key = {NASTY:?}"),
        ),
        (
            "pack/assets/a/blockstates/type.json",
            r#"{"variants": {"3d=self": {"model": "a:fn"}, "3d=crate": {"model": "a:fn"}}}"#,
        ),
    ] {
        package.write(file, content);
    }
    package
}

#[test]
fn asset_text_stays_text_in_clean_and_documented_code() {
    let package = package("nasty");
    assert_eq!(package.passes("run"), format!("{NASTY}|{NASTY}|a:fn"));
    package.passes("clippy --lib -- -D warnings -D clippy::pedantic");
    package.passes("doc --lib --no-deps");
    assert!(package.passes("test --doc").contains("running 0 tests"));

    package.write("data.toml", &format!("schema_only_key = ''\n{NASTY:?} = 1"));
    package.write(
        "assets/named.json",
        &format!(r#"[{{"data": {{}}, "mount": {NASTY:?}}}]"#),
    );
    let errors = package.errors();
    assert!(
        errors.contains("has no field `\"}{0}{x}") && errors.contains("has the tag `\"}{0}{x}"),
        "{errors}"
    );
}

#[test]
fn the_expansion_is_the_same_in_any_folder_and_has_no_unsafe_code() {
    let [first, second] = ["here", "there"].map(|name| {
        let package = package(name);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(CARGO_FLAGS).args([
            "rustc",
            "--lib",
            "--profile=check",
            "--",
            "-Zunpretty=expanded",
        ]);
        String::from_utf8(package.run(cargo.env("RUSTC_BOOTSTRAP", name)).stdout).unwrap()
    });
    assert!(first.contains("pub struct Named") && first == second);
    // The compiler's own `derive(Clone)` has this one.
    let is_unsafe =
        |line: &&str| line.split(' ').any(|word| word == "unsafe") && !line.contains("unsafe impl");
    assert_eq!(first.lines().find(is_unsafe), None);
}

#[test]
fn a_release_program_has_the_values_but_no_parser_schema_or_source() {
    let package = package("shipped");
    package.passes("build --release --config profile.release.package.shipped.strip=true");
    let path = format!("../target/release/shipped{EXE_SUFFIX}");
    let program = fs::read(package.0.join(path)).unwrap();
    let program = String::from_utf8_lossy(&program);
    assert!(program.contains(NASTY));
    let of_assets = [
        "a remark of the author",
        "\"variants\"",
        "named.json",
        "builds/shipped",
    ];
    let of_schemas = [
        "SchemaOnlyType",
        "schema_only_key",
        "schema_only_word",
        "registry_only_key",
    ];
    let of_readers = [
        "did you mean",
        " mistakes in ",
        "macros/formats",
        "toml_parser",
        "jsonc",
    ];
    let found: Vec<_> = [&of_assets[..], &of_schemas, &of_readers]
        .concat()
        .into_iter()
        .filter(|text| program.contains(text))
        .collect();
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn a_library_does_not_keep_the_model_that_it_tracks() {
    const BULK: usize = 2 << 20;
    let package = Package::new(
        "tracked",
        "prebake = { path = 'ROOT/runtime', features = ['gltf'] }",
    );
    package.write(
        "src/lib.rs",
        "#[derive(prebake::Components)] pub struct Game { scene: prebake::Scene }
        prebake::include_prefab!(pub struct Hut: Game = \"hut.gltf\");",
    );
    let model = |node: &str| {
        let bulk = "A".repeat(BULK);
        format!(
            r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [{node}]}}], "nodes": [{{}}], "extras": "{bulk}"}}"#
        )
    };
    package.write("hut.gltf", &model("0"));
    package.passes("build");
    let library = fs::metadata(package.0.join("../target/debug/libtracked.rlib")).unwrap();
    assert!(library.len() < BULK as u64 / 4, "{} bytes", library.len());

    package.write("hut.gltf", &model("1"));
    assert!(!package.cargo("build").status.success());
}
