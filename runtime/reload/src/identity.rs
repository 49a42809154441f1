//! Which entity of a new version is which of an old one.
//!
//! The third entity with the tag `torch` stays the third with that tag. Those without tags keep their
//! places among one another. If there are now more or fewer, they are lined up as the lines of two
//! texts are, so that those around an insertion stay who they were. What that leaves over is paired by
//! likeness.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use prebake::__private::reload::Recipe;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// What an entity is like: a hash of each of its parts.
pub type Look = Vec<u64>;

/// Comparing each with each is too slow for more pairs than this.
const MAX_PAIRS: usize = 10_000;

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

/// The old position of each new entity, unless it is added. `looks` gives those of the old entities and
/// of the new, and is called only if their number has changed.
pub fn origins(
    old: &Recipe,
    new: &Recipe,
    looks: impl FnOnce() -> [Vec<Look>; 2],
) -> Vec<Option<usize>> {
    let len = new.plans().len();
    let mut pairing = Pairing {
        origins: vec![None; len],
        old: Side::new(old),
        new: Side::new(new),
    };
    // Both have passed this test against the compiled prefab.
    let tagged = by_tags(old, new).unwrap_or_default();
    for (before, now) in tagged.into_iter().enumerate() {
        if let Some(now) = now {
            pairing.origins[now] = Some(before);
        }
    }

    if old.plans().len() == len {
        pairing.in_stretch(0..len, 0..len);
        return pairing.origins;
    }
    [pairing.old.looks, pairing.new.looks] = looks();
    let edits = capture_diff_slices(Algorithm::Myers, &pairing.old.looks, &pairing.new.looks);
    for edit in edits.iter().filter(|edit| edit.tag() == DiffTag::Equal) {
        pairing.in_stretch(edit.old_range(), edit.new_range());
    }
    pairing.moved();
    for edit in &edits {
        pairing.in_stretch(edit.old_range(), edit.new_range());
    }
    pairing.origins
}

struct Pairing {
    origins: Vec<Option<usize>>,
    old: Side,
    new: Side,
}

/// The entities of one version.
struct Side {
    /// Empty while places are enough.
    looks: Vec<Look>,
    /// Whether each has neither a tag nor a partner.
    is_free: Vec<bool>,
}

impl Side {
    fn new(recipe: &Recipe) -> Self {
        let is_free = recipe
            .plans()
            .map(|plan| plan.tags(recipe.baked.tags).is_empty());
        Self {
            looks: Vec::new(),
            is_free: is_free.collect(),
        }
    }

    fn free(&self, positions: Range<usize>) -> Vec<usize> {
        positions.filter(|&at| self.is_free[at]).collect()
    }
}

impl Pairing {
    fn pair(&mut self, before: usize, now: usize) {
        if self.old.is_free[before] && self.new.is_free[now] {
            self.origins[now] = Some(before);
            self.old.is_free[before] = false;
            self.new.is_free[now] = false;
        }
    }

    /// Pairs those that are unchanged, wherever they are.
    fn moved(&mut self) {
        let mut by_look = HashMap::<&Look, Vec<usize>>::new();
        for before in self.old.free(0..self.old.looks.len()).into_iter().rev() {
            by_look
                .entry(&self.old.looks[before])
                .or_default()
                .push(before);
        }
        let partner = |now: usize| Some((by_look.get_mut(&self.new.looks[now])?.pop()?, now));
        let free = self.new.free(0..self.new.looks.len());
        let pairs: Vec<_> = free.into_iter().filter_map(partner).collect();
        for (before, now) in pairs {
            self.pair(before, now);
        }
    }

    /// Pairs by place if there are as many as before, and else the most alike first.
    fn in_stretch(&mut self, before: Range<usize>, now: Range<usize>) {
        let before = self.old.free(before);
        let now = self.new.free(now);
        let mut pairs = Vec::new();
        if before.len() == now.len() || before.len() * now.len() > MAX_PAIRS {
            pairs.extend(before.into_iter().zip(now));
        } else {
            pairs.extend(
                before
                    .iter()
                    .flat_map(|&before| now.iter().map(move |&now| (before, now))),
            );
            pairs.sort_by_cached_key(|&(before, now)| {
                let parts = self.old.looks[before].iter();
                Reverse(
                    parts
                        .filter(|part| self.new.looks[now].contains(part))
                        .count(),
                )
            });
        }
        for (before, now) in pairs {
            self.pair(before, now);
        }
    }
}
