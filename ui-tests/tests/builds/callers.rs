//! Exact places, paths, and unusual callers.

use crate::Package;

/// trybuild blanks out the line numbers of assets, so they are pinned here.
#[test]
fn one_check_shows_eight_mistakes_at_their_places_and_nothing_else() {
    let package = Package::new(
        "eight",
        "prebake.path = 'ROOT/runtime'\nprebake-ui-tests.path = 'ROOT/ui-tests'",
    );
    package.copy("ui-tests/cases/prefab/eight_mistakes.rs", "src/main.rs");
    for file in ["eight_mistakes.prefab", "game.toml", "stone.material"] {
        package.copy(
            &format!("ui-tests/cases/prefab/{file}"),
            &format!("src/{file}"),
        );
    }
    let errors = package.errors();
    let places: Vec<&str> = errors
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--> src/eight_mistakes.prefab:"))
        .collect();
    assert_eq!(
        places,
        [
            "4:14", "12:10", "16:8", "6:11", "7:5", "8:14", "9:12", "15:13"
        ],
        "{errors}"
    );
    // Three that need no type, and one for the five that do.
    assert!(errors.contains("due to 4 previous errors"), "{errors}");
}

#[test]
fn the_output_needs_no_std_no_prelude_no_host_and_not_the_name_prebake() {
    let dependency = "baked = { package = 'prebake', path = 'ROOT/runtime', \
                      default-features = false, features = ['assets'] }";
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
        ::baked::include_table!(pub enum LampId: Lamp = "lamps.toml");
        ::baked::include_files!(pub mod files = "assets");

        /// An event.
        #[::baked::register_event(until_read)]
        pub struct Spark;

        /// A system.
        #[::baked::system(run_if = |lamp: &Lamp| lamp.watts > 0)]
        pub fn relay(
            _: ::baked::EventReader<Spark>,
            _: ::baked::EventWriter<Spark>,
            _: ::baked::Local<u8>,
        ) {}

        ::baked::schedule! {
            pub struct Frame { events: [Spark], systems: [relay], world: (), context: Lamp }
        }
        "#,
    );
    package.write(
        "tagged.prefab",
        "---\ndata: {scene: {} lamp: {w: 3 kind: oil} lit: false}\ntag: 'a```\"{}b'",
    );
    package.write("bare.prefab", "---\ndata: {}");
    package.write("lamps.toml", "small.kind = 'oil'");
    package.write("build.rs", "fn main() {}");
    package.write(
        "assets/a/blockstates/b.json",
        r#"{"multipart": [{"when": {"c": 1, "d": "e", "f": true}, "apply": {"model": "g"}}]}"#,
    );
    package.passes("check");
}

#[test]
fn a_user_of_prebake_alone_builds_no_bevy_crate() {
    let package = Package::new(
        "lean",
        "prebake = { path = 'ROOT/runtime', features = ['glam', 'gltf'] }",
    );
    package.write("src/lib.rs", "");
    let tree = package.passes("tree");
    assert!(tree.contains("hecs") && !tree.contains("bevy"), "{tree}");
}

#[test]
fn a_user_of_events_alone_builds_no_file_reader() {
    let package = Package::new(
        "events",
        "prebake = { path = 'ROOT/runtime', default-features = false }",
    );
    package.write("src/lib.rs", "#[prebake::register_event] pub struct Tick;");
    package.passes("check");
    let tree = package.passes("tree");
    assert!(
        tree.contains("prebake-macros") && !tree.contains("prebake-formats"),
        "{tree}"
    );
}

#[test]
fn each_kind_of_path_finds_its_file_and_its_configuration() {
    let package = Package::new("paths", "prebake.path = 'ROOT/runtime'");
    let build_script = r#"
        fn main() {
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.json", "4").unwrap();
        }"#;
    package.write("build.rs", build_script);
    package.write(
        "src/main.rs",
        r#"
        mod deep;
        #[derive(prebake::FromAsset)]
        struct Lenient { n: u8 }

        fn main() {
            print!("{:?}", [
                prebake::include_data!(u8 = "n.json"),
                deep::beside(),
                prebake::include_data!(u8 = "/pkg/art/n.json"),
                prebake::include_data!(u8 = "$OUT_DIR/n.json"),
                prebake::include_data!(Lenient = "lenient/below/n.toml").n,
                prebake::include_data!(Lenient = "n.toml", config = "lenient/prebake.toml").n,
            ]);
        }"#,
    );
    package.write(
        "src/deep/mod.rs",
        r#"pub fn beside() -> u8 { prebake::include_data!(u8 = "./n.json") }"#,
    );
    for (file, content) in [
        ("prebake.toml", "packages.art = 'my art 灯'"),
        ("n.json", "1"),
        ("src/deep/n.json", "\u{feff}2\r\n"),
        ("my art 灯/n.json", "\t3"),
        ("lenient/prebake.toml", "lints.unknown-field = 'allow'"),
        ("lenient/below/n.toml", "n = 5\nstray = 0"),
        ("n.toml", "n = 6\nstray = 0"),
    ] {
        package.write(file, content);
    }
    assert_eq!(package.passes("run"), "[1, 2, 3, 4, 5, 6]");

    package.write(
        "src/deep/mod.rs",
        r#"pub fn beside() -> u8 { prebake::include_data!(u8 = "./N.json") }"#,
    );
    assert!(
        package
            .errors()
            .contains("the letter case of `N.json` differs")
    );
}
