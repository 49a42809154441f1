//! The readings of one call, and which of them a change makes stale.
//!
//! Most calls have one. A folder of prefabs has another for each member, so that a keystroke costs
//! one prefab and those that nest it. The reading of the whole folder then only lists the members, and
//! reports what concerns none of their files.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use prebake_check::name::hash;

use super::reading::{Context, Draft, Reading};
use super::{Change, Finding};
use crate::call::{Call, Macro};
use crate::types::{List, Names, Types};

pub struct Asset {
    pub call: Rc<Call>,
    pub types: Option<Rc<Types>>,
    /// The names that it declares. While a mistake hides them, they are the last that it had.
    pub names: Option<Names>,
    pub whole: Reading,
    members: BTreeMap<PathBuf, Reading>,
    is_stale: bool,
    /// What is to take the place of `whole`, once it is checked.
    draft: Option<Draft>,
}

impl Asset {
    pub(super) fn new(call: Call) -> Self {
        Self {
            call: Rc::new(call),
            types: None,
            names: None,
            whole: Reading::default(),
            members: BTreeMap::new(),
            is_stale: true,
            draft: None,
        }
    }

    /// The same asset, for a call that may have moved or have other types.
    pub(super) fn with_call(mut self, call: Call) -> Self {
        if call.description != self.call.description || call.out_dir != self.call.out_dir {
            self.forget_types();
        }
        let was_guessed = self.call.span.is_none() && call.span.is_some();
        self.is_stale |= was_guessed || call.out_dir != self.call.out_dir;
        self.call = Rc::new(call);
        self
    }

    pub(super) fn forget_types(&mut self) {
        self.types = None;
        self.members.clear();
        // A folder of prefabs is checked through its members.
        self.is_stale |= self.draft.is_none() && self.call.kind != Macro::Prefabs;
    }

    /// Marks the readings that a change concerns, and says whether there are any.
    pub(super) fn change(&mut self, path: &Path, change: Change) -> bool {
        // A folder may have come or gone with all that is in it.
        let concerns = |reading: &Reading| {
            let paths = &reading.trail.paths;
            paths.contains(path)
                || (change == Change::Moved && paths.iter().any(|known| known.starts_with(path)))
        };
        let members = self.members.extract_if(.., |_, member| concerns(member));
        let members: Vec<_> = members.collect();
        // Any other file may be data, or stop being so, and a `.jsonc` is a member only without errors.
        let is_of_member = change == Change::Edited
            && path.extension().is_some_and(|it| it != "jsonc")
            && members
                .iter()
                .any(|(_, member)| member.source(path).is_some());
        let listed = &self.whole.trail.listed;
        let is_listed =
            change == Change::Moved && path.parent().is_some_and(|it| listed.contains(it));
        let is_stale = !is_of_member && (is_listed || concerns(&self.whole));
        self.is_stale |= is_stale;
        is_stale || !members.is_empty()
    }

    /// Reads the whole again if it is stale. Gives its list, if that has other names now.
    pub(super) fn read(&mut self, context: &Context) -> Option<List> {
        if !std::mem::take(&mut self.is_stale) {
            return None;
        }
        let draft = self.draft.insert(Draft::whole(&self.call, context));
        let declared = &draft.declared;
        let prefabs = declared.prefabs.iter();
        let names = match self.call.kind {
            Macro::Table => Names {
                list: List::Table(self.call.arguments.name.clone()),
                all: declared.ids.iter().map(|id| id.text.to_string()).collect(),
                spellings: Vec::new(),
            },
            Macro::Prefabs => Names {
                list: List::Folder(declared.folder.clone()),
                all: prefabs.clone().map(|prefab| prefab.name.clone()).collect(),
                spellings: (prefabs.zip(0..))
                    .flat_map(|(prefab, at)| prefab.spellings.iter().map(move |it| (hash(it), at)))
                    .collect(),
            },
            _ => return None,
        };
        if names.all.is_empty() || self.names.as_ref() == Some(&names) {
            return None;
        }
        Some(self.names.insert(names).list.clone())
    }

    /// Checks what has been read, and the members that have no reading.
    pub(super) fn check(&mut self, context: &Context) {
        let types = self.types.as_deref();
        if let Some(draft) = self.draft.take() {
            self.whole = draft.check(types);
            let prefabs = self.whole.declared.prefabs.iter();
            let listed: HashSet<_> = prefabs.map(|prefab| &prefab.path).collect();
            self.members.retain(|path, _| listed.contains(path));
        }
        for prefab in &self.whole.declared.prefabs {
            if !self.members.contains_key(&prefab.path) {
                let reading = Draft::member(&self.call, context, &prefab.path).check(types);
                self.members.insert(prefab.path.clone(), reading);
            }
        }
    }

    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.members.values().chain([&self.whole])
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        let of_members = self
            .members
            .values()
            .flat_map(|member| self.findings_of(member));
        let is_own = |finding: &Finding<'_>| {
            let mut read = self
                .members
                .values()
                .flat_map(|member| member.sources.all());
            let source = finding.source();
            source.is_none_or(|source| !read.any(|other| other.path == source.path))
        };
        of_members.chain(self.findings_of(&self.whole).filter(is_own))
    }

    fn findings_of<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = Finding<'a>> {
        reading.diagnostics.iter().map(|diagnostic| Finding {
            diagnostic,
            sources: &reading.sources,
            call: &self.call,
        })
    }
}
