//! prebake on other projects' files, against what their own tools read in them.
//!
//! The tests are ignored unless `PREBAKE_CORPUS` names the corpus. `docs/architecture.md` lists
//! what it must hold.
//!
//! An `.expected.json` has what Ant's parser reads in the file beside it. It writes a map as
//! `{"map": {..}}` and a float as `{"float": text}`, so `x: 1.5` becomes
//! `{"map": {"x": {"float": "1.5"}}}`.

mod blockstates;
mod data;
mod datalist;
mod faults;
mod games;
mod models;
mod prefabs;
mod tables;

use std::path::{Path, PathBuf};

use prebake_conformance::corpus::{self, read_json};
use serde_json::Value;

/// A file or a folder of the corpus.
fn corpus(path: &str) -> PathBuf {
    corpus::folder()
        .unwrap_or_else(|| panic!("set {}", corpus::VARIABLE))
        .join(path)
}

/// What the reference parser makes of a file.
fn expected(file: &Path) -> Value {
    read_json(&file.with_added_extension("expected.json"))
}

/// The value of a `{"float": text}`.
fn float(value: &Value) -> Option<f64> {
    value.get("float")?.as_str()?.parse().ok()
}
