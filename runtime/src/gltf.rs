//! The components that a glTF model gives its entities. Each says where in the file its data is.
//!
//! A [component list](derive@crate::Components) names those that it wants, under any key, and may
//! wrap or convert them. The others are left out. With the feature `serde`, all can be saved.
//!
//! ```
//! use prebake::{Components, Scene, gltf, hecs, include_prefab};
//!
//! #[derive(Components)]
//! struct Game { scene: Scene, mesh: gltf::Mesh }
//!
//! include_prefab!(struct Hut: Game = "assets/hut.gltf/mesh.prefab");
//!
//! let mut world = hecs::World::new();
//! let [door] = Hut::spawn(&mut world).tags.door;
//! let mesh = *world.get::<&gltf::Mesh>(door).unwrap();
//! assert_eq!((mesh.file.path(), mesh.index), ("assets/hut.gltf", 1));
//! ```

use alloc::vec::Vec;

use prebake_check::name::Name;
use prebake_check::schema::{Member, Record, Ty};

use crate::tape::Tape;
use crate::{AssetPath, FromAsset};

/// The type that a field is written as. One with a default may be left out.
macro_rules! written {
    ($ty:ty) => { $ty };
    ($ty:ty, $default:expr) => { Option<$ty> };
}

/// Declares structs and implements `FromAsset` as the derive would, but with schemas named
/// `gltf::Mesh` and so on. No derived type can have such a name, so a model finds its types in a
/// component list by them.
macro_rules! references {
    ($(
        $(#[$attr:meta])*
        pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $ty:ty $(= $default:expr)?,)* }
    )*) => {$(
        $(#[$attr])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub struct $name { $($(#[$doc])* pub $field: $ty,)* }

        #[diagnostic::do_not_recommend]
        impl FromAsset for $name {
            const TY: Ty = Ty::Struct(&Record::new(
                concat!("gltf::", stringify!($name)),
                &[$(Member::new(
                    Name::new(stringify!($field)),
                    <written!($ty $(, $default)?)>::SCHEMA,
                )),*],
            ));

            #[inline]
            fn read(tape: &mut Tape<'_>) -> Self {
                Self { $($field: <written!($ty $(, $default)?)>::read(tape)$(.unwrap_or($default))?,)* }
            }
        }
    )*};
}

// serde's derive would borrow a field from its input if the field's type were spelt out.
type Text = &'static str;

references! {
    /// The node that an entity was made from. Skins and animations name their nodes by this index.
    #[derive(Copy)]
    pub struct Node {
        /// The model.
        pub file: AssetPath,
        /// Its position in the file's `nodes`.
        pub index: u32,
    }

    /// One primitive of a mesh.
    #[derive(Copy)]
    pub struct Mesh {
        /// The model.
        pub file: AssetPath,
        /// The mesh's position in the file's `meshes`.
        pub index: u32,
        /// The primitive's position in that mesh.
        pub primitive: u32,
    }

    /// The material of the entity's [`Mesh`], if that has one.
    #[derive(Copy)]
    pub struct Material {
        /// The model.
        pub file: AssetPath,
        /// Its position in the file's `materials`.
        pub index: u32,
        /// Whether the model's transforms mirror the mesh, which turns its triangles inside out.
        #[cfg_attr(feature = "serde", serde(default))]
        pub is_mirrored: bool = false,
    }

    /// The skin of the entity's [`Mesh`], if that has one.
    #[derive(Copy)]
    pub struct Skin {
        /// The model.
        pub file: AssetPath,
        /// Its position in the file's `skins`.
        pub index: u32,
    }

    /// A model's animations. Its root has this, if there are any.
    pub struct Animations {
        /// All of them, in the file's order.
        pub clips: Vec<Animation>,
    }

    /// One of a model's [`Animations`].
    #[derive(Copy)]
    pub struct Animation {
        /// The model.
        pub file: AssetPath,
        /// Its position in the file's `animations`.
        pub index: u32,
        /// Its name there.
        #[cfg_attr(feature = "serde", serde(default))]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::saving::optional_text"))]
        pub name: Option<Text>,
    }
}
