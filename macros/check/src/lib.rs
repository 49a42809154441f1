//! Checks asset values against Rust types, in `const` code. Internal to `prebake`.
//!
//! A macro can read a file but cannot see a type, so the two meet here, inside rustc's constant
//! evaluator:
//!
//! 1. `#[derive(FromAsset)]` describes each type as a [`schema`].
//! 2. `include_prefab!` encodes the file's untyped values as [`node`]s.
//! 3. [`lower`] walks both. It collects [`mistake`]s and writes a tape of words in field order,
//!    which the runtime reads without further checks.
//! 4. [`report`] words the mistakes for a `const` panic.
//!
//! All of it is ordinary code that also runs outside the compiler. The other encodings that the macros
//! and the runtime share are here too, [`plan`] and [`tables`], and so is the [`order`] of a schedule.
//! [`describe`] gets a schema out of the compiler, for `cargo prebake`.

#![no_std]
#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "`From` and `TryFrom` cannot be called in const code"
)]
#![allow(
    clippy::must_use_candidate,
    reason = "only prebake's own crates call this one"
)]

extern crate alloc;

pub mod describe;
pub mod findings;
pub mod lint;
pub mod lower;
pub mod mistake;
pub mod name;
pub mod node;
pub mod notation;
pub mod order;
pub mod plan;
pub mod report;
pub mod run;
pub mod schema;
pub mod script;
pub mod suggest;
pub mod tables;
