//! `at`, `format`, `exclude`, `$schema`, and folders as maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use prebake::FromAsset;
use prebake_formats::Loader;
use prebake_formats::loader::{Exclude, Site};
use prebake_formats::prefab::{Pointer, ReadOptions};
use prebake_syntax::Format;

use crate::{Files, Outcome, include, loader, memory, read};

#[derive(FromAsset)]
#[expect(dead_code, reason = "only its schema is used")]
struct Item {
    name: String,
}

type Items = BTreeMap<String, Item>;

const ROPE: &str = "name = 'Rope'";

fn at(pointer: &str) -> ReadOptions {
    ReadOptions {
        at: Pointer::parse(pointer).unwrap(),
        ..ReadOptions::default()
    }
}

fn excluding(patterns: &[&str]) -> ReadOptions {
    let mut options = ReadOptions::default();
    for pattern in patterns {
        options.exclude.add(pattern).unwrap();
    }
    options
}

fn part<T: FromAsset>(name: &str, content: &str, pointer: &str) -> Outcome {
    include::<T>(loader(&[(name, content)]), name, &at(pointer))
}

fn folder<T: FromAsset>(files: Files<'_>) -> Outcome {
    include::<T>(loader(files), "all", &ReadOptions::default())
}

#[test]
fn a_pointer_has_keys_indices_and_escapes() {
    let json = r#"{"a/b": {"~": ["x", {"0": "y"}]}}"#;
    for (pointer, text) in [("a~1b/~0/0", "x"), ("/a~1b/~0/1/0", "y")] {
        part::<String>("x.json", json, pointer)
            .says(&[])
            .bakes(&[text]);
    }
    assert!(Pointer::parse("a~b").is_err());
}

#[test]
fn a_step_that_leads_nowhere_is_reported_at_its_table() {
    let json = "{\"levels\":\n[1, 2],\n\"none\": {}}";
    for (pointer, place, help) in [
        ("level", "x.json:1:1", "did you mean `levels`?"),
        ("levels.0", "x.json:1:1", "write `/` between"),
        ("levels/2", "x.json:2:1", "length is 2"),
        ("levels/01", "x.json:2:1", "from 0 to 1"),
        ("levels/0/x", "x.json:2:2", "no table or list"),
        ("none/x", "x.json:3:9", "is empty"),
    ] {
        part::<u8>("x.json", json, pointer).says(&[&[place, help]]);
    }
}

#[test]
fn only_a_repeated_key_on_the_way_is_an_error() {
    let json = r#"{"a": 1, "a": 2, "b": 3}"#;
    part::<u8>("x.json", json, "a").says(&[&["`a` is given twice"]]);
    part::<u8>("x.json", json, "b").says(&[]);
}

