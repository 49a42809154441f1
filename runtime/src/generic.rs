//! The traits and types that appear in signatures, and that only generic code needs to name.
//!
//! They are here rather than at the root so that `use prebake::*` does not bring them in. Use the
//! traits as bounds. Only prebake implements them, and their hidden items may change in any
//! release.
//!
//! ```
//! use prebake::generic::{Attach, EntityId};
//! use prebake::{Instance, Prefab, Spawnable, Spawner};
//!
//! struct Hostile;
//!
//! fn spawn_hostile<P, H>(prefab: P, world: &mut H) -> Instance<P, H::Entity>
//! where
//!     P: Spawnable<H>,
//!     H: Attach<(Hostile,)>,
//! {
//!     Spawner::new(prefab, world).with((Hostile,)).spawn()
//! }
//!
//! fn leader<P: Prefab, E: EntityId>(instance: &Instance<P, E>) -> Option<E> {
//!     instance.tag("leader").first().copied()
//! }
//! ```

pub use crate::blockstate::tables::{BlockOf, Same};
pub use crate::entity_ref::EntityId;
pub use crate::folder::AnyTags;
pub use crate::host::Attach;
pub use crate::instance::Count;
pub use crate::spawn::store::Store;
pub use crate::system::Has;
#[cfg(feature = "hecs")]
pub use crate::world::{CreationIds, OfBuilder, OfBundle, OfPrefab};
