//! The mistakes that a type's rules and serde attributes make the checker find.

#![expect(dead_code, reason = "only the types' schemas are used")]

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use prebake::{Components, FromAsset};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::typecheck;
use prebake_syntax::Severity;
use serde::Deserialize;

#[derive(Components)]
struct Game {
    #[asset(len = 2)]
    pair: Vec<u8>,
    reward: Reward,
    roll: Roll,
    span: Span,
    names: Names,
    mixed: Mixed,
    loose: Loose,
    strict: Strict,
    label: Label,
}

#[derive(FromAsset)]
struct Reward {
    #[asset(at_most = most, alias = "min")]
    least: Option<Gold>,
    #[asset(rename = "max")]
    most: f32,
}

#[derive(FromAsset)]
struct Span {
    #[asset(at_most = last)]
    first: Option<char>,
    last: Option<char>,
    #[asset(at_most = long)]
    short: Option<Duration>,
    long: Option<Duration>,
    words: Option<Range<String>>,
}

#[derive(FromAsset)]
struct Gold(u32);

#[derive(FromAsset)]
#[asset(tag = "kind")]
enum Roll {
    Between {
        #[asset(at_most = high)]
        low: u8,
        high: u8,
    },
}

#[derive(FromAsset)]
struct Names {
    #[asset(at_most = last)]
    first: Option<String>,
    last: Option<String>,
}

#[derive(FromAsset)]
struct Mixed {
    #[asset(at_most = list)]
    number: u8,
    list: Vec<u8>,
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
enum Loose {
    Ball {},
    #[serde(skip)]
    Hidden,
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
#[serde(deny_unknown_fields)]
enum Strict {
    Ball {},
    #[asset(ignore_unknown)]
    Cube {},
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
#[serde(tag = "type")]
struct Label {
    size: u8,
    #[serde(flatten)]
    #[asset(len = ..=1)]
    rest: BTreeMap<String, String>,
}

/// The severity and the marked text of each finding, with `unknown-field` at `warn`.
fn findings(component: &str) -> Vec<(Severity, String)> {
    let mut memory = Memory::default();
    memory.write("/game/x.prefab", format!("---\ndata: {{{component}}}"));
    memory.write("/game/prebake.toml", "lints.unknown-field = 'warn'");
    let mut loader = Loader::new(Arc::new(memory), Site::new("/game"));
    let file = loader.open("x.prefab", None).unwrap();
    let model = Encoded::new(&[&Prefab::read(&mut loader, file)], &mut loader);
    typecheck(&mut loader, &model, Game::REGISTRY.unwrap());
    let found = loader.diagnostics.sorted().into_iter().map(|diagnostic| {
        let span = diagnostic.span.unwrap();
        let marked = loader.sources.input(span.file).slice(span);
        (diagnostic.severity, String::from_utf8_lossy(marked).into())
    });
    found.collect()
}

#[track_caller]
fn assert_error(component: &str, marked: &str) {
    assert_eq!(findings(component), [(Severity::Error, marked.to_owned())]);
}

#[test]
fn one_number_is_an_exact_length() {
    assert_eq!(findings("pair: {1 2}"), []);
    assert_error("pair: {1}", "pair");
    assert_error("pair: {1 2 3}", "pair");
}

#[test]
fn a_flattened_map_has_the_length_of_its_own_keys() {
    assert_eq!(findings("label: {size: 1 a: b}"), []);
    assert_error("label: {size: 1 a: b c: d}", "label");
}

#[test]
fn at_most_follows_names_options_newtypes_and_variants() {
    assert_eq!(findings("reward: {least: 2 max: 2}"), []);
    assert_eq!(findings("reward: {max: -1}"), []);
    assert_error("reward: {least: 8 max: 2}", "8");
    assert_error("reward: {max: 2.5 min: 3}", "3");
    assert_error("roll: {kind: between low: 6 high: 1}", "6");
}

#[test]
fn at_most_compares_characters_and_durations() {
    assert_eq!(
        findings("span: {first: a last: b words: {start: a end: b}}"),
        []
    );
    assert_error("span: {first: c last: b}", "c");
    let times =
        |nanos| format!("span: {{short: {{secs: 1 nanos: 5}} long: {{secs: 1 nanos: {nanos}}}}}");
    assert_eq!(findings(&times(5)), []);
    assert_eq!(findings(&times(4)).len(), 1);
}

#[test]
fn at_most_refuses_types_that_have_no_order() {
    assert_error("names: {first: a last: b}", "first");
    assert_error("names: {}", "names");
    assert_error("mixed: {number: 1 list: {2}}", "number");
}

#[test]
fn an_unknown_key_is_the_lint_unless_the_type_says_otherwise() {
    let warning = (Severity::Warning, "size".to_owned());
    assert_eq!(findings("loose: {Ball: {size: 1}}"), [warning]);
    assert_error("strict: {Ball: {size: 1}}", "size");
    assert_eq!(findings("strict: {Cube: {size: 1}}"), []);
}

#[test]
fn an_unknown_variant_is_a_mistake_despite_other() {
    assert_eq!(findings("loose: Unknown"), []);
    assert_error("loose: Cone", "Cone");
    assert_error("loose: Hidden", "Hidden");
    assert_error("loose: unknown", "unknown");
}
