//! Models and textures, by dense id.
//!
//! Each is a position in one of its pack's tables of names, so a renderer can keep its meshes and
//! images in a plain `Vec`.

use core::fmt;
use core::hash::{Hash, Hasher};

use prebake_check::tables::PLACEHOLDER_MODEL;

use super::tables::{Tables, indices};

/// Declares a type whose values are the positions in the table `$names`.
macro_rules! resource {
    ($(#[$doc:meta])* $resource:ident in $names:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $resource {
            pub(super) tables: &'static Tables,
            id: u32,
        }

        impl $resource {
            #[inline]
            pub(super) const fn new(tables: &'static Tables, id: u32) -> Self {
                Self { tables, id }
            }

            /// Its position in its pack's list of them. It may change when the pack does.
            #[inline]
            #[must_use]
            pub const fn id(self) -> usize {
                self.id as usize
            }

            /// Its resource location, with the namespace: `demo:block/stalk`.
            #[must_use]
            pub const fn name(self) -> &'static str {
                self.tables.$names.get(self.id)
            }
        }

        impl PartialEq for $resource {
            fn eq(&self, other: &Self) -> bool {
                core::ptr::eq(self.tables, other.tables) && self.id == other.id
            }
        }

        impl Eq for $resource {}

        impl Hash for $resource {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.id.hash(hasher);
            }
        }

        impl fmt::Debug for $resource {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.name().fmt(out)
            }
        }
    };
}

resource! {
    /// A model that some state of a pack selects.
    Model in model_names
}

resource! {
    /// A texture that some model of a pack uses.
    Texture in texture_names
}

impl Model {
    /// Whether this stands for a state that no file covers, or for a model that a third-party pack
    /// lacks or has broken. Its name is `minecraft:builtin/missing`.
    #[must_use]
    pub fn is_placeholder(self) -> bool {
        self.name() == PLACEHOLDER_MODEL
    }
}

impl Tables {
    /// Every model, by id.
    #[must_use]
    pub fn all_models(&'static self) -> impl ExactSizeIterator<Item = Model> + Clone {
        indices(self.model_names.runs).map(move |id| Model::new(self, id))
    }

    /// Every texture, by id.
    #[must_use]
    pub fn all_textures(&'static self) -> impl ExactSizeIterator<Item = Texture> + Clone {
        indices(self.texture_names.runs).map(move |id| Texture::new(self, id))
    }
}
