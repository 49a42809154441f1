//! Writes what one prefab has of its own: its entities' plans, and the lists that those refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use prebake_check::plan::{PLAN_SIZE, Plan, Role, Row};
use prebake_syntax::narrow;
use prebake_syntax::value::EntityOffset;

use super::rows::WrittenRow;
use super::sets::{Bundles, SetId};
use super::{Interner, Layout, Reading};
use crate::Loader;
use crate::prefab::{Prefab, Scene, tags};

/// The layout of a prefab whose entities have these `rows`.
pub(super) fn lay_out(
    prefab: &Prefab,
    rows: &[&WrittenRow],
    bundles: &mut Bundles<'_>,
    loader: &mut Loader,
) -> Layout {
    let mut sets = BTreeSet::new();
    for entity in rows {
        sets.insert(entity.set);
    }
    let (typed, tabled): (Vec<SetId>, Vec<SetId>) =
        sets.into_iter().partition(|&set| bundles.is_bundle(set));
    let numbers: BTreeMap<SetId, u32> = typed.iter().chain(&tabled).copied().zip(0..).collect();

    let child_counts = prefab.child_counts();
    let roots = prefab.roots();
    let mut parts = Interner::new();
    let mut tag_lists = Interner::new();
    let mut plans = Vec::with_capacity(prefab.entities.len() * PLAN_SIZE);
    for (position, entity) in prefab.entities.iter().enumerate() {
        let WrittenRow { row, set, .. } = *rows[position];
        let part = narrow(parts.intern(row.part as usize));
        let tag_list = (!entity.tags.is_empty()).then(|| {
            let tags = entity.tags.iter().map(|tag| tag.text.clone());
            narrow(tag_lists.intern(tags.collect()))
        });
        let parent = entity
            .parent
            .map(|EntityOffset(back)| narrow(position - back));
        let role = match (parent, entity.scene.is_some()) {
            (Some(parent), true) => Role::Child(parent),
            (Some(parent), false) => Role::BareChild(parent),
            (None, true) => Role::Root,
            // Without roots, the first entity stands for one.
            (None, false) if child_counts[position] > 0 || (position == 0 && roots.is_empty()) => {
                Role::BareRoot
            }
            (None, false) => Role::Bare,
        };
        plans.extend_from_slice(&Plan::encode(
            numbers[&set],
            Row { part, ..row },
            role,
            tag_list,
            child_counts[position],
            entity.scene.unwrap_or(Scene::IDENTITY).to_floats(),
        ));
    }

    let mut writers = Interner::new();
    let table = tabled.into_iter().map(|set| {
        let components = bundles.one_by_one(set);
        components.map(|bundle| writers.intern(bundle)).collect()
    });
    Layout {
        len: prefab.entities.len(),
        roots,
        tags: tags::collect(prefab, loader),
        tag_lists: tag_lists.into_items(),
        plans,
        table: table.collect(),
        writers: writers.into_items(),
        bundles: typed.into_iter().map(|set| bundles.whole(set)).collect(),
        parts: parts.into_items(),
        keys_ahead: keys_ahead(rows),
        files: files(rows),
    }
}

fn keys_ahead(rows: &[&WrittenRow]) -> Vec<usize> {
    let mut keys = BTreeSet::new();
    for row in rows {
        keys.extend(&row.references.keys_ahead);
    }
    keys.into_iter().collect()
}

fn files(rows: &[&WrittenRow]) -> BTreeMap<Arc<str>, BTreeSet<Reading>> {
    let mut files = BTreeMap::<_, BTreeSet<_>>::new();
    for WrittenRow {
        row, references, ..
    } in rows
    {
        let part = row.part as usize;
        for (&node, path) in &references.files {
            files
                .entry(path.clone())
                .or_default()
                .insert(Reading { part, node });
        }
    }
    files
}
