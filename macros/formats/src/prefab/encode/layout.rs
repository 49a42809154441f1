//! Writes what one prefab has of its own: its entities' plans, and the lists that those refer to.

use std::collections::{BTreeMap, BTreeSet};

use prebake_check::plan::{PLAN_SIZE, Plan, Role, Row};
use prebake_syntax::narrow;
use prebake_syntax::value::EntityOffset;

use super::rows::WrittenRow;
use super::sets::{Bundles, SetId};
use super::{Interner, Layout};
use crate::Loader;
use crate::prefab::{Prefab, Scene, tags};

/// The layout of a prefab whose entities have these `rows`.
pub(super) fn lay_out(
    prefab: &Prefab,
    rows: &[WrittenRow],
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
    let mut parts = Interner::new();
    let mut tag_lists = Interner::new();
    let mut plans = Vec::with_capacity(prefab.entities.len() * PLAN_SIZE);
    for (position, entity) in prefab.entities.iter().enumerate() {
        let WrittenRow { row, set } = rows[position];
        let part = narrow(parts.intern(row.part as usize));
        let tag_list = (!entity.tags.is_empty()).then(|| {
            let tags = entity.tags.iter().map(|tag| tag.text.clone());
            narrow(tag_lists.intern(tags.collect()))
        });
        let role = match entity.parent {
            _ if entity.scene.is_none() => Role::Bare,
            None => Role::Root,
            Some(EntityOffset(distance)) => Role::Child(narrow(position - distance)),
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
        roots: prefab.roots(),
        tags: tags::collect(prefab, loader),
        tag_lists: tag_lists.into_items(),
        plans,
        table: table.collect(),
        writers: writers.into_items(),
        bundles: typed.into_iter().map(|set| bundles.whole(set)).collect(),
        parts: parts.into_items(),
    }
}
