//! The functions that the engine calls. Each turns its raw arguments into a call of the one
//! [`Language`](crate::language::Language).
//!
//! The engine finds `entry` by name, which registers the callbacks of `pluginscript`: the language,
//! its scripts and their instances. `delegate` has those of the one native class. All of them reach
//! the language through `lock`.

mod delegate;
mod entry;
mod lock;
mod pluginscript;
