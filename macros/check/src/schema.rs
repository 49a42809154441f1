//! Rust types described as const data, and the words that each takes on the tape.
//!
//! A macro that reads an asset cannot see a type, but a constant can. So every type that implements
//! `FromAsset` has a [`Ty`], which the derive writes from the type's definition. It names the types
//! of the fields only through their own constants, and leaves it to rustc to resolve them.
//!
//! # Example
//!
//! `struct Light { intensity: f32, #[asset(default, alias = "hops")] bounces: u8 }` has this one:
//!
//! ```text
//! Ty::Struct(&Record {
//!     name: "Light",
//!     members: &[
//!         Member {
//!             name: Name::new("intensity"),
//!             aliases: &[],
//!             schema: <f32 as FromAsset>::SCHEMA, // points to `Ty::F32`
//!             has_default: false,
//!         },
//!         Member {
//!             name: Name::new("bounces"),
//!             aliases: &[Name::new("hops")],
//!             schema: <u8 as FromAsset>::SCHEMA, // points to a `Ty::Int`
//!             has_default: true,
//!         },
//!     ],
//! })
//! ```

use core::ops::Bound;

use crate::name::{Name, typo_distance};

/// The shape of a type. Each variant says what the checker writes to the tape for it, which is
/// what the type's `FromAsset::read` must take.
#[derive(Clone, Copy)]
pub enum Ty {
    /// One word, 0 or 1.
    Bool,
    /// [`Int::words`] words, lowest first.
    Int(&'static Int),
    /// One word.
    F32,
    /// Two words, lowest first.
    F64,
    /// The index of a text.
    Text,
    /// The index of a blob.
    Bytes,
    /// The text of a file's path, then its label as an `Option` of a text.
    Path,
    /// The position of a prefab in a folder.
    Prefab(&'static Folder),
    /// The position of an earlier entity.
    Entity,
    /// The words of [`SceneFloats`](crate::plan::SceneFloats).
    Scene,
    /// A [`ValueTag`], then what that says.
    Value,
    /// A unit struct, written `true`. No words.
    Marker,
    /// What a variant without data holds. No words.
    Unit,
    /// 0, or 1 and the value.
    Option(Schema),
    /// The length, then the items.
    List(Schema),
    /// Exactly this many items.
    Array(Schema, usize),
    /// One item of each type.
    Tuple(&'static [Schema]),
    /// The length, then each key and its value.
    Map {
        /// The type of the keys.
        key: Schema,
        /// The type of the values.
        value: Schema,
    },
    /// The fields in order. An absent field that has a default takes no words. Instead, each run of
    /// 32 fields with defaults starts with a mask, which has a bit for each that is present.
    Struct(&'static Record),
    /// A bit per flag, in as many words as that takes.
    Flags(&'static Record),
    /// The variant's position, then its data. Written `word` or `{word: data}`.
    Enum(&'static Record),
    /// As `Enum`, but written as a table in which this key names the variant.
    Tagged(&'static Name, &'static Record),
    /// As `Enum`, but written as the data alone.
    Untagged(&'static Record),
    /// Read as another type.
    Same(Schema),
    /// Read as another type, whose numbers must lie in a range.
    Ranged(Schema, &'static Range),
    /// A generic type that holds itself, under an id that `Recur` refers to.
    ///
    /// Such a type has no static of its own that could point back to itself.
    Recursive(u64, Schema),
    /// The nearest enclosing `Recursive` with this id.
    Recur(u64),
    /// A type whose derive has failed and said so. It takes any value.
    Broken,
}

/// What a free-form value is, and what follows it on the tape.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum ValueTag {
    /// Nothing.
    Nil,
    /// A [`Ty::Bool`].
    Bool,
    /// An `i64`.
    Int,
    /// A [`Ty::F64`].
    Float,
    /// A [`Ty::Text`].
    Text,
    /// A [`Ty::Bytes`].
    Bytes,
    /// A [`Ty::Entity`].
    Entity,
    /// A [`Ty::List`] of values.
    List,
    /// A [`Ty::Map`] from texts to values.
    Map,
}

impl ValueTag {
    /// Every tag, indexed by its word.
    pub const ALL: [Self; 9] = [
        Self::Nil,
        Self::Bool,
        Self::Int,
        Self::Float,
        Self::Text,
        Self::Bytes,
        Self::Entity,
        Self::List,
        Self::Map,
    ];
}

/// A `&'static Ty` that rustc does not follow when it validates a constant.
///
/// With a plain reference, the schema of a type that holds itself would be a cycle error.
#[derive(Clone, Copy)]
pub struct Schema(*const Ty);

// SAFETY: it is a shared `'static` reference to data without interior mutability.
#[expect(unsafe_code, reason = "schemas live in statics")]
unsafe impl Sync for Schema {}

impl Schema {
    /// Refers to `ty`.
    pub const fn new(ty: &'static Ty) -> Self {
        Self(ty)
    }

    /// The type referred to.
    pub const fn ty(self) -> &'static Ty {
        // SAFETY: the only constructor takes the pointer from a `&'static Ty`.
        #[expect(unsafe_code, reason = "see the type's documentation")]
        unsafe {
            &*self.0
        }
    }

    /// The type under any newtypes, ranges and [`Ty::Recursive`]s.
    pub const fn bare(self) -> &'static Ty {
        let mut ty = self.ty();
        let mut hops = 0;
        while let Ty::Same(inner) | Ty::Ranged(inner, _) | Ty::Recursive(_, inner) = ty
            && hops < MAX_WRAPPERS
        {
            ty = inner.ty();
            hops += 1;
        }
        ty
    }
}

/// How many types may wrap one value. Only a type that wraps nothing but itself has more.
pub(crate) const MAX_WRAPPERS: u32 = 64;

/// An integer type.
pub struct Int {
    /// Its Rust name.
    pub name: &'static str,
    /// Its least value.
    pub min: i128,
    /// Its greatest value.
    pub max: u128,
    /// How many words it takes on the tape.
    pub words: u32,
}

impl Int {
    /// Whether `value` lies within the type's limits.
    pub(crate) const fn holds(&self, value: i128) -> bool {
        value >= self.min && (value < 0 || value as u128 <= self.max)
    }
}

/// A struct, an enum, a flag set or a registry.
pub struct Record {
    /// Its Rust name.
    pub name: &'static str,
    /// Its fields, variants, flags or components.
    pub members: &'static [Member],
}

/// A field, a variant, a flag or a component.
pub struct Member {
    /// Its key or word.
    pub name: Name,
    /// Other spellings.
    pub aliases: &'static [Name],
    /// Its data.
    pub schema: Schema,
    /// Whether the reader makes the value itself when the file has none.
    pub has_default: bool,
}

impl Record {
    /// The position of the member that has a name or an alias with this hash.
    pub const fn find(&self, hash: u64) -> Option<usize> {
        let mut members = self.members;
        let mut index = 0;
        while let [member, rest @ ..] = members {
            // Few members have aliases, and the pattern spares the others a call.
            match member.aliases {
                _ if member.name.hash == hash => return Some(index),
                [_, ..] if member.has_alias(hash) => return Some(index),
                _ => members = rest,
            }
            index += 1;
        }
        None
    }

    /// The position of the first member that is read as a struct whose name has this hash.
    pub const fn find_type(&self, hash: u64) -> Option<usize> {
        let mut index = 0;
        while index < self.members.len() {
            if let Ty::Struct(record) = self.members[index].schema.bare()
                && crate::name::hash(record.name) == hash
            {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The member that `written` is most likely a typo for.
    pub(crate) const fn suggest(&self, written: &str) -> Option<&'static Member> {
        let mut members = self.members;
        let mut best = None;
        let mut least = usize::MAX;
        while let [member, rest @ ..] = members {
            if let Some(distance) = typo_distance(written, member.name.text)
                && distance < least
            {
                best = Some(member);
                least = distance;
            }
            members = rest;
        }
        best
    }
}

impl Member {
    /// Whether one of the aliases has this hash.
    pub(crate) const fn has_alias(&self, hash: u64) -> bool {
        let mut aliases = self.aliases;
        while let [alias, rest @ ..] = aliases {
            if alias.hash == hash {
                return true;
            }
            aliases = rest;
        }
        false
    }

    /// Whether a file may leave this field out.
    pub(crate) const fn is_optional(&self) -> bool {
        self.has_default || matches!(self.schema.bare(), Ty::Option(_))
    }
}

/// The prefabs of an `include_prefabs!`.
pub struct Folder {
    /// Its path, as messages show it.
    pub path: &'static str,
    /// Each prefab's name.
    pub names: &'static [&'static str],
    /// The hash of each name and each run-time path, with its prefab's position, sorted by hash.
    pub spellings: &'static [(u64, u32)],
}

impl Folder {
    /// The position of the prefab whose name or path has this hash, by binary search.
    pub(crate) const fn find(&self, hash: u64) -> Option<u32> {
        let mut low = 0;
        let mut high = self.spellings.len();
        while low < high {
            let middle = low.midpoint(high);
            match self.spellings[middle] {
                (other, position) if other == hash => return Some(position),
                (other, _) if other < hash => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }

    /// The name that `written` most likely means: with a typo, or without its leading folders.
    pub(crate) const fn suggest(&self, written: &str) -> Option<&'static str> {
        let mut names = self.names;
        let mut best = None;
        let mut least = usize::MAX;
        while let [name, rest @ ..] = names {
            let distance = if ends_with_path(name, written) {
                Some(0)
            } else {
                typo_distance(written, name)
            };
            if let Some(distance) = distance
                && distance < least
            {
                best = Some(*name);
                least = distance;
            }
            names = rest;
        }
        best
    }
}

/// Whether `path` ends with a `/` and then `tail`, in any letter case.
const fn ends_with_path(path: &str, tail: &str) -> bool {
    let Some((folder, end)) = path.split_at_checked(path.len().saturating_sub(tail.len())) else {
        return false;
    };
    matches!(folder.as_bytes(), [.., b'/']) && end.eq_ignore_ascii_case(tail)
}

/// The bounds of `#[asset(range = ..)]`.
pub struct Range {
    /// The range as its author wrote it.
    pub text: &'static str,
    /// The lower end.
    pub start: Bound<Number>,
    /// The upper end.
    pub end: Bound<Number>,
}

/// One end of a [`Range`], cast both ways because a derive cannot tell which type it has.
#[derive(Clone, Copy)]
pub struct Number {
    /// The bound `as i128`.
    pub int: i128,
    /// The bound `as f64`.
    pub float: f64,
}
