//! Finding a prefab's entities by tag, for a mount or an override.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::Entity;

/// The positions of a prefab's entities by tag and by parent, so that no search goes through all of them.
#[derive(Default)]
pub(super) struct Index {
    tagged: BTreeMap<Arc<str>, BTreeSet<usize>>,
    /// Each parent with each child that it has had.
    children: BTreeSet<(usize, usize)>,
}

impl Index {
    /// Notes entities that are new, or have changed. None ever loses a tag.
    pub fn note(&mut self, entities: &[Entity], positions: Range<usize>) {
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
pub(super) struct Missing<'a> {
    search: Search<'a>,
    step: SpannedStr,
    /// The step before it, and the entities below that.
    below: Option<(SpannedStr, Vec<usize>)>,
}

impl<'a> Search<'a> {
    /// The positions of the entities that have a tag, or are at a path such as `house/door` or `door/2`.
    ///
    /// In a path, a tag is looked for anywhere below the step before, or else on it, and a number counts its children.
    pub fn find(self, address: &SpannedStr) -> Result<Vec<usize>, Box<Missing<'a>>> {
        let mut found = self.tagged(address);
        if !found.is_empty() {
            return Ok(found);
        }
        let mut above = None;
        for step in address.split('/') {
            let below = above.map(|above| (above, self.descendants(&found)));
            found = below.as_ref().map_or_else(
                || self.tagged(&step),
                |(_, below)| self.step(&step, &found, below),
            );
            if found.is_empty() {
                return Err(Box::new(Missing {
                    search: self,
                    step,
                    below,
                }));
            }
            above = Some(step);
        }
        Ok(found)
    }

    fn tagged(self, tag: &SpannedStr) -> Vec<usize> {
        let all = self.index.tagged.get(&tag.text).into_iter();
        all.flat_map(|all| all.range(self.first..self.entities.len()))
            .copied()
            .collect()
    }

    fn step(self, step: &SpannedStr, above: &[usize], below: &[usize]) -> Vec<usize> {
        let has_it = |at: &usize| {
            self.entities[*at]
                .tags
                .iter()
                .any(|tag| tag.text == step.text)
        };
        let mut tagged = [below, above]
            .into_iter()
            .map(|among| among.iter().copied().filter(has_it).collect::<Vec<_>>());
        tagged
            .find(|found| !found.is_empty())
            .unwrap_or_else(|| match step.text.parse::<usize>() {
                Ok(number @ 1..) => above
                    .iter()
                    .filter_map(|&parent| self.children(parent).nth(number - 1))
                    .collect(),
                _ => Vec::new(),
            })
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
        let (mut all, mut pending) = (BTreeSet::new(), tops.to_vec());
        while let Some(parent) = pending.pop() {
            pending.extend(self.children(parent).filter(|&child| all.insert(child)));
        }
        all.into_iter().collect()
    }
}

impl Missing<'_> {
    /// `place` says which entities were searched.
    pub fn describe(self, place: &str, diagnostics: &Diagnostics) -> Diagnostic {
        let Self {
            search: Search {
                entities, first, ..
            },
            step,
            below,
        } = self;
        let place = below.as_ref().map_or(place.to_owned(), |(above, _)| {
            format!("entity below `{}`", above.text)
        });
        let error = Diagnostic::new(step.span, format!("no {place} has the tag `{}`", step.text));
        if diagnostics.is_crowded() {
            return error;
        }
        let among = below.map_or_else(|| (first..entities.len()).collect(), |(_, below)| below);
        let tags: BTreeSet<&str> = among
            .into_iter()
            .flat_map(|at| &entities[at].tags)
            .map(|tag| &*tag.text)
            .collect();
        error.help(if tags.is_empty() {
            "none has any tag".to_owned()
        } else {
            suggest(&step.text, tags)
        })
    }
}
