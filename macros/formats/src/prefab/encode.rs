//! Turns checked prefabs into the data that the const checker and the runtime take.
//!
//! Each entity gives three things. Its values become a *row* of nodes, which the checker lowers to
//! a tape. Its set of components becomes a *bundle*, for which the macro declares a type, or else a
//! line in a table. The rest (which row and which set it has, its parent, tags and scene) needs no
//! Rust type, and becomes a fixed-size [`Plan`](prebake_check::plan::Plan).
//!
//! # Example
//!
//! Three entities with the components `{scene light}`, `{name}` and `{light scene}` have the keys
//! `[light, name, scene]`. A scene travels in the plan, so there are two bundles, `[light]` and
//! `[name]`, and the plans name the bundles 0, 1 and 0.

mod findings;
mod layout;
mod nodes;
mod rows;
mod sets;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use findings::PossibleFinding;
use prebake_check::node::{ENTITIES, Flags, Node};
use prebake_check::plan::SetMember;
use prebake_syntax::Diagnostic;
use prebake_syntax::value::Embed;
use rows::{RowWriter, Rows, Written};
use sets::Bundles;

use super::{Component, ComponentOrigin, ModelComponent, Prefab, Tag};
use crate::Loader;

/// How many sets of components a call has code for. Each costs an optimised build about a third of
/// a second, and spawns twice as fast as a set in a table.
const MAX_BUNDLES: usize = 16;

/// The prefabs of one macro call, ready to be written out as tokens.
#[derive(Debug, Default)]
pub struct Encoded {
    /// The component keys that they use, sorted.
    pub keys: Vec<Key>,
    /// The lists of components that need a type: the most used sets, and by itself each component
    /// of the others.
    pub bundles: Vec<Vec<Slot>>,
    /// Their rows, in parts that are checked separately. The first looks up every key.
    pub parts: Vec<Part>,
    /// What each has of its own.
    pub prefabs: Vec<Layout>,
    /// Whether the values are read without a world, as those of a table or a plain `include_data!` are.
    pub lacks_world: bool,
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
    /// Each entity's [`Plan`](prebake_check::plan::Plan).
    pub plans: Vec<u8>,
    /// Its sets that have a type, by their positions among [`Encoded::bundles`].
    pub bundles: Vec<usize>,
    /// Its other sets, each as the positions of its components among `writers`. A plan counts these
    /// on from `bundles`.
    pub table: Vec<Vec<usize>>,
    /// The components of those, by their positions among [`Encoded::bundles`].
    pub writers: Vec<usize>,
    /// The parts that have its rows, by their positions among [`Encoded::parts`].
    pub parts: Vec<usize>,
    /// The keys of the components that name their own entity or a later one, by their positions
    /// among [`Encoded::keys`].
    pub keys_ahead: Vec<usize>,
    /// Each file that some text leads to, with the readings of those texts.
    pub files: BTreeMap<Arc<str>, BTreeSet<Reading>>,
}

/// A text's reading as a path, which the checker takes if a field asks for a path there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reading {
    /// Its part's position among [`Encoded::parts`].
    pub part: usize,
    /// Its index among that part's nodes.
    pub node: usize,
}

/// How a component is found in the registry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// By this key.
    Named(Arc<str>),
    /// By its type.
    Offered(ModelComponent),
    /// By its key in an override, or else by its type.
    Changed(ModelComponent),
}

impl Key {
    fn of(component: &Component) -> Self {
        match component.origin {
            ComponentOrigin::Offered(offer) => Self::Offered(offer),
            ComponentOrigin::Changed(offer) => Self::Changed(offer),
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

/// The values of some rows.
#[derive(Debug, Default)]
pub struct Part {
    /// The values.
    pub nodes: Vec<Node>,
    /// The columns of the [runs](prebake_check::run) among them.
    pub runs: Vec<u8>,
    /// The text literals.
    pub texts: Vec<Text>,
    /// The files whose bytes are literals.
    pub blobs: Vec<Arc<Embed>>,
    /// Warnings that depend on whether some text turns out to be an asset path.
    pub warnings: Vec<ConditionalWarning>,
}

impl Part {
    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.nodes[ENTITIES].len as usize
    }

    /// A length for its tape that is nearly always enough. Only the types can tell the true one.
    pub fn tape_guess(&self) -> usize {
        // A free-form integer takes three words, but so much room is too dear for huge files.
        const GENEROUS_UP_TO: usize = 1 << 20;
        let mut values = self.nodes.len();
        if !self.runs.is_empty() {
            let lists = self.nodes.iter();
            let packed = lists.filter(|list| list.flags.has(Flags::PACKED));
            values += packed.map(|list| list.len as usize).sum::<usize>();
        }
        values + 2 * values.min(GENEROUS_UP_TO)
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
        Self::with_bundles(prefabs, loader, MAX_BUNDLES)
    }

    /// The same, with a bundle for every set of components.
    pub fn without_table(prefabs: &[&Prefab], loader: &mut Loader) -> Self {
        Self::with_bundles(prefabs, loader, usize::MAX)
    }

    /// The components of each set that a prefab's plans count through, as packed [`SetMember`]s.
    pub fn sets_of(&self, layout: &Layout) -> Vec<Vec<u32>> {
        let pack = |slot: &Slot| {
            let member = SetMember {
                key: slot.key,
                is_implied: slot.fill == Fill::Implied,
                is_false: slot.fill == Fill::False,
            };
            member.pack()
        };
        let slots = |bundle: usize| self.bundles[bundle].iter().map(pack);
        let typed = layout.bundles.iter().map(|&bundle| slots(bundle).collect());
        let tabled = layout.table.iter().map(|writers| {
            let bundles = writers.iter().map(|&writer| layout.writers[writer]);
            bundles.flat_map(slots).collect()
        });
        typed.chain(tabled).collect()
    }

    fn with_bundles(prefabs: &[&Prefab], loader: &mut Loader, max_bundles: usize) -> Self {
        let mut rows = Rows::default();
        let rows_of_prefabs: Vec<_> = prefabs.iter().map(|prefab| rows.add(prefab)).collect();
        let keys = rows.keys();
        let Written {
            parts,
            mut sets,
            rows,
        } = RowWriter::new(&keys, loader).write(&rows);

        for &row in rows_of_prefabs.iter().flatten() {
            sets.count_use(rows[row].set);
        }
        let mut bundles = Bundles::choose(&sets, max_bundles);
        let layouts = prefabs.iter().zip(rows_of_prefabs).map(|(prefab, own)| {
            let own: Vec<_> = own.into_iter().map(|row| &rows[row]).collect();
            layout::lay_out(prefab, &own, &mut bundles, loader)
        });
        let prefabs = layouts.collect();
        Self {
            keys,
            bundles: bundles.list.into_items(),
            parts,
            prefabs,
            lacks_world: false,
        }
    }
}

/// A list in which each item stands once.
struct Interner<T> {
    items: Vec<T>,
    positions: BTreeMap<T, usize>,
}

impl<T: Clone + Ord> Interner<T> {
    fn new() -> Self {
        Self {
            items: Vec::new(),
            positions: BTreeMap::new(),
        }
    }

    /// The position of `item`, which is added if it is new.
    fn intern(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }

    fn into_items(self) -> Vec<T> {
        self.items
    }
}
