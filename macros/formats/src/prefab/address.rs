//! Finding a prefab's entities by tag, for a mount or an override.

use super::Entity;
use crate::value::Word;
use crate::{Diagnostic, suggest};

/// The positions of the entities that have a tag, or are at a path such as `house/door` or `door/2`.
///
/// In a path, a tag is looked for anywhere below the step before, or else on it, and a number counts its children.
/// `place` says which entities these are, for the error.
pub(super) fn find(address: &Word, entities: &[Entity], place: &str) -> Result<Vec<usize>, Diagnostic> {
    let tagged = |step: &Word, among: &[usize]| -> Vec<usize> {
        among.iter().copied().filter(|&at| entities[at].tags.iter().any(|tag| tag.text == step.text)).collect()
    };
    let mut among: Vec<usize> = (0..entities.len()).collect();
    let mut found = tagged(address, &among);
    if !found.is_empty() {
        return Ok(found);
    }
    let steps = address.split('/');
    for (depth, step) in steps.iter().enumerate() {
        let above = std::mem::replace(&mut found, tagged(step, &among));
        if found.is_empty() {
            found = tagged(step, &above);
        }
        if let (true, Ok(number @ 1..)) = (found.is_empty(), step.text.parse::<usize>()) {
            let child = |&parent| among.iter().filter(|&&at| parent_of(entities, at) == Some(parent)).nth(number - 1);
            found = above.iter().filter_map(child).copied().collect();
        }
        if found.is_empty() {
            let place =
                depth.checked_sub(1).map_or(place.to_owned(), |above| format!("entity below `{}`", steps[above].text));
            return Err(unknown(step, among.iter().map(|&at| &entities[at]), &place));
        }
        among = descendants(entities, &found);
    }
    Ok(found)
}

fn parent_of(entities: &[Entity], position: usize) -> Option<usize> {
    position.checked_sub(entities[position].parent?.0)
}

fn descendants(entities: &[Entity], tops: &[usize]) -> Vec<usize> {
    let mut is_within = vec![false; entities.len()];
    for &top in tops {
        is_within[top] = true;
    }
    // A parent comes before its children.
    let is_below = |&at: &usize| {
        let is_below = parent_of(entities, at).is_some_and(|parent| is_within[parent]);
        is_within[at] |= is_below;
        is_below
    };
    (0..entities.len()).filter(is_below).collect()
}

fn unknown<'a>(tag: &Word, among: impl Iterator<Item = &'a Entity>, place: &str) -> Diagnostic {
    let mut tags: Vec<&str> = among.flat_map(|entity| &entity.tags).map(|tag| &*tag.text).collect();
    tags.sort_unstable();
    tags.dedup();
    let help = if tags.is_empty() { "none has any tag".to_owned() } else { suggest(&tag.text, tags) };
    Diagnostic::new(tag.span, format!("no {place} has the tag `{}`", tag.text)).help(help)
}
