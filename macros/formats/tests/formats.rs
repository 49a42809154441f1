//! What a mistake in each text format is told, and where.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use prebake::__private::Data;
use prebake::{Components, FromAsset, Value};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::script::Script;
use prebake_formats::typecheck::typecheck;

#[derive(FromAsset, Default)]
#[asset(default)]
struct Imp {
    name: String,
    speed: Option<f32>,
    shape: Option<Shape>,
    path: Vec<[f32; 2]>,
    cells: BTreeMap<(u8, u8), u8>,
    gold: Option<Range<u8>>,
    free: Value,
}

#[derive(FromAsset)]
#[expect(dead_code, reason = "only its schema is used")]
enum Shape {
    Dot,
    Ball(f32),
}

fn loader(name: &str, text: &str) -> Loader {
    let mut memory = Memory::default();
    memory.write(format!("/game/{name}"), text);
    Loader::new(Arc::new(memory), Site::new("/game"))
}

/// The text that each diagnostic marks, with all that it says.
fn findings(loader: &Loader) -> Vec<(String, String)> {
    let sources = &loader.sources;
    let found = loader.diagnostics.sorted().into_iter().map(|diagnostic| {
        let span = diagnostic.span.unwrap();
        let marked = String::from_utf8_lossy(sources.input(span.file).slice(span));
        (marked.into_owned(), diagnostic.render(sources))
    });
    found.collect()
}

fn as_imp(name: &str, text: &str) -> Vec<(String, String)> {
    let mut loader = loader(name, text);
    let file = loader.open(name, None).unwrap();
    let encoded = Encoded::new(&[&Prefab::read_data(&mut loader, file)], &mut loader);
    typecheck(&mut loader, &encoded, Data::<Imp>::REGISTRY.unwrap());
    findings(&loader)
}

fn as_prefab(name: &str, text: &str) -> Vec<(String, String)> {
    let mut loader = loader(name, text);
    let file = loader.open(name, None).unwrap();
    Prefab::read(&mut loader, file);
    findings(&loader)
}

