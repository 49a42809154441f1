//! A state's parts as JSON: a list per part of `[model, x, y, z, uvlock, weight]`.

use std::path::Path;
use std::sync::Arc;

use prebake::blockstate::{Choice, Parts};
use prebake_formats::Loader;
use prebake_formats::blockstate::{self, Block, Options, Pack, Request};
use prebake_formats::files::Disk;
use prebake_formats::loader::Site;
use serde_json::{Value, json};

/// What the macro's output selects.
#[must_use]
pub fn generated(parts: Parts) -> Value {
    let choice = |choice: Choice| {
        json!([
            choice.model().name(),
            choice.x(),
            choice.y(),
            choice.z(),
            choice.uvlock(),
            choice.weight()
        ])
    };
    parts
        .map(|part| part.choices().map(choice).collect::<Value>())
        .collect()
}

/// What the checked model selects for the state at `position`.
#[must_use]
pub fn checked(block: &Block, position: usize) -> Value {
    let choice = |choice: &blockstate::Choice| {
        let [x, y, z] = choice.turns.map(|turns| u16::from(turns) * 90);
        json!([
            choice.model.to_string(),
            x,
            y,
            z,
            choice.uvlock,
            choice.weight
        ])
    };
    block
        .parts_of(position)
        .map(|part| part.choices.iter().map(choice).collect::<Value>())
        .collect()
}

/// Reads as a macro in the package at `folder` would. The loader has the diagnostics.
#[must_use]
pub fn read(folder: &Path, request: Request<'_>) -> (Pack, Loader) {
    let mut loader = Loader::new(Arc::new(Disk), Site::new(folder));
    (
        Pack::read(&mut loader, request, &Options::default()),
        loader,
    )
}

/// Each error and warning, in full.
#[must_use]
pub fn messages(loader: &Loader) -> Vec<String> {
    loader
        .diagnostics
        .sorted()
        .iter()
        .map(|diagnostic| diagnostic.render(&loader.sources))
        .collect()
}
