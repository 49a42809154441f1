//! Lua class scripts, read without running them: a file in, its class and the modules that it needs
//! out.
//!
//! | stage | modules |
//! |---|---|
//! | parse a file | `syntax`, `literal` |
//! | search all its code for signals and `require`s | `survey` |
//! | follow its top-level statements | `interpreter`, `builtin`, `globals`, `value` |
//! | read the returned table as a [`Class`] | `class`, `property`, `hint`, `annotation` |
//! | find the files that it requires | `modules` |
//! | name each member's function in Rust | `members` |

mod annotation;
mod builtin;
mod class;
mod globals;
mod hint;
mod interpreter;
mod literal;
mod members;
mod modules;
mod property;
mod survey;
mod syntax;
mod value;

pub use annotation::{Annotated, Parameter};
pub use class::{Class, Method, Signal};
pub use hint::Bounds;
pub use members::{Accessors, Function, Members};
pub use modules::Module;
pub use prebake_check::script::VariantType;
use prebake_syntax::{Diagnostic, FileId};
pub use property::{Choice, Constant, Property};

use crate::Loader;

/// The stack of the thread that reads a script. `full_moon` recurses, in large frames when it is
/// not optimised. Untouched pages cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// A class script, and all that it needs.
#[derive(Debug, Default)]
pub struct Script {
    /// What it declares.
    pub class: Class,
    /// The names of its members' functions in Rust.
    pub members: Members,
    /// Its own file, then those that it requires.
    pub modules: Vec<Module>,
}

impl Script {
    /// Reads a file that `loader` has opened. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, file: FileId) -> Self {
        let read = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let thread = thread
                .spawn_scoped(scope, || Self::read_on_this_thread(loader, file))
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

    fn read_on_this_thread(loader: &mut Loader, file: FileId) -> Self {
        let Some(chunk) = syntax::parse(loader, file) else {
            return Self::default();
        };
        let survey = survey::of(&chunk, &mut loader.diagnostics);
        let class = class::read(&chunk, &survey.emissions, &mut loader.diagnostics);
        let modules = modules::collect(loader, file, survey.requests);
        let members = Members::name(&class, &mut loader.diagnostics);
        Self {
            class,
            members,
            modules,
        }
    }
}
