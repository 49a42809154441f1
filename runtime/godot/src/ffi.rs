//! Calls into the engine, and into Lua's C interface, behind safe types.
//!
//! This is the crate's lowest layer, and knows nothing of scripts. `sys` declares the engine's C
//! interface, and the other modules wrap it. The calls in the other direction are in
//! [`callbacks`](crate::callbacks), which is the only user of `sys` outside this module.

mod call;
pub mod current_call;
pub mod library;
mod log;
mod memory;
mod method;
mod object;
mod plain;
mod stack;
pub mod sys;
mod value;

pub use log::{print, print_error, print_warning};
pub use method::{FastMethod, Outcome, Receiver};
pub use object::{Bound, Hold, Id, Object};
pub use plain::{Metatables, Plain};
pub use stack::{Caller, Returned};
pub use sys::{Name, Rid, Value};
pub use value::global_constants;
