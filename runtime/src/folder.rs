//! What the `AnyPrefab` of a folder is made of.
//!
//! `include_prefabs!` emits a sorted table of names and a table of [`Listing`]s, both indexed by
//! the enum's variant. The look-ups are here so that the generated code is only data.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use crate::Prefab;
use crate::instance::Outline;

/// The error of parsing a name that no prefab of the folder has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownPrefab(String);

impl fmt::Display for UnknownPrefab {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "there is no prefab `{}`", self.0)
    }
}

impl core::error::Error for UnknownPrefab {}

/// The position of a name among sorted ones.
///
/// # Errors
/// If it is not there.
pub fn position_of(name: &str, names: &[&str]) -> Result<usize, UnknownPrefab> {
    names
        .binary_search(&name)
        .map_err(|_| UnknownPrefab(name.into()))
}

/// Each tag of a prefab, with the positions of its entities.
type TagTable = &'static [(&'static str, &'static [u32])];

/// One prefab of a folder.
#[derive(Debug)]
pub struct Listing {
    /// Its size and its roots.
    pub outline: Outline,
    tags: TagTable,
}

impl Listing {
    /// Lists `P`.
    #[must_use]
    pub const fn of<P: Prefab>(tags: TagTable) -> Self {
        Self {
            outline: Outline::of::<P>(),
            tags,
        }
    }

    /// The tags of an instance.
    pub fn tags<E: Copy>(&self, entities: &[E]) -> AnyTags<E> {
        let positions = self.tags.iter().flat_map(|(_, positions)| *positions);
        AnyTags {
            table: self.tags,
            entities: positions
                .map(|&position| entities[position as usize])
                .collect(),
        }
    }
}

/// The `tags` of an instance of an `AnyPrefab`. Look one up with
/// [`Instance::tag`](crate::Instance::tag).
#[derive(Clone)]
pub struct AnyTags<E> {
    table: TagTable,
    /// The entities of each tag in turn. For the table `[("door", [2]), ("post", [0, 1])]`, these
    /// are the ids at the positions 2, 0 and 1.
    entities: Box<[E]>,
}

impl<E> AnyTags<E> {
    /// Each tag with its entities.
    fn iter(&self) -> impl Iterator<Item = (&'static str, &[E])> {
        let mut rest = &*self.entities;
        self.table.iter().filter_map(move |&(name, positions)| {
            let entities = rest.split_off(..positions.len())?;
            Some((name, entities))
        })
    }
}

/// The entities of one tag.
#[must_use]
pub fn any_tag<'a, E>(tags: &'a AnyTags<E>, name: &str) -> &'a [E] {
    tags.iter()
        .find(|(tag, _)| *tag == name)
        .map_or(&[], |(_, entities)| entities)
}

impl<E: fmt::Debug> fmt::Debug for AnyTags<E> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

/// Implements serde's traits for an `AnyPrefab` or the ids of a table, by name.
///
/// Only this crate knows whether its feature is on. A `cfg` in generated code would ask about the
/// user's crate, and the macro crate's features are shared with build scripts.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __prebake_save_by_name {
    ($any:ty) => {
        #[automatically_derived]
        impl $crate::__private::Serialize for $any {
            fn serialize<__S: $crate::__private::Serializer>(
                &self,
                __out: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                __out.serialize_str(self.name())
            }
        }

        #[automatically_derived]
        impl<'de> $crate::__private::Deserialize<'de> for $any {
            fn deserialize<__D: $crate::__private::Deserializer<'de>>(
                __input: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::load_by_name(__input)
            }
        }
    };
}

/// Without the feature `serde`, there is nothing to implement.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __prebake_save_by_name {
    ($any:ty) => {};
}
