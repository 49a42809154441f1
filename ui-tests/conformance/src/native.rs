//! `include_data!` outside the compiler: the same readers, checker and runtime, at run time.

use std::sync::Arc;

use prebake::__private::{Data, Part, read_data};
use prebake::{Components, FromAsset};
use prebake_formats::Loader;
use prebake_formats::files::Files;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::typecheck;

/// What a call gives.
#[derive(Debug)]
pub struct Included<T> {
    /// The value, unless the build would fail.
    pub value: Option<T>,
    /// The errors and warnings.
    pub messages: Vec<String>,
}

/// Reads `path` in the package at `site`. What the value borrows is leaked.
pub fn include<T: FromAsset>(
    files: Arc<dyn Files>,
    site: Site,
    path: &str,
    config: Option<&str>,
) -> Included<T> {
    let mut loader = Loader::new(files, site);
    let value = read(&mut loader, path, config);
    let diagnostics = loader.diagnostics.sorted();
    let messages = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.render(&loader.sources))
        .collect();
    Included { value, messages }
}

fn read<T: FromAsset>(loader: &mut Loader, path: &str, config: Option<&str>) -> Option<T> {
    let file = loader.open(path, config)?;
    let data = Prefab::read_data(loader, file);
    let model = Box::leak(Box::new(Encoded::new(&[&data], loader)));
    let tape = typecheck(loader, model, Data::<T>::REGISTRY?).tapes.pop()?;
    if loader.diagnostics.has_errors() {
        return None;
    }
    let part = Part {
        words: tape.words.leak(),
        texts: tape.texts.leak(),
        blobs: tape.blobs.leak(),
    };
    Some(read_data(Box::leak(Box::new(part))))
}
