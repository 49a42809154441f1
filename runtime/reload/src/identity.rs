//! Which entity of a new version is which of an old one.
//!
//! The third entity with the tag `torch` stays the third with that tag. Those without tags keep their
//! places among one another. If there are now more or fewer, they are lined up as the lines of two
//! texts are, so that those around an insertion stay who they were.

use std::collections::BTreeMap;
use std::hash::Hash;

use prebake::__private::reload::Recipe;
use similar::{Algorithm, capture_diff_slices};

/// The positions of the entities that have each tag.
fn tags(recipe: &Recipe) -> BTreeMap<&'static str, Vec<usize>> {
    let mut tags = BTreeMap::<_, Vec<_>>::new();
    for (position, plan) in recipe.plans().enumerate() {
        for &tag in plan.tags(recipe.baked.tags) {
            tags.entry(tag).or_default().push(position);
        }
    }
    tags
}

/// The new position of each old entity that has a tag.
///
/// # Errors
/// If the tags have changed so that no one struct of tags fits both. The error says how.
pub fn by_tags(old: &Recipe, new: &Recipe) -> Result<Vec<Option<usize>>, String> {
    let old_tags = tags(old);
    let new_tags = tags(new);
    if let Some(tag) = new_tags.keys().find(|tag| !old_tags.contains_key(*tag)) {
        return Err(format!("the tag `{tag}` is new"));
    }
    // Each with the tag that has paired it.
    let mut forwards = vec![None; old.plans().len()];
    let mut backwards = vec![None; new.plans().len()];
    for (tag, before) in &old_tags {
        let now = new_tags
            .get(tag)
            .ok_or_else(|| format!("the tag `{tag}` is gone"))?;
        if now.len() != before.len() {
            return Err(format!(
                "the count of the tag `{tag}` has gone from {} to {}",
                before.len(),
                now.len()
            ));
        }
        for (&before, &now) in before.iter().zip(now) {
            let (paired, other) = *forwards[before].get_or_insert((now, tag));
            if paired != now {
                return Err(format!(
                    "the tags `{other}` and `{tag}` are no longer on the same entity"
                ));
            }
            let (paired, other) = *backwards[now].get_or_insert((before, tag));
            if paired != before {
                return Err(format!(
                    "the tags `{other}` and `{tag}` are now on the same entity"
                ));
            }
        }
    }
    Ok(forwards
        .into_iter()
        .map(|pair| pair.map(|(now, _)| now))
        .collect())
}

/// The old position of each new entity, unless it is added. `old_looks` and `new_looks` tell equal
/// entities from different ones.
pub fn origins<T: Hash + Eq>(
    old: &Recipe,
    new: &Recipe,
    old_looks: &[T],
    new_looks: &[T],
) -> Vec<Option<usize>> {
    let mut origins = vec![None; new_looks.len()];
    // Both have passed this test against the compiled prefab.
    let tagged = by_tags(old, new).unwrap_or_default();
    for (before, now) in tagged.into_iter().enumerate() {
        if let Some(now) = now {
            origins[now] = Some(before);
        }
    }

    let untagged = |recipe: &Recipe| -> Vec<bool> {
        recipe
            .plans()
            .map(|plan| plan.tags(recipe.baked.tags).is_empty())
            .collect()
    };
    let [was_untagged, is_untagged] = [old, new].map(untagged);
    let stretches = if old_looks.len() == new_looks.len() {
        vec![(0..old_looks.len(), 0..new_looks.len())]
    } else {
        let edits = capture_diff_slices(Algorithm::Myers, old_looks, new_looks);
        edits
            .iter()
            .map(|edit| (edit.old_range(), edit.new_range()))
            .collect()
    };
    for (before, now) in stretches {
        let before = before.filter(|&position| was_untagged[position]);
        for (before, now) in before.zip(now.filter(|&position| is_untagged[position])) {
            origins[now] = Some(before);
        }
    }
    origins
}
