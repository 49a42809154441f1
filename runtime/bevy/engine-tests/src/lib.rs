//! Runs all of Bevy without a window, for the tests, the benchmark and the example game.

#![expect(clippy::missing_panics_doc, reason = "a test fails by a panic")]

mod headless;
mod models;

pub use headless::{Canvas, Gpu, app, app_with, run_until};
pub use models::{Corpus, Game, Model, corpus};

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/bevy.md")]
struct Manual;
