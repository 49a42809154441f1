//! Writes the macro calls that the tests include, and the files that those read.
//!
//! A macro takes its path as a literal, and only the build knows where the corpus is. So each
//! module here walks a part of the corpus and writes Rust to `OUT_DIR`. The random packs and
//! the large assets need no corpus, and are always written.

mod blockstates;
#[path = "../src/corpus.rs"]
mod corpus;
mod data;
mod games;
mod models;
mod packs;
mod prefabs;
#[path = "../src/random.rs"]
mod random;
mod scale;

use std::env;
use std::path::{Path, PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    println!("cargo::rerun-if-env-changed={}", corpus::VARIABLE);
    println!("cargo::rustc-check-cfg=cfg(corpus, faults)");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for version in random::VERSIONS {
        random::write(&out.join(version), version, &random::sample(version))?;
    }

    scale::write(&out.join("scale"))?;

    let Some(folder) = corpus::folder() else {
        return Ok(());
    };
    if !folder.is_absolute() || !folder.is_dir() {
        return Err(format!("{} must be the absolute path of a folder", corpus::VARIABLE).into());
    }
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rustc-cfg=corpus");
    // This goes first, as the models and the data use the configuration that it writes.
    prefabs::write(&folder.join("prefab"), &out)?;
    models::write(&folder.join("prefab/ant"), &out)?;
    data::write(&folder.join("prefab/ant"), &out)?;
    games::write(&folder.join("data"), &out)?;
    packs::write(&folder.join("blockstates"), &out)?;
    blockstates::write(&folder.join("blockstates"), &out)
}

/// A path as a string literal that Rust and TOML both accept.
fn literal(path: &Path) -> String {
    serde_json::json!(path.to_string_lossy()).to_string()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}
