//! The queue of requests, and building what they ask for.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use hecs::Entity;

use super::World;
use super::create::OnReady;
use super::ledger::stated_parent;
use super::model::AnyModel;
use crate::instance::Outline;
use crate::spawn::host::{Attach, Head, Rooting};
use crate::spawn::job::Build;
use crate::{Parent, Scene, Spawnable};

/// A prefab of any type.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub outline: &'static Outline,
    pub variant: usize,
    drive: fn(usize, &mut Build<'_, hecs::World>),
}

impl Recipe {
    pub fn of<P: Spawnable<hecs::World>>(prefab: P) -> Self {
        let variant = prefab.variant();
        Self {
            outline: P::outline(variant),
            variant,
            drive: |variant, job| P::drive(variant, job),
        }
    }
}

pub enum Request {
    Create(Order),
    Insert(Entity, Box<dyn AnyModel>),
}

pub struct Order {
    pub base: Base,
    pub models: Vec<Box<dyn AnyModel>>,
    pub placement: Option<Scene>,
    pub parent: Option<Entity>,
    pub group: u32,
    pub on_ready: Option<OnReady>,
}

pub enum Base {
    Model(Box<dyn AnyModel>),
    Prefab { recipe: Recipe, is_pooled: bool },
}

#[derive(Default)]
pub struct Queue {
    requests: VecDeque<Request>,
    /// The ids of each order in turn.
    ids: VecDeque<Entity>,
    /// Kept so that a step does not allocate them anew.
    spare_ids: Vec<Entity>,
    spare_places: Vec<Place>,
}

/// A position in a queue.
#[derive(Clone, Copy)]
pub struct Mark {
    requests: usize,
    ids: usize,
}

/// What the ledger needs of an entity's head.
struct Place {
    parent: Option<Entity>,
    tags: &'static [&'static str],
}

impl Queue {
    pub fn push(&mut self, request: Request, ids: &[Entity]) {
        self.requests.push_back(request);
        self.ids.extend(ids);
    }

    /// The oldest request. Its ids replace what is in `ids`.
    fn pop(&mut self, ids: &mut Vec<Entity>) -> Option<Request> {
        let request = self.requests.pop_front()?;
        let len = match &request {
            Request::Create(Order {
                base: Base::Prefab { recipe, .. },
                ..
            }) => recipe.outline.len,
            Request::Create(_) => 1,
            Request::Insert(..) => 0,
        };
        ids.clear();
        ids.extend_from_slice(&self.ids.make_contiguous()[..len]);
        self.ids.drain(..len);
        if self.requests.is_empty() {
            // Rewinds the ring, which would else wander through all the cold memory of its busiest frame.
            self.requests.clear();
        }
        Some(request)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn end(&self) -> Mark {
        Mark {
            requests: self.requests.len(),
            ids: self.ids.len(),
        }
    }

    /// Lets what was added after `mark` go first. Gives the number of those requests.
    pub fn bring_forward(&mut self, mark: Mark) -> usize {
        self.requests.rotate_left(mark.requests);
        self.ids.rotate_left(mark.ids);
        self.requests.len() - mark.requests
    }
}

impl World {
    /// Fulfils up to `count` requests. They are taken one by one, so that a panic loses no other.
    pub(super) fn fulfil(&mut self, count: usize) {
        self.ecs.flush();
        let mut ids = mem::take(&mut self.queue.get_mut().spare_ids);
        for _ in 0..count {
            match self.queue.get_mut().pop(&mut ids) {
                Some(Request::Create(order)) => self.build(order, &ids),
                Some(Request::Insert(entity, model)) => self.add(entity, model),
                None => break,
            }
        }
        self.queue.get_mut().spare_ids = ids;
    }

    fn add(&mut self, entity: Entity, model: Box<dyn AnyModel>) {
        let ledger = self.ledger.get_mut();
        if ledger.nodes.get(entity).is_some_and(|node| node.is_pending) {
            // `spawn_now` has overtaken its creation.
            self.queue
                .get_mut()
                .push(Request::Insert(entity, model), &[]);
        } else {
            let before = stated_parent(&self.ecs, entity);
            model.apply(&mut self.ecs, entity);
            if stated_parent(&self.ecs, entity) != before {
                ledger.follow_parent(&mut self.ecs, entity);
            }
        }
    }

    fn build(
        &mut self,
        Order {
            base,
            models,
            placement,
            parent,
            group,
            on_ready,
        }: Order,
        ids: &[Entity],
    ) {
        // First, so that no entity stays pending if a conversion panics.
        let ledger = self.ledger.get_mut();
        for &entity in ids {
            if let Some(node) = ledger.nodes.get_mut(entity) {
                node.is_pending = false;
            }
            if self.ecs.contains(entity) {
                self.built.push(entity);
            }
        }

        let roots = match base {
            Base::Model(model) => {
                model.apply(&mut self.ecs, ids[0]);
                &[]
            }
            Base::Prefab { recipe, is_pooled } => {
                if is_pooled {
                    self.pools
                        .lend(&mut self.ecs, recipe.outline.id, &models, ids);
                }
                self.build_prefab(recipe, parent, ids);
                recipe.outline.roots
            }
        };
        // Without roots, the first entity stands for one.
        let is_rootless = roots.is_empty();
        let roots = if is_rootless { &[0] } else { roots }
            .iter()
            .filter_map(|&root| ids.get(usize::from(root)).copied());
        if let Some(main) = roots
            .clone()
            .next()
            .filter(|_| is_rootless || !models.is_empty())
        {
            if let Some(parent) = parent.filter(|_| is_rootless) {
                self.ecs.attach(main, (Parent(parent),));
            }
            for model in models {
                model.apply(&mut self.ecs, main);
            }
            self.ledger.get_mut().follow_parent(&mut self.ecs, main);
        }
        if let Some(placement) = &placement {
            roots.for_each(|root| place(&mut self.ecs, root, placement));
        }
        self.switches.apply(&mut self.ecs, group, ids);
        self.callbacks.get_mut().extend(on_ready);
    }

    fn build_prefab(&mut self, recipe: Recipe, parent: Option<Entity>, ids: &[Entity]) {
        let (places, ledger) = (
            &mut self.queue.get_mut().spare_places,
            self.ledger.get_mut(),
        );
        places.clear();
        let mut witness = |head: &Head<Entity>| {
            places.push(Place {
                parent: head.parent,
                tags: head.tags,
            })
        };
        (recipe.drive)(
            recipe.variant,
            &mut Build::new(
                &mut self.ecs,
                ids,
                &Rooting {
                    placement: None,
                    parent,
                },
                &mut witness,
            ),
        );

        for (&entity, place) in ids.iter().zip(places) {
            let Some(node) = ledger.nodes.get_mut(entity) else {
                continue;
            };
            node.tags = place.tags;
            match place.parent {
                Some(outside) if Some(outside) == parent => {
                    ledger.mount(&mut self.ecs, entity, outside)
                }
                Some(inside) if ledger.nodes.get(inside).is_some() => {
                    ledger.settle(&mut self.ecs, entity, inside)
                }
                _ => {}
            }
        }
    }
}

fn place(ecs: &mut hecs::World, root: Entity, placement: &Scene) {
    match ecs.query_one_mut::<&mut Scene>(root) {
        Ok(scene) => *scene = placement.apply(*scene),
        Err(_) => ecs.attach(root, (placement.apply(Scene::IDENTITY),)),
    }
}
