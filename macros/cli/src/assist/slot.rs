//! What a place in an asset is for: a part of a prefab's own grammar, or a value of a game's type.

use prebake_check::schema::{Member, Record, Schema, Ty};
use prebake_formats::paths;
use prebake_formats::prefab::Pointer;
use prebake_syntax::value::Kind;
use prebake_syntax::{FileId, Span, Value};

use super::Document;
use super::cursor::{Into, Step};
use super::shape::{Child, Shapes};
use crate::call::Macro;

#[derive(Clone, Copy)]
pub enum Slot {
    /// The list of a prefab's entries, or the table that has it.
    Entries,
    Entry,
    /// The table under `override`.
    Overrides,
    /// One of its values.
    Override,
    /// The value of `data`.
    Components,
    Tags,
    Policies,
    Policy,
    /// The value of `mount`, which is an entity or a table of them.
    Mount,
    /// An entity in that table.
    Mounted,
    Removals,
    /// The path of a nested prefab.
    Nested,
    /// The list or the map of a table's rows, which have this type.
    Rows(Schema),
    Typed(Schema),
    /// The name of a variant of this enum.
    Tag(&'static Record),
}

/// Where some steps lead.
#[derive(Default)]
pub struct Place {
    /// What it may be.
    pub slots: Vec<Slot>,
    /// The last field or component on the way.
    pub field: Option<&'static Member>,
    /// The entry of a prefab that it is in.
    pub entry: Option<Value>,
    pub shapes: Shapes,
}

impl Document<'_> {
    /// The game's components, or the one type of a data file, if the types are known.
    pub(super) fn registry(&self) -> Option<&'static Record> {
        Some(self.asset.types.as_ref()?.registry())
    }

    pub(super) fn place(&self, steps: &[Step]) -> Place {
        let mut place = Place::default();
        let steps = match self.asset.call.kind {
            Macro::Prefab | Macro::Prefabs => {
                place.slots.push(Slot::Entries);
                steps
            }
            Macro::Data | Macro::Table => self.enter_data(steps, &mut place).unwrap_or_default(),
            _ => &[],
        };
        for step in steps {
            place.step(step, self.registry());
        }
        place
    }

    /// Goes to the part of the file that the call reads, and gives the steps from there.
    fn enter_data<'s>(&self, steps: &'s [Step], place: &mut Place) -> Option<&'s [Step]> {
        let call = &self.asset.call;
        let at = Pointer::parse(call.arguments.get("at").unwrap_or_default()).ok()?;
        let (outer, inner) = steps.split_at_checked(at.steps().len())?;
        let is_same = |(step, wanted): (&Step, &String)| match &step.into {
            Into::Key(key) => **key == **wanted,
            Into::Item(index) => index.to_string() == *wanted,
        };
        if !outer.iter().zip(at.steps()).all(is_same) {
            return None;
        }

        let schema = self.registry()?.members.first()?.schema;
        let folder = self
            .asset
            .whole
            .targets
            .first()
            .filter(|top| *top != self.path);
        let is_list = inner
            .first()
            .is_some_and(|step| step.from.as_list().is_some());
        let has_rows = is_list && (call.arguments.has("key") || self.format.entries.is_none());
        place.slots.push(match call.kind {
            Macro::Table if folder.is_none() || has_rows => Slot::Rows(schema),
            _ => Slot::Typed(schema),
        });
        if let (Macro::Data, Some(folder)) = (call.kind, folder) {
            let key = paths::relative(folder, &self.path.with_extension(""));
            place.step(&Step::by_name(&key), None);
        }
        Some(inner)
    }
}

impl Step {
    /// A step that no document has: to a file of a folder, or along the path of a mount.
    pub fn by_name(name: &str) -> Self {
        Self {
            from: Kind::Invalid.at(Span::new(FileId(0), 0..0)),
            into: Into::Key(name.into()),
        }
    }
}

impl Place {
    pub fn step(&mut self, step: &Step, registry: Option<&'static Record>) {
        for slot in std::mem::take(&mut self.slots) {
            let children = match (slot, &step.into) {
                (Slot::Typed(schema), _) => self.shapes.step(schema, step),
                (Slot::Components, Into::Key(key)) => {
                    let all = registry.map(components).unwrap_or_default();
                    let is_it = |member: &&Member| spellings(member).any(|it| it == &**key);
                    all.into_iter()
                        .find(is_it)
                        .map(Child::Member)
                        .into_iter()
                        .collect()
                }
                _ => {
                    if matches!(slot, Slot::Entry) {
                        self.entry = Some(step.from.clone());
                    }
                    self.slots.extend(slot.in_prefab(&step.into));
                    continue;
                }
            };
            for child in children {
                self.slots.push(match child {
                    Child::Member(member) => Slot::Typed(self.field.insert(member).schema),
                    Child::Value(schema) => Slot::Typed(schema),
                    Child::Tag(record) => Slot::Tag(record),
                });
            }
        }
    }
}

impl Slot {
    /// The step that needs no type.
    fn in_prefab(self, into: &Into) -> Option<Self> {
        let key = match into {
            Into::Key(key) => Some(&**key),
            Into::Item(_) => None,
        };
        Some(match (self, key) {
            (Self::Entries, Some("entity")) => Self::Entries,
            (Self::Entries, None) => Self::Entry,
            (Self::Entry, Some("prefab")) => Self::Nested,
            (Self::Entry, Some("override")) => Self::Overrides,
            (Self::Overrides, Some(_)) => Self::Override,
            (Self::Entry | Self::Override, Some(key)) => match key {
                "data" => Self::Components,
                "tag" => Self::Tags,
                "policy" => Self::Policies,
                "mount" => Self::Mount,
                "remove" => Self::Removals,
                _ => return None,
            },
            (Self::Tags | Self::Removals, None) => self,
            (Self::Policies, None) => Self::Policy,
            (Self::Mount, Some(_)) => Self::Mounted,
            (Self::Rows(row), _) => Self::Typed(row),
            _ => return None,
        })
    }
}

/// The components of a registry and of those that it flattens. Its own come first, as they win.
pub fn components(registry: &'static Record) -> Vec<&'static Member> {
    let mut all = Vec::new();
    for member in registry.members {
        match member.schema.ty() {
            Ty::Struct(list) if member.is_flattened() => all.extend(components(list)),
            _ if member.is_for_models() => {}
            _ => all.push(member),
        }
    }
    all
}

/// A member's key, and then its aliases.
pub fn spellings(member: &Member) -> impl Iterator<Item = &'static str> {
    [&member.name]
        .into_iter()
        .chain(member.aliases)
        .map(|name| name.text)
}
