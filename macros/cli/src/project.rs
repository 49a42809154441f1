//! The assets of a game's calls, read as a build would read them, and kept up to date.
//!
//! Each reading remembers the paths that it has looked at, so a change costs only the readings
//! that it concerns. The ids of a table and the prefabs of a folder are part of other calls' types,
//! so [`Project::update`] takes them from the files, and does not wait for the compiler.

mod asset;
mod files;
mod finding;
mod reading;

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
pub use asset::Asset;
pub use files::real_path;
pub use finding::Finding;
use prebake_syntax::Lint;
pub use reading::Context;

use crate::call::Call;
use crate::types::{List, Names, Types};

/// What has happened to a file or a folder.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Change {
    /// It has another content.
    Edited,
    /// It has appeared or gone.
    Moved,
}

#[derive(Default)]
pub struct Project {
    pub assets: Vec<Asset>,
    pub context: Context,
}

impl Project {
    /// Replaces the calls. What is known of those that stay is kept.
    pub fn set_calls(&mut self, calls: Vec<Call>, missing_features: &[&'static str]) {
        let mut old = std::mem::take(&mut self.assets);
        if self.context.missing_features != missing_features {
            self.context.missing_features = missing_features.to_vec();
            old.clear();
        }
        for call in calls {
            if self.assets.iter().any(|asset| *asset.call == call) {
                continue;
            }
            let kept = old.iter().position(|asset| asset.call.reads_as(&call));
            self.assets.push(match kept {
                Some(position) => old.swap_remove(position).with_call(call),
                None => Asset::new(call),
            });
        }
    }

    /// Notes a change for the next update. Says whether it concerns any asset.
    pub fn change(&mut self, path: &Path, change: Change) -> bool {
        let assets = self.assets.iter_mut();
        assets.fold(false, |any, asset| asset.change(path, change) | any)
    }

    /// Reads what has changed.
    pub fn update(&mut self) -> Result<()> {
        let mut changed_lists = Vec::new();
        for asset in &mut self.assets {
            changed_lists.extend(asset.read(&self.context));
        }
        for asset in &mut self.assets {
            let holds_one =
                |types: &Rc<Types>| changed_lists.iter().any(|list| types.lists.contains(list));
            if asset.types.as_ref().is_some_and(holds_one) {
                asset.forget_types();
                asset.read(&self.context);
            }
        }
        let decoded = self.decode_types();
        for asset in &mut self.assets {
            asset.check(&self.context);
        }
        decoded
    }

    /// Gives types to the assets that have a description and lack them.
    fn decode_types(&mut self) -> Result<()> {
        let mut shared = HashMap::new();
        for position in 0..self.assets.len() {
            let Asset { call, types, .. } = &self.assets[position];
            let Some(description) = call.description.as_ref().filter(|_| types.is_none()) else {
                continue;
            };
            let types = match shared.entry(call.digest) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let types = Types::new(description, &|learnt| self.current(learnt))?;
                    entry.insert(Rc::new(types))
                }
            };
            self.assets[position].types = Some(types.clone());
        }
        Ok(())
    }

    /// The names that a list has now. One of another workspace stays as the compiler has seen it.
    fn current(&self, learnt: Names) -> Names {
        let names: Vec<&str> = learnt.all.iter().map(String::as_str).collect();
        let asset = self.defining(&learnt.list, &names);
        asset
            .and_then(|asset| asset.names.clone())
            .unwrap_or(learnt)
    }

    /// The table or the folder that a schema means. Enums in two modules may have one name, and
    /// then it is the one whose `names` differ least.
    pub fn defining(&self, list: &List, names: &[&str]) -> Option<&Asset> {
        let names: BTreeSet<&str> = names.iter().copied().collect();
        let candidates = self.assets.iter().filter_map(|asset| {
            let own = asset.names.as_ref().filter(|own| own.list == *list)?;
            let own = own.all.iter().map(String::as_str).collect();
            Some((names.symmetric_difference(&own).count(), asset))
        });
        let (_, asset) = candidates.min_by_key(|(differences, _)| *differences)?;
        Some(asset)
    }

    /// Every mistake once, by file and then by place.
    pub fn findings(&self) -> Vec<Finding<'_>> {
        let mut findings: Vec<_> = self.assets.iter().flat_map(Asset::findings).collect();
        // One build script serves all the folders of a package.
        let mut unwatched = HashSet::new();
        findings.retain(|finding| {
            finding.diagnostic.lint != Some(Lint::UnwatchedFolder)
                || unwatched.insert(&finding.call.package)
        });
        findings.sort_by_key(Finding::key);
        findings.dedup_by_key(|finding| finding.key());
        findings
    }
}
