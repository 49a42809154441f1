//! The engine behind prebake's macros: files in, checked models out. Internal to `prebake`.
//!
//! Data flows one way. A [`Loader`] finds a file through [`Files`](files::Files), and
//! `prebake-syntax` makes a spanned value of it. [`prefab`], [`blockstate`] or `script` checks
//! that into a model, and encodes the model for `prebake-check`. A macro leaves the checks that
//! need Rust types to rustc, and any other program calls [`typecheck`](typecheck::typecheck).
//!
//! Every stage reports to the loader's diagnostics and carries on, so a single run finds all the
//! mistakes. Nothing here knows of tokens, so an ordinary program can call all of it.

#![forbid(unsafe_code)]
#![allow(
    clippy::must_use_candidate,
    reason = "only prebake's own crates call this one"
)]

mod block;
pub mod blockstate;
pub mod config;
pub mod embedded;
pub mod files;
pub mod loader;
pub mod names;
pub mod paths;
pub mod prefab;
mod resolve;
#[cfg(feature = "lua")]
pub mod script;
pub mod script_text;
pub mod typecheck;

pub use loader::Loader;
