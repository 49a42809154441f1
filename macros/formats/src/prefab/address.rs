//! Finds the entities that a mount or an override names.
//!
//! An *address* is a tag, or a path of tags and numbers. `house/door` is every `door` anywhere
//! below a `house`, and `house/2` is the second child of each `house`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::Entity;
use crate::names;

/// The positions of a prefab's entities by tag and by parent, so that no search has to go through
/// all of them.
#[derive(Default)]
pub(super) struct Index {
    tagged: BTreeMap<Arc<str>, BTreeSet<usize>>,
    /// Pairs of parent and child. A pair stays when an override mounts the child elsewhere, so a
    /// search checks each.
    children: BTreeSet<(usize, usize)>,
}

impl Index {
    /// Indexes entities that are new, or have changed. None ever loses a tag.
    pub fn insert(&mut self, entities: &[Entity], positions: Range<usize>) {
        for position in positions {
            for tag in &entities[position].tags {
                self.tagged
                    .entry(tag.text.clone())
                    .or_default()
                    .insert(position);
            }
            self.children
                .extend(parent_of(entities, position).map(|parent| (parent, position)));
        }
    }
}

/// Whether two tags are the same but for their Unicode form, which no author can see.
fn look_alike(one: &str, other: &str) -> bool {
    names::composed(one) == names::composed(other)
}

fn parent_of(entities: &[Entity], position: usize) -> Option<usize> {
    position.checked_sub(entities[position].parent?.0)
}

/// The entities to search: those from `first` on.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub entities: &'a [Entity],
    pub index: &'a Index,
    pub first: usize,
}

/// The step of an address that leads nowhere.
pub(super) struct NotFound<'a> {
    search: Search<'a>,
    step: SpannedStr,
    /// Where it was looked for, unless it is the first step.
    subtree: Option<Subtree>,
}

/// The entities below those that a step has found.
struct Subtree {
    step: SpannedStr,
    descendants: Vec<usize>,
}

impl<'a> Search<'a> {
    /// The positions of the entities at an address, of which there is at least one. A tag that
    /// holds a `/` wins over the path that is spelt the same.
    pub fn find(self, address: &SpannedStr) -> Result<Vec<usize>, Box<NotFound<'a>>> {
        let mut found = self.tagged(address);
        if !found.is_empty() {
            return Ok(found);
        }
        let mut previous = None;
        for step in address.split('/') {
            let subtree = previous.map(|step| Subtree {
                step,
                descendants: self.descendants(&found),
            });
            found = match &subtree {
                Some(subtree) => self.step(&step, &found, &subtree.descendants),
                None => self.tagged(&step),
            };
            if found.is_empty() {
                return Err(Box::new(NotFound {
                    search: self,
                    step,
                    subtree,
                }));
            }
            previous = Some(step);
        }
        Ok(found)
    }

    fn tagged(self, tag: &SpannedStr) -> Vec<usize> {
        let tagged = &self.index.tagged;
        let in_other_form = || {
            if tag.text.is_ascii() {
                return None;
            }
            let mut all = tagged.iter();
            let (_, positions) = all.find(|(other, _)| look_alike(other, &tag.text))?;
            Some(positions)
        };
        let Some(positions) = tagged.get(&tag.text).or_else(in_other_form) else {
            return Vec::new();
        };
        positions
            .range(self.first..self.entities.len())
            .copied()
            .collect()
    }

    /// Follows one step from the entities `current`: as a tag of their descendants, or else as a
    /// tag of their own, or else as the number of a child.
    fn step(self, step: &SpannedStr, current: &[usize], descendants: &[usize]) -> Vec<usize> {
        let has_tag = |&position: &usize| {
            let tags = &self.entities[position].tags;
            tags.iter().any(|tag| look_alike(&tag.text, &step.text))
        };
        for candidates in [descendants, current] {
            let found: Vec<usize> = candidates.iter().copied().filter(has_tag).collect();
            if !found.is_empty() {
                return found;
            }
        }
        let Ok(number @ 1..) = step.text.parse::<usize>() else {
            return Vec::new();
        };
        let nth_child = |&parent: &usize| self.children(parent).nth(number - 1);
        current.iter().filter_map(nth_child).collect()
    }

    fn children(self, parent: usize) -> impl Iterator<Item = usize> {
        let all = self
            .index
            .children
            .range((parent, 0)..(parent, self.entities.len()))
            .map(|&(_, child)| child);
        all.filter(move |&child| parent_of(self.entities, child) == Some(parent))
    }

    fn descendants(self, tops: &[usize]) -> Vec<usize> {
        let mut all = BTreeSet::new();
        let mut pending = tops.to_vec();
        while let Some(parent) = pending.pop() {
            pending.extend(self.children(parent).filter(|&child| all.insert(child)));
        }
        all.into_iter().collect()
    }
}

impl NotFound<'_> {
    /// The error to report. `searched` is what it calls one of the entities that were searched.
    pub fn describe(self, searched: &str, diagnostics: &Diagnostics) -> Diagnostic {
        let Self {
            search,
            step,
            subtree,
        } = self;
        let place = match &subtree {
            Some(subtree) => format!("entity below `{}`", subtree.step.text),
            None => searched.to_owned(),
        };
        let error = Diagnostic::new(step.span, format!("no {place} has the tag `{}`", step.text));
        // A suggestion goes through every tag, which is too slow for thousands of errors.
        if diagnostics.is_crowded() {
            return error;
        }
        let candidates = match subtree {
            Some(subtree) => subtree.descendants,
            None => (search.first..search.entities.len()).collect(),
        };
        let tags: BTreeSet<&str> = candidates
            .into_iter()
            .flat_map(|position| &search.entities[position].tags)
            .map(|tag| &*tag.text)
            .collect();
        error.help(if tags.is_empty() {
            "none has any tag".to_owned()
        } else {
            suggest(&step.text, tags)
        })
    }
}
