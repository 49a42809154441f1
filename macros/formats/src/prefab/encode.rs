//! Checked prefabs as the data that the const checker and the runtime take.

mod nodes;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use nodes::NodeWriter;
use prebake_check::node::Node;
use prebake_check::plan::{PLAN_SIZE, Plan, Role};
use prebake_syntax::value::{Embed, Kind};
use prebake_syntax::{Diagnostic, Value, narrow};

use super::{Component, ComponentOrigin, Entity, Offer, Prefab, Scene, Tag, tags};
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
    Offered(Offer),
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
        if prefabs.is_empty() {
            encoder.part(&[], 0, &mut Draft::default());
        }
        encoder.encoded
    }
}

struct Encoder<'a> {
    encoded: Encoded,
    loader: &'a mut Loader,
    bundles: BTreeMap<Vec<Slot>, usize>,
}

/// A layout, with the indices of its lists.
#[derive(Default)]
struct Draft {
    layout: Layout,
    /// How many each entity has.
    children: Vec<u32>,
    bundles: BTreeMap<usize, usize>,
    tag_lists: BTreeMap<Vec<Arc<str>>, usize>,
}

impl Encoder<'_> {
    fn prefab(&mut self, prefab: &Prefab) {
        let (mut draft, first_part) = (Draft::default(), self.encoded.parts.len());
        draft.children = prefab.child_counts();
        let (mut start, mut values) = (0, 0);
        for (position, entity) in prefab.entities.iter().enumerate() {
            if values >= PART_VALUES {
                self.part(&prefab.entities[start..position], start, &mut draft);
                (start, values) = (position, 0);
            }
            values += entity.values;
        }
        self.part(&prefab.entities[start..], start, &mut draft);
        let len = prefab.entities.len();
        let parts = first_part..self.encoded.parts.len();
        let tags = tags::collect(prefab, self.loader);
        self.encoded.prefabs.push(Layout {
            len,
            roots: prefab.roots(),
            tags,
            parts,
            ..draft.layout
        });
    }

    /// Encodes the entities from position `first` on.
    fn part(&mut self, entities: &[Entity], first: usize, draft: &mut Draft) {
        let used: BTreeSet<usize> = if self.encoded.parts.is_empty() {
            (0..self.encoded.keys.len()).collect()
        } else {
            entities
                .iter()
                .flat_map(|entity| &entity.components)
                .map(|component| self.slot(component).key)
                .collect()
        };
        let keys: Vec<_> = used
            .into_iter()
            .map(|position| (position, &self.encoded.keys[position]))
            .collect();
        let mut writer = NodeWriter::new(self.loader, &keys, entities.len());
        for (position, entity) in (first..).zip(entities) {
            let mut components: Vec<_> = entity
                .components
                .iter()
                .map(|component| (self.slot(component), component))
                .collect();
            components.sort_by_key(|(slot, _)| *slot);
            writer.entity(position - first, position, &components);

            let typed = components
                .iter()
                .filter(|(_, component)| component.value.is_some());
            let shared = intern(
                typed.map(|(slot, _)| *slot).collect(),
                &mut self.bundles,
                &mut self.encoded.bundles,
            );
            let bundle = intern(shared, &mut draft.bundles, &mut draft.layout.bundles);
            let tags: Vec<_> = entity.tags.iter().map(|tag| tag.text.clone()).collect();
            let tags = (!tags.is_empty())
                .then(|| intern(tags, &mut draft.tag_lists, &mut draft.layout.tag_lists));
            writer.part.bundles.push(bundle);
            writer.part.plans.extend_from_slice(&plan(
                entity,
                position,
                bundle,
                tags,
                draft.children[position],
            ));
        }
        self.encoded.parts.push(writer.part);
    }

    fn slot(&self, component: &Component) -> Slot {
        let fill = match component {
            Component {
                origin: ComponentOrigin::Implied,
                ..
            } => Fill::Implied,
            Component {
                origin: ComponentOrigin::Offered(_),
                ..
            } => Fill::Offered,
            Component {
                value:
                    Some(Value {
                        kind: Kind::Bool(false),
                        ..
                    }),
                ..
            } => Fill::False,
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

fn plan(
    entity: &Entity,
    position: usize,
    bundle: usize,
    tags: Option<usize>,
    children: u32,
) -> [u8; PLAN_SIZE] {
    let role = match (entity.scene, entity.parent) {
        (None, _) => Role::Bare,
        (Some(_), None) => Role::Root,
        (Some(_), Some(parent)) => Role::Child(narrow(position - parent.0)),
    };
    Plan::encode(
        narrow(bundle),
        role,
        tags.map(narrow),
        children,
        entity.scene.unwrap_or(Scene::IDENTITY).to_floats(),
    )
}
