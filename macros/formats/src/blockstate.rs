//! Minecraft blockstates: resource packs in, each state's models out.
//! `docs/blockstates.md` has the rules.
//!
//! | stage | modules |
//! |---|---|
//! | find the packs' files | `folders` |
//! | read each blockstate file, without knowing its block | `definition`, `condition`, `choice` |
//! | learn the block's properties | `report`, the configuration, or `infer` |
//! | decide what each state selects, pack by pack | `select` |
//! | number the states | `blocks` |
//! | follow and check the models | `models`, `model`, `elements` |
//! | pack the result | [`encode`] |
//!
//! `reader` runs the stages up to a [`Pack`], and `json` reads values as the game does.

mod blocks;
mod choice;
mod condition;
mod definition;
mod elements;
pub mod encode;
mod folders;
mod infer;
mod json;
mod model;
mod models;
mod reader;
mod report;
mod select;

use std::collections::BTreeMap;

pub use models::Geometry;
pub use reader::Request;

use crate::Loader;
pub use crate::block::{Location, Property, Space, Values, Version};

/// The blocks of a stack of packs, or of one file.
#[derive(Debug, Default)]
pub struct Pack {
    /// The version of the game whose rules apply.
    pub version: Version,
    /// The blocks, by the ids of their states.
    pub blocks: Vec<Block>,
    /// Each model that a file names and whose elements are in the packs.
    pub geometry: BTreeMap<Location, Geometry>,
}

/// A block, and what each of its states selects.
#[derive(Debug)]
pub struct Block {
    /// Its name.
    pub name: Location,
    /// Its states.
    pub space: Space,
    /// The position of its default state.
    pub default: usize,
    /// The id of its first state.
    pub first_id: usize,
    /// The weighted lists of all its files.
    pub parts: Vec<Part>,
    /// The distinct selections. A selection is the parts that a state draws, by position in
    /// `parts`.
    pub selections: Vec<Vec<usize>>,
    /// Each state's position in `selections`.
    pub states: Vec<usize>,
}

/// A weighted list of models.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its entries, in file order.
    pub choices: Vec<Choice>,
    /// Whether it is of a multipart, not a variant.
    pub is_of_multipart: bool,
}

/// A model, and how it is turned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The model.
    pub model: Location,
    /// Quarter turns about x, y and z, each below 4.
    pub turns: [u8; 3],
    /// Whether the textures stay aligned with the world.
    pub uvlock: bool,
    /// At least 1.
    pub weight: u32,
}

impl Pack {
    /// Reads what a macro call names. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, request: Request<'_>, config: Option<&str>) -> Self {
        reader::read(loader, request, config).unwrap_or_default()
    }
}

impl Block {
    /// The parts of the state at `position`.
    pub fn parts_of(&self, position: usize) -> impl Iterator<Item = &Part> {
        self.selections[self.states[position]]
            .iter()
            .map(|&part| &self.parts[part])
    }
}
