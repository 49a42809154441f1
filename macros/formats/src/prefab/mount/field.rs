//! Stores a mounted entity in the field that a path names.
//!
//! The file need not write the tables on the way. `/follow/others/1` makes `follow: {}` into
//! `follow: {others: {ENTITY}}`: a name is a key, and a number counts a list's items from 1.

use std::sync::Arc;

use prebake_check::suggest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, SpannedStr, Value, limits};

use super::PARENT_PATH;
use crate::prefab::policy::Rules;
use crate::prefab::{Component, ComponentOrigin, Entity, SCENE_KEY};
use crate::resolve;

/// Splits `/component/field` into its names, of which there is at least one.
pub(in crate::prefab) fn split_path(path: &SpannedStr) -> Result<Vec<SpannedStr>, Diagnostic> {
    let mut steps = path.split('/');
    let root = steps.remove(0);
    if !root.text.is_empty() || steps.is_empty() || steps.iter().any(|step| step.text.is_empty()) {
        let message = format!("`{}` is not the path of a field", path.text);
        let help = format!("write `/component/field`, such as `{PARENT_PATH}`");
        return Err(Diagnostic::new(path.span, message).help(help));
    }
    if steps.len() > limits::VALUE_DEPTH + 1 {
        return Err(resolve::too_deep(path.span));
    }
    Ok(steps)
}

/// Stores `value` at `path`. A component that the entity lacks is added if the path names the
/// whole of it, or a policy lists it.
pub(super) fn fill(
    entity: &mut Entity,
    path: &SpannedStr,
    value: Value,
    rules: Option<&Rules<'_>>,
) -> Result<(), Diagnostic> {
    let steps = split_path(path)?;
    let key = &steps[0];
    let fields = &steps[1..];
    if *key.text == *SCENE_KEY {
        let error = Diagnostic::new(path.span, "only `parent` can be mounted in a scene");
        return Err(error.help(format!("write `{PARENT_PATH}`")));
    }
    let index = match entity.position_of(&key.text) {
        Some(index) => index,
        None if fields.is_empty() || rules.is_some_and(|rules| rules.lists(&key.text)) => {
            entity.components_mut().push(Component {
                key: key.clone(),
                value: Some(Kind::Nil.at(key.span)),
                origin: ComponentOrigin::Written,
            });
            entity.components.len() - 1
        }
        None => return Err(no_component(entity, key, fields, path)),
    };
    entity.values += steps.len();
    match &mut entity.components_mut()[index].value {
        Some(component) => store(component, fields, value),
        None => Ok(()),
    }
}

/// The value at `path`, if the entity has one there.
pub(super) fn find<'a>(entity: &'a mut Entity, path: &SpannedStr) -> Option<&'a mut Value> {
    let steps = split_path(path).ok()?;
    let index = entity.position_of(&steps[0].text)?;
    let component = entity.components_mut()[index].value.as_mut()?;
    steps[1..].iter().try_fold(component, |table, step| {
        if let Kind::Map(_) = table.kind {
            return table.get_mut(&step.text);
        }
        let Kind::List(items) = &mut table.kind else {
            return None;
        };
        Arc::make_mut(items).get_mut(step.text.parse::<usize>().ok()?.checked_sub(1)?)
    })
}

/// The error for a path into a component that the entity lacks.
fn no_component(
    entity: &mut Entity,
    key: &SpannedStr,
    fields: &[SpannedStr],
    path: &SpannedStr,
) -> Diagnostic {
    let message = format!("this entity has no component `{}`", key.text);
    let error = Diagnostic::new(key.span, message);
    let Some(meant) = suggest::closest(&key.text, entity.keys().chain([SCENE_KEY])) else {
        let key = key.text.clone();
        return error.help_in_notation(move |notation| {
            format!("add `{}` to its `data`", notation.empty_entry(&key))
        });
    };
    let error = error.help(format!("did you mean `{meant}`?"));
    // Fill the field that was meant, or the checker would report it as missing too.
    if let Some(index) = entity.position_of(meant)
        && let Some(component) = &mut entity.components_mut()[index].value
    {
        _ = store(component, fields, Kind::Invalid.at(path.span));
    }
    error
}

/// Stores `value` at `steps` below `slot`, making the tables on the way. A `Nil` slot is free.
fn store(slot: &mut Value, steps: &[SpannedStr], value: Value) -> Result<(), Diagnostic> {
    if slot.is_invalid() {
        return Ok(());
    }
    let occupied = |slot: &Value, message: &str| {
        Diagnostic::new(value.span, message)
            .help("remove the value, or mount another field")
            .related(slot.span, "the value is here")
    };
    let is_free = matches!(slot.kind, Kind::Nil);
    let Some((step, rest)) = steps.split_first() else {
        if !is_free {
            return Err(occupied(
                slot,
                "this mount fills a field that has a value already",
            ));
        }
        *slot = value;
        return Ok(());
    };

    let number = step.text.parse::<usize>().ok();
    if is_free && let Some(number @ 2..) = number {
        slot.kind = Kind::Invalid;
        let message = format!("this mount fills item {number} of a list that has none before it");
        let help = "mount the items in order from 1; \
                    for a map with numbers as keys, write `{}` in `data`";
        return Err(Diagnostic::new(step.span, message).help(help));
    }
    // `{}` is parsed as a list, but may be meant as a map.
    if is_free || slot.as_list().is_some_and(<[_]>::is_empty) {
        slot.kind = if number == Some(1) {
            Kind::list(Vec::new())
        } else {
            Kind::Map(Arc::default())
        };
    }
    if let Some(child) = child_slot(slot, step, number) {
        return store(child, rest, value);
    }
    let message = format!(
        "this mount goes through a value that has no `{}`",
        step.text
    );
    Err(occupied(slot, &message))
}

/// The field or the item that `step` names. It is added as `Nil` if the table can take it.
fn child_slot<'a>(
    table: &'a mut Value,
    step: &SpannedStr,
    number: Option<usize>,
) -> Option<&'a mut Value> {
    let free = Kind::Nil.at(step.span);
    match &mut table.kind {
        Kind::Map(entries) => {
            let entries = Arc::make_mut(entries);
            let found = entries.iter().position(|entry| entry.key.text == step.text);
            let index = found.unwrap_or_else(|| {
                entries.push(Entry {
                    key: step.clone(),
                    value: free,
                });
                entries.len() - 1
            });
            Some(&mut entries[index].value)
        }
        Kind::List(items) => {
            let index = number?.checked_sub(1)?;
            let items = Arc::make_mut(items);
            if index == items.len() {
                items.push(free);
            }
            items.get_mut(index)
        }
        _ => None,
    }
}
