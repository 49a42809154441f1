//! Prefabs: everything about one that can be checked without seeing a Rust type.

mod address;
mod components;
pub mod encode;
mod entry;
mod folder;
#[cfg(feature = "gltf")]
mod gltf;
mod keys;
mod mount;
mod patch;
mod policy;
mod reader;
mod scene;
mod tags;

use std::sync::Arc;

pub use folder::{ANY_PREFAB, Folder, Member, RustNames};
use prebake_check::node::DATA_KEY;
pub(crate) use prebake_check::node::SCENE_KEY;
use prebake_syntax::value::{EntityOffset, Entry};
use prebake_syntax::{FileId, SpannedStr, Value};
pub use scene::Scene;
pub use tags::Tag;

use crate::Loader;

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
    pub tags: Vec<SpannedStr>,
    /// Its transform.
    pub scene: Option<Scene>,
    /// What it is mounted on.
    pub parent: Option<EntityOffset>,
    /// Its components, the scene's key among them.
    pub components: Vec<Component>,
    /// Each `policy` that its entry and any overrides give.
    pub(crate) policies: Vec<Value>,
    /// How many values the components hold.
    pub(crate) values: usize,
}

/// A component of an entity.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its key, placed at the policy's name if a policy adds it.
    pub key: SpannedStr,
    /// Its value. The scene has none here.
    pub value: Option<Value>,
    /// How it relates to the entity's policies.
    pub origin: ComponentOrigin,
}

/// How a component relates to its entity's policies.
#[derive(Clone, Debug)]
pub enum ComponentOrigin {
    /// The file gives it, and no policy objects.
    Written,
    /// The file gives it, and no policy lists it. Only a marker may be so.
    Stray {
        /// What would be right if it is no marker.
        help: Arc<str>,
    },
    /// The file leaves it out, and a policy adds it.
    Implied,
    /// A model gives it, if the registry has its type under any key. No policy objects.
    Offered(Offer),
}

/// A component that a model can give. Each is a type in the runtime's `gltf` module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is documented there")]
pub enum Offer {
    Node,
    Mesh,
    Material,
    Skin,
    Animations,
}

impl Offer {
    /// What an override calls it.
    pub fn key(self) -> &'static str {
        ["node", "mesh", "material", "skin", "animations"][self as usize]
    }

    /// The name in its type's schema.
    fn type_name(self) -> String {
        format!("gltf::{self:?}")
    }
}

impl Prefab {
    /// Reads a file that `loader` has opened. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, file: FileId) -> Self {
        Self::clone(&reader::Reader::new(loader).finish(file, None).prefab)
    }

    /// Reads a data file that `loader` has opened, as one entity with the one component [`DATA_KEY`].
    pub fn read_data(loader: &mut Loader, file: FileId) -> Self {
        let document = loader.parse(file);
        let key = SpannedStr {
            text: DATA_KEY.into(),
            span: document.span.shrink_to_start(),
        };
        let entity = components::read(
            vec![Entry {
                key,
                value: document,
            }],
            "file",
            Scene::IDENTITY,
            loader,
        );
        Self {
            entities: entity.into_iter().collect(),
        }
    }

    /// The positions of the entities that have a scene and no parent.
    pub fn roots(&self) -> Vec<usize> {
        (0..self.entities.len())
            .filter(|&position| self.entities[position].is_root())
            .collect()
    }

    fn child_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.entities.len()];
        for (position, entity) in self.entities.iter().enumerate() {
            if let Some(EntityOffset(distance)) = entity.parent {
                counts[position - distance] += 1;
            }
        }
        counts
    }
}

impl Entity {
    fn is_root(&self) -> bool {
        self.scene.is_some() && self.parent.is_none()
    }

    /// Whether it has a component for certain, which one that a model offers is not.
    fn has(&self, key: &str) -> bool {
        self.position_of(key)
            .is_some_and(|at| !matches!(self.components[at].origin, ComponentOrigin::Offered(_)))
    }

    /// A written component is found before one that a model offers.
    fn position_of(&self, key: &str) -> Option<usize> {
        self.components
            .iter()
            .rposition(|component| *component.key.text == *key)
    }
}
