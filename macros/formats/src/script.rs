//! Lua class scripts, read without running them.
//!
//! `syntax` parses a file, and `survey` goes through all of its code for what it emits and requires.
//! `follow` goes through its top-level statements, with `fold` for the expressions, and `class` makes
//! a [`Class`] of the table that they return.

mod annotation;
mod class;
mod fold;
mod follow;
mod hint;
mod literal;
mod modules;
mod property;
mod survey;
mod syntax;

pub use annotation::{Annotated, Parameter};
pub use class::{Class, Method, Signal};
pub use hint::Bounds;
pub use modules::Module;
pub use prebake_check::script::VariantType;
use prebake_syntax::{Diagnostic, FileId};
pub use property::{Constant, Property};

use crate::Loader;

/// `full_moon` recurses, in large frames when it is not optimised. Untouched pages cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// A class script, and all that it needs.
#[derive(Debug, Default)]
pub struct Script {
    /// What it declares.
    pub class: Class,
    /// Its own file, then those that it requires.
    pub modules: Vec<Module>,
}

impl Script {
    /// Reads a file that `loader` has opened. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, file: FileId) -> Self {
        let read = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let thread = thread
                .spawn_scoped(scope, || Self::read_here(loader, file))
                .map_err(|error| error.to_string())?;
            thread
                .join()
                .map_err(|_| "the Lua parser has failed".to_owned())
        });
        let read = read.map_err(|cause| {
            Diagnostic::unplaced(format!(
                "cannot read `{}`: {cause}",
                loader.sources[file].name
            ))
        });
        loader.diagnostics.take(read).unwrap_or_default()
    }

    fn read_here(loader: &mut Loader, file: FileId) -> Self {
        let Some(chunk) = syntax::parse(loader, file) else {
            return Self::default();
        };
        let survey = survey::of(&chunk, &mut loader.diagnostics);
        let class = class::read(&chunk, &survey.emissions, &mut loader.diagnostics);
        Self {
            class,
            modules: modules::collect(loader, file, survey.requests),
        }
    }
}
