//! An asset's untyped values, as the macro hands them to the checker.
//!
//! The nodes of a part are one array, sent as a single byte string so that rustc type-checks no
//! expression per value. A node's children are adjacent. The array starts with two lists:
//!
//! - [`KEYS`] lists the component keys. Each has its hash in `key`, and in `small` its position
//!   among all the keys of the macro call. One that a model gives has the hash of a type's name in
//!   `bits`, and none in `key` unless an override has changed it.
//! - [`ENTITIES`] lists the entities, each of which is a list of components in tape order. One that
//!   the prefab has many copies of is listed once.
//!
//! Texts and embedded files travel beside the nodes, in two arrays. A *literal* is an index into
//! one of those.
//!
//! # Example
//!
//! One entity with the data `light: {intensity: 2 bounces: 7}` has the texts
//! `["intensity", "bounces", "light"]` and these nodes:
//!
//! | index | `kind` | children | other fields | stands for |
//! |---|---|---|---|---|
//! | 0 | `LIST` | 2 | | the keys |
//! | 1 | `LIST` | 3 | | the entities |
//! | 2 | `COMPONENT` | | `key: hash("light")`, `small: 0` | the first key |
//! | 3 | `LIST` | 4 | | the entity |
//! | 4 | `COMPONENT` | 5 | `key_text: 2`, `small: 0` | `light:` |
//! | 5 | `MAP` | 6, 7 | | `{..}` |
//! | 6 | `INT` | | `key: hash("intensity")`, `key_text: 0`, `bits: 2` | `intensity: 2` |
//! | 7 | `INT` | | `key: hash("bounces")`, `key_text: 1`, `bits: 7` | `bounces: 7` |
//!
//! The last two also have the bits of `2.0_f32` and `7.0_f32` in `small`, since the macro cannot
//! know which of them will be read as a float.

mod flags;

pub use flags::Flags;

/// The index of the node that lists the component keys.
pub const KEYS: usize = 0;
/// The index of the node that lists the entities.
pub const ENTITIES: usize = 1;
/// A data file is checked as the only component of one entity. This is that component's key.
pub const DATA_KEY: &str = "data";
/// The component key that prebake reads itself.
pub const SCENE_KEY: &str = "scene";
/// In [`Node::small`] of an embedded file or a path: there is no such literal.
pub const NO_LITERAL: u32 = u32::MAX;

/// What a node is, which decides the meaning of [`Node::bits`] and [`Node::small`].
///
/// Not an enum, so that any bytes are a valid node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Kind(u16);

impl Kind {
    /// A null, or a hole in a list.
    pub const NIL: Self = Self(0);
    /// `small` is 0 or 1, and `bits` the hash of `false` or `true`.
    pub const BOOL: Self = Self(1);
    /// `bits` is the `i64`, and `small` the nearest `f32`.
    pub const INT: Self = Self(2);
    /// `bits` is the `f64`, and `small` the nearest `f32`.
    pub const FLOAT: Self = Self(3);
    /// `bits` is an `f64` too large for an `f32`.
    pub const HUGE_FLOAT: Self = Self(4);
    /// `small` is the literal and `bits` its hash. If it holds a `|`, the children are its words.
    pub const TEXT: Self = Self(5);
    /// `bits` is the index of the file's blob, and `small` its text literal if it is UTF-8.
    pub const EMBED: Self = Self(6);
    /// `small` is how many places after its own entity the mounted one is, as an `i32`.
    pub const ENTITY: Self = Self(7);
    /// `small` is 1 if every child is an `INT` or a `FLOAT`. An empty table is an empty list. `bits`
    /// is 0 without [`Flags::PACKED`].
    pub const LIST: Self = Self(8);
    /// The children have keys, all different. With [`Flags::MERGED`], `bits` is the literal of its
    /// path in the entity, such as `/collider/shape`. In a sheet, `small` is the index of a `LIST`
    /// whose children have the keys of its columns, and otherwise it is 0.
    pub const MAP: Self = Self(9);
    /// A value that has been reported already. It fits every type.
    pub const INVALID: Self = Self(10);
    /// A bare name in RON: a variant or a unit struct, and never text. Its fields are a `TEXT`'s.
    pub const IDENT: Self = Self(17);
    /// `Name(..)` in RON. `small` and `bits` are the name's, as in a `TEXT`. Its one child is what
    /// the parentheses hold, and has the name as its key. For `Some(x)` that child is `x` itself.
    pub const NAMED: Self = Self(18);

    /// A [run](crate::run) of integers that `u32` holds, or `i32` if the least is negative.
    pub const INT_RUN: Self = Self(19);
    /// A run of any other numbers.
    pub const FLOAT_RUN: Self = Self(20);
    /// A run of any scalars, of which few are different.
    pub const PALETTE_RUN: Self = Self(21);

    /// A [reading](Node::reading) as a path: `bits` is its literal, and `small` that of its label.
    ///
    /// Its children are the `PART`s that it may mean, or a `REFUSAL` of its label, or none if that is
    /// not known. If it has a reading, a part of the wrong kind takes that and is no mistake.
    pub const PATH: Self = Self(11);
    /// What a `PATH` loads as: `bits` is a [`FileKind`](crate::schema::FileKind), and `small` the
    /// literal of the engine's label for it.
    pub const PART: Self = Self(22);
    /// A failed reading: `bits` is the literal of the message, `small` that of the help, and
    /// `key_text` that of the lint's name, which may be empty.
    pub const REFUSAL: Self = Self(12);

