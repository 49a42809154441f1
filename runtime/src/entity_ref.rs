//! Entity ids that belong to no particular ECS.
//!
//! Code that is generic over the host bounds an id by [`EntityId`]. A component cannot be generic
//! in that way, so it holds the bits of the id in an [`EntityRef`].

use core::fmt::Debug;

/// The entity id of some [`Host`](crate::Host), such as `hecs::Entity`. Any type with these bounds
/// is one.
pub trait EntityId: Copy + Eq + Debug + Send + Sync + 'static {}

impl<E: Copy + Eq + Debug + Send + Sync + 'static> EntityId for E {}

/// Another entity of the same instance, put in a field by `mount: {/component/field: N}`.
///
/// It lets one component type serve any host. With hecs, `hecs::Entity::from` converts it, or the
/// field can simply be a `hecs::Entity`.
///
/// With the feature `serde`, it is saved as its bits. They name the same entity only in a world
/// that is loaded with the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct EntityRef(u64);

impl EntityRef {
    /// Wraps the bits of a host's entity id.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The bits of the host's entity id.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}
