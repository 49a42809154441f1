//! Game data, read while the game compiles.
//!
//! In order of priority:
//!
//! 1. A mistake in an asset is a compiler error that points at the asset's line.
//! 2. A correct asset runs as fast as hand-written code. Nothing is parsed at run time.
//! 3. The runtime is small, and needs only `alloc`.
//!
//! ```
//! use prebake::{Components, FromAsset, Scene, hecs, include_prefab};
//!
//! #[derive(FromAsset)]
//! pub struct Light {
//!     #[asset(range = 0.0..)]
//!     pub intensity: f32,
//! }
//!
//! #[derive(Components)]
//! pub struct Game { scene: Scene, light: Light }
//!
//! include_prefab!(pub struct Camp: Game = "assets/camp.prefab");
//!
//! let mut world = hecs::World::new();
//! let camp = Camp::spawn(&mut world);
//! let [left, _right] = camp.tags.torch;
//! assert_eq!(world.get::<&Light>(left).unwrap().intensity, 800.0);
//! ```
//!
//! where `assets/camp.prefab` is:
//!
//! ```text
#![doc = include_str!("../assets/camp.prefab")]
//! ```
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `assets` | yes | the `include_` macros. Events and entities need none of their file readers |
//! | `hecs` | yes | `World`, spawning into a `hecs::World`, and the re-export of hecs |
//! | `std` | yes | [`FromAsset`](trait@FromAsset) for `HashMap`, `PathBuf` and the other types that only `std` has |
//! | `gltf` | no | glTF models as prefabs, and the `gltf` module |
//! | `csv` | no | sheets, as tables and as data |
//! | `ron` | no | assets in RON |
//! | `yaml` | no | assets in YAML |
//! | `atlas` | no | the `atlas` option of [`include_blockstates!`], which reads PNG files |
//! | `zip` | no | resource packs as `.zip` and `.jar` files, and `atlas` |
//! | `pattern` | no | `#[asset(pattern = "..")]` |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Scene`], [`AssetPath`], [`Value`], a folder's `AnyPrefab` and the other types that a saved game may hold |
//! | `glam` | no | [`FromAsset`](trait@FromAsset) for glam's vectors, quaternions and matrices |

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
#![allow(
    clippy::inline_always,
    reason = "an `inline` prefab relies on its readers folding to constants, \
              and the rest is measured"
)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod asset_path;
pub mod blockstate;
#[cfg(feature = "assets")]
mod describe;
mod embedded;
mod entity_ref;
mod events;
mod folder;
mod from_asset;
pub mod generic;
#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(feature = "hecs")]
mod hecs_host;
mod host;
mod instance;
mod registry;
mod reload;
#[cfg(feature = "serde")]
mod saving;
mod scene;
mod spawn;
mod system;
mod table;
mod tape;
mod value;
#[cfg(feature = "hecs")]
mod world;

pub use asset_path::AssetPath;
pub use embedded::EmbeddedFile;
pub use entity_ref::EntityRef;
pub use events::{Cursor, Event, EventReader, EventWriter, Events, Lane, Unread};
pub use folder::UnknownPrefab;
pub use from_asset::FromAsset;
#[cfg(feature = "hecs")]
pub use hecs;
#[cfg(feature = "hecs")]
pub use hecs_host::{Parent, world_matrix};
pub use host::Host;
pub use instance::{Instance, Prefab};
#[doc = include_str!("../doc/components.md")]
pub use prebake_macros::Components;
#[doc = include_str!("../doc/from_asset.md")]
pub use prebake_macros::FromAsset;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_blockstate.md")]
pub use prebake_macros::include_blockstate;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_blockstates.md")]
pub use prebake_macros::include_blockstates;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_data.md")]
pub use prebake_macros::include_data;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_files.md")]
pub use prebake_macros::include_files;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_prefab.md")]
pub use prebake_macros::include_prefab;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_prefabs.md")]
pub use prebake_macros::include_prefabs;
#[cfg(feature = "assets")]
#[doc = include_str!("../doc/include_table.md")]
pub use prebake_macros::include_table;
#[doc = include_str!("../doc/register_event.md")]
pub use prebake_macros::register_event;
#[doc = include_str!("../doc/schedule.md")]
pub use prebake_macros::schedule;
#[doc = include_str!("../doc/system.md")]
pub use prebake_macros::system;
pub use registry::Components;
pub use scene::{Matrix, Placement, Scene};
pub use spawn::{Spawnable, Spawner};
pub use system::Local;
pub use table::UnknownId;
pub use value::Value;
#[cfg(feature = "hecs")]
pub use world::{Creation, Listed, Model, ReparentError, Status, World};

/// What generated code and host crates call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use alloc::vec::Vec;

    pub use prebake_check::describe::GUESS;
    pub use prebake_check::findings;
    pub use prebake_check::lint::Level;
    pub use prebake_check::lower::{ConstContext as Context, Lowered};
    pub use prebake_check::name::Name;
    pub use prebake_check::order;
    pub use prebake_check::report::{File, Report};
    pub use prebake_check::run::words;
    pub use prebake_check::schema::{
        AdjacentKeys, Declaration, FileKind, Index, Indexes, Member, NameList, Number, Pattern,
        Range, Record, Rule, Schema, Ty, UnknownKeys,
    };
    pub use prebake_check::tables::{Draw, rows};
    #[cfg(feature = "serde")]
    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// What the crates that take part in reloading call.
    pub mod reload {
        #[cfg(feature = "__reload")]
        pub use crate::__prebake_kinds as kinds;
        pub use crate::__prebake_when_reloading as when_reloading;
        pub use crate::reload::*;
    }

    pub use crate::__prebake_save_by_name as save_by_name;
    pub use crate::blockstate::tables::{
        AtlasTables, BlockOf, Names, Property, QuadTables, Tables,
    };
    #[cfg(feature = "assets")]
    pub use crate::describe::Described;
    pub use crate::embedded::FilePath;
    pub use crate::entity_ref::EntityId;
    pub use crate::events::Outbox;
    pub use crate::folder::{AnyTags, Listing, any_tag, position_of};
    pub use crate::from_asset::convert::{Recur, Taking, converted_schema, flag, read_converted};
    pub use crate::from_asset::{Foreign, read_data, read_data_in};
    pub use crate::host::{Attach, WorldOf};
    pub use crate::instance::tags::{ManyTags, debug_fields, find_field, pick, pick_many};
    pub use crate::instance::{Any, Many, NamedFile, Outline, reserve};
    pub use crate::registry::{
        Data, DefaultOf, Implied, Key, ListAt, MemberOf, More, NoDefault, NoMember, NotReserved,
        OneSpellingPerType, Pick, Reserved, Slot, With, flattened_list, require_scene, twin,
        with_lists,
    };
    #[cfg(feature = "serde")]
    pub use crate::saving::load_by_name;
    pub use crate::spawn::baked::Baked;
    pub use crate::spawn::job::{Build, Job};
    pub use crate::spawn::store::{Column, Head, RootOptions, Store, Values};
    pub use crate::spawn::table::{Set, StoreSet, Table};
    pub use crate::spawn::{spawn, spawn_batch, spawn_many, spawn_one, spawner};
    pub use crate::system::{
        AsWorld, Condition, Has, Progress, Readers, ReadersOf, Step, System, Systems, first_cursor,
        never_inline,
    };
    pub use crate::table::position_of_id;
    #[cfg(all(feature = "assets", target_has_atomic = "8"))]
    pub use crate::table::rows::Rows;
    pub use crate::tape::{Part, Tape};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
