//! Minecraft blockstates: resource packs in, each state's models out.
//! `docs/blockstates.md` has the rules.
//!
//! | stage | modules |
//! |---|---|
//! | open the packs, and find their files | `packs`, `overlays`, `listing`, `filter` |
//! | read each blockstate file, without knowing its block | `definition`, `condition`, `choice` |
//! | learn the block's properties | `report`, the configuration, or `infer` |
//! | decide what each state selects, pack by pack | `select` |
//! | number the states | `blocks` |
//! | follow and check the models | `models`, `model`, `elements`, `chain`, `missing` |
//! | find each texture's pixels, and pack them | `sprites`, `atlas` |
//! | turn elements into quads | `shape`, `cover` |
//! | pack the result | [`encode`] |
//!
//! `reader` runs the stages up to a [`Pack`]. They share a `context`, which knows whose mistake each
//! is, and `json` reads values as the game does.

mod atlas;
mod blocks;
mod chain;
mod choice;
mod condition;
mod context;
mod cover;
mod definition;
mod elements;
pub mod encode;
mod filter;
mod infer;
mod json;
mod listing;
mod missing;
mod model;
mod models;
mod overlays;
mod packs;
mod reader;
mod report;
mod select;
mod shape;
mod side;
mod sprites;

use std::collections::{BTreeMap, BTreeSet};

pub use atlas::Atlas;
pub use models::Geometry;
pub use reader::{Options, Request};

use crate::Loader;
pub use crate::block::{Location, Property, Space, Values, Version};

/// The blocks of a stack of packs, or of one file.
#[derive(Debug, Default)]
pub struct Pack {
    /// The version of the game whose rules apply.
    pub version: Version,
    /// The blocks, by the ids of their states.
    pub blocks: Vec<Block>,
    /// Each model that a file names and that is in the packs.
    pub geometry: BTreeMap<Location, Geometry>,
    /// The textures that the states use, sorted. It is empty unless an option needs them.
    pub textures: Vec<Location>,
    /// Their pixels, with the `atlas` option.
    pub atlas: Option<Atlas>,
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
    pub fn read(loader: &mut Loader, request: Request<'_>, options: &Options) -> Self {
        reader::read(loader, request, options).unwrap_or_default()
    }

    /// The models that some state selects.
    fn models(&self) -> BTreeSet<&Location> {
        let parts = self.blocks.iter().flat_map(|block| {
            let used = block.used().parts.into_iter();
            used.map(|part| &block.parts[part])
        });
        let choices = parts.flat_map(|part| &part.choices);
        choices.map(|choice| &choice.model).collect()
    }
}

impl Block {
    /// The parts of the state at `position`.
    pub fn parts_of(&self, position: usize) -> impl Iterator<Item = &Part> {
        self.selections[self.states[position]]
            .iter()
            .map(|&part| &self.parts[part])
    }

    fn used(&self) -> Used {
        let mut is_used = vec![false; self.selections.len()];
        for &selection in &self.states {
            is_used[selection] = true;
        }
        let selections: Vec<usize> = (0..is_used.len())
            .filter(|&selection| is_used[selection])
            .collect();
        let parts = selections
            .iter()
            .flat_map(|&selection| &self.selections[selection])
            .copied()
            .collect();
        Used { selections, parts }
    }
}

/// The selections and the parts that a block's states use. A higher pack may have replaced others.
struct Used {
    selections: Vec<usize>,
    parts: BTreeSet<usize>,
}
