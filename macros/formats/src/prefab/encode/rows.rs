//! Writes the values of a prefab's entities as parts, once however many entities share them.
//!
//! A level that nests one tree a thousand times has a thousand plans for its trunk, and one row.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use prebake_check::plan::Row;
use prebake_syntax::value::Kind;
use prebake_syntax::{Value, narrow, sort};

use super::nodes::NodeWriter;
use super::sets::{SetId, Sets};
use super::{Fill, Key, Part, Slot};
use crate::Loader;
use crate::prefab::{Component, ComponentOrigin, Entity, Prefab};

/// A part ends once it has this many values. rustc complains of a constant that takes long.
const PART_VALUES: usize = 20_000;

/// The different rows of one prefab.
pub(super) struct Rows<'a> {
    /// The first entity that has each.
    distinct: Vec<&'a Entity>,
    /// Each entity's row, by its position in `distinct`.
    of_entities: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub fn of(prefab: &'a Prefab) -> Self {
        let mut distinct = Vec::new();
        let mut positions = BTreeMap::new();
        let position_of = |entity: &'a Entity| {
            let shared = Arc::as_ptr(&entity.components).addr();
            *positions.entry(shared).or_insert_with(|| {
                distinct.push(entity);
                distinct.len() - 1
            })
        };
        let of_entities = prefab.entities.iter().map(position_of).collect();
        Self {
            distinct,
            of_entities,
        }
    }

    /// The components of all rows.
    pub fn components(&self) -> impl Iterator<Item = &'a Component> {
        components(&self.distinct)
    }
}

/// What has become of one prefab's rows.
pub(super) struct Written {
    /// One for each entity.
    pub entities: Vec<WrittenRow>,
    /// Its stretch of the call's parts.
    pub parts: Range<usize>,
}

/// Where a row is, and which components it has.
#[derive(Clone, Copy)]
pub(super) struct WrittenRow {
    pub row: Row,
    pub set: SetId,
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

    /// Writes a prefab as one or more parts.
    pub fn write(&mut self, rows: &Rows<'_>) -> Written {
        let first_part = self.parts.len();
        let mut written = Vec::new();
        let mut rest = rows.distinct.as_slice();
        loop {
            let (now, later) = rest.split_at(part_len(rest));
            let part = narrow(self.parts.len() - first_part);
            for (index, set) in (0..).zip(self.part(now)) {
                let row = Row { part, index };
                written.push(WrittenRow { row, set });
            }
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
        let mut entities = Vec::with_capacity(rows.of_entities.len());
        for &row in &rows.of_entities {
            self.sets.count_use(written[row].set);
            entities.push(written[row]);
        }
        Written {
            entities,
            parts: first_part..self.parts.len(),
        }
    }

    /// The parts, and the sets of components that their rows have.
    pub fn finish(mut self) -> (Vec<Part>, Sets) {
        // The generated code refers to the first part, so even an empty folder has one.
        if self.parts.is_empty() {
            self.part(&[]);
        }
        (self.parts, self.sets)
    }

    /// Writes the rows of these entities as one part, and gives the set of each.
    fn part(&mut self, entities: &[&Entity]) -> Vec<SetId> {
        let keys: Vec<_> = self
            .keys_to_look_up(entities)
            .into_iter()
            .map(|position| (position, &self.keys[position]))
            .collect();
        let mut writer = NodeWriter::new(self.loader, &keys, entities.len());
        let mut sets = Vec::new();
        for (index, entity) in entities.iter().enumerate() {
            let mut components: Vec<_> = entity
                .components
                .iter()
                .map(|component| (self.slot(component), component))
                .collect();
            sort::by_key(&mut components, |(slot, _)| *slot);
            writer.entity(index, &components);

            // The scene has no value here, and is in no set.
            let typed = components
                .iter()
                .filter(|(_, component)| component.value.is_some());
            sets.push(self.sets.intern(typed.map(|(slot, _)| *slot).collect()));
        }
        self.parts.push(writer.part);
        sets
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