#[test]
fn the_mistakes_of_a_value_count_only_if_it_is_read() {
    for (name, content) in [
        ("x.json", r#"{"bad": "$pth x", "good": 1}"#),
        ("x.json", r#"{"bad": 1e400, "good": 1}"#),
        ("x.toml", "bad = '$embed absent'\ngood = 1"),
        ("x.ron", "(bad: 1e400, good: 1)"),
        ("x.yaml", "other: &it $pth x\nbad: *it\ngood: 1"),
        ("x.prefab", "bad: 1e400\ngood: 1"),
    ] {
        part::<u8>(name, content, "good").says(&[]);
        part::<prebake::Value>(name, content, "bad").says(&[&["Error"]]);
    }
    let yaml = "bad:\n  color: #fff\ngood: 1";
    part::<u8>("x.yaml", yaml, "good").says(&[]);
    part::<prebake::Value>("x.yaml", yaml, "bad").says(&[&["Warning"]]);
    part::<u8>("x.json", r#"{"bad": ], "good": 1}"#, "good").says(&[&["x.json:1:9"]]);
}

#[test]
fn a_comma_is_a_decimal_one_only_among_numbers_that_are_further_apart() {
    let list = |items: &str| part::<Vec<f32>>("x.prefab", &format!("a: {{{items}}}"), "a");
    for items in [
        "1,2,3",
        "1,2",
        "1, 2, 3",
        "1,0,0 0,1,0",
        "1,2\n3,4",
        "0.5,1 2",
    ] {
        list(items).says(&[]);
    }
    for items in ["0,5 1", "1, -2,05"] {
        list(items).says(&[&["Error", "[decimal-comma]"]]);
    }
}

#[test]
fn a_missing_field_of_a_part_is_reported_at_its_key() {
    part::<Item>("x.json", "{\n\"rope\": {}}", "rope").says(&[&["`name`", "x.json:2:1"]]);
}

#[test]
fn a_schema_key_is_passed_over_only_at_the_top() {
    let json = r#"{"$schema": "s.json", "rope": {"$schema": "s.json", "name": "Rope"}}"#;
    read::<Items>(&[("x.json", json)]).says(&[&["`$schema`", "x.json:1:32"]]);
    read::<BTreeMap<String, String>>(&[("x.json", r#"{"$schema": "s.json"}"#)])
        .says(&[])
        .bakes(&["$schema", "s.json"]);
}

#[test]
fn a_folder_may_mix_formats_and_hold_other_files() {
    folder::<Items>(&[
        ("all/z.TOML", ROPE),
        ("all/food/v1.2.ron", r#"(name: "Apple")"#),
        ("all/a.yml", "$schema: s.json\nname: Axe"),
        ("all/a.png", "?"),
        ("all/.hidden.json", "?"),
        ("all/prebake.toml", ""),
    ])
    .says(&[])
    .bakes(&["a", "Axe", "food/v1.2", "Apple", "z", "Rope"]);
}

#[test]
fn with_a_format_every_file_counts() {
    let options = ReadOptions {
        format: Format::named("toml"),
        ..at("name")
    };
    let files = loader(&[("all/v1.0/rope", ROPE), ("all/x.gltf", ROPE)]);
    include::<BTreeMap<String, String>>(files, "all", &options)
        .says(&[])
        .bakes(&["v1.0/rope", "Rope", "x"]);
}

#[test]
fn each_file_of_a_folder_has_its_own_mistakes() {
    folder::<Items>(&[
        ("all/a.json", "{"),
        ("all/b.toml", "\0wide"),
        ("all/c.toml", "name = 1"),
        ("all/d.json", "{}"),
        ("all/d.toml", ROPE),
    ])
    .says(&[
        &["UTF-16", r#"exclude = ["b.toml"]"#],
        &["`all/d.json` and `all/d.toml` both have the key `d`"],
        &["all/a.json:1:", r#"exclude = ["a.json"]"#],
        &["all/c.toml:1:8"],
        &["all/d.json:1:1", "needs the field `name`"],
    ]);
    folder::<Items>(&[("all/a.png", "")]).says(&[&["there is no data file in `all`"]]);
}

#[test]
fn a_mistake_in_a_key_is_reported_in_its_file() {
    #[derive(PartialEq, Eq, PartialOrd, Ord, FromAsset)]
    enum Tool {
        Axe,
        Rope,
    }
    #[derive(FromAsset)]
    #[expect(dead_code, reason = "only its schema is used")]
    struct Kit {
        axe: Item,
        lantern: Item,
    }
    let files = &[("all/axe.toml", ROPE), ("all/roep.toml", ROPE)];
    folder::<BTreeMap<Tool, Item>>(files).says(&[&["all/roep.toml:1:1", "`rope`?"]]);
    folder::<Kit>(files).says(&[
        &["needs the field `lantern`", "--> all:1:1"],
        &["no field `roep`", "all/roep.toml:1:1"],
    ]);
    folder::<BTreeMap<u8, Item>>(&[("all/300.toml", ROPE), ("all/x.toml", ROPE)]).says(&[
        &["this file's name does not fit `u8`", "all/300.toml"],
        &["this file's name cannot be read", "all/x.toml"],
    ]);
}

#[test]
fn a_pattern_matches_the_whole_path_from_the_folder() {
    let files = &[
        ("all/a.toml", ""),
        ("all/old/a.toml", ""),
        ("all/old/older/b.toml", ""),
    ];
    for (pattern, keys) in [
        ("*.toml", &["old/a", "old/older/b"][..]),
        ("**/a.toml", &["old/older/b"]),
        ("old", &["a"]),
        ("./old/", &["a"]),
        ("old/**", &["a"]),
        ("older", &["a", "old/a", "old/older/b"]),
    ] {
        include::<BTreeMap<String, Vec<u8>>>(loader(files), "all", &excluding(&[pattern]))
            .says(&[])
            .bakes(keys);
    }
    for bad in ["", "a**", "[a", "a\\b", "../a", "!a", "*.{ron,json}"] {
        assert!(Exclude::default().add(bad).is_err(), "{bad}");
    }
    include::<Vec<u8>>(loader(files), "all/a.toml", &excluding(&["x"]))
        .says(&[&["`exclude` is for a folder"]]);
}

#[test]
fn an_excluded_link_may_lead_anywhere() {
    let mut files = memory(&[("all/rope.toml", ROPE), ("../drafts/x.toml", "")]);
    files.link("/code/game/all/drafts", "/code/drafts");
    let loader = Loader::new(Arc::new(files), Site::new("/code/game"));
    include::<Items>(loader, "all", &excluding(&["drafts/**"])).says(&[]);
}

#[test]
fn the_limit_on_values_holds_for_a_folder_as_a_whole() {
    let half = format!("[{}0]", "0,".repeat(4_999_998));
    let files = loader(&[("all/a.json", &half), ("all/b.json", &half)]);
    include::<BTreeMap<String, Vec<u8>>>(files, "all", &ReadOptions::default())
        .says(&[&["this folder has more than the limit of 10000000 values"]]);
}
