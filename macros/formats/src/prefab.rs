//! Prefabs: everything about one that can be checked without seeing a Rust type.
//!
//! A file's document goes in, and a flat list of entities comes out. The `reader` walks the file's
//! entries. An entry is either an entity, with its `components`, `mount` and `policy`, or another
//! prefab, whose entities are copied in and changed by a `patch`. A glTF model gives the same list.
//! Then [`encode`] turns the list into the data that the const checker takes.
//!
//! An entity is known by its *position* in the list. It refers to another by their distance,
//! which stays valid when a prefab is copied into the one that nests it.

mod address;
mod components;
mod data;
mod document;
pub mod encode;
mod entry;
mod folder;
#[cfg(feature = "gltf")]
mod gltf;
mod keys;
mod merge;
mod model_component;
mod mount;
mod patch;
mod policy;
mod reader;
mod scene;
mod tags;

use std::sync::Arc;

pub use data::{Data, Pointer, ReadOptions, Table};
pub use folder::{ANY_PREFAB, Folder, Member, RustNames};
pub use model_component::ModelComponent;
pub(crate) use prebake_check::node::SCENE_KEY;
use prebake_syntax::value::EntityOffset;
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
    /// Its components, the scene's key among them. The copies of a nested prefab share them until
    /// an override changes one, which is how [`encode`] knows to check and store them once.
    pub components: Arc<Vec<Component>>,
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// A model offers it: the entity gets it only if the registry has its type, under any key.
    /// Policies do not apply to it.
    Offered(ModelComponent),
    /// A model offers it and an override has changed it, so the registry must have it.
    Changed(ModelComponent),
}

impl Prefab {
    /// Reads a file that `loader` has opened. After a mistake, the result holds what could be read.
    pub fn read(loader: &mut Loader, file: FileId) -> Self {
        let expansion = reader::Reader::new(loader).expand_and_cache(file, None);
        expansion.prefab.clone()
    }

    /// Reads a data file that `loader` has opened, as one entity whose only component is
    /// [`DATA_KEY`](prebake_check::node::DATA_KEY).
    pub fn read_data(loader: &mut Loader, file: FileId) -> Self {
        data::read_file(loader, file, &Pointer::default())
    }

    /// The positions of the entities that have no parent, and a scene or children.
    pub fn roots(&self) -> Vec<usize> {
        let child_counts = self.child_counts();
        let is_root = |&position: &usize| {
            let Entity { scene, parent, .. } = &self.entities[position];
            parent.is_none() && (scene.is_some() || child_counts[position] > 0)
        };
        (0..self.entities.len()).filter(is_root).collect()
    }

    /// The entities that a tag or a path of tags names, as in a mount or an override.
    #[cfg(feature = "editor")]
    pub fn find(&self, address: &SpannedStr) -> Vec<&Entity> {
        let entities = &self.entities;
        let mut index = address::Index::default();
        index.insert(entities, 0..entities.len());
        let search = address::Search {
            entities,
            index: &index,
            first: 0,
        };
        let found = search.find(address).unwrap_or_default();
        found.into_iter().map(|at| &entities[at]).collect()
    }

    /// How many children each entity has, by position.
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
    /// Its components, to change. They are then no longer shared.
    fn components_mut(&mut self) -> &mut Vec<Component> {
        Arc::make_mut(&mut self.components)
    }

    /// Whether it is sure to have a component. One that a model only offers does not count.
    fn has(&self, key: &str) -> bool {
        self.position_of(key)
            .is_some_and(|at| !matches!(self.components[at].origin, ComponentOrigin::Offered(_)))
    }

    /// The index of a component. A written one hides one that a model offers under the same key.
    fn position_of(&self, key: &str) -> Option<usize> {
        self.components
            .iter()
            .rposition(|component| *component.key.text == *key)
    }

    /// The keys of its components.
    fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.components.iter().map(|component| &*component.key.text)
    }
}
