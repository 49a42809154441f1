//! An entry's `mount`: the entity's parent, and its fields that refer to other entities.
//!
//! `mount: 2` or `mount: house` names the parent, by the number of an entry or by a tag. A table
//! such as `{/scene/parent: 2 /follow/target: house}` can fill fields too. A mount names only
//! earlier entities, so there can be no cycle, and spawning in order always has their ids.

mod field;

pub(super) use field::split_path;
use prebake_syntax::value::{EntityOffset, Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr, Value};

use super::address::{Index, NotFound, Search};
use super::policy::Rules;
use super::{Entity, SCENE_KEY, keys};

/// The path under which a table of mounts gives the parent.
const PARENT_PATH: &str = "/scene/parent";

/// What an entry of a file has turned into.
#[derive(Clone, Copy)]
pub(super) enum EntryOutcome {
    /// One entity. `span` is its `data` key.
    Entity { position: usize, span: Span },
    /// The entities of another prefab. `span` is its `prefab` key.
    Nested { span: Span },
    /// Nothing, because of a mistake that has been reported.
    Broken,
}

/// The entity that a mount names.
#[derive(Clone, Copy)]
struct Target {
    position: usize,
    /// The mount's number or tag.
    span: Span,
    /// The entity's `data` key, or its first tag.
    definition: Span,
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
    parent: Option<Target>,
    /// Each `/component/field` path. It has no target after a mistake.
    fields: Vec<(SpannedStr, Option<Target>)>,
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
            mounts.parent = scope.resolve(&mount, diagnostics);
            return mounts;
        }
        let entries = keys::take_map(mount, "mounts", diagnostics).unwrap_or_default();
        for Entry { key, value } in entries {
            let target = scope.resolve(&value, diagnostics);
            if *key.text == *PARENT_PATH {
                mounts.parent = target;
            } else {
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
            let kind = match target {
                Some(target) => Kind::Entity(EntityOffset(position - target.position)),
                None => Kind::Invalid,
            };
            if let Err(error) = field::fill(entity, path, kind.at(path.span), rules) {
                diagnostics.push(error);
            }
        }
    }

    /// Gives the entity at `position` its parent.
    pub fn attach(&self, entities: &mut [Entity], position: usize, diagnostics: &mut Diagnostics) {
        let Some(parent) = self.parent else { return };
        if entities[position].scene.is_none() {
            let error = Diagnostic::new(parent.span, "a mounted entity needs a `scene`")
                .help_in_notation(|notation| {
                    format!("add `{}` to its `data`", notation.empty_entry(SCENE_KEY))
                });
            entities[position].report_missing(SCENE_KEY, error, |_| true, diagnostics);
        }
        if entities[parent.position].scene.is_none() {
            let error = Diagnostic::new(
                parent.definition,
                "an entity that others are mounted on needs a `scene`",
            );
            let error = error
                .help_in_notation(|notation| {
                    format!("add `{}` here", notation.empty_entry(SCENE_KEY))
                })
                .related(parent.span, "mounted on here");
            entities[parent.position].report_missing(SCENE_KEY, error, |_| true, diagnostics);
        }
        entities[position].parent = Some(EntityOffset(position - parent.position));
    }
}

impl<'a> MountScope<'a> {
    /// The entity that a number or a tag names, or `None` after a mistake.
    fn resolve(self, mount: &Value, diagnostics: &mut Diagnostics) -> Option<Target> {
        match mount.kind {
            Kind::Invalid => None,
            Kind::Text(_) => self.by_tag(mount, diagnostics),
            Kind::Int(number) => self.by_number(number, mount.span, diagnostics),
            _ => {
                let error = mount.mismatch("the number of an earlier entry, or a tag");
                let help = "entries count from 1, and a nested prefab counts as one";
                diagnostics.push(error.help(help));
                None
            }
        }
    }

    fn by_tag(self, mount: &Value, diagnostics: &mut Diagnostics) -> Option<Target> {
        let tag = mount.as_str()?;
        let span = mount.span;
        let error = match self.find(&tag) {
            Ok(found) if let [position] = found[..] => {
                let first_tag = self.entities[position].tags.first();
                let definition = first_tag.map_or(span, |first| first.span);
                return Some(Target {
                    position,
                    span,
                    definition,
                });
            }
            _ if tag.text.trim().parse::<usize>().is_ok() => mount
                .mismatch("the number of an earlier entry")
                .help("write the bare number"),
            _ if self.is_partial => return None,
            Ok(found) => {
                let message = format!("{} earlier entities are `{}`", found.len(), tag.text);
                let help = "give the one that is meant a tag of its own, \
                            or write a path such as `house/door`";
                Diagnostic::new(span, message).help(help)
            }
            Err(missing) => missing.describe("earlier entity", diagnostics),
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
    fn by_number(self, number: i64, span: Span, diagnostics: &mut Diagnostics) -> Option<Target> {
        let index = usize::try_from(number)
            .ok()
            .and_then(|number| number.checked_sub(1));
        let error = match index.and_then(|index| self.outcomes.get(index)) {
            Some(&EntryOutcome::Entity {
                position,
                span: definition,
            }) => {
                return Some(Target {
                    position,
                    span,
                    definition,
                });
            }
            Some(EntryOutcome::Broken) => return None,
            Some(&EntryOutcome::Nested { span: nested }) => {
                let message = format!("entry {number} is a nested prefab, not an entity");
                Diagnostic::new(span, message)
                    .help("name one of its entities by tag; a `tag` on that entry goes to its root")
                    .related(nested, format!("entry {number}"))
            }
            None => {
                let help = match self.outcomes.len() {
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
