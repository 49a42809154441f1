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
//!             default: "",
//!             doc: "",
//!         },
//!         Member {
//!             name: Name::new("bounces"),
//!             aliases: &[Name::new("hops")],
//!             schema: <u8 as FromAsset>::SCHEMA, // points to a `Ty::Int`
//!             has_default: true,
//!             default: "Default::default",
//!             doc: "",
//!         },
//!     ],
//!     rust_names: &[],
//!     unknown_keys: UnknownKeys::Lint,
//!     index: None,
//!     twins: &[],
//! })
//! ```

mod file_kind;
mod index;
mod name_list;
mod record;
mod rule;

pub use file_kind::FileKind;
pub use index::Index;
pub use name_list::NameList;
pub(crate) use record::FLATTENED_DEPTH;
pub use record::{Indexes, Member, Record, Twin, UnknownKeys};
pub use rule::{Number, Pattern, Range, Rule};

use crate::name::Name;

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
    /// One word: the code point.
    Char,
    /// The index of a text.
    Text,
    /// One word: the bytes of a color that is written `"#ff8800"`, with red highest and alpha lowest.
    HexColor,
    /// A text such as `"50%"`: the position of its unit among these, and then its number as `F32`.
    Measure(&'static [&'static str]),
    /// The index of a blob.
    Bytes,
    /// The text of a file's path, then its label as an `Option` of a text.
    Path,
    /// As `Path`, for an engine to load. The label is the engine's own for the part of this kind.
    Handle(Option<FileKind>),
    /// The position of a prefab in a folder.
    Prefab(&'static NameList),
    /// The position of a row in a table.
    Id(&'static NameList),
    /// How many places after its own entity another one is, as an `i32`.
    Entity,
    /// The words of [`SceneFloats`](crate::plan::SceneFloats).
    Scene,
    /// A [`ValueTag`], then what that says.
    Value,
    /// A unit struct, written `true`. No words.
    Marker {
        /// The name that RON may write instead.
        name: &'static str,
        /// Whether a null fills it too, which is how serde writes it.
        takes_null: bool,
    },
    /// `()`, or what a variant without data holds. No words.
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
    /// As `Struct`, but some members are [flattened](Member::flattened). Each of those has the
    /// words of its type, in its turn.
    Flattened(&'static Record),
    /// A bit per flag, in as many words as that takes.
    Flags(&'static Record),
    /// The variant's position, then its data. Written `word` or `{word: data}`.
    Enum(&'static Record),
    /// As `Enum`, but written as a table in which this key names the variant.
    Tagged(&'static Name, &'static Record),
    /// As `Enum`, but written as a table of two keys: for the variant, and for its data.
    Adjacent(&'static AdjacentKeys, &'static Record),
    /// As `Enum`, but written as the data alone.
    Untagged(&'static Record),
    /// Read as another type.
    Same(Schema),
    /// As `Same`, but RON may write the value in parentheses, and this name before them. The one
    /// unnamed field of a variant is a newtype whose name is empty.
    Newtype(&'static str, Schema),
    /// As `Same`, but RON may write this name before the value: a tuple struct.
    Named(&'static str, Schema),
    /// Read as another type, whose value must satisfy a rule.
    Checked(Schema, &'static Rule),
    /// A generic type that holds itself, under an id that `Recur` refers to.
    ///
    /// Such a type has no static of its own that could point back to itself.
    Recursive(u64, Schema),
    /// The nearest enclosing `Recursive` with this id.
    Recur(u64),
    /// A type whose derive has failed and said so. It takes any value.
    Broken,
}

/// The two keys of a [`Ty::Adjacent`].
pub struct AdjacentKeys {
    /// The key of the variant's name.
    pub tag: Name,
    /// The key of its data.
    pub content: Name,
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
pub struct Schema(pub(crate) *const Ty, *const Declaration);

/// Where a type without parameters is declared. The checker has no use for it, but an editor does.
///
/// Const code cannot compare pointers. So this is also how a walk over a schema knows a type that it
/// has seen before, which any cycle passes through.
pub struct Declaration {
    /// The file, which tells the types of two crates apart.
    pub file: &'static str,
    /// Its number among the crate's types of its name, and then that name: `1 Label`.
    pub id: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
}

impl Declaration {
    /// That of a type in the calling file, whose path so stays out of a macro's output.
    #[track_caller]
    pub const fn new(id: &'static str, doc: &'static str) -> Self {
        let file = core::panic::Location::caller().file();
        Self { file, id, doc }
    }
}

// SAFETY: it is a shared `'static` reference to data without interior mutability.
#[expect(unsafe_code, reason = "schemas live in statics")]
unsafe impl Sync for Schema {}

impl Schema {
    /// That of a variant without data.
    pub const UNIT: Self = Self::new(&Ty::Unit);

    /// Refers to `ty`.
    pub const fn new(ty: &'static Ty) -> Self {
        Self(ty, core::ptr::null())
    }

    /// Refers to a type that has a declaration of its own.
    pub const fn declared(ty: &'static Ty, declaration: &'static Declaration) -> Self {
        Self(ty, declaration)
    }

    /// The same for a type that is written later, which is how a program closes a cycle.
    ///
    /// # Safety
    /// Whenever the schema is read, both must point to values that no longer change.
    #[expect(unsafe_code, reason = "see above")]
    pub const unsafe fn from_raw(ty: *const Ty, declaration: *const Declaration) -> Self {
        Self(ty, declaration)
    }

    /// Where the type is declared, if that is known.
    pub const fn declaration(self) -> Option<&'static Declaration> {
        // SAFETY: it is null, or as in `ty`.
        #[expect(unsafe_code, reason = "see the type's documentation")]
        unsafe {
            self.1.as_ref()
        }
    }

    /// The type referred to.
    pub const fn ty(self) -> &'static Ty {
        // SAFETY: a constructor takes the pointer from a `&'static Ty`, or has its caller's word.
        #[expect(unsafe_code, reason = "see the type's documentation")]
        unsafe {
            &*self.0
        }
    }

    /// The type under any newtypes, rules and [`Ty::Recursive`]s.
    pub const fn bare(self) -> &'static Ty {
        let mut ty = self.ty();
        let mut hops = 0;
        while let Ty::Same(inner)
        | Ty::Newtype(_, inner)
        | Ty::Named(_, inner)
        | Ty::Checked(inner, _)
        | Ty::Recursive(_, inner) = ty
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
    /// The type holds each integer from 0 to just below this one, as one word. That test is the
    /// cheapest, and most integers pass it. It is 0 for a type of which that cannot be said.
    pub plain_below: u64,
    /// Whether 0 is not among its values.
    pub is_non_zero: bool,
    /// Whether any value may be written in quotes. Many tools cannot hold 64 bits in a number, and
    /// so quote every value of such a column.
    pub may_be_quoted: bool,
}

impl Int {
    /// Whether `value` lies within the type's limits.
    pub(crate) const fn holds(&self, value: i128) -> bool {
        value >= self.min
            && (value < 0 || value as u128 <= self.max)
            && !(self.is_non_zero && value == 0)
    }
}
