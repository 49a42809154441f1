//! Entity ids that belong to no particular ECS.

use prebake_check::schema::Ty;

use crate::FromAsset;
use crate::tape::Tape;

/// Another entity of the same instance, put in a field by `mount: {/component/field: N}`.
///
/// It lets one component type serve any host. With hecs, `hecs::Entity::from` converts it, or the
/// field can simply be a `hecs::Entity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl FromAsset for EntityRef {
    const TY: Ty = Ty::Entity;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        tape.entity()
    }
}
