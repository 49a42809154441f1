//! Brings the instances of a world up to the newest versions of their prefabs.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use prebake::__private::RootOptions;
use prebake::__private::reload::{Edit, EntityOf, Origin, Spawned, Target, epoch};
use prebake::{EntityRef, Host, Scene};

use crate::patch::{Patch, Step};

/// Knows which worlds are up to date.
#[derive(Default)]
pub struct Follower {
    /// The `epoch` of those.
    epoch: usize,
    /// One entity of each, with its instance. A world has no identity of its own, and may be moved.
    witnesses: Vec<(EntityRef, Arc<Spawned>)>,
}

impl Follower {
    #[inline]
    pub fn follow<T: Target>(&mut self, world: &mut T) {
        let epoch = epoch();
        if epoch != self.epoch {
            self.epoch = epoch;
            self.witnesses.clear();
        }
        let is_witness =
            |(id, instance): &(EntityRef, Arc<Spawned>)| world.is_of(T::entity(*id), instance);
        if epoch == 0 || self.witnesses.iter().any(is_witness) {
            return;
        }
        // A witness that only this list still holds has been despawned.
        self.witnesses
            .retain(|(_, instance)| Arc::strong_count(instance) > 1);
        self.witnesses.extend(update(world));
    }
}

/// Updates every instance of a world, and gives a witness if it has any.
fn update<T: Target>(world: &mut T) -> Option<(EntityRef, Arc<Spawned>)> {
    let mut witness = None;
    let mut stale = Vec::new();
    let mut abandoned = Vec::new();
    world.each_origin(|entity, Origin { instance, .. }| {
        if instance.is_abandoned() {
            return abandoned.push(entity);
        }
        if instance.version() != instance.prefab.current() {
            stale.push((entity, instance.clone()));
        }
        witness.get_or_insert_with(|| (T::Host::to_ref(entity), instance.clone()));
    });
    for entity in abandoned {
        world.despawn(entity);
    }

    let mut patches = BTreeMap::new();
    for (entity, instance) in stale {
        let prefab = instance.prefab;
        let old = instance.version();
        let new = prefab.current();
        // It is here once for each of its entities.
        if old != new && world.is_of(entity, &instance) {
            let patch = patches.entry((ptr::from_ref(prefab), old, new));
            let patch =
                patch.or_insert_with(|| Patch::new(prefab.recipe_of(old), prefab.recipe_of(new)));
            if Update::new(world, &instance).apply(patch, entity) {
                instance.set_version(new);
            }
        }
    }
    witness
}

/// The change of one instance.
struct Update<'a, T: Target> {
    world: &'a mut T,
    instance: &'a Arc<Spawned>,
    ids: Vec<EntityOf<T>>,
    options: RootOptions<EntityOf<T>>,
    own: Option<Scene>,
}

impl<'a, T: Target> Update<'a, T> {
    /// It copies what it needs, as a hook or a `with` function may spawn while it works.
    fn new(world: &'a mut T, instance: &'a Arc<Spawned>) -> Self {
        let state = instance.state();
        Self {
            world,
            instance,
            ids: state.ids.iter().map(|&id| T::entity(id)).collect(),
            options: RootOptions {
                placement: state.options.placement,
                parent: state.options.parent.map(T::entity),
            },
            own: state.own,
        }
    }

    /// `member` is a living entity of the instance. Gives false if that has been moved here from the
    /// instance's own world, where it had another id.
    fn apply(mut self, patch: &Patch, member: EntityOf<T>) -> bool {
        if !self.ids.contains(&member) {
            return false;
        }
        let dropped: Vec<EntityOf<T>> = patch.dropped.iter().map(|&old| self.ids[old]).collect();
        if !patch.keeps_positions {
            self.renumber(patch, member);
        }
        for step in &patch.steps {
            self.step(patch, step);
        }
        // Last, so that what stays has been mounted elsewhere by now.
        for entity in dropped {
            if self.world.is_of(entity, self.instance) {
                if let Some(origin) = self.world.host().origin(entity) {
                    origin.disown();
                }
                self.world.despawn(entity);
            }
        }
        true
    }

    /// Puts the ids in the order of the new version, with one for each added entity. Nothing is added to
    /// an entity that the game has despawned.
    fn renumber(&mut self, patch: &Patch, member: EntityOf<T>) {
        let old_id =
            |origin: &Option<usize>| origin.map_or(T::Host::PLACEHOLDER, |old| self.ids[old]);
        self.ids = patch.origins.iter().map(old_id).collect();
        for step in &patch.steps {
            let has_place = step
                .parent
                .is_none_or(|parent| self.world.is_of(self.ids[parent], self.instance));
            if patch.origins[step.position].is_none() && has_place {
                let entity = self.world.reserve(member);
                self.world
                    .host()
                    .set_origin(entity, Origin::added(self.instance.clone()));
                self.ids[step.position] = entity;
            }
        }
        self.instance.state().ids = self.ids.iter().map(|&id| T::Host::to_ref(id)).collect();
    }

    fn step(&mut self, patch: &Patch, step: &Step) {
        let entity = self.ids[step.position];
        if !self.world.is_of(entity, self.instance) {
            return;
        }
        let mut changed = step.changed;
        // The mount that it has is better than one on an entity that the game has despawned.
        if changed.parent
            && let Some(parent) = step.parent
        {
            changed.parent = self.world.is_of(self.ids[parent], self.instance);
        }
        let host = self.world.host();
        let kept: Vec<TypeId> = host
            .origin(entity)
            .map(|origin| origin.kept.clone())
            .unwrap_or_default();
        let mut written = Vec::new();
        for component in step
            .written()
            .filter(|component| !kept.contains(&component.kind.type_id))
        {
            written.push(patch.new.read(step.position, &self.ids, host, |tape| {
                tape.skip(component.offset);
                component.kind.read(tape, component.is_implied)
            }));
        }
        let mut removed = step.removed.clone();
        removed.retain(|kind| !kept.contains(&kind.type_id));
        let edit = Edit {
            head: patch.new.head::<T::Host>(
                step.position,
                &self.ids,
                &self.options,
                self.own.as_ref(),
            ),
            changed,
            written,
            removed,
            kinds: &step.kinds,
            kept: &kept,
            is_root: step.is_root,
            is_new: patch.origins[step.position].is_none(),
        };
        self.world.edit(entity, edit);
    }
}
