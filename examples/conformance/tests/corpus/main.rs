//! See the library's documentation.

mod datalist;
mod faults;
mod prefabs;

use std::path::{Path, PathBuf};

use prebake_conformance::corpus;
use serde_json::Value;

fn folder() -> PathBuf {
    corpus::folder().unwrap_or_else(|| panic!("set {}", corpus::VARIABLE))
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// What the reference parser makes of a file.
fn expected(file: &Path) -> Value {
    read_json(&file.with_added_extension("expected.json"))
}

/// The value of a `{"float": text}`.
fn float(value: &Value) -> Option<f64> {
    value.get("float")?.as_str()?.parse().ok()
}
