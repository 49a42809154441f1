//! Spawning instances.

pub(crate) mod host;
pub(crate) mod job;

use alloc::vec::Vec;
use core::marker::PhantomData;

pub use host::Host;
use host::{Attach, EntityId, Rooting};
use job::{Batch, Job, Single};

use crate::instance::{Entities, Ids};
use crate::{Instance, Placement, Prefab};

/// A prefab whose components the host `H` can store.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be spawned into `{H}`")]
pub trait Spawnable<H: Host>: Prefab {
    /// Hands `job` each part, and the bundle type of each of its entities.
    #[doc(hidden)]
    fn drive<J: Job<H>>(variant: usize, job: &mut J);
}

/// Spawns instances of `P` with a placement, a parent or extra components.
///
/// A prefab's `spawner` function makes one. See [`include_prefab!`](crate::include_prefab).
#[must_use = "nothing is spawned until `spawn`, `spawn_many` or `spawn_each` is called"]
pub struct Spawner<'w, P, H: Host, Extras = ()> {
    host: &'w mut H,
    rooting: Rooting<H::Entity>,
    extras: Option<Extra<H, Extras>>,
    variant: usize,
    prefab: PhantomData<P>,
}

/// Extra components with the host's way to add them, so that only `with` has to ask for one.
struct Extra<H: Host, Extras> {
    components: Extras,
    attach: fn(&mut H, H::Entity, Extras),
}

impl<'w, P: Spawnable<H>, H: Host> Spawner<'w, P, H> {
    /// Starts to spawn a prefab. This is how code that is generic over the prefab does it.
    #[inline(always)]
    pub fn new(prefab: P, world: &'w mut H) -> Self {
        Self { variant: prefab.variant(), ..spawner(world) }
    }

    /// Adds a bundle of components to the first root, or without roots to the first entity.
    /// They replace components of the same types.
    pub fn with<Extras>(self, components: Extras) -> Spawner<'w, P, H, Extras>
    where
        H: Attach<Extras>,
    {
        let extras = Some(Extra { components, attach: H::attach });
        Spawner { host: self.host, rooting: self.rooting, extras, variant: self.variant, prefab: PhantomData }
    }
}

impl<P: Spawnable<H>, H: Host, Extras> Spawner<'_, P, H, Extras> {
    /// Moves, turns and scales every root.
    pub fn at(mut self, placement: impl Into<Placement>) -> Self {
        self.rooting.placement = Some(placement.into());
        self
    }

    /// Mounts every root on `parent`.
    pub fn parent(mut self, parent: H::Entity) -> Self {
        self.rooting.parent = Some(parent);
        self
    }

    /// Spawns one instance.
    #[inline(always)]
    #[allow(clippy::must_use_candidate, reason = "the entities are spawned whether or not their ids are kept")]
    pub fn spawn(self) -> Instance<P, H::Entity> {
        let mut entities = Entities::<P, H::Entity>::from_fn(P::outline(self.variant).len, |_| H::Entity::PLACEHOLDER);
        P::drive(self.variant, &mut Single::new(self.host, entities.as_mut(), &self.rooting, None));
        finish(self.host, self.variant, entities, self.extras)
    }

    /// Spawns `count` instances, several times faster than a loop would for a large count.
    pub fn spawn_many(self, count: usize) -> Vec<Instance<P, H::Entity>>
    where
        Extras: Clone,
    {
        self.batch(count, &[])
    }

    /// As [`spawn_many`](Self::spawn_many), with one instance per placement.
    /// A placement given to [`at`](Self::at) moves them all as a group.
    pub fn spawn_each(self, placements: impl IntoIterator<Item: Into<Placement>>) -> Vec<Instance<P, H::Entity>>
    where
        Extras: Clone,
    {
        let placements: Vec<Placement> = placements.into_iter().map(Into::into).collect();
        self.batch(placements.len(), &placements)
    }

    /// `placements` has one for each instance, or none.
    fn batch(self, count: usize, placements: &[Placement]) -> Vec<Instance<P, H::Entity>>
    where
        Extras: Clone,
    {
        let (mut instances, len) = (Vec::with_capacity(count), P::outline(self.variant).len);
        let mut ids = alloc::vec![H::Entity::PLACEHOLDER; count.min(H::BATCH.end) * len];
        while instances.len() < count {
            let placements = placements.get(instances.len()..).unwrap_or_default();
            let mut size = (count - instances.len()).min(H::BATCH.end);
            if size < H::BATCH.start {
                size = 1;
                P::drive(self.variant, &mut Single::new(self.host, &mut ids, &self.rooting, placements.first()));
            } else {
                P::drive(
                    self.variant,
                    &mut Batch::new(self.host, &mut ids[..size * len], len, &self.rooting, placements),
                );
            }
            instances.extend((0..size).map(|instance| {
                let ids = &ids[instance * len..][..len];
                let extras = self
                    .extras
                    .as_ref()
                    .map(|extra| Extra { components: extra.components.clone(), attach: extra.attach });
                finish(self.host, self.variant, Ids::from_fn(len, |position| ids[position]), extras)
            }));
        }
        instances
    }
}

// A prefab's own functions are single calls of these three, which is the least for rustc to check.

/// `P::spawner`.
#[inline(always)]
pub fn spawner<P, H: Host>(host: &mut H) -> Spawner<'_, P, H> {
    Spawner { host, rooting: Rooting { placement: None, parent: None }, extras: None, variant: 0, prefab: PhantomData }
}

/// `P::spawn`.
#[inline(always)]
pub fn spawn<P: Spawnable<H>, H: Host>(host: &mut H) -> Instance<P, H::Entity> {
    spawner(host).spawn()
}

/// `P::spawn_many`.
#[inline(always)]
pub fn spawn_many<P: Spawnable<H>, H: Host>(host: &mut H, count: usize) -> Vec<Instance<P, H::Entity>> {
    spawner(host).spawn_many(count)
}

#[inline(always)]
fn finish<P: Prefab, H: Host, Extras>(
    host: &mut H,
    variant: usize,
    entities: Entities<P, H::Entity>,
    extras: Option<Extra<H, Extras>>,
) -> Instance<P, H::Entity> {
    let instance = Instance::new(variant, entities);
    if let Some(Extra { components, attach }) = extras
        && let Some(&root) = instance.roots().first().or(instance.entities().first())
    {
        attach(host, root, components);
    }
    instance
}
