//! Turns checked prefabs into the data that the const checker and the runtime take.
//!
//! Each entity gives three things. Its values become *nodes*, which the checker lowers to a tape.
//! Its set of components becomes a *bundle*, for which the macro declares a type. The rest (its
//! bundle, parent, tags and scene) needs no Rust type, and becomes a fixed-size [`Plan`].
//!
//! # Example
//!
//! Three entities with the components `{scene light}`, `{name}` and `{light scene}` have the keys
//! `[light, name, scene]`. A scene travels in the plan, so there are two bundles, `[light]` and
//! `[name]`, and the one part has the bundles `[0, 1, 0]`.

mod findings;
mod nodes;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

pub use findings::PossibleFinding;
use nodes::NodeWriter;
use prebake_check::node::Node;
use prebake_check::plan::{Plan, Role};
use prebake_syntax::value::{Embed, EntityOffset, Kind};
use prebake_syntax::{Diagnostic, Value, narrow, sort};

use super::{Component, ComponentOrigin, Entity, ModelComponent, Prefab, Scene, Tag, tags};
use crate::Loader;

/// A part ends once it has this many values. rustc complains of a constant that takes long.
const PART_VALUES: usize = 20_000;

/// The prefabs of one macro call, ready to be written out as tokens.
#[derive(Debug, Default)]
pub struct Encoded {
    /// The component keys that they use, sorted.
    pub keys: Vec<Key>,
    /// The different sets of components that their entities have.
    pub bundles: Vec<Vec<Slot>>,
    /// Their entities, in runs that are checked separately. The first looks up every key.
    pub parts: Vec<Part>,
    /// What each has of its own.
    pub prefabs: Vec<Layout>,
}

/// One prefab's share of an [`Encoded`].
#[derive(Debug, Default)]
pub struct Layout {
    /// How many entities it has.
    pub len: usize,
    /// The positions of its roots.
    pub roots: Vec<usize>,
    /// Its tags, sorted.
    pub tags: Vec<Tag>,
    /// The different lists of tags that its entities have.
    pub tag_lists: Vec<Vec<Arc<str>>>,
    /// The positions of its bundles among [`Encoded::bundles`].
    pub bundles: Vec<usize>,
    /// Its stretch of [`Encoded::parts`], which is not empty.
    pub parts: Range<usize>,
}

/// How a component is found in the registry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// By this key.
    Named(Arc<str>),
    /// By its type.
    Offered(ModelComponent),
}

impl Key {
    fn of(component: &Component) -> Self {
        match component.origin {
            ComponentOrigin::Offered(offer) => Self::Offered(offer),
            _ => Self::Named(component.key.text.clone()),
        }
    }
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
    /// A model. If the registry lacks the component, it is absent.
    Offered,
}

/// A run of entities.
#[derive(Debug, Default)]
pub struct Part {
    /// Each entity's position among [`Layout::bundles`].
    pub bundles: Vec<usize>,
    /// Each entity's [`Plan`].
    pub plans: Vec<u8>,
    /// The values.
    pub nodes: Vec<Node>,
    /// The text literals.
    pub texts: Vec<Text>,
    /// The files whose bytes are literals.
    pub blobs: Vec<Arc<Embed>>,
    /// Warnings that depend on whether some text turns out to be an asset path.
    pub warnings: Vec<ConditionalWarning>,
}

impl Part {
    /// A length for its tape that is nearly always enough. Only the types can tell the true one.
    pub fn tape_guess(&self) -> usize {
        2 * self.nodes.len()
    }

    /// The nodes, as `Node::decode` takes them.
    pub fn node_bytes(&self) -> Vec<u8> {
        self.nodes
            .iter()
            .map(|node| node.to_bytes())
            .collect::<Vec<_>>()
            .into_flattened()
    }
}

/// A text literal.
#[derive(Clone, Debug)]
pub enum Text {
    /// This text.
    Written(Arc<str>),
    /// The content of a file.
    File(Arc<Embed>),
}

/// A warning that was worded before the types were known.
#[derive(Debug)]
pub struct ConditionalWarning {
    /// The reading that decides it.
    pub node: usize,
    /// Whether it holds if the checker takes that node, or if it does not.
    pub if_taken: bool,
    /// The warning.
    pub diagnostic: Diagnostic,
}

impl Encoded {
    /// Encodes prefabs that `loader` has read.
    pub fn new(prefabs: &[&Prefab], loader: &mut Loader) -> Self {
        let entities = prefabs.iter().flat_map(|prefab| &prefab.entities);
        let keys: BTreeSet<Key> = entities
            .flat_map(|entity| &entity.components)
            .map(Key::of)
            .collect();
        let mut encoder = Encoder {
            encoded: Self::default(),
            loader,
            bundles: BTreeMap::new(),
        };
        encoder.encoded.keys.extend(keys);
        for prefab in prefabs {
            encoder.prefab(prefab);
        }
        // The generated code refers to the first part, so even an empty folder has one.
        if prefabs.is_empty() {
            encoder.part(&[], 0, &mut LayoutBuilder::default());
        }
        encoder.encoded
    }
}

