//! Text in, spanned values and diagnostics out. Internal to `prebake`.
//!
//! A [`Source`] holds the bytes of one file, and knows its [`Format`]. The format's parser makes a
//! [`Value`] of it: an untyped tree in which every key and value has a [`Span`]. All formats give
//! the same kind of tree, so nothing after this crate cares which one a file was written in.
//!
//! A parser reports its mistakes to [`Diagnostics`] and carries on. What it cannot read becomes
//! [`Kind::Invalid`](value::Kind::Invalid), which later stages accept in silence, so that one
//! cause gives one message.
//!
//! This crate never touches the disk. Where the bytes come from is `prebake-formats`' business.

#![forbid(unsafe_code)]
#![allow(
    clippy::must_use_candidate,
    reason = "only prebake's own crates call this one"
)]

pub mod census;
mod columns;
pub mod converter;
mod diagnostic;
pub mod format;
mod input;
mod likely_cause;
pub mod limits;
mod lint;
mod number_lints;
mod render;
pub mod sort;
mod source;
mod span;
pub mod value;

pub use columns::Columns;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use format::Format;
pub use input::Input;
pub use lint::{Level, Lint, Lints, TypeLint};
pub use prebake_check::notation::Notation;
pub use source::{Source, Sources};
pub use span::{FileId, Span, narrow};
pub use value::{SpannedStr, Value};
