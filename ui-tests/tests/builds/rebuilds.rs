//! What makes Cargo build again.
//!
//! Each test changes one file at a time, and sees the change in what the program prints.

use std::fs;

use crate::Package;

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
    let outer = |health| {
        format!("---\npolicy: {{unit}}\ndata: {{health: {health}}}\n---\nprefab: inner.prefab")
    };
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
    package.write(
        "prebake.toml",
        "[policies.unit]\nrequired = ['health']\noptional = ['name']",
    );
    assert_eq!(package.passes("run"), r#"(3, Some(""))(4, Some("a"))"#);
    package.write("assets/name.txt", "b");
    assert_eq!(package.passes("run"), r#"(3, Some(""))(4, Some("b"))"#);

    package.passes("check");
    fs::remove_file(package.0.join("assets/inner.prefab")).unwrap();
    assert!(
        package
            .errors()
            .contains("there is no file `assets/inner.prefab`")
    );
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
            let occlusion = choice.model().geometry().unwrap().ambient_occlusion();
            print!("{} {} {occlusion}", state.to_any().id(), choice.y());
        }"#,
    );
    let report = |id| {
        package.write(
            "blocks.json",
            &format!(r#"{{"a:b": {{"states": [{{"id": {id}}}]}}}}"#),
        );
    };
    let state = |y| {
        package.write(
            "assets/a/blockstates/b.json",
            &format!(r#"{{"variants": {{"": {{"model": "a:m", "y": {y}}}}}}}"#),
        );
    };
    package.write(
        "prebake.toml",
        "blockstates.report = 'blocks.json'\nlints.unwatched-folder = 'allow'",
    );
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
fn one_line_of_a_build_script_notices_a_new_file() {
    let package = Package::new("added", "prebake.path = 'ROOT/runtime'");
    package.write(
        "build.rs",
        r#"fn main() { println!("cargo::rerun-if-changed=assets"); }"#,
    );
    package.write(
        "src/main.rs",
        r#"
        #[derive(prebake::Components)]
        struct Game {}
        prebake::include_prefabs!(pub mod all: Game = "assets");
        fn main() { print!("{}", all::AnyPrefab::ALL.len()); }"#,
    );
    for (file, count) in [("assets/a.prefab", "1"), ("assets/deep/b.prefab", "2")] {
        package.write(file, "---\ndata: {}");
        assert_eq!(package.passes("run"), count);
    }
}
