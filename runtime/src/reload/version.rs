//! The versions of a prefab. Each stays for as long as the program runs, since components may borrow
//! its texts.

#![expect(
    missing_debug_implementations,
    reason = "only prebake's own crates name these"
)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use prebake_check::lower::Key;
use prebake_check::plan::{Plan, SetMember};
use prebake_check::schema::Member;

use super::{FindKind, IS_ON, Kind, advance_epoch};
use crate::instance::{NamedFile, Outline};
use crate::spawn::baked::Baked;
use crate::spawn::store::{Head, RootOptions, Values};
use crate::tape::Tape;
use crate::{Host, Prefab, Scene};

/// A `variant` with this bit is a position in [`VERSIONS`], and any other is a compiled prefab's.
const RELOADED: usize = 1 << (usize::BITS - 1);

static VERSIONS: RwLock<Vec<&'static Version>> = RwLock::new(Vec::new());

/// All that it takes to spawn a prefab without code of its own.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Its entities.
    pub baked: &'static Baked,
    /// The components of each of its sets, in tape order, as packed [`SetMember`]s.
    pub sets: &'static [&'static [u32]],
    /// What the checker has found for each key.
    pub keys: &'static [Key],
    /// That of its registry.
    pub find_kind: FindKind,
}

/// One component that a [`Recipe`] gives an entity.
#[derive(Clone, Copy)]
pub struct Ingredient {
    /// Its key and its schema.
    pub member: &'static Member,
    /// `None` if no host can store it.
    pub kind: Option<&'static Kind>,
    /// Whether a policy has added it.
    pub is_implied: bool,
}

impl Recipe {
    /// The plan of each entity.
    pub fn plans(&self) -> impl ExactSizeIterator<Item = Plan<'static>> + use<> {
        self.baked.plans.as_chunks().0.iter().map(Plan::new)
    }

    /// The components of the entity that has this plan, in tape order.
    pub fn ingredients(&self, plan: Plan<'_>) -> impl Iterator<Item = Ingredient> + use<'_> {
        self.sets[plan.bundle() as usize]
            .iter()
            .filter_map(|&packed| {
                let SetMember {
                    key,
                    is_implied,
                    is_false,
                } = SetMember::unpack(packed);
                let key = &self.keys[key];
                Some(Ingredient {
                    member: key.member().filter(|_| key.is_present(is_false))?,
                    kind: (self.find_kind)(key.list, key.hash),
                    is_implied,
                })
            })
    }

    /// The head of one entity of the instance that has these `ids`.
    pub fn head<'a, H: Host>(
        &self,
        position: usize,
        ids: &[H::Entity],
        options: &'a RootOptions<H::Entity>,
        own: Option<&'a Scene>,
    ) -> Head<'a, H::Entity> {
        Head::new(self.baked.entity(position), ids, options, own)
    }

    /// Lends `read` the values of that entity.
    pub fn read<H: Host, T>(
        &self,
        position: usize,
        ids: &[H::Entity],
        host: &mut H,
        read: impl FnOnce(&mut Tape<'_>) -> T,
    ) -> T {
        Values::new(self.baked.entity(position).cursor(), ids, position).read(host, read)
    }
}

/// A compiled prefab, and which version of it is the newest.
pub struct Reloadable {
    /// Its file.
    pub path: &'static str,
    /// Its position in its folder. A prefab's own type does not look at its `variant`.
    pub position: usize,
    /// As it was compiled.
    pub recipe: Recipe,
    outline: Outline,
    /// The newest version's `variant`, or 0 while that is the compiled one.
    current: AtomicUsize,
}

/// A prefab as it has been read again.
pub struct Version {
    /// The number that stands for it.
    pub variant: usize,
    /// What it is a version of.
    pub prefab: &'static Reloadable,
    /// Its content.
    pub recipe: Recipe,
    pub(crate) outline: Outline,
    /// For each compiled entity that has a tag, its position here. The others have 0.
    #[cfg_attr(
        not(debug_assertions),
        expect(dead_code, reason = "no instance is reloaded")
    )]
    pub(crate) tagged: &'static [usize],
    pub(crate) files: &'static [NamedFile],
}

impl Reloadable {
    /// The prefab `P`.
    #[must_use]
    pub const fn new<P: Prefab>(path: &'static str, position: usize, recipe: Recipe) -> Self {
        Self {
            path,
            position,
            recipe,
            outline: Outline::of::<P>(),
            current: AtomicUsize::new(0),
        }
    }

    /// The `variant` of its newest version, or 0 if that is the compiled one.
    #[inline]
    pub fn current(&self) -> usize {
        self.current.load(Ordering::Acquire)
    }

    /// The content of a version that [`Reloadable::current`] has named.
    pub fn recipe_of(&self, variant: usize) -> Recipe {
        Version::of(variant).map_or(self.recipe, |version| version.recipe)
    }

    /// Makes a new version the one that is spawned. `roots` and `tagged` are positions in it.
    pub fn publish(
        &'static self,
        recipe: Recipe,
        roots: &'static [u32],
        tagged: &'static [usize],
        files: &'static [NamedFile],
    ) {
        let mut versions = VERSIONS.write().unwrap_or_else(PoisonError::into_inner);
        let variant = RELOADED | versions.len();
        let outline = Outline {
            id: self.outline.id,
            len: recipe.plans().len(),
            roots,
            #[cfg(debug_assertions)]
            version: variant,
        };
        versions.push(Box::leak(Box::new(Version {
            variant,
            prefab: self,
            recipe,
            outline,
            tagged,
            files,
        })));
        self.current.store(variant, Ordering::Release);
        advance_epoch();
    }
}

impl Version {
    /// The one that a `variant` stands for, unless that is a compiled prefab's.
    #[inline(always)]
    pub(crate) fn of(variant: usize) -> Option<&'static Self> {
        if !IS_ON || variant & RELOADED == 0 {
            return None;
        }
        let versions = VERSIONS.read().unwrap_or_else(PoisonError::into_inner);
        Some(versions[variant & !RELOADED])
    }

    /// The newest one of a compiled prefab, if it has been reloaded.
    #[inline(always)]
    pub(crate) fn newest<P: Prefab>(variant: usize) -> Option<&'static Self> {
        Self::of(P::reloadable(variant)?.current())
    }
}

/// The same, if the host can spawn such a version.
#[inline(always)]
pub(crate) fn newer<P: Prefab, H: Host>(variant: usize) -> Option<&'static Version> {
    Version::newest::<P>(variant).filter(|_| H::RELOADS)
}
