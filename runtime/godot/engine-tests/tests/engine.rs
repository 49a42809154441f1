//! Runs GDScript suites in the real engine, and reads its log.
//!
//! Each suite is a folder of `project`, with a `test.gd` that extends `suite.gd`.
//! `PREBAKE_GODOT_LUA` picks another Lua.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use prebake_godot_install::{Build, FOLDER};
use prebake_godot_tests::Project;

const END: &str = "END OF SUITE";
/// What 3.6 says of any material, as it has nothing to draw with.
const HEADLESS: &str = "VisualServer attempted to free a NULL RID";

/// The library, which is built once for all tests.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = Build {
        lua: env::var("PREBAKE_GODOT_LUA").ok(),
        is_debug: true,
    };
    build.run().unwrap()
});

fn project(folder: &str) -> Project {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    Project::new(&source, &LIBRARY).unwrap()
}

/// Runs the engine, and gives its log. Each error or warning in it must have been announced by a
/// line `EXPECT text`, and each such line must be answered. ` .. ` in the text stands for anything.
#[track_caller]
fn check(project: &Project, arguments: &[&str], last: &str) -> String {
    let log = project
        .run(arguments, last)
        .unwrap_or_else(|error| panic!("{error}"));
    let mut expected: Vec<&str> = log
        .lines()
        .filter_map(|line| line.strip_prefix("EXPECT "))
        .collect();
    let lines: Vec<&str> = log
        .lines()
        .filter(|line| !line.starts_with("EXPECT ") && !line.contains(HEADLESS))
        .collect();
    for (at, line) in lines.iter().enumerate() {
        if !line.contains("ERROR") && !line.contains("WARNING") {
            continue;
        }
        // The engine gives the place on the next line.
        let complaint = format!("{line} {}", lines.get(at + 1).unwrap_or(&""));
        let announced = expected
            .iter()
            .position(|text| text.split(" .. ").all(|part| complaint.contains(part)));
        let Some(announced) = announced else {
            panic!("the engine complained: {complaint}\n\n{log}");
        };
        expected.remove(announced);
    }
    assert!(
        expected.is_empty(),
        "the engine never said {expected:?}\n\n{log}"
    );
    log
}

#[track_caller]
fn suite(name: &str) -> String {
    check(
        &project("project"),
        &["-s", &format!("{name}/test.gd")],
        END,
    )
}

/// The log of the suite that calls each method of the value types, as the engine lists them.
static METHODS: LazyLock<String> = LazyLock::new(|| {
    let project = project("project");
    project
        .run(&["--doctool", "."], "Generating new docs")
        .unwrap();
    check(&project, &["-s", "methods/test.gd"], END)
});

/// The types of which the plain host has every method.
const EVERYDAY: [&str; 8] = [
    "Vector2",
    "Vector3",
    "Rect2",
    "Color",
    "Quat",
    "Basis",
    "Transform2D",
    "Transform",
];

/// Declares tests that are ignored if there is no engine.
macro_rules! engine_tests {
    ($(fn $name:ident() $body:block)*) => {$(
        #[test]
        #[cfg_attr(not(engine), ignore = "needs godot3-server, or PREBAKE_GODOT")]
        fn $name() $body
    )*};
}

engine_tests! {
    fn values() { suite("values"); }
    fn members() { suite("members"); }
    fn signals() { suite("signals"); }
    fn lifetimes() { suite("lifetimes"); }
    fn memory() { suite("memory"); }
    fn reloading() { suite("reloading"); }
    fn mistakes() { suite("mistakes"); }
    fn threads() { suite("threads"); }
    fn files() { suite("files"); }

    fn each_method_of_a_value_agrees_with_gdscript() {
        let count = METHODS.lines().find_map(|line| line.strip_prefix("METHODS "));
        assert!(count.unwrap().parse::<u32>().unwrap() > 400);
    }

    fn the_plain_host_agrees_with_the_engine() {
        let lua = prebake_lua::Runtime::with_host(prebake_lua::PlainHost::new()).unwrap();
        let run = |code| prebake_lua::__private::run(&lua, code);
        run(include_str!("../project/methods/plain.lua")).unwrap();
        let mut agreed = 0;
        for case in METHODS.lines().filter_map(|line| line.strip_prefix("CASE ")) {
            match run(case).unwrap_or_else(|error| panic!("{error}")) {
                prebake_lua::Variant::String(lacking) => {
                    let (ty, _) = lacking.split_once('.').unwrap();
                    assert!(!EVERYDAY.contains(&ty), "there is no {lacking}");
                }
                _ => agreed += 1,
            }
        }
        assert!(agreed > 10_000, "{agreed}");
    }

    fn globals() {
        assert!(suite("globals").lines().any(|line| line == "printed\t1\tnil\t(1, 2)\t灯"));
    }

    fn the_editor() {
        check(&project("editor"), &["--editor"], END);
    }

    fn an_exported_pack() {
        let project = project("project");
        let folder = project.folder();
        check(&project, &["--export-pack", "Pack", "game.pck"], "savepack: end");
        // Only the library is left beside the pack.
        for entry in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            if !entry.ends_with("game.pck") && !folder.join(FOLDER).starts_with(&entry) {
                fs::remove_dir_all(&entry).or_else(|_| fs::remove_file(&entry)).unwrap();
            }
        }
        let arguments = ["--main-pack", "game.pck", "-s", "res://files/test.gd"];
        let log = check(&project, &arguments, END);
        assert!(log.contains("in a pack: True"), "{log}");
    }

    fn the_example() {
        let log = check(&project("../../../examples/godot/game"), &[], "the end");
        let expected = include_str!("../../../../examples/godot/output.txt");
        assert!(log.contains(expected), "{log}");
    }
}