/// Each case is a text, what its one diagnostic marks, and a piece of what that says.
#[track_caller]
fn check(read: fn(&str, &str) -> Vec<(String, String)>, name: &str, cases: &[[&str; 3]]) {
    let mut wrong = Vec::new();
    for [text, marked, said] in cases {
        let found = read(name, text);
        if !matches!(&found[..], [only] if only.0 == *marked && only.1.contains(said)) {
            wrong.push(format!("{text:?} gives {found:#?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn syntax_errors_in_ron() {
    let cases = [
        ["", "", "has no value"],
        ["(name: \"é\" speed: 1)", "speed", "a comma is missing"],
        ["Imp(name: \"é\" speed: 1)", "speed", "a comma is missing"],
        ["(name: \"a\",", "(", "never closed"],
        ["(path: [(1, 2))", ")", "expected `]`"],
        ["(name: \"a)", "\"", "quote is never closed"],
        ["/* /* */ ()", "/*", "comment is never closed"],
        ["(name: “a”)", "“", "straight double quotes"],
        ["(name: 'ab')", "'ab'", "exactly one character"],
        ["(name: \"é\\é\")", "\\é", "unknown escape"],
        ["(speed: 1.5.2)", "1.5.2", "not a number"],
        ["(speed: 1,5)", "5", "decimal"],
        ["(speed: )", "", "has no value"],
        ["(speed = 1)", "=", "`key: value`"],
        ["(\"speed\": 1)", ":", "a map like"],
        ["name: \"a\"", ":", "put fields in `()`"],
        ["Imp { speed: 1 }", "{", "in parentheses"],
        ["(shape: Shape::Dot)", ":", "without the name of its enum"],
        ["(path: {1, 2})", ",", "a list in `[]`"],
        ["# The imp\n()", "#", "starts with `//`"],
        ["(\n  # The imp\n  speed: 1)", "#", "starts with `//`"],
        ["(speed: 1,\n  # The imp\n)", "#", "starts with `//`"],
        [
            "#![enable(implict_some)] ()",
            "implict_some",
            "`implicit_some`",
        ],
        ["#![allow(x)] ()", "#![allow(x)]", "no such attribute"],
    ];
    check(as_imp, "imp.ron", &cases);
}

#[test]
fn bad_literals_in_ron_do_not_hide_other_mistakes() {
    let found = as_imp("imp.ron", r#"(name: "\q", speed: 1x, sped: 1)"#);
    let marked: Vec<_> = found.iter().map(|(marked, _)| marked).collect();
    assert_eq!(marked, ["\\q", "1x", "sped"]);
}

#[test]
fn type_errors_in_ron() {
    let cases = [
        ["(sped: Some(1.5))", "sped", "did you mean `speed`"],
        ["Ipm(speed: 1)", "Ipm", "`Imp`"],
        ["(name: Bob)", "Bob", "in quotes"],
        ["(shape: Some(Ball))", "Ball", "`Ball(...)`"],
        ["(speed: 1, speed: 2)", "speed", "given twice"],
        [
            "(cells: {(1, 2): 0, (0x1,2): 1})",
            "(0x1,2)",
            "`(1, 2)` is given twice",
        ],
        ["(gold: 1..=5)", "1..=5", "like `1..5`"],
        ["(speed: null)", "null", "`None`"],
        ["(speed: 1e999)", "1e999", "too large"],
    ];
    check(as_imp, "imp.ron", &cases);
}

#[test]
fn syntax_errors_in_yaml() {
    let cases = [
        ["free:\n\ta: 1", "\t", "tabs"],
        ["name: a\n\tspeed: 1", "\t", "tabs"],
        ["path:\n  - [1, 2]\n\t- [3, 4]", "\t", "tabs"],
        ["name: é: b", ":", "in quotes"],
        ["name: \"a", "\"", "never closed"],
        ["name: \"art\\sky\"", "\"", "for a backslash"],
        [
            "name: a\nspeed:1\nshape: dot",
            "s",
            "a space after the colon",
        ],
        ["name:\u{a0}a\nspeed: 1", "\u{a0}", "an ordinary space"],
        ["speed:1\nname: a", ":", "no space after it"],
        ["name: [WIP] axe", "a", "starts with a bracket"],
        ["name: *boss", "*", "no anchor"],
        ["free: &a [*a]", "*a", "cycle"],
        ["name: a\n---\nname: b", "---", "second YAML document"],
        ["free: {<<: 1}", "1", "merges mappings"],
        ["free: {<<: {}, <<: {}}", "<<", "given twice"],
        ["speed: !!int é", "!!int", "no `int`"],
        ["free: !!binary aGk=", "!!binary", "no such tag"],
        ["name: #ff0000", "#ff0000", "put a colour in quotes"],
    ];
    check(as_imp, "imp.yaml", &cases);
}

#[test]
fn type_errors_in_yaml_are_placed_in_bytes() {
    let cases = [
        ["name: 灯灯 # é\nsped: 1", "sped", "did you mean `speed`"],
        ["name: |\n  é😀\nspeed: 'it''s' # é", "'it''s'", "expected"],
        ["speed: &é !!str # é\n  fast", "fast", "expected"],
        ["shape: &a !bal 2", "bal", "did you mean `ball`"],
        ["shape: !ball", "ball", "`!ball ...`"],
        ["speed: 1e999", "1e999", "expected"],
        ["speed: 1,5", "1,5", "decimal"],
        ["gold: {start: 1_0, end: 20}", "1_0", "only the digits"],
        [
            "path: [[1, 2]]\ngold:\n  start:\n  end: 2",
            "start",
            "found nothing",
        ],
        ["name: a\nname: b", "name", "given twice"],
    ];
    check(as_imp, "imp.yaml", &cases);
}

#[test]
fn an_empty_yaml_file_is_an_empty_mapping() {
    for text in ["", "# Nothing yet\n", "---\n...\n"] {
        assert_eq!(as_imp("imp.yaml", text), []);
    }
}

#[test]
fn a_prefab_is_a_list_in_each_format() {
    let cases = [
        [
            "---\ndata: {}\n---\ndata: {}",
            "---",
            "start each item with `- `",
        ],
        ["---\ndata: {}", "data", "start each entry with `- `"],
        ["", "", "no entities"],
    ];
    check(as_prefab, "x.yaml", &cases);
    check(as_prefab, "x.ron", &[["(data: ())", "data", "put `[]`"]]);
}

#[test]
fn lookalike_characters_in_datalist_warn() {
    let cases = [
        ["name: “Lantern”", "“Lantern”", "curly quote"],
        ["free: {„Old lamp“}", "„Old", "curly quote"],
        ["free: {‘a’: 1}", "‘a’", "curly quote"],
        ["name: Old\u{a0}lamp", "Old\u{a0}lamp", "U+00A0"],
        ["free: {a\u{200b}: 1}", "a\u{200b}", "U+200B"],
    ];
    check(as_imp, "imp.list", &cases);
    assert_eq!(as_imp("imp.list", "free: {O’Neil \"“a\u{a0}b”\"}"), []);
}

#[test]
fn only_jsonc_has_comments() {
    assert_eq!(as_imp("imp.jsonc", "{/* a */ \"speed\": 1,} // b"), []);
    check(as_imp, "imp.json", &[["{} // b", "// b", "more text"]]);
    check(
        as_imp,
        "imp.jsonc",
        &[["{speed: 1}", "speed", "double quotes"]],
    );
}

#[test]
fn a_division_in_lua_is_not_taken_for_a_comment() {
    let mut loader = loader("x.lua", "local half = 7 // 2 +\n");
    let file = loader.open("x.lua", None).unwrap();
    Script::read(&mut loader, file);
    let found = findings(&loader);
    assert!(!found.is_empty());
    assert!(found.iter().all(|(_, said)| !said.contains("a comment")));
}
