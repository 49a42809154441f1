//! A *run*: many scalars of a list as one node, which the checker need not look at one by one.
//!
//! The children of a [packed](Flags::PACKED) list are its runs and, in their places, the items that
//! are in none. A run's own children are its *witnesses*, which are ordinary nodes:
//!
//! - A run of numbers has its least, its greatest, and any zero and any float. A number type that
//!   takes those takes them all, and the run is then copied to the tape.
//! - A run of few different values, such as a map's `grass` and `water`, has each of them once. What
//!   any type makes of those is then repeated.
//!
//! In any other case each item is unpacked, so every type and every mistake comes out as in a short
//! list.
//!
//! In the run's node, `small` is the number of items, `place` that of the first, `flags` those of
//! each number, and `bits` where its columns start among the part's. A column has a little-endian
//! value for each item:
//!
//! | column | [`Kind::INT_RUN`] | [`Kind::FLOAT_RUN`] | [`Kind::PALETTE_RUN`] |
//! |---|---|---|---|
//! | 1 | the integer, as a word | the `f32` | which witness it equals |
//! | 2 | the [`Extent`] | the `Extent` | the `Extent` |
//! | 3 | | the `f64` | |
//! | last, with [`Flags::PLAIN`] | the [reading](Node::reading) | the reading | |
//!
//! # Example
//!
//! If three numbers were enough, `7, 10, 8` would have the witnesses 7 and 10, the words `7 10 8`,
//! and extents with the offsets `0 3 7` and the lengths `1 2 1`.

use crate::node::{Flags, Kind, Node};

/// How many items a run has at most. With one mistake among them, all are unpacked.
pub const MAX_LEN: usize = 256;

/// How many different values a [`Kind::PALETTE_RUN`] has at most.
pub const MAX_PALETTE: usize = 32;

/// Where and how an item is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its first byte, counted from that of the run.
    pub offset: u32,
    /// How many bytes it takes.
    pub len: u32,
    /// Whether it is a float.
    pub is_float: bool,
}

impl Extent {
    /// Whether one word has room for this offset and length.
    pub const fn can_hold(offset: u32, len: u32) -> bool {
        offset < 1 << 24 && len < 1 << 7
    }

    /// It as one word.
    pub const fn pack(self) -> u32 {
        self.offset << 8 | self.len << 1 | self.is_float as u32
    }
}

/// A run's node with its columns.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub node: &'a Node,
    /// Those of its part.
    nodes: &'a [Node],
    /// Its columns, and whatever follows them.
    words: &'a [[u8; 4]],
    /// How many items it has.
    pub len: usize,
    /// Whether its least number is a negative integer.
    pub is_signed: bool,
}

impl<'a> Run<'a> {
    /// The run at `node`, if that is one. `nodes` and `columns` are those of its part.
    pub const fn at(node: &'a Node, nodes: &'a [Node], columns: &'a [u8]) -> Option<Self> {
        let (Kind::INT_RUN | Kind::FLOAT_RUN | Kind::PALETTE_RUN) = node.kind else {
            return None;
        };
        Some(Self {
            node,
            nodes,
            words: columns.split_at(node.bits as usize).1.as_chunks().0,
            len: node.small as usize,
            is_signed: (nodes[node.first as usize].bits as i64) < 0,
        })
    }

    /// The first column.
    pub const fn narrow(&self) -> &'a [[u8; 4]] {
        self.words.split_at(self.len).0
    }

    /// The `f64`s of a [`Kind::FLOAT_RUN`], as two words each.
    pub const fn wide(&self) -> &'a [[u8; 4]] {
        self.words.split_at(4 * self.len).0.split_at(2 * self.len).1
    }

    /// The node that each item would have in a short list. The rest of the array is filler.
    pub const fn unpack(&self) -> [Node; MAX_LEN] {
        let Self { node, len, .. } = *self;
        let is_of_ints = matches!(node.kind, Kind::INT_RUN);
        let is_plain = node.flags.has(Flags::PLAIN);
        let is_of_floats = matches!(node.kind, Kind::FLOAT_RUN);
        let readings = if is_of_floats { 4 * len } else { 2 * len };
        let end = if is_plain { readings + len } else { readings };
        let mut words = [0; 5 * MAX_LEN];
        copy_words(self.words.split_at(end).0, words.split_at_mut(end).0);

        let mut items = [Node {
            flags: node.flags,
            ..Node::new(Kind::INT, node.place)
        }; MAX_LEN];
        let mut index = 0;
        while index < len {
            let item = &mut items[index];
            let word = words[index];
            if let Kind::PALETTE_RUN = node.kind {
                *item = self.nodes[(node.first + word) as usize];
            }
            // See `Extent::pack`. A call would cost as much as all the rest.
            let extent = words[len + index];
            item.place.start = node.place.start + (extent >> 8);
            item.place.end = item.place.start + (extent >> 1 & 0x7f);
            item.key_place = item.place;
            if is_of_ints {
                let int = if self.is_signed {
                    word as i32 as i64
                } else {
                    word as i64
                };
                item.bits = int as u64;
                item.small = (int as f32).to_bits();
            } else if is_of_floats {
                let at = 2 * (len + index);
                item.bits = words[at] as u64 | (words[at + 1] as u64) << 32;
                item.small = word;
                if extent & 1 == 1 {
                    item.kind = Kind::FLOAT;
                } else {
                    item.bits = f64::from_bits(item.bits) as i64 as u64;
                }
            }
            if is_plain {
                item.reading = words[readings + index];
            }
            index += 1;
        }
        items
    }
}

/// Turns little-endian bytes into as many words.
///
/// # Panics
/// If there are more or fewer words.
pub const fn copy_words(from: &[[u8; 4]], to: &mut [u32]) {
    assert!(from.len() == to.len());
    #[expect(unsafe_code, reason = "one const step, not a dozen per word")]
    // SAFETY: both have the same size, bytes need no alignment, any are a valid `u32`, and a shared
    // and an exclusive borrow cannot overlap.
    unsafe {
        core::ptr::copy_nonoverlapping(from.as_ptr(), to.as_mut_ptr().cast(), from.len());
    }
    let mut index = 0;
    while cfg!(target_endian = "big") && index < to.len() {
        to[index] = to[index].swap_bytes();
        index += 1;
    }
}

/// The words of a byte string, which rustc reads much faster than an array of literals.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    let mut words = [0; N];
    copy_words(bytes.as_chunks().0, &mut words);
    words
}
