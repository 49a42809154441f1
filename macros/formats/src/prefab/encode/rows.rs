//! Writes the values of a prefab's entities as parts, once however many entities share them.
//!
//! A level that nests one tree a thousand times has a thousand plans for its trunk, and one row.
//! The other levels of its folder use that same row.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use prebake_check::plan::Row;
use prebake_syntax::value::Kind;
use prebake_syntax::{Value, narrow, sort};

use super::nodes::{NodeWriter, References};
use super::sets::{SetId, Sets};
use super::{Fill, Key, Part, Slot};
use crate::Loader;
use crate::prefab::{Component, ComponentOrigin, Entity, Prefab};

/// A part ends once it has this many values. rustc complains of a constant that takes long.
const PART_VALUES: usize = 20_000;

/// The different rows of one call.
#[derive(Default)]
pub(super) struct Rows<'a> {
    /// The first entity that has each.
    distinct: Vec<&'a Entity>,
    /// Their positions, by the address of the components that the entities share.
    positions: BTreeMap<usize, usize>,
    /// The stretch of them that each prefab is the first to have.
    added: Vec<Range<usize>>,
}

impl<'a> Rows<'a> {
    /// Adds a prefab, and gives the position of each of its entities' rows.
    pub fn add(&mut self, prefab: &'a Prefab) -> Vec<usize> {
        let first = self.distinct.len();
        let position_of = |entity: &'a Entity| {
            let shared = Arc::as_ptr(&entity.components).addr();
            *self.positions.entry(shared).or_insert_with(|| {
                self.distinct.push(entity);
                self.distinct.len() - 1
            })
        };
        let positions = prefab.entities.iter().map(position_of).collect();
        self.added.push(first..self.distinct.len());
        positions
    }

    /// The keys of all components, sorted.
    pub fn keys(&self) -> Vec<Key> {
        let keys: BTreeSet<Key> = components(&self.distinct).map(Key::of).collect();
        keys.into_iter().collect()
    }
}

/// What has become of a call's rows.
pub(super) struct Written {
    pub parts: Vec<Part>,
    /// The sets of components that they have.
    pub sets: Sets,
    /// One for each of the [`Rows`].
    pub rows: Vec<WrittenRow>,
}

/// Where a row is among the call's parts, and which components it has.
pub(super) struct WrittenRow {
    pub row: Row,
    pub set: SetId,
    pub references: References,
}

/// Writes the parts of one call.
pub(super) struct RowWriter<'a> {
    /// The call's keys, sorted.
    keys: &'a [Key],
    loader: &'a Loader,
    parts: Vec<Part>,
    sets: Sets,
}

impl<'a> RowWriter<'a> {
    pub fn new(keys: &'a [Key], loader: &'a Loader) -> Self {
        Self {
            keys,
            loader,
            parts: Vec::new(),
            sets: Sets::new(),
        }
    }

    /// Writes all rows. Each prefab starts a part, so that a program keeps only the parts of the
    /// prefabs that it spawns, and of those that they share rows with.
    pub fn write(mut self, rows: &Rows<'_>) -> Written {
        let mut written = Vec::new();
        for added in &rows.added {
            let mut rest = &rows.distinct[added.clone()];
            while !rest.is_empty() {
                let (now, later) = rest.split_at(part_len(rest));
                written.extend(self.part(now));
                rest = later;
            }
        }
        // The generated code refers to the first part, so even an empty call has one.
        if self.parts.is_empty() {
            self.part(&[]);
        }
        Written {
            parts: self.parts,
            sets: self.sets,
            rows: written,
        }
    }

    /// Writes the rows of these entities as one part.
    fn part(&mut self, entities: &[&Entity]) -> Vec<WrittenRow> {
        let keys: Vec<_> = self
            .keys_to_look_up(entities)
            .into_iter()
            .map(|position| (position, &self.keys[position]))
            .collect();
        let mut writer = NodeWriter::new(self.loader, &keys, entities.len());
        let mut rows = Vec::new();
        for (index, entity) in entities.iter().enumerate() {
            let mut components: Vec<_> = entity
                .components
                .iter()
                .map(|component| (self.slot(component), component))
                .collect();
            sort::by_key(&mut components, |(slot, _)| *slot);
            let references = writer.entity(index, &components);

            // The scene has no value here, and is in no set.
            let typed = components
                .iter()
                .filter(|(_, component)| component.value.is_some());
            rows.push(WrittenRow {
                row: Row {
                    part: narrow(self.parts.len()),
                    index: narrow(index),
                },
                set: self.sets.intern(typed.map(|(slot, _)| *slot).collect()),
                references,
            });
        }
        self.parts.push(writer.part);
        rows
    }

    /// The keys that the next part's entities use. The first part takes all the keys, as the bundle
    /// types are built from what it finds.
    fn keys_to_look_up(&self, entities: &[&Entity]) -> BTreeSet<usize> {
        if self.parts.is_empty() {
            return (0..self.keys.len()).collect();
        }
        components(entities)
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
            key: self.keys.partition_point(|other| *other < key),
        }
    }
}

fn components<'a>(entities: &[&'a Entity]) -> impl Iterator<Item = &'a Component> {
    entities.iter().flat_map(|entity| entity.components.iter())
}

/// How many of these entities the next part takes.
fn part_len(entities: &[&Entity]) -> usize {
    let mut values = 0;
    let has_room = |entity: &&&Entity| {
        let before = values;
        values += entity.values;
        before < PART_VALUES
    };
    entities.iter().take_while(has_room).count()
}
