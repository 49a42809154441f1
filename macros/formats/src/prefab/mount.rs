//! Mounts: an entity's parent, and fields that refer to earlier entities.

use std::sync::Arc;

use prebake_check::suggest;
use prebake_syntax::value::{EntityOffset, Entry, Kind};
use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr, Value, limits};

use super::address::{Index, Missing, Search};
use super::policy::Rules;
use super::{Component, ComponentOrigin, Entity, SCENE_KEY, keys};
use crate::resolve;

const PARENT_PATH: &str = "/scene/parent";

/// What an entry of a file has made.
#[derive(Clone, Copy)]
pub(super) enum Made {
    Entity {
        position: usize,
        span: Span,
    },
    Nested {
        span: Span,
    },
    /// Nothing, because of a mistake that has been reported.
    Broken,
}

/// The entity that a mount names.
#[derive(Clone, Copy)]
struct Target {
    position: usize,
    /// The mount's number or tag.
    span: Span,
    /// The entity's `data` key, or its tag.
    data: Span,
}

/// What a mount can name.
#[derive(Clone, Copy)]
pub(super) struct MountScope<'a> {
    /// What each entry before the mount's own has made.
    pub made: &'a [Made],
    /// The entities before the mounted one.
    pub entities: &'a [Entity],
    pub index: &'a Index,
    /// A tag is looked for from this position on first.
    pub nearest: usize,
    /// Whether a mistake has left some out.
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
    pub fn read(
        mount: Option<Value>,
        earlier: MountScope<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut mounts = Self::default();
        let Some(mount) = mount else { return mounts };
        if mount.as_map().is_none() {
            mounts.parent = target(&mount, earlier, diagnostics);
            return mounts;
        }
        for Entry { key, value } in keys::take_map(mount, "mounts", diagnostics).unwrap_or_default()
        {
            let target = target(&value, earlier, diagnostics);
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
            let value = match target {
                Some(target) => {
                    Kind::Entity(EntityOffset(position - target.position)).at(path.span)
                }
                None => Kind::Invalid.at(path.span),
            };
            if let Err(error) = fill(entity, path, value, rules) {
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
                parent.data,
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

/// The entities that have this tag.
fn tagged<'a>(
    tag: &SpannedStr,
    MountScope {
        entities,
        index,
        nearest,
        ..
    }: MountScope<'a>,
) -> Result<Vec<usize>, Box<Missing<'a>>> {
    let from = |first| {
        Search {
            entities,
            index,
            first,
        }
        .find(tag)
    };
    from(nearest).or_else(|_| from(0))
}

/// The entity of the entry with this number, or the one with this tag.
fn target(
    number: &Value,
    earlier: MountScope<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Target> {
    let MountScope {
        made, is_partial, ..
    } = earlier;
    let span = number.span;
    let error = match number.kind {
        Kind::Invalid => return None,
        Kind::Text(ref text) => match tagged(&number.as_str()?, earlier) {
            Ok(found) if let [position] = found[..] => {
                let data = earlier.entities[position]
                    .tags
                    .first()
                    .map_or(span, |first| first.span);
                return Some(Target {
                    position,
                    span,
                    data,
                });
            }
            _ if text.trim().parse::<usize>().is_ok() => number
                .mismatch("the number of an earlier entry")
                .help("write the bare number"),
            _ if is_partial => return None,
            Ok(all) => Diagnostic::new(
                span,
                format!("{} earlier entities are `{text}`", all.len()),
            )
            .help(
                "give the one that is meant a tag of its own, or write a path such as `house/door`",
            ),
            Err(missing) => missing.describe("earlier entity", diagnostics),
        },
        Kind::Int(number) => match usize::try_from(number)
            .ok()
            .and_then(|number| made.get(number.checked_sub(1)?))
        {
            Some(&Made::Entity {
                position,
                span: data,
            }) => {
                return Some(Target {
                    position,
                    span,
                    data,
                });
            }
            Some(Made::Broken) => return None,
            Some(&Made::Nested { span: nested }) => Diagnostic::new(
                span,
                format!("entry {number} is a nested prefab, not an entity"),
            )
            .help("name one of its entities by tag; a `tag` on that entry goes to its root")
            .related(nested, format!("entry {number}")),
            None => Diagnostic::new(span, format!("entry {number} is not an earlier entry")).help(
                match made.len() {
                    0 => "this is the first entry, so it cannot be mounted".to_owned(),
                    1 => "this is entry 2, so only 1 will do".to_owned(),
                    earlier => format!("this is entry {}, so write 1 to {earlier}", earlier + 1),
                },
            ),
        },
        _ => number
            .mismatch("the number of an earlier entry, or a tag")
            .help("entries count from 1, and a nested prefab counts as one"),
    };
    diagnostics.push(error);
    None
}

fn fill(
    entity: &mut Entity,
    path: &SpannedStr,
    value: Value,
    rules: Option<&Rules<'_>>,
) -> Result<(), Diagnostic> {
    let steps = steps(path)?;
    let (key, fields) = (&steps[0], &steps[1..]);
    if *key.text == *SCENE_KEY {
        return Err(
            Diagnostic::new(path.span, "only `parent` can be mounted in a scene")
                .help(format!("write `{PARENT_PATH}`")),
        );
    }
    let position = match entity.position_of(&key.text) {
        Some(position) => position,
        None if fields.is_empty() || rules.is_some_and(|rules| rules.lists(&key.text)) => {
            entity.components.push(Component {
                key: key.clone(),
                value: Some(Kind::Nil.at(key.span)),
                origin: ComponentOrigin::Written,
            });
            entity.components.len() - 1
        }
        None => {
            let error = Diagnostic::new(
                key.span,
                format!("this entity has no component `{}`", key.text),
            );
            let keys = entity
                .components
                .iter()
                .map(|component| &*component.key.text)
                .chain([SCENE_KEY]);
            let Some(meant) = suggest::closest(&key.text, keys) else {
                let key = key.text.clone();
                return Err(error.help_in_notation(move |notation| {
                    format!("add `{}` to its `data`", notation.empty_entry(&key))
                }));
            };
            let error = error.help(format!("did you mean `{meant}`?"));
            // The field that was meant is not to be reported as missing too.
            if let Some(component) = entity
                .position_of(meant)
                .and_then(|at| entity.components[at].value.as_mut())
            {
                _ = store(component, fields, Kind::Invalid.at(path.span));
            }
            return Err(error);
        }
    };
    entity.values += steps.len();
    match &mut entity.components[position].value {
        Some(component) => store(component, fields, value),
        None => Ok(()),
    }
}

/// Splits `/component/field` into its names.
pub(super) fn steps(path: &SpannedStr) -> Result<Vec<SpannedStr>, Diagnostic> {
    let steps = match &path.split('/')[..] {
        [root, steps @ ..]
            if root.text.is_empty() && steps.iter().all(|step| !step.text.is_empty()) =>
        {
            steps.to_vec()
        }
        _ => Vec::new(),
    };
    if steps.is_empty() {
        let error = Diagnostic::new(
            path.span,
            format!("`{}` is not the path of a field", path.text),
        );
        return Err(error.help(format!("write `/component/field`, such as `{PARENT_PATH}`")));
    }
    if steps.len() > limits::VALUE_DEPTH + 1 {
        Err(resolve::too_deep(path.span))
    } else {
        Ok(steps)
    }
}

/// Stores `value` at `steps` below `slot`, making the tables on the way. A `Nil` slot is free.
fn store(slot: &mut Value, steps: &[SpannedStr], value: Value) -> Result<(), Diagnostic> {
    let is_free = matches!(slot.kind, Kind::Nil);
    let taken = |slot: &Value, message: &str| {
        Diagnostic::new(value.span, message)
            .help("remove the value, or mount another field")
            .related(slot.span, "the value is here")
    };
    let [step, rest @ ..] = steps else {
        if is_free {
            *slot = value;
        } else if !slot.is_invalid() {
            return Err(taken(
                slot,
                "this mount fills a field that has a value already",
            ));
        }
        return Ok(());
    };
    let index = step
        .text
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    if let (Some(index @ 1..), true) = (index, is_free) {
        let error = Diagnostic::new(
            step.span,
            format!(
                "this mount fills item {} of a list that has none before it",
                index + 1
            ),
        );
        slot.kind = Kind::Invalid;
        return Err(error.help(
            "mount the items in order from 1; for a map with numbers as keys, write `{}` in `data`",
        ));
    }
    if is_free || slot.as_list().is_some_and(<[_]>::is_empty) {
        slot.kind = if index == Some(0) {
            Kind::list(Vec::new())
        } else {
            Kind::Map(Arc::default())
        };
    }
    let hole = Kind::Nil.at(step.span);
    match (&mut slot.kind, index) {
        (Kind::Invalid, _) => Ok(()),
        (Kind::Map(entries), _) => {
            let entries = Arc::make_mut(entries);
            let position = entries
                .iter()
                .position(|entry| entry.key.text == step.text)
                .unwrap_or_else(|| {
                    entries.push(Entry {
                        key: step.clone(),
                        value: hole,
                    });
                    entries.len() - 1
                });
            store(&mut entries[position].value, rest, value)
        }
        (Kind::List(items), Some(index)) if index <= items.len() => {
            let items = Arc::make_mut(items);
            if index == items.len() {
                items.push(hole);
            }
            store(&mut items[index], rest, value)
        }
        _ => Err(taken(
            slot,
            &format!(
                "this mount goes through a value that has no `{}`",
                step.text
            ),
        )),
    }
}
