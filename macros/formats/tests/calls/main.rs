//! What a call reads and says, on files in memory. The Cargo package is `/code/game`.

mod configuration;
mod data;
mod paths;
mod prefab_folders;

use std::sync::Arc;

use prebake::{Components, FromAsset};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Data, ReadOptions};
use prebake_formats::typecheck::typecheck;

type Files<'a> = &'a [(&'a str, &'a str)];

fn memory(files: Files<'_>) -> Memory {
    let mut memory = Memory::default();
    for (name, content) in files {
        memory.write(format!("/code/game/{name}"), *content);
    }
    memory
}

fn loader(files: Files<'_>) -> Loader {
    Loader::new(Arc::new(memory(files)), Site::new("/code/game"))
}

/// What a call has come to.
#[derive(Debug)]
struct Outcome {
    /// The texts that it bakes.
    texts: Vec<String>,
    /// Its messages, each after its severity.
    said: Vec<String>,
}

impl Outcome {
    fn new(texts: Vec<String>, loader: &Loader) -> Self {
        let all = loader.diagnostics.sorted().into_iter();
        let said = all.map(|one| format!("{:?}: {}", one.severity, one.render(&loader.sources)));
        Self {
            texts,
            said: said.collect(),
        }
    }

    /// Asserts that there is one message for each list, which has all of its pieces.
    #[track_caller]
    fn says(&self, expected: &[&[&str]]) -> &Self {
        assert_eq!(self.said.len(), expected.len(), "{}", self.said.join("\n"));
        for (message, pieces) in self.said.iter().zip(expected) {
            for piece in *pieces {
                assert!(message.contains(piece), "no {piece:?} in {message}");
            }
        }
        self
    }

    #[track_caller]
    fn bakes(&self, texts: &[&str]) {
        assert_eq!(self.texts, texts);
    }
}

/// Does what `include_data!` does.
fn include<T: FromAsset>(mut loader: Loader, path: &str, options: &ReadOptions) -> Outcome {
    let data = Data::read(&mut loader, path, None, options);
    let encoded = Encoded::new(&[&data.prefab], &mut loader);
    let registry = prebake::__private::Data::<T>::REGISTRY.unwrap();
    let checked = typecheck(&mut loader, &encoded, registry);
    let texts = checked.tapes[0].texts.iter().map(ToString::to_string);
    Outcome::new(texts.collect(), &loader)
}

/// Reads the first of `files`, without options.
fn read<T: FromAsset>(files: Files<'_>) -> Outcome {
    include::<T>(loader(files), files[0].0, &ReadOptions::default())
}
