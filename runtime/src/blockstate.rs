//! What [`include_blockstates!`](crate::include_blockstates) generates code for.
//!
//! A state of a [`Block`] selects [`Parts`], all of which are drawn. Each [`Part`] is a weighted
//! list of [`Choice`]s, of which one is drawn: a [`Model`], and how it is turned.
//! [`drawing`] has the way from there to a vertex buffer.

mod any_state;
mod block;
mod draw;
pub mod drawing;
mod error;
mod geometry;
mod model;
mod part;
pub(crate) mod tables;

pub use any_state::{AnyState, Pair};
pub use block::Block;
pub use draw::Drawn;
pub use error::StateError;
pub use geometry::{Element, Face, Geometry, Rotation, Side};
pub use model::{Model, Texture};
pub use part::{Choice, Choices, Part, Parts};
pub use tables::{Of, Pack};
