//! Spawning instances: a prefab and a host go in, and the new entities' ids come out.
//!
//! Only generated code knows the bundle type of each entity, and only the host knows how to store
//! one. They meet in three steps:
//!
//! 1. A [`Spawner`] collects the caller's options and picks a [`Job`]: one instance, or a batch.
//! 2. [`Spawnable::drive`], which is generated, calls the job once per entity with its bundle type.
//! 3. The job hands that entity's values to the host, through [`Store`](store::Store).

pub(crate) mod baked;
pub(crate) mod job;
pub(crate) mod store;
pub(crate) mod table;

use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use job::{Batch, Job, Single};
use store::RootOptions;

use crate::host::{Attach, Host};
use crate::instance::{Entities, Ids, reserve};
#[cfg(feature = "__reload")]
use crate::reload;
use crate::scene::to_scene;
use crate::{Instance, Placement, Prefab, Scene};

/// A prefab whose components the host `H` can store.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be spawned into `{H}`")]
pub trait Spawnable<H: Host>: Prefab {
    /// Hands `job` the prefab's data, and the types of each entity's components.
    #[doc(hidden)]
    fn drive<J: Job<H>>(variant: usize, job: &mut J);
}

/// Spawns instances of `P` with a placement, a parent or extra components.
///
/// A prefab's `spawner` function makes one. See [`include_prefab!`](crate::include_prefab).
#[must_use = "nothing is spawned until `spawn`, `spawn_many` or `spawn_each` is called"]
pub struct Spawner<'w, P, H: Host, Extras = ()> {
    host: &'w mut H,
    root_options: RootOptions<H::Entity>,
    extras: Option<Extra<H, Extras>>,
    variant: usize,
    prefab: PhantomData<P>,
}

/// Extra components, with the function that adds them. Keeping that here means that only `with`
/// needs the bound [`Attach`].
struct Extra<H: Host, Extras> {
    components: Extras,
    attach: fn(&mut H, H::Entity, Extras),
}

impl<'w, P: Spawnable<H>, H: Host> Spawner<'w, P, H> {
    /// Starts to spawn a prefab. This is how code that is generic over the prefab does it.
    #[inline(always)]
    pub fn new(prefab: P, world: &'w mut H) -> Self {
        Self {
            variant: prefab.variant(),
            ..spawner(world)
        }
    }

    /// Adds a bundle of components to the first root, or without roots to the first entity.
    /// They replace components of the same types.
    pub fn with<Extras>(self, components: Extras) -> Spawner<'w, P, H, Extras>
    where
        H: Attach<Extras>,
    {
        let extras = Some(Extra {
            components,
            attach: H::attach_for_good,
        });
        Spawner {
            host: self.host,
            root_options: self.root_options,
            extras,
            variant: self.variant,
            prefab: PhantomData,
        }
    }
}

impl<P: Spawnable<H>, H: Host, Extras> Spawner<'_, P, H, Extras> {
    /// Moves, turns and scales every root.
    pub fn at(mut self, placement: impl Into<Placement>) -> Self {
        self.root_options.placement = Some(to_scene(placement));
        self
    }

    /// Mounts every root on `parent`.
    pub fn parent(mut self, parent: H::Entity) -> Self {
        self.root_options.parent = Some(parent);
        self
    }

    /// Spawns one instance.
    #[inline(always)]
    #[allow(
        clippy::must_use_candidate,
        reason = "the entities are spawned whether or not their ids are kept"
    )]
    pub fn spawn(self) -> Instance<P, H::Entity> {
        #[cfg(feature = "__reload")]
        if let Some(version) = reload::newer::<P, H>(self.variant) {
            return self.spawn_version(version.variant);
        }
        let entities = spawn_entities::<P, H>(self.variant, self.host, &self.root_options);
        if let Some(Extra { components, attach }) = self.extras
            && let Some(root) = P::outline(self.variant).main(entities.as_ref())
        {
            attach(self.host, root, components);
        }
        Instance::new(self.variant, entities)
    }

    /// The same for a prefab that has been reloaded.
    #[cfg(feature = "__reload")]
    fn spawn_version(self, version: usize) -> Instance<P, H::Entity> {
        let instance = spawn_version(version, self.host, &self.root_options, None);
        if let Some(Extra { components, attach }) = self.extras
            && let Some(root) = instance.main()
        {
            attach(self.host, root, components);
        }
        instance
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
    pub fn spawn_each(
        self,
        placements: impl IntoIterator<Item: Into<Placement>>,
    ) -> Vec<Instance<P, H::Entity>>
    where
        Extras: Clone,
    {
        let placements: Vec<Scene> = placements.into_iter().map(to_scene).collect();
        self.batch(placements.len(), &placements)
    }

    /// Spawns `count` instances. `placements` has one for each, or none.
    fn batch(self, count: usize, placements: &[Scene]) -> Vec<Instance<P, H::Entity>>
    where
        Extras: Clone,
    {
        let instances = spawn_batch(
            self.variant,
            self.host,
            &self.root_options,
            count,
            placements,
        );
        if let Some(Extra { components, attach }) = self.extras {
            for root in instances.iter().filter_map(Instance::main) {
                attach(self.host, root, components.clone());
            }
        }
        instances
    }
}

