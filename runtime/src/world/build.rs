//! Fulfilling requests: a queued order goes in, and its reserved ids get their components.
//!
//! An order is built in layers, each over the one before: what a parked instance kept, the prefab
//! or the bundle, the models, the placement, and the group's markers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use hecs::Entity;

use super::World;
use super::ledger::{Mobility, parent_component};
use super::model::AnyModel;
use super::queue::{Base, ErasedPrefab, LedgerHead, Order, Request};
use crate::host::Attach;
use crate::spawn::job::Build;
use crate::spawn::store::{Head, RootOptions};
use crate::{Parent, Scene};

/// Entities that are being built. If that panics they are removed, so none lives on half built.
struct Unfinished<'a> {
    world: &'a mut World,
    ids: &'a [Entity],
}

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        self.world.remove_all(self.ids);
    }
}

impl World {
    /// Fulfils up to `count` requests. They are taken one by one, so that a panic loses no other.
    pub(super) fn fulfil(&mut self, count: usize) {
        self.ecs.flush();
        let mut ids = mem::take(&mut self.queue.get_mut().spare_ids);
        for _ in 0..count {
            match self.queue.get_mut().pop(&mut ids) {
                Some(Request::Create(order)) => {
                    let unfinished = Unfinished {
                        world: self,
                        ids: &ids,
                    };
                    unfinished.world.fulfil_order(order, &ids);
                    mem::forget(unfinished);
                }
                Some(Request::Insert(entity, model)) => self.fulfil_insert(entity, model),
                None => break,
            }
        }
        self.queue.get_mut().spare_ids = ids;
    }

    /// Adds components to an entity, unless it has yet to be built.
    fn fulfil_insert(&mut self, entity: Entity, model: Box<dyn AnyModel>) {
        let ledger = self.ledger.get_mut();
        if ledger.nodes.get(entity).is_some_and(|node| node.is_pending) {
            // `spawn_now` has let this overtake the entity's creation, so it queues up behind that.
            let request = Request::Insert(entity, model);
            self.queue.get_mut().push(request, &[]);
            return;
        }
        let is_stationary = ledger.mobility(entity) == Mobility::Stationary;
        let scene = |ecs: &hecs::World| ecs.get::<&Scene>(entity).ok().map(|scene| *scene);
        let old_scene = is_stationary.then(|| scene(&self.ecs));
        let before = parent_component(&self.ecs, entity);
        model.apply(&mut self.ecs, entity);
        if old_scene.is_some_and(|old| old != scene(&self.ecs)) {
            ledger.disturb(entity);
        }
        if parent_component(&self.ecs, entity) != before {
            ledger.sync_parent(&mut self.ecs, entity);
        }
    }

    /// Builds an entity or an instance on the `ids` that were reserved for it.
    fn fulfil_order(&mut self, order: Order, ids: &[Entity]) {
        let Order {
            base,
            mut models,
            placement,
            parent,
            group,
            is_stationary,
            on_ready,
        } = order;
        // First, so that no entity stays pending if a conversion panics.
        self.mark_built(ids);

        let root_positions = match base {
            Base::Model(model) => {
                model.apply(&mut self.ecs, ids[0]);
                &[]
            }
            Base::Prefab { prefab, is_pooled } => {
                let pool = is_pooled.then(|| {
                    self.pools
                        .lend(&mut self.ecs, prefab.outline, &mut models, ids)
                });
                self.build_prefab(prefab, parent, ids);
                if let Some(pool) = pool {
                    self.pools.learn(pool, &self.ecs, ids, parent);
                }
                prefab.outline.roots
            }
        };
        // Without roots, the first entity stands for one. Only real roots are mounted by now.
        let is_rootless = root_positions.is_empty();
        let root_positions = if is_rootless { &[0] } else { root_positions };
        let roots = root_positions
            .iter()
            .filter_map(|&position| ids.get(position as usize).copied());
        if let Some(first) = roots.clone().next()
            && (is_rootless || !models.is_empty())
        {
            self.finish_first_root(first, parent.filter(|_| is_rootless), models);
        }
        #[cfg(all(feature = "__reload", debug_assertions))]
        self.note_options(ids, placement, parent);
        if let Some(placement) = &placement {
            roots.for_each(|root| place(&mut self.ecs, root, placement));
        }
        self.switches.apply(&mut self.ecs, group, ids);
        if is_stationary {
            for &entity in ids.iter().filter(|&&entity| self.ecs.contains(entity)) {
                self.ledger.get_mut().make_stationary(entity);
            }
        }
        self.callbacks.get_mut().extend(on_ready);
    }

    /// Ends the wait of these entities, and notes those that are left for the list of the created.
    #[inline]
    fn mark_built(&mut self, ids: &[Entity]) {
        let ledger = self.ledger.get_mut();
        for &entity in ids {
            if let Some(node) = ledger.nodes.get_mut(entity) {
                node.is_pending = false;
            }
            if self.ecs.contains(entity) {
                self.built.push(entity);
            } else {
                ledger.evict(entity);
            }
        }
    }

    /// Gives the first root any `parent` and then the models, which may bring a parent of their
    /// own.
    #[inline]
    fn finish_first_root(
        &mut self,
        root: Entity,
        parent: Option<Entity>,
        models: Vec<Box<dyn AnyModel>>,
    ) {
        if let Some(parent) = parent {
            self.ecs.attach(root, (Parent(parent),));
        }
        for model in models {
            #[cfg(all(feature = "__reload", debug_assertions))]
            let model = self.note_model(root, model);
            model.apply(&mut self.ecs, root);
        }
        self.ledger.get_mut().sync_parent(&mut self.ecs, root);
    }

    /// Gives `ids` a prefab's components, and then tells the ledger their tags and parents.
    fn build_prefab(&mut self, prefab: ErasedPrefab, parent: Option<Entity>, ids: &[Entity]) {
        let heads = &mut self.queue.get_mut().spare_heads;
        heads.clear();
        let mut on_head = |head: &Head<'_, Entity>| {
            heads.push(LedgerHead {
                parent: head.parent,
                tags: head.tags,
            });
        };
        let root_options = RootOptions {
            placement: None,
            parent,
        };
        let mut job = Build::new(&mut self.ecs, ids, &root_options, &mut on_head);
        (prefab.drive)(prefab.variant, &mut job);

        let ledger = self.ledger.get_mut();
        for (&entity, head) in ids.iter().zip(heads) {
            let Some(node) = ledger.nodes.get_mut(entity) else {
                continue;
            };
            node.tags = head.tags;
            match head.parent {
                Some(outside) if Some(outside) == parent => {
                    ledger.mount(&mut self.ecs, entity, outside);
                }
                Some(inside) if ledger.nodes.get(inside).is_some() => {
                    ledger.attach_or_revert(&mut self.ecs, entity, inside);
                }
                _ => {}
            }
        }
    }
}

/// Applies a placement to a root's scene. A root without one gets one.
fn place(ecs: &mut hecs::World, root: Entity, placement: &Scene) {
    match ecs.query_one_mut::<&mut Scene>(root) {
        Ok(scene) => *scene = placement.apply(*scene),
        Err(_) => ecs.attach(root, (placement.apply(Scene::IDENTITY),)),
    }
}
