//! Each kind of asset, read with no disk at all.

use std::sync::Arc;

use prebake_formats::Loader;
use prebake_formats::blockstate::{Options, Pack, Request};
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::{Folder, Prefab};
use prebake_formats::script::Script;

/// A loader for a package that has these files, at a path where the disk has nothing.
fn package(files: &[(&str, &str)]) -> Loader {
    let mut memory = Memory::default();
    for (name, content) in files {
        memory.write(format!("/only in memory/{name}"), *content);
    }
    Loader::new(Arc::new(memory), Site::new("/only in memory"))
}

fn messages(loader: &Loader) -> Vec<&str> {
    loader
        .diagnostics
        .sorted()
        .iter()
        .map(|diagnostic| diagnostic.message.as_str())
        .collect()
}

#[test]
fn a_prefab_with_all_that_it_nests_and_names() {
    let mut loader = package(&[
        ("prebake.toml", "packages.game = 'assets'"),
        (
            "assets/camp.prefab",
            "---\nprefab: /pkg/game/props/sign.toml\n---\nprefab: ./hut.gltf",
        ),
        (
            "assets/props/sign.toml",
            "[[entity]]\ntag = 'sign'\ndata.text = '$embed ../words.txt'",
        ),
        ("assets/words.txt", "Keep out"),
        (
            "assets/hut.gltf",
            r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "door"}]}"#,
        ),
    ]);
    let file = loader.open("assets/camp.prefab", None).unwrap();
    let prefab = Prefab::read(&mut loader, file);
    assert_eq!(messages(&loader), [""; 0]);
    let tags: Vec<&str> = prefab
        .entities
        .iter()
        .flat_map(|entity| &entity.tags)
        .map(|tag| &*tag.text)
        .collect();
    assert_eq!(tags, ["sign", "door"]);
}

#[test]
fn a_pack() {
    let variants =
        r#"{"variants": {"lit=true": {"model": "demo:on"}, "lit=false": {"model": "demo:of"}}}"#;
    let mut loader = package(&[
        ("pack/assets/demo/blockstates/lamp.json", variants),
        ("pack/assets/demo/models/on.json", "{}"),
        ("pack/assets/demo/models/off.json", "{}"),
    ]);
    let pack = Pack::read(
        &mut loader,
        Request::Packs(&["pack".to_owned()]),
        &Options::default(),
    );
    let [lamp] = &pack.blocks[..] else {
        panic!("{pack:?}")
    };
    assert_eq!(lamp.name.to_string(), "demo:lamp");
    assert_eq!(lamp.states.len(), 2);
    let [message] = messages(&loader)[..] else {
        panic!("{:?}", messages(&loader))
    };
    assert!(message.contains("`demo:of`"), "{message}");
}

#[test]
fn a_script_with_its_modules() {
    let mut loader = package(&[
        ("game/project.godot", ""),
        (
            "game/guard.lua",
            "local dice = require('lib.dice')\nreturn { health = 10 }",
        ),
        ("game/lib/dice.lua", "return {}"),
    ]);
    let file = loader.open("game/guard.lua", None).unwrap();
    let script = Script::read(&mut loader, file);
    assert_eq!(messages(&loader), [""; 0]);
    assert_eq!(&*script.class.properties[0].name.text, "health");
    let modules: Vec<&str> = script
        .modules
        .iter()
        .map(|module| module.path.as_str())
        .collect();
    assert_eq!(modules, ["res://guard.lua", "res://lib/dice.lua"]);
}

#[test]
fn names_that_clash_in_rust_are_found_without_a_macro() {
    let entity = "---\ndata: {}";
    let mut loader = package(&[
        ("all/oil-lamp.prefab", entity),
        ("all/oil_lamp.prefab", entity),
    ]);
    Folder::read(&mut loader, "all", None);
    assert_eq!(
        messages(&loader),
        ["`all/oil-lamp.prefab` and `all/oil_lamp.prefab` would both be `OilLamp`"]
    );
}

#[test]
fn a_script_names_the_functions_of_its_members() {
    let source = "local Guard = { maxHealth = property { 10, set = 'set_max_health' } }
        Guard.wasHit = signal()
        function Guard:set_max_health(value) end
        function Guard:_ready() end
        return Guard";
    let mut loader = package(&[("guard.lua", source)]);
    let file = loader.open("guard.lua", None).unwrap();
    let members = Script::read(&mut loader, file).members;
    assert_eq!(messages(&loader), [""; 0]);
    assert_eq!(members.properties[0].getter, "max_health");
    assert_eq!(members.properties[0].setter, "set_max_health");
    assert_eq!(members.signals[0].name, "was_hit");
    let [ready] = &members.methods[..] else {
        panic!("{members:?}")
    };
    assert_eq!(ready.name, "_ready");
    assert_eq!(ready.position, 1);
}

#[test]
fn members_without_a_function_of_their_own_are_found_without_a_macro() {
    let source = "return { ['?'] = 1, new = 2, maxHealth = 3, max_health = 4 }";
    let mut loader = package(&[("guard.lua", source)]);
    let file = loader.open("guard.lua", None).unwrap();
    Script::read(&mut loader, file);
    assert_eq!(
        messages(&loader),
        [
            "`?` cannot name a function",
            "every handle has a function `new` already",
            "`max_health` and `maxHealth` would both have the function `max_health`"
        ]
    );
}
