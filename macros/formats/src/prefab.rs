//! Prefabs: everything about one that can be checked without seeing a Rust type.

pub mod encode;
mod entry;
mod mount;
mod nodes;
mod policy;
mod reader;
mod scene;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use scene::Scene;

use crate::value::{Earlier, Word};
use crate::{FileId, Loader, Value};

/// The component key that prebake reads itself.
pub const SCENE_KEY: &str = "scene";

/// A prefab with its nested prefabs expanded, depth first.
#[derive(Clone, Debug, Default)]
pub struct Prefab {
    /// The entities, each after those that it is mounted on.
    pub entities: Vec<Entity>,
}

/// One entity of a prefab.
#[derive(Clone, Debug, Default)]
pub struct Entity {
    /// Its tags, each once.
    pub tags: Vec<Word>,
    /// Its transform.
    pub scene: Option<Scene>,
    /// What it is mounted on.
    pub parent: Option<Earlier>,
    /// Its components, the scene's key among them.
    pub components: Vec<Component>,
    /// How many values the components hold.
    values: usize,
}

/// A component of an entity.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its key, placed at the policy's name if a policy adds it.
    pub key: Word,
    /// Its value. The scene has none here.
    pub value: Option<Value>,
    /// How it relates to the entity's policies.
    pub standing: Standing,
}

/// How a component relates to its entity's policies.
#[derive(Clone, Debug)]
pub enum Standing {
    /// The file gives it, and no policy objects.
    Written,
    /// The file gives it, and no policy lists it. Only a marker may be so.
    Stray {
        /// What would be right if it is no marker.
        help: Arc<str>,
    },
    /// The file leaves it out, and a policy adds it.
    Implied,
}

/// A tag and the entities that have it.
#[derive(Debug)]
pub struct Tag {
    /// The tag, where it is first written.
    pub name: Word,
    /// The positions of its entities, in order.
    pub entities: Vec<usize>,
}

impl Prefab {
    /// Reads a file that `loader` has opened. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, file: FileId) -> Self {
        reader::read(loader, file)
    }

    /// The positions of the entities that have a scene and no parent.
    pub fn roots(&self) -> Vec<usize> {
        (0..self.entities.len()).filter(|&position| self.entities[position].is_root()).collect()
    }

    /// The tags, sorted by name.
    pub fn tags(&self) -> Vec<Tag> {
        let mut tags = BTreeMap::new();
        for (position, entity) in self.entities.iter().enumerate() {
            for name in &entity.tags {
                let tag = tags.entry(&name.text).or_insert_with(|| Tag { name: name.clone(), entities: Vec::new() });
                tag.entities.push(position);
            }
        }
        tags.into_values().collect()
    }
}

impl Entity {
    fn is_root(&self) -> bool {
        self.scene.is_some() && self.parent.is_none()
    }

    fn position_of(&self, key: &str) -> Option<usize> {
        self.components.iter().position(|component| *component.key.text == *key)
    }
}