/// Builds an [`Encoded`], one prefab at a time.
struct Encoder<'a> {
    encoded: Encoded,
    loader: &'a mut Loader,
    /// The position of each bundle among [`Encoded::bundles`].
    bundles: BTreeMap<Vec<Slot>, usize>,
}

/// A [`Layout`] in the making.
#[derive(Default)]
struct LayoutBuilder {
    layout: Layout,
    /// How many children each entity has.
    child_counts: Vec<u32>,
    /// The position of each item of [`Layout::bundles`].
    bundles: BTreeMap<usize, usize>,
    /// The position of each item of [`Layout::tag_lists`].
    tag_lists: BTreeMap<Vec<Arc<str>>, usize>,
}

impl LayoutBuilder {
    /// Adds an entity to `part`. `shared_bundle` is its position among [`Encoded::bundles`].
    fn add_plan(
        &mut self,
        part: &mut Part,
        entity: &Entity,
        position: usize,
        shared_bundle: usize,
    ) {
        let bundle = intern(shared_bundle, &mut self.bundles, &mut self.layout.bundles);
        let tags: Vec<_> = entity.tags.iter().map(|tag| tag.text.clone()).collect();
        let tag_list = (!tags.is_empty())
            .then(|| intern(tags, &mut self.tag_lists, &mut self.layout.tag_lists));
        let role = match entity.parent {
            _ if entity.scene.is_none() => Role::Bare,
            None => Role::Root,
            Some(EntityOffset(distance)) => Role::Child(narrow(position - distance)),
        };
        let scene = entity.scene.unwrap_or(Scene::IDENTITY);
        let plan = Plan::encode(
            narrow(bundle),
            role,
            tag_list.map(narrow),
            self.child_counts[position],
            scene.to_floats(),
        );
        part.bundles.push(bundle);
        part.plans.extend_from_slice(&plan);
    }
}

impl Encoder<'_> {
    /// Encodes a prefab as one or more parts, and its layout.
    fn prefab(&mut self, prefab: &Prefab) {
        let first_part = self.encoded.parts.len();
        let mut builder = LayoutBuilder {
            child_counts: prefab.child_counts(),
            ..LayoutBuilder::default()
        };
        let mut start = 0;
        let mut values = 0;
        for (position, entity) in prefab.entities.iter().enumerate() {
            if values >= PART_VALUES {
                self.part(&prefab.entities[start..position], start, &mut builder);
                start = position;
                values = 0;
            }
            values += entity.values;
        }
        self.part(&prefab.entities[start..], start, &mut builder);
        let len = prefab.entities.len();
        let parts = first_part..self.encoded.parts.len();
        let tags = tags::collect(prefab, self.loader);
        self.encoded.prefabs.push(Layout {
            len,
            roots: prefab.roots(),
            tags,
            parts,
            ..builder.layout
        });
    }

    /// Encodes a run of entities as one part. The run starts at position `first`.
    fn part(&mut self, entities: &[Entity], first: usize, builder: &mut LayoutBuilder) {
        let keys: Vec<_> = self
            .keys_to_look_up(entities)
            .into_iter()
            .map(|position| (position, &self.encoded.keys[position]))
            .collect();
        let mut writer = NodeWriter::new(self.loader, &keys, entities.len());
        for (index, entity) in entities.iter().enumerate() {
            let position = first + index;
            let mut components: Vec<_> = entity
                .components
                .iter()
                .map(|component| (self.slot(component), component))
                .collect();
            sort::by_key(&mut components, |(slot, _)| *slot);
            writer.entity(index, position, &components);

            // The scene has no value here, and is in no bundle.
            let typed = components
                .iter()
                .filter(|(_, component)| component.value.is_some());
            let slots = typed.map(|(slot, _)| *slot).collect();
            let bundle = intern(slots, &mut self.bundles, &mut self.encoded.bundles);
            builder.add_plan(&mut writer.part, entity, position, bundle);
        }
        self.encoded.parts.push(writer.part);
    }

    /// The keys that the next part's entities use. The first part takes all the keys, as the bundle
    /// types are built from what it finds.
    fn keys_to_look_up(&self, entities: &[Entity]) -> BTreeSet<usize> {
        if self.encoded.parts.is_empty() {
            return (0..self.encoded.keys.len()).collect();
        }
        let components = entities.iter().flat_map(|entity| &entity.components);
        components
            .map(|component| self.slot(component).key)
            .collect()
    }

    fn slot(&self, component: &Component) -> Slot {
        let is_false = |value: &Value| matches!(value.kind, Kind::Bool(false));
        let fill = match component.origin {
            ComponentOrigin::Implied => Fill::Implied,
            ComponentOrigin::Offered(_) => Fill::Offered,
            _ if component.value.as_ref().is_some_and(is_false) => Fill::False,
            _ => Fill::Written,
        };
        let key = Key::of(component);
        Slot {
            fill,
            key: self.encoded.keys.partition_point(|other| *other < key),
        }
    }
}

/// The position of `item` in `list`, which `positions` indexes. It is added if it is new.
fn intern<T: Clone + Ord>(item: T, positions: &mut BTreeMap<T, usize>, list: &mut Vec<T>) -> usize {
    *positions.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() - 1
    })
}
