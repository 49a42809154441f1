//! A checked prefab as the data that the const checker and the runtime take.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_check::node::Node;
use prebake_check::plan::{PLAN_SIZE, Plan, Role};

use super::nodes::NodeWriter;
use super::{Component, Entity, Prefab, Scene, Standing, Tag};
use crate::source::narrow;
use crate::value::{Kind, Word};
use crate::{Diagnostic, Loader, Value};

/// A part ends once it has this many values. rustc complains of a constant that takes long.
const PART_VALUES: usize = 20_000;

/// A prefab, ready to be written out as tokens.
#[derive(Debug)]
pub struct Encoded {
    /// The component keys that the prefab uses, sorted.
    pub keys: Vec<Word>,
    /// The different sets of components that its entities have.
    pub bundles: Vec<Vec<Slot>>,
    /// Its tags, sorted.
    pub tags: Vec<Tag>,
    /// The different lists of tags that its entities have.
    pub tag_lists: Vec<Vec<Arc<str>>>,
    /// Its entities, in runs that are checked separately. There is at least one.
    pub parts: Vec<Part>,
}

/// One component of a bundle. Slots sort into tape order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// Where its value comes from.
    pub fill: Fill,
    /// Its position among [`Encoded::keys`].
    pub key: usize,
}

/// Where a component's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    /// The file.
    Written,
    /// Its default.
    Implied,
    /// The file, which says `false`. If the component turns out to be a marker, it is absent.
    False,
}

/// A run of entities.
#[derive(Debug, Default)]
pub struct Part {
    /// Each entity's position among [`Encoded::bundles`].
    pub bundles: Vec<usize>,
    /// Each entity's [`Plan`].
    pub plans: Vec<u8>,
    /// The values.
    pub nodes: Vec<Node>,
    /// The text literals.
    pub texts: Vec<Text>,
    /// The files whose bytes are literals.
    pub blobs: Vec<PathBuf>,
    /// Warnings that depend on whether some text turns out to be an asset path.
    pub warnings: Vec<Foreseen>,
}

impl Part {
    /// The nodes, as `Node::decode` takes them.
    pub fn node_bytes(&self) -> Vec<u8> {
        self.nodes.iter().map(|node| node.to_bytes()).collect::<Vec<_>>().into_flattened()
    }
}

/// A text literal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Text {
    /// This text.
    Written(Arc<str>),
    /// The content of a file.
    File(PathBuf),
}

/// A warning that was worded before the types were known.
#[derive(Debug)]
pub struct Foreseen {
    /// The reading that decides it.
    pub node: usize,
    /// Whether it holds if the checker takes that node, or if it does not.
    pub if_taken: bool,
    /// The warning.
    pub diagnostic: Diagnostic,
}

impl Encoded {
    /// Encodes a prefab that `loader` has read.
    pub fn new(prefab: &Prefab, loader: &Loader) -> Self {
        let mut keys = BTreeMap::new();
        for component in prefab.entities.iter().flat_map(|entity| &entity.components) {
            keys.entry(&*component.key.text).or_insert(&component.key);
        }
        let keys = keys.into_values().cloned().collect();
        let mut encoder = Encoder {
            encoded: Self { keys, bundles: Vec::new(), tags: prefab.tags(), tag_lists: Vec::new(), parts: Vec::new() },
            bundles: BTreeMap::new(),
            tag_lists: BTreeMap::new(),
        };

        let (mut start, mut values) = (0, 0);
        for (position, entity) in prefab.entities.iter().enumerate() {
            if values >= PART_VALUES {
                encoder.part(&prefab.entities[start..position], start, loader);
                (start, values) = (position, 0);
            }
            values += entity.values;
        }
        encoder.part(&prefab.entities[start..], start, loader);
        encoder.encoded
    }
}

struct Encoder {
    encoded: Encoded,
    bundles: BTreeMap<Vec<Slot>, usize>,
    tag_lists: BTreeMap<Vec<Arc<str>>, usize>,
}

impl Encoder {
    /// Encodes the entities from position `first` on.
    fn part(&mut self, entities: &[Entity], first: usize, loader: &Loader) {
        let mut writer = NodeWriter::new(loader, &self.encoded.keys, entities.len());
        for (position, entity) in (first..).zip(entities) {
            let mut components: Vec<_> =
                entity.components.iter().map(|component| (self.slot(component), component)).collect();
            components.sort_by_key(|(slot, _)| *slot);
            writer.entity(position - first, position, &components);

            let typed = components.iter().filter(|(_, component)| component.value.is_some());
            let bundle = intern(typed.map(|(slot, _)| *slot).collect(), &mut self.bundles, &mut self.encoded.bundles);
            let tags: Vec<_> = entity.tags.iter().map(|tag| tag.text.clone()).collect();
            let tags = (!tags.is_empty()).then(|| intern(tags, &mut self.tag_lists, &mut self.encoded.tag_lists));
            writer.part.bundles.push(bundle);
            writer.part.plans.extend_from_slice(&plan(entity, position, bundle, tags));
        }
        self.encoded.parts.push(writer.part);
    }

    fn slot(&self, component: &Component) -> Slot {
        let fill = match component {
            Component { standing: Standing::Implied, .. } => Fill::Implied,
            Component { value: Some(Value { kind: Kind::Bool(false), .. }), .. } => Fill::False,
            _ => Fill::Written,
        };
        Slot { fill, key: self.encoded.keys.partition_point(|key| key.text < component.key.text) }
    }
}

/// The position of `item` in `list`, which `positions` indexes. It is added if it is new.
fn intern<T: Clone + Ord>(item: T, positions: &mut BTreeMap<T, usize>, list: &mut Vec<T>) -> usize {
    *positions.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() - 1
    })
}

fn plan(entity: &Entity, position: usize, bundle: usize, tags: Option<usize>) -> [u8; PLAN_SIZE] {
    let role = match (entity.scene, entity.parent) {
        (None, _) => Role::Bare,
        (Some(_), None) => Role::Root,
        (Some(_), Some(parent)) => Role::Child(narrow(position - parent.0)),
    };
    Plan::encode(narrow(bundle), role, tags.map(narrow), entity.scene.unwrap_or(Scene::IDENTITY).to_floats())
}
