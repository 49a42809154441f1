//! Corners of the checker, in which a value could be lost or taken for another.

#![expect(dead_code, reason = "the fields are only printed")]

mod long_lists;
mod many_names;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use prebake::__private::{Data, Part, read_data};
use prebake::{Components, FromAsset, Scene, Value};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::typecheck;
use prebake_syntax::{Diagnostic, Sources};
use serde::Deserialize;

/// The messages for a file under these `lints`, and then its value unless the build would fail.
fn read<T: FromAsset + Debug>(extension: &str, content: &str, lints: &str) -> Vec<String> {
    read_with::<T>(extension, content, lints, |one, _| one.message.clone())
}

/// The same, with each message as `show` gives it.
fn read_with<T: FromAsset + Debug>(
    extension: &str,
    content: &str,
    lints: &str,
    show: fn(&Diagnostic, &Sources) -> String,
) -> Vec<String> {
    let name = format!("x.{extension}");
    let mut memory = Memory::default();
    memory.write(format!("/game/{name}"), content);
    memory.write("/game/prebake.toml", format!("[lints]\n{lints}"));
    let mut loader = Loader::new(Arc::new(memory), Site::new("/game"));
    let file = loader.open(&name, None).unwrap();
    let model = Encoded::new(&[&Prefab::read_data(&mut loader, file)], &mut loader);
    let model = Box::leak(Box::new(model));
    let mut checked = typecheck(&mut loader, model, Data::<T>::REGISTRY.unwrap());
    let diagnostics = loader.diagnostics.sorted().into_iter();
    let mut said: Vec<String> = diagnostics.map(|one| show(one, &loader.sources)).collect();
    if !loader.diagnostics.has_errors() {
        let tape = checked.tapes.remove(0);
        let part = Part {
            words: tape.words.leak(),
            texts: tape.texts.leak(),
            blobs: tape.blobs.leak(),
        };
        said.push(format!(
            "{:?}",
            read_data::<T, _>(Box::leak(Box::new(part)))
        ));
    }
    said
}

const COMMA: &str = "this looks like a decimal comma, but is two numbers";

#[test]
fn a_waived_decimal_comma_does_not_hide_a_vector_that_is_too_long() {
    let file = "t: {1,5 2 3,5}";
    assert_eq!(read::<Scene>("list", file, ""), [COMMA]);
    for lints in ["decimal-comma = 'allow'", "decimal-comma = 'warn'"] {
        let said = read::<Scene>("list", file, lints);
        assert!(said[0].starts_with("expected 3 or 4 numbers"), "{said:?}");
    }
}

#[test]
fn an_axis_has_no_decimal_comma() {
    let file = "r: {axis: {0,5 1 0} r: 1}";
    assert_eq!(read::<Scene>("list", file, ""), [COMMA]);
}

#[test]
fn a_scene_in_data_gives_its_warnings() {
    let said = read::<Scene>("list", "t: {1,5 2 3}", "decimal-comma = 'warn'");
    assert_eq!(said[0], COMMA);
    let file = "t: {1 2 3}\nscale: 2";
    let said = read::<Scene>("list", file, "unknown-field = 'warn'");
    assert_eq!(said[0], "a scene has no field `scale`");
    assert_eq!(
        read::<Value>("list", file, "unknown-field = 'warn'").len(),
        1
    );
}

#[test]
fn an_untagged_variant_may_have_the_tag_around_it_as_a_field() {
    #[derive(Debug, FromAsset)]
    #[asset(tag = "kind")]
    enum Item {
        Sword(Stats),
    }
    #[derive(Debug, FromAsset)]
    #[asset(untagged)]
    enum Stats {
        Named { kind: String, damage: u8 },
        Plain { damage: u8 },
    }
    assert_eq!(
        read::<Item>("json", r#"{"kind": "sword", "damage": 1}"#, ""),
        [r#"Sword(Named { kind: "sword", damage: 1 })"#]
    );
}

#[test]
fn a_known_key_counts_for_more_than_an_unknown_tag() {
    #[derive(Debug, FromAsset)]
    #[asset(tag = "kind")]
    enum Known {
        Sword,
    }
    #[derive(Debug, FromAsset)]
    #[asset(untagged)]
    enum Item {
        Known(Known),
        Other { kind: String },
    }
    let file = r#"{"kind": "lute", "strings": 6}"#;
    assert_eq!(
        read::<Item>("json", file, "unknown-field = 'allow'"),
        [r#"Other { kind: "lute" }"#]
    );
}

#[test]
fn a_compound_key_is_no_text() {
    let said = read::<BTreeMap<String, u8>>("ron", "{(1, 2): 3}", "");
    assert!(said[0].starts_with("expected text"), "{said:?}");
    assert_eq!(
        read::<BTreeMap<String, u8>>("json", r#"{"::1": 3}"#, ""),
        [r#"{"::1": 3}"#]
    );
    let said = read::<Value>("ron", "{(1, 2): 3}", "");
    assert!(said[0].contains("(1, 2)"), "{said:?}");
}

#[test]
fn an_alias_does_not_bring_its_key_along() {
    let file = "- {[0, 1]: &three 3}\n- {7: *three}";
    assert_eq!(
        read::<(BTreeMap<[u8; 2], u8>, BTreeMap<u8, u8>)>("yaml", file, ""),
        ["({[0, 1]: 3}, {7: 3})"]
    );
}

#[test]
fn a_wide_integer_that_is_tagged_as_text_is_read() {
    assert_eq!(
        read::<Vec<u64>>("yaml", "- !!str 18446744073709551615", ""),
        ["[18446744073709551615]"]
    );
}

#[test]
fn a_schema_that_a_map_leaves_out_is_not_counted() {
    #[derive(Debug, FromAsset)]
    struct Prices(#[asset(len = 1)] BTreeMap<String, u8>);

    let said = read::<Prices>("json", r#"{"$schema": "a", "axe": 1}"#, "");
    assert_eq!(said, [r#"Prices({"axe": 1})"#]);
    let said = read::<Prices>("json", r#"{"$schema": "a"}"#, "");
    assert_ne!(said, ["Prices({})"]);
}

#[test]
fn a_key_above_the_signed_integers_keeps_to_its_range() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, FromAsset)]
    struct Id(#[asset(range = ..10)] u128);

    let said = read::<BTreeMap<Id, u8>>("json", &format!(r#"{{"{}": 1}}"#, u128::MAX), "");
    assert!(!said[0].starts_with('{'), "{said:?}");
}

#[test]
fn two_flattened_fields_each_get_all_of_a_compound_key() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, FromAsset)]
    struct Cell {
        x: u8,
        y: u8,
    }
    #[derive(Debug, Deserialize, FromAsset)]
    #[asset(serde)]
    struct Both {
        #[serde(flatten)]
        cells: BTreeMap<String, BTreeMap<Cell, u8>>,
        #[serde(flatten)]
        maps: BTreeMap<String, BTreeMap<BTreeMap<String, u8>, u8>>,
    }
    let said = read::<Both>("yaml", "a: {{y: 2, x: 1}: 3}", "");
    assert!(said[0].contains(r#"{{"x": 1, "y": 2}: 3}"#), "{said:?}");
}