    /// A component. `small` is its position among the keys; its value, if any, is the child.
    pub const COMPONENT: Self = Self(13);
    /// A `COMPONENT` that no policy of its entity lists. `bits` is the literal of the help.
    pub const STRAY_COMPONENT: Self = Self(14);
    /// A `COMPONENT` that the file leaves out and a policy adds. Its child is an empty table.
    pub const IMPLIED_COMPONENT: Self = Self(15);
    /// A `COMPONENT` that a glTF model supplies. It is left out unless the registry has its type.
    pub const OFFERED_COMPONENT: Self = Self(16);
}

/// A stretch of an asset's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Place {
    /// The file, counted in the order in which the macro read them.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Place {
    /// Its file and its first byte as one number, since const code cannot compare tuples.
    pub const fn position(self) -> u64 {
        (self.file as u64) << 32 | self.start as u64
    }
}

/// One value. A scalar is given in every form that it can take, and the schema picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Node {
    /// The hash of the key, in a map.
    pub key: u64,
    /// See [`Kind`].
    pub bits: u64,
    /// What the node is.
    pub kind: Kind,
    /// How it is written.
    pub flags: Flags,
    /// See [`Kind`].
    pub small: u32,
    /// The index of the first child.
    pub first: u32,
    /// The number of children.
    pub len: u32,
    /// The literal of the key, in a map.
    pub key_text: u32,
    /// The index of a node that says what this value means if its type turns out to be a path or a
    /// scene, or 0. The macro works that out in advance, because const code could not.
    ///
    /// For a text, that node is a `PATH` or a `REFUSAL`. For a table it is a `REFUSAL`, or a `LIST`
    /// of the [`SceneFloats`](crate::plan::SceneFloats) that the table spells. Some [`Flags`] give
    /// other values a reading too.
    pub reading: u32,
    /// Where the value is written.
    pub place: Place,
    /// Where its key is written, or `place` if it has none.
    pub key_place: Place,
}

impl Node {
    /// The bytes that one node takes.
    pub const SIZE: usize = size_of::<Self>();

    /// A node without a key, data or children.
    pub const fn new(kind: Kind, place: Place) -> Self {
        Self {
            key: 0,
            bits: 0,
            kind,
            flags: Flags::NONE,
            small: 0,
            first: 0,
            len: 0,
            key_text: 0,
            reading: 0,
            place,
            key_place: place,
        }
    }

    /// The node's bytes, little-endian whatever machine the compiler runs on.
    pub const fn to_bytes(self) -> [u8; Self::SIZE] {
        let node = if cfg!(target_endian = "big") {
            self.swap_bytes()
        } else {
            self
        };
        #[expect(unsafe_code, reason = "the inverse of `decode`")]
        // SAFETY: `Node` is `repr(C)` integers without padding, so all its bytes are initialised.
        unsafe {
            core::mem::transmute(node)
        }
    }

    /// Reads back `N` results of [`Node::to_bytes`].
    ///
    /// # Panics
    /// If `bytes` does not hold exactly `N` nodes.
    pub const fn decode<const N: usize>(bytes: &[u8]) -> [Self; N] {
        assert!(bytes.len() == N * Self::SIZE);
        #[expect(unsafe_code, reason = "one const step, not hundreds per node")]
        // SAFETY: the length has just been checked, the read needs no alignment, and any bytes are
        // a valid `Node`.
        let mut nodes = unsafe { bytes.as_ptr().cast::<[Self; N]>().read_unaligned() };
        let mut index = 0;
        while cfg!(target_endian = "big") && index < N {
            nodes[index] = nodes[index].swap_bytes();
            index += 1;
        }
        nodes
    }

    /// Reverses the bytes of each field, for a big-endian machine.
    const fn swap_bytes(self) -> Self {
        const fn swap(place: Place) -> Place {
            Place {
                file: place.file.swap_bytes(),
                start: place.start.swap_bytes(),
                end: place.end.swap_bytes(),
            }
        }
        Self {
            key: self.key.swap_bytes(),
            bits: self.bits.swap_bytes(),
            kind: Kind(self.kind.0.swap_bytes()),
            flags: Flags(self.flags.0.swap_bytes()),
            small: self.small.swap_bytes(),
            first: self.first.swap_bytes(),
            len: self.len.swap_bytes(),
            key_text: self.key_text.swap_bytes(),
            reading: self.reading.swap_bytes(),
            place: swap(self.place),
            key_place: swap(self.key_place),
        }
    }
}

const _: () = assert!(Node::SIZE == 2 * 8 + 12 * 4, "`Node` must have no padding");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_round_trip_and_every_field_swaps_on_its_own() {
        let bytes: [u8; Node::SIZE] = core::array::from_fn(|index| index as u8);
        let [node] = Node::decode(&bytes);
        assert_eq!(node.key, 0x0706_0504_0302_0100);
        assert_eq!(node.to_bytes(), bytes);

        let mut swapped = bytes;
        let (wide, rest) = swapped.split_at_mut(16);
        let (halves, narrow) = rest.split_at_mut(4);
        halves.chunks_mut(2).for_each(<[u8]>::reverse);
        wide.chunks_mut(8)
            .chain(narrow.chunks_mut(4))
            .for_each(<[u8]>::reverse);
        assert_eq!(node.swap_bytes().to_bytes(), swapped);
    }
}
