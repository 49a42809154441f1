//! Which instance an entity is of.
//!
//! Each entity that a prefab has spawned has an [`Origin`] among its components. So each world knows
//! its own instances wherever it is moved, and an instance is forgotten with its last entity.

#![expect(
    missing_debug_implementations,
    reason = "only prebake's own crates name these"
)]

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use prebake_check::plan::Role;

use super::{Reloadable, Version, advance_epoch};
use crate::spawn::store::RootOptions;
use crate::{EntityRef, Host, Prefab, Scene};

/// One instance, which its entities share.
pub struct Spawned {
    /// What it is an instance of.
    pub prefab: &'static Reloadable,
    /// The version that its entities have, as [`Reloadable::current`] gives it.
    version: AtomicUsize,
    state: Mutex<State>,
    /// How many of the entities that the spawn has told the game of are left.
    known: AtomicUsize,
    /// Whether a reload has added an entity, which the game's [`Instance`](crate::Instance) lacks.
    has_grown: AtomicBool,
    is_abandoned: AtomicBool,
}

/// What a reload needs to know of an instance.
pub struct State {
    /// Its entities, in the order of its version. Some may be gone.
    pub ids: Vec<EntityRef>,
    /// The placement and the parent that the spawn gave.
    pub options: RootOptions<EntityRef>,
    /// Its own placement in a batch.
    pub own: Option<Scene>,
}

impl Spawned {
    /// Locks it.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The version that it has.
    pub fn version(&self) -> usize {
        self.version.load(Ordering::Relaxed)
    }

    /// Notes that its entities now have this version.
    pub fn set_version(&self, version: usize) {
        self.version.store(version, Ordering::Relaxed);
    }

    /// Whether the game has despawned all that it knows of, and so means the added entities to go too.
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }
}

/// The component that ties an entity to its instance.
pub struct Origin {
    /// That instance.
    pub instance: Arc<Spawned>,
    /// The types of the components that the spawn laid over the file's. No reload touches them.
    pub kept: Vec<TypeId>,
    /// Whether it counts in [`Spawned::known`].
    is_known: bool,
}

impl Origin {
    /// That of an entity which a reload adds.
    pub fn added(instance: Arc<Spawned>) -> Self {
        instance.has_grown.store(true, Ordering::Relaxed);
        Self {
            instance,
            kept: Vec::new(),
            is_known: false,
        }
    }

    /// Says that it is a reload, and not the game, that is about to despawn its entity.
    pub fn disown(&mut self) {
        if core::mem::take(&mut self.is_known) {
            self.instance.known.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

impl Drop for Origin {
    fn drop(&mut self) {
        let instance = &self.instance;
        let is_last = self.is_known && instance.known.fetch_sub(1, Ordering::Relaxed) == 1;
        if is_last && instance.has_grown.load(Ordering::Relaxed) {
            instance.is_abandoned.store(true, Ordering::Relaxed);
            advance_epoch();
        }
    }
}

/// Gives each entity of a new instance its [`Origin`].
#[inline(always)]
pub(crate) fn track<P: Prefab, H: Host>(
    variant: usize,
    host: &mut H,
    ids: &[H::Entity],
    options: &RootOptions<H::Entity>,
    own: Option<&Scene>,
) {
    let (prefab, version) = match Version::of(variant) {
        Some(version) => (Some(version.prefab), variant),
        None => (P::reloadable(variant), 0),
    };
    if let Some(prefab) = prefab.filter(|_| H::RELOADS) {
        track_any(prefab, version, host, ids, options, own);
    }
}

fn track_any<H: Host>(
    prefab: &'static Reloadable,
    version: usize,
    host: &mut H,
    ids: &[H::Entity],
    options: &RootOptions<H::Entity>,
    own: Option<&Scene>,
) {
    if let [only] = ids
        && let Some(origin) = host.origin(*only)
    {
        return keep_model(origin, prefab, version);
    }
    let state = State {
        ids: ids.iter().map(|&id| H::to_ref(id)).collect(),
        options: RootOptions {
            placement: options.placement,
            parent: options.parent.map(H::to_ref),
        },
        own: own.copied(),
    };
    let instance = Arc::new(Spawned {
        prefab,
        version: AtomicUsize::new(version),
        state: Mutex::new(state),
        known: AtomicUsize::new(ids.len()),
        has_grown: AtomicBool::new(false),
        is_abandoned: AtomicBool::new(false),
    });
    for &id in ids {
        let origin = Origin {
            instance: instance.clone(),
            kept: Vec::new(),
            is_known: true,
        };
        host.set_origin(id, origin);
    }
    // It was asked for before a reload, and is built only now.
    if version != prefab.current() {
        advance_epoch();
    }
}

/// A prefab of one entity has been laid over another's entity, so its components are extra ones.
fn keep_model(origin: &mut Origin, model: &Reloadable, version: usize) {
    let recipe = model.recipe_of(version);
    for plan in recipe.plans() {
        let kinds = recipe
            .ingredients(plan)
            .filter_map(|ingredient| ingredient.kind);
        origin.kept.extend(kinds.map(|kind| kind.type_id));
        origin
            .kept
            .extend((plan.role() == Role::Root).then(TypeId::of::<Scene>));
    }
}
