//! prebake's prefabs in Bevy. It needs no plugin, and spawns what hand-written code would.
//!
//! ```
//! use bevy_ecs::prelude::*;
//! use bevy_transform::prelude::*;
//! use prebake::{Components, FromAsset, include_prefab};
//! use prebake_bevy::prelude::*;
//!
//! #[derive(Component, FromAsset)]
//! struct Light { intensity: f32 }
//!
//! #[derive(Components)]
//! struct Game { scene: prebake::Scene, light: Light }
//!
//! include_prefab!(struct Camp: Game = "assets/camp.prefab");
//!
//! fn pitch(mut commands: Commands) {
//!     let camp = commands.spawn_prefab(Camp);
//!     let [torch, _] = camp.tags.torch;
//!     commands.prefab(Camp).parent(torch).at(Transform::from_xyz(0.0, 5.0, 0.0)).spawn();
//! }
//!
//! let mut world = World::new();
//! world.run_system_cached(pitch).unwrap();
//! assert_eq!(world.query::<(&Light, &Name, &ChildOf, &Transform)>().iter(&world).count(), 4);
//! ```
//!
//! | in the prefab | in Bevy |
//! |---|---|
//! | `scene` | `Transform`. Its `updir` is dropped |
//! | `mount` | `ChildOf`. The parent starts with an empty `Children`, as with `children!` |
//! | the first tag | `Name` |
//! | a mounted field | an `Entity` |
//! | a path | a `Handle` |
//!
//! A `Transform`, `ChildOf` or `Name` that the entity has in its `data` takes the place of that
//! one. [`Builtin`] has keys for Bevy's own components, and your components can hold its vectors,
//! colors, entities and handles with no attribute.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `asset` | fields of the type `Handle`, `Preload`, and `EmbeddedAssets` |
//! | `pbr` | cameras, lights, 3D meshes and their materials |
//! | `gltf` | models as prefabs. With `pbr`, they are drawn |
//! | `animation` | `gltf` and `pbr`, a model's animation players, and `Play` |
//! | `sprite` | cameras, sprites and 2D text |
//! | `mesh2d` | `sprite`, and 2D meshes with their materials |
//! | `ui` | cameras, UI nodes, text and images |

#![warn(missing_debug_implementations)]
#![allow(
    clippy::inline_always,
    reason = "an `inline` prefab relies on its readers folding to constants"
)]

#[cfg(feature = "asset")]
mod asset;
mod builtin;
mod bundle;
mod head;
mod host;
mod loose;
mod mirror;
#[cfg(all(feature = "gltf", feature = "pbr"))]
mod model;
mod order;
mod placement;
#[cfg(feature = "animation")]
mod play;
mod ready;
#[cfg(feature = "__reload")]
mod reload;
mod spawner;
mod target;

#[cfg(feature = "asset")]
pub use asset::{EmbeddedAssets, Preload, load};
#[cfg(all(feature = "asset", feature = "gltf"))]
pub use asset::{load_animation, load_material, load_mesh};
pub use builtin::Builtin;
pub use host::{Bevy, entity};
pub use placement::IntoPlacement;
#[cfg(feature = "animation")]
pub use play::Play;
pub use ready::InstanceReady;
pub use spawner::{PrefabSpawner, SpawnPrefab};

/// The entities that one spawn of the prefab `P` made in Bevy.
pub type PrefabInstance<P> = prebake::Instance<P, bevy_ecs::entity::Entity>;

/// What prebake-reload calls. It may change in any release.
#[cfg(feature = "__reload")]
#[doc(hidden)]
pub mod __private {
    pub use crate::reload::{refresh_files, target};
}

/// What goes beside Bevy's own prelude. No name in it is one of those.
pub mod prelude {
    pub use crate::{InstanceReady, PrefabInstance, SpawnPrefab};
}
