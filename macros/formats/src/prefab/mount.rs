//! An entry's `mount`: the entity's parent, and its fields that refer to other entities.
//!
//! `mount: 2` or `mount: house` names the parent, by the number of an entry or by a tag. A table
//! such as `{/scene/parent: 2 /follow/target: house}` can fill fields too. A parent is an earlier
//! entity, so there can be no cycle. A field may name any: one that names no earlier entity is
//! [`Pending`] until the end of the file.

mod field;
mod pending;

use std::ops::Range;

pub(super) use field::split_path;
pub(super) use pending::Pending;
use prebake_syntax::value::{EntityLink, EntityOffset, Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr, Value};

use super::address::{Index, NotFound, Search};
use super::policy::Rules;
use super::{Entity, keys};

/// The path under which a table of mounts gives the parent.
const PARENT_PATH: &str = "/scene/parent";

/// What an entry of a file has turned into.
#[derive(Clone, Copy)]
pub(super) enum EntryOutcome {
    /// One entity.
    Entity { position: usize },
    /// The entities of another prefab. `span` is its `prefab` key.
    Nested { span: Span },
    /// Nothing, because of a mistake that has been reported.
    Broken,
}

/// What a mount puts in a field.
enum Target {
    /// The entity at this position.
    Earlier(usize),
    /// The entity that this number or tag turns out to name.
    Later(Value),
    /// Nothing, because of a mistake that has been reported.
    Broken,
}

/// What a mount can name.
#[derive(Clone, Copy)]
pub(super) struct MountScope<'a> {
    /// The entries before the mount's own.
    pub outcomes: &'a [EntryOutcome],
    /// The entities before the mounted one.
    pub entities: &'a [Entity],
    pub index: &'a Index,
    /// Where the entities of the same nested prefab start. Their tags hide those further out.
    pub local_start: usize,
    /// Whether a mistake has left entities out.
    pub is_partial: bool,
}

/// An entry's `mount`.
#[derive(Default)]
pub(super) struct Mounts {
    /// The position of the parent.
    parent: Option<usize>,
    /// Each `/component/field` path.
    fields: Vec<(SpannedStr, Target)>,
}

impl Mounts {
    /// Resolves the targets of an entry's `mount`, if it has one.
    pub fn read(
        mount: Option<Value>,
        scope: MountScope<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut mounts = Self::default();
        let Some(mount) = mount else { return mounts };
        if mount.as_map().is_none() {
            mounts.parent = scope.resolve(&mount, Reach::Earlier, diagnostics);
            return mounts;
        }
        let entries = keys::take_map(mount, "mounts", diagnostics).unwrap_or_default();
        for Entry { key, value } in entries {
            if *key.text == *PARENT_PATH {
                mounts.parent = scope.resolve(&value, Reach::Earlier, diagnostics);
            } else if scope.lacks(&value) {
                mounts.fields.push((key, Target::Later(value)));
            } else {
                let position = scope.resolve(&value, Reach::Earlier, diagnostics);
                let target = position.map_or(Target::Broken, Target::Earlier);
                mounts.fields.push((key, target));
            }
        }
        mounts
    }

    /// Stores the targets in the fields of the entity at `position`.
    pub fn fill_fields(
        &self,
        entity: &mut Entity,
        position: usize,
        rules: Option<&Rules<'_>>,
        diagnostics: &mut Diagnostics,
    ) {
        for (path, target) in &self.fields {
            let kind = match *target {
                Target::Earlier(target) => Kind::Entity(EntityLink::new(position, target)),
                Target::Later(_) => Kind::Entity(EntityLink::PENDING),
                Target::Broken => Kind::Invalid,
            };
            if let Err(error) = field::fill(entity, path, kind.at(path.span), rules) {
                diagnostics.push(error);
            }
        }
    }

    /// The fields of the entity at `position` that wait for a later entity. `local` is the rest of
    /// its own nested prefab.
    pub fn pending(&self, position: usize, local: Range<usize>) -> impl Iterator<Item = Pending> {
        self.fields.iter().filter_map(move |(path, target)| {
            let Target::Later(mount) = target else {
                return None;
            };
            Some(Pending {
                position,
                path: path.clone(),
                mount: mount.clone(),
                local: local.clone(),
            })
        })
    }

