//! Our DataList parser against Ant's.

use std::collections::BTreeMap;

use prebake_conformance::corpus::{read_json, walk};
use prebake_syntax::format::datalist;
use prebake_syntax::{Diagnostics, Source, Sources};
use serde_json::{Value, json};

use crate::{corpus, expected, float};

/// The edge cases where we do what the author meant instead. `Err` holds part of our message.
fn departure(name: &str) -> Option<Result<Value, &'static str>> {
    Some(match name {
        "bom-joins-key" => Ok(json!({"map": {"a": 1}})),
        "bom-before-dashes" => Ok(json!([{"map": {"a": 1}}])),
        "comma-only-line" => Ok(json!({"map": {"a": 1, "b": 2}})),
        "escaped-backslash" => Ok(json!(["a\\b"])),
        "label-on-scalar" => Ok(json!({"map": {"a": 5, "b": 5}})),
        "reference-in-brace-sequence" => Ok(json!({"map": {"a": [], "b": [[]]}})),
        "integer-wrap" => Err("does not fit a signed 64-bit integer"),
        "short-hex-escape" => Err("hex"),
        "cycle" => Err("cycle"),
        _ => return None,
    })
}

/// The JSON text of a document, or its first error.
fn parse(bytes: Vec<u8>) -> Result<String, String> {
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let file = sources.add(Source::new("input".into(), "input".into(), bytes));
    let document = datalist::parse(sources.input(file), &mut diagnostics);
    match diagnostics.sorted().first() {
        Some(error) => Err(error.render(&sources)),
        None => Ok(datalist::to_json(&document).to_string()),
    }
}

/// Spells each float one way, and puts a copy in the place of each shared table. Such a table is
/// `{"id": 1, "table": ..}` where it first shows, and `{"ref": 1}` after that.
fn canonical(value: &Value, shared: &mut BTreeMap<u64, Value>) -> Value {
    if let Some(float) = float(value) {
        return json!({"float": format!("{float:?}")});
    }
    if let Some(id) = value["ref"].as_u64() {
        return shared[&id].clone();
    }
    if let Some(id) = value["id"].as_u64()
        && let Some(table) = value.get("table")
    {
        let table = canonical(table, shared);
        shared.insert(id, table.clone());
        return table;
    }
    match value {
        Value::Array(items) => items.iter().map(|item| canonical(item, shared)).collect(),
        Value::Object(map) => map
            .iter()
            .map(|(key, value)| (key.clone(), canonical(value, shared)))
            .collect(),
        _ => value.clone(),
    }
}

#[track_caller]
fn assert_same(name: &str, ours: Result<String, String>, expected: &Value) {
    let ours =
        serde_json::from_str(&ours.unwrap_or_else(|error| panic!("{name}: {error}"))).unwrap();
    assert_eq!(
        canonical(&ours, &mut BTreeMap::new()),
        canonical(expected, &mut BTreeMap::new()),
        "{name}"
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn every_file_parses_as_in_ant() {
    let mut files = walk(&corpus("prefab/ant"));
    files.retain(|file| file.with_added_extension("expected.json").exists());
    assert_eq!(files.len(), 152);
    for file in files {
        assert_same(
            &file.to_string_lossy(),
            parse(std::fs::read(&file).unwrap()),
            &expected(&file),
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn every_edge_case_agrees_apart_from_quirks_and_cycles() {
    let Value::Array(cases) = read_json(&corpus("prefab/edge-cases.json")) else {
        panic!("a list of cases")
    };
    assert_eq!(cases.len(), 82);
    for case in &cases {
        let name = case["name"].as_str().unwrap();
        let ours = parse(case["input"].as_str().unwrap().into());
        assert_eq!(
            departure(name).is_some(),
            case["quirk"] == true || name == "cycle",
            "{name}"
        );
        match (departure(name), case.get("expected")) {
            (Some(Ok(meant)), _) => assert_same(name, ours, &meant),
            (Some(Err(cause)), _) => {
                assert!(
                    ours.as_ref().is_err_and(|error| error.contains(cause)),
                    "{name}: {ours:?}"
                );
            }
            (None, Some(expected)) => assert_same(name, ours, expected),
            (None, None) => assert_eq!(ours.is_ok(), case["valid"], "{name}: {ours:?}"),
        }
    }
}
