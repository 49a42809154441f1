//! The readers, checks and diagnostics behind prebake's macros. Internal to `prebake`.
//!
//! Data flows one way. A [`Loader`] reads a file into a [`Source`]; a reader such as [`datalist`]
//! makes a spanned [`Value`] of it; [`prefab`] checks that into a model, and encodes the model for
//! `prebake-check`. Every stage reports to one [`Diagnostics`] and carries on, so a single run finds
//! all the mistakes. Nothing here knows of tokens, so an ordinary program can call all of it.

#![allow(
    clippy::must_use_candidate,
    reason = "only prebake's own crates call this one"
)]

mod bake;
pub mod blockstate;
pub mod config;
pub mod datalist;
mod diagnostic;
mod document;
#[cfg_attr(not(feature = "gltf"), path = "gltf/disabled.rs")]
mod gltf;
mod json;
pub mod limits;
mod lint;
pub mod loader;
pub mod prefab;
#[cfg(feature = "lua")]
pub mod script;
mod slips;
mod source;
mod toml;
pub mod value;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use lint::{Level, Lint, Lints, TypeLint};
pub use loader::Loader;
pub use prebake_check::name::hash as name_hash;
use prebake_check::suggest::{self, suggest};
pub use prebake_check::syntax::Syntax;
pub use source::{FileId, Source, Sources, Span};
pub use value::Value;
