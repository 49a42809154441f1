//! What only a real Cargo package shows: rebuilds, exact places, and unusual callers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A package in Cargo's folder for temporary files. All of them share one target folder.
struct Package(PathBuf);

impl Package {
    /// In `dependencies`, `ROOT` stands for this workspace.
    fn new(name: &str, dependencies: &str) -> Self {
        let package = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds").join(name));
        if package.0.exists() {
            fs::remove_dir_all(&package.0).unwrap();
        }
        let dependencies = dependencies.replace("ROOT", ROOT);
        package.write(
            "Cargo.toml",
            &format!("[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{dependencies}\n"),
        );
        package.copy("Cargo.lock", "Cargo.lock");
        package
    }

    fn write(&self, path: &str, content: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn copy(&self, from: &str, to: &str) {
        self.write(to, &fs::read_to_string(Path::new(ROOT).join(from)).unwrap());
    }

    fn cargo(&self, command: &str) -> Output {
        let arguments = [command, "--quiet", "--offline", "--color=never"];
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).env("CARGO_TARGET_DIR", "../target").current_dir(&self.0).output().unwrap()
    }

    /// The output of a command that must succeed without a warning.
    #[track_caller]
    fn passes(&self, command: &str) -> String {
        let Output { status, stdout, stderr } = self.cargo(command);
        assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The errors of a check that must fail.
    #[track_caller]
    fn errors(&self) -> String {
        let output = self.cargo("check");
        assert!(!output.status.success(), "the package compiles");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn editing_or_deleting_any_file_that_was_read_changes_the_next_build() {
    let package = Package::new("rebuilds", "prebake.path = 'ROOT/runtime'");
    package.write(
        "src/main.rs",
        r#"
        #[derive(prebake::Components)]
        struct Game { health: u8, name: &'static str }
        prebake::include_prefab!(struct Outer: Game = "assets/outer.prefab");

        fn main() {
            let mut world = prebake::hecs::World::new();
            for &entity in Outer::spawn(&mut world).entities() {
                print!("{:?}", world.query_one_mut::<(&u8, Option<&&str>)>(entity).unwrap());
            }
        }"#,
    );
    let outer = |health| format!("---\npolicy: {{unit}}\ndata: {{health: {health}}}\n---\nprefab: inner.prefab");
    let inner = |health| format!("---\ndata: {{health: {health} name: $embed name.txt}}");
    package.write("assets/outer.prefab", &outer(1));
    package.write("assets/inner.prefab", &inner(2));
    package.write("assets/name.txt", "a");
    package.write("prebake.toml", "[policies.unit]\nrequired = ['health']");
    assert_eq!(package.passes("run"), r#"(1, None)(2, Some("a"))"#);

    package.write("assets/outer.prefab", &outer(3));
    assert_eq!(package.passes("run"), r#"(3, None)(2, Some("a"))"#);
    package.write("assets/inner.prefab", &inner(4));
    assert_eq!(package.passes("run"), r#"(3, None)(4, Some("a"))"#);
    package.write("prebake.toml", "[policies.unit]\nrequired = ['health']\noptional = ['name']");
    assert_eq!(package.passes("run"), r#"(3, Some(""))(4, Some("a"))"#);
    package.write("assets/name.txt", "b");
    assert_eq!(package.passes("run"), r#"(3, Some(""))(4, Some("b"))"#);

    package.passes("check");
    fs::remove_file(package.0.join("assets/inner.prefab")).unwrap();
    assert!(package.errors().contains("there is no file `assets/inner.prefab`"));
}

/// trybuild blanks out the line numbers of assets, so they are pinned here.
#[test]
fn one_check_shows_eight_mistakes_at_their_places_and_nothing_else() {
    let package = Package::new("eight", "prebake.path = 'ROOT/runtime'\nprebake-ui-tests.path = 'ROOT/ui-tests'");
    package.copy("ui-tests/cases/prefab/eight_mistakes.rs", "src/main.rs");
    for file in ["eight_mistakes.prefab", "game.toml", "stone.material"] {
        package.copy(&format!("ui-tests/cases/prefab/{file}"), &format!("src/{file}"));
    }
    let errors = package.errors();
    let places: Vec<&str> =
        errors.lines().filter_map(|line| line.trim().strip_prefix("--> src/eight_mistakes.prefab:")).collect();
    assert_eq!(places, ["4:14", "12:10", "16:8", "6:11", "7:5", "8:14", "9:12", "15:13"], "{errors}");
    // Three that need no type, and one for the five that do.
    assert!(errors.contains("due to 4 previous errors"), "{errors}");
}

#[test]
fn the_output_needs_no_std_no_prelude_no_host_and_not_the_name_prebake() {
    let dependency =
        "baked = { package = 'prebake', path = 'ROOT/runtime', default-features = false, features = ['assets'] }";
    let package = Package::new("bare", dependency);
    package.write(
        "src/lib.rs",
        r#"
        //! A crate that takes nothing for granted.
        #![no_std]
        #![no_implicit_prelude]
        #![forbid(unsafe_code, missing_docs)]

        /// A struct.
        #[derive(::baked::FromAsset)]
        pub struct Lamp {
            /// A field with every attribute.
            #[asset(alias = "w", default, range = 1.., from = u8)]
            pub watts: u32,
            /// An enum.
            pub kind: Kind,
        }

        /// An enum.
        #[derive(::baked::FromAsset)]
        pub enum Kind {
            /// A word.
            Oil,
            /// With data.
            Gas(f32),
        }

        /// A marker.
        #[derive(::baked::FromAsset)]
        pub struct Lit;

        #[derive(::baked::Components)]
        struct Game { scene: ::baked::Scene, lamp: Lamp, lit: Lit }

        ::baked::include_prefab!(pub struct Tagged: Game = "tagged.prefab");
        ::baked::include_prefab!(pub struct Bare: Game = "bare.prefab", inline);
        ::baked::include_blockstates!(pub mod blocks = ".", geometry);

        /// An event.
        #[::baked::register_event(until_read)]
        pub struct Spark;

        /// A system.
        #[::baked::system(run_if = |lamp: &Lamp| lamp.watts > 0)]
        pub fn relay(_: ::baked::EventReader<Spark>, _: ::baked::EventWriter<Spark>, _: ::baked::Local<u8>) {}

        ::baked::schedule! { pub struct Frame { events: [Spark], systems: [relay], world: (), context: Lamp } }
        "#,
    );
    package.write("tagged.prefab", "---\ndata: {scene: {} lamp: {w: 3 kind: oil} lit: false}\ntag: 'a```\"{}b'");
    package.write("bare.prefab", "---\ndata: {}");
    package.write(
        "assets/a/blockstates/b.json",
        r#"{"multipart": [{"when": {"c": 1, "d": "e", "f": true}, "apply": {"model": "g"}}]}"#,
    );
    package.passes("check");
}

#[test]
fn editing_a_blockstate_a_model_or_the_report_changes_the_next_build() {
    let package = Package::new("pack", "prebake.path = 'ROOT/runtime'");
    package.write(
        "src/main.rs",
        r#"
        prebake::include_blockstates!(mod blocks = ".", geometry);

        fn main() {
            let state = blocks::a::b::State::DEFAULT;
            let choice = state.models_with(0).next().unwrap();
            print!("{} {} {}", state.to_any().id(), choice.y(), choice.model().geometry().unwrap().ambient_occlusion());
        }"#,
    );
    let report = |id| package.write("blocks.json", &format!(r#"{{"a:b": {{"states": [{{"id": {id}}}]}}}}"#));
    let state = |y| {
        package
            .write("assets/a/blockstates/b.json", &format!(r#"{{"variants": {{"": {{"model": "a:m", "y": {y}}}}}}}"#));
    };
    package.write("prebake.toml", "blockstates.report = 'blocks.json'");
    package.write("assets/a/models/m.json", "{}");
    report(1);
    state(0);
    assert_eq!(package.passes("run"), "1 0 true");
    state(90);
    assert_eq!(package.passes("run"), "1 90 true");
    package.write("assets/a/models/m.json", r#"{"ambientocclusion": false}"#);
    assert_eq!(package.passes("run"), "1 90 false");
    report(2);
    assert_eq!(package.passes("run"), "2 90 false");
}

#[test]
fn a_user_of_prebake_alone_builds_no_bevy_crate() {
    let package = Package::new("lean", "prebake = { path = 'ROOT/runtime', features = ['glam', 'gltf'] }");
    package.write("src/lib.rs", "");
    let tree = package.passes("tree");
    assert!(tree.contains("hecs") && !tree.contains("bevy"), "{tree}");
}