impl<P, H: Host, Extras> fmt::Debug for Spawner<'_, P, H, Extras> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Spawner")
            .field("prefab", &type_name::<P>())
            .field("placement", &self.root_options.placement)
            .field("parent", &self.root_options.parent)
            .finish_non_exhaustive()
    }
}

/// Spawns one instance.
#[inline(always)]
pub fn spawn_one<P: Spawnable<H>, H: Host>(
    variant: usize,
    host: &mut H,
    root_options: &RootOptions<H::Entity>,
) -> Instance<P, H::Entity> {
    #[cfg(feature = "__reload")]
    if let Some(version) = reload::newer::<P, H>(variant) {
        return spawn_version(version.variant, host, root_options, None);
    }
    Instance::new(variant, spawn_entities::<P, H>(variant, host, root_options))
}

/// Spawns one instance of a reloaded prefab. That is always built, on ids that are given out first.
#[cfg(feature = "__reload")]
fn spawn_version<P: Spawnable<H>, H: Host>(
    version: usize,
    host: &mut H,
    root_options: &RootOptions<H::Entity>,
    placement: Option<&Scene>,
) -> Instance<P, H::Entity> {
    let instance: Instance<P, _> = reserve(version, |_| host.reserve());
    let on_head = &mut |_: &store::Head<'_, _>| {};
    let job = job::Build::new(host, instance.entities(), root_options, on_head);
    reload::build::<P, H>(version, &mut job.at(placement));
    instance
}

/// The same, and gives only the ids. A debug build copies an instance each time that it is moved.
#[cfg_attr(not(debug_assertions), inline(always))]
fn spawn_entities<P: Spawnable<H>, H: Host>(
    variant: usize,
    host: &mut H,
    root_options: &RootOptions<H::Entity>,
) -> Entities<P, H::Entity> {
    let len = P::outline(variant).len;
    let mut entities = Entities::<P, H::Entity>::from_fn(len, |_| H::PLACEHOLDER);
    let mut job = Single::new(host, entities.as_mut(), root_options, None);
    P::drive(variant, &mut job);
    #[cfg(feature = "__reload")]
    reload::track::<P, H>(variant, host, entities.as_ref(), root_options, None);
    entities
}

/// Spawns `count` instances. `placements` has one for each, or none.
pub fn spawn_batch<P: Spawnable<H>, H: Host>(
    variant: usize,
    host: &mut H,
    root_options: &RootOptions<H::Entity>,
    count: usize,
    placements: &[Scene],
) -> Vec<Instance<P, H::Entity>> {
    #[cfg(feature = "__reload")]
    if let Some(version) = reload::newer::<P, H>(variant) {
        let spawn = |at| spawn_version(version.variant, host, root_options, placements.get(at));
        return (0..count).map(spawn).collect();
    }
    let len = P::outline(variant).len;
    let mut instances = Vec::with_capacity(count);
    // Room for the ids of the largest batch, which every batch reuses.
    let mut ids = alloc::vec![H::PLACEHOLDER; count.min(H::BATCH.end) * len];
    while instances.len() < count {
        let placements = placements.get(instances.len()..).unwrap_or_default();
        let mut size = (count - instances.len()).min(H::BATCH.end);
        if size < H::BATCH.start {
            size = 1;
            let mut job = Single::new(host, &mut ids, root_options, placements.first());
            P::drive(variant, &mut job);
        } else {
            let mut job = Batch::new(host, &mut ids[..size * len], len, root_options, placements);
            P::drive(variant, &mut job);
        }
        // An iterator would have a debug build copy each instance many times, on the stack.
        for instance in 0..size {
            let ids = &ids[instance * len..][..len];
            #[cfg(feature = "__reload")]
            reload::track::<P, H>(variant, host, ids, root_options, placements.get(instance));
            instances.push(reserve(variant, |position| ids[position]));
        }
    }
    instances
}

// A prefab's own functions are single calls of these three, which is the least for rustc to check.

/// `P::spawner`.
#[inline(always)]
pub fn spawner<P, H: Host>(host: &mut H) -> Spawner<'_, P, H> {
    Spawner {
        host,
        root_options: RootOptions::NONE,
        extras: None,
        variant: 0,
        prefab: PhantomData,
    }
}

/// `P::spawn`.
#[inline(always)]
pub fn spawn<P: Spawnable<H>, H: Host>(host: &mut H) -> Instance<P, H::Entity> {
    spawner(host).spawn()
}

/// `P::spawn_many`.
#[inline(always)]
pub fn spawn_many<P: Spawnable<H>, H: Host>(
    host: &mut H,
    count: usize,
) -> Vec<Instance<P, H::Entity>> {
    spawner(host).spawn_many(count)
}
