//! The engine behind a safe interface. All of the crate's unsafe code is here.

mod delegate;
mod entry;
mod lock;
mod memory;
mod object;
mod pluginscript;
mod stack;
mod sys;
mod value;

pub use delegate::delegate_class;
pub use lock::declare_method;
pub use object::{Hold, Id, Object, global_constants, print, print_error, print_warning};
pub use pluginscript::{Manifest, SyntaxError};
pub use stack::Caller;
pub use sys::{Name, Rid, Value};