    /// Gives the entity at `position` its parent.
    pub fn attach(&self, entity: &mut Entity, position: usize) {
        if let Some(parent) = self.parent {
            entity.parent = Some(EntityOffset(position - parent));
        }
    }
}

/// Which entities a [`MountScope`] has, for the words of its errors.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Earlier,
    All,
}

impl<'a> MountScope<'a> {
    /// Whether a number or a tag names none of these entities, and so may name a later one.
    fn lacks(self, mount: &Value) -> bool {
        match mount.kind {
            Kind::Int(number) => usize::try_from(number).is_ok_and(|at| at > self.outcomes.len()),
            _ => mount.as_str().is_some_and(|tag| self.find(&tag).is_err()),
        }
    }

    /// The position of the entity that a number or a tag names, or `None` after a mistake.
    fn resolve(self, mount: &Value, reach: Reach, diagnostics: &mut Diagnostics) -> Option<usize> {
        match mount.kind {
            Kind::Invalid => None,
            Kind::Text(_) => self.by_tag(mount, reach, diagnostics),
            Kind::Int(number) => self.by_number(number, mount.span, reach, diagnostics),
            _ => {
                let error = mount.mismatch("the number of an entry, or a tag");
                let help = "entries count from 1, and a nested prefab counts as one";
                diagnostics.push(error.help(help));
                None
            }
        }
    }

    fn by_tag(self, mount: &Value, reach: Reach, diagnostics: &mut Diagnostics) -> Option<usize> {
        let tag = mount.as_str()?;
        let earlier = if reach == Reach::All { "" } else { "earlier " };
        let error = match self.find(&tag) {
            Ok(found) if let [position] = found[..] => return Some(position),
            _ if tag.text.trim().parse::<usize>().is_ok() => mount
                .mismatch("the number of an entry")
                .help("write the bare number"),
            _ if self.is_partial => return None,
            Ok(found) => {
                let message = format!("{} {earlier}entities are `{}`", found.len(), tag.text);
                let help = "give the one that is meant a tag of its own, \
                            or write a path such as `house/door`";
                Diagnostic::new(mount.span, message).help(help)
            }
            Err(missing) => missing.describe(&format!("{earlier}entity"), diagnostics),
        };
        diagnostics.push(error);
        None
    }

    /// The entities that have a tag: the local ones if there are any, or else all.
    fn find(self, tag: &SpannedStr) -> Result<Vec<usize>, Box<NotFound<'a>>> {
        let local = Search {
            entities: self.entities,
            index: self.index,
            first: self.local_start,
        };
        let all = Search { first: 0, ..local };
        local.find(tag).or_else(|_| all.find(tag))
    }

    /// The entity of an entry. Entries count from 1.
    fn by_number(
        self,
        number: i64,
        span: Span,
        reach: Reach,
        diagnostics: &mut Diagnostics,
    ) -> Option<usize> {
        let index = usize::try_from(number)
            .ok()
            .and_then(|number| number.checked_sub(1));
        let count = self.outcomes.len();
        let error = match index.and_then(|index| self.outcomes.get(index)) {
            Some(&EntryOutcome::Entity { position }) => return Some(position),
            Some(EntryOutcome::Broken) => return None,
            Some(&EntryOutcome::Nested { span: nested }) => {
                let message = format!("entry {number} is a nested prefab, not an entity");
                Diagnostic::new(span, message)
                    .help("name one of its entities by tag; a `tag` on that entry goes to its root")
                    .related(nested, format!("entry {number}"))
            }
            None if reach == Reach::All => {
                Diagnostic::new(span, format!("there is no entry {number}"))
                    .help(format!("this file has {count}, counted from 1"))
            }
            None => {
                let help = match count {
                    0 => "this is the first entry, so it cannot be mounted".to_owned(),
                    1 => "this is entry 2, so only 1 will do".to_owned(),
                    earlier => format!("this is entry {}, so write 1 to {earlier}", earlier + 1),
                };
                Diagnostic::new(span, format!("entry {number} is not an earlier entry")).help(help)
            }
        };
        diagnostics.push(error);
        None
    }
}
