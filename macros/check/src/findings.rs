//! What the lints at level `warn` have found, and how that becomes warnings with places.
//!
//! A constant can fail with any text, but it cannot warn. Only a deprecation can, and its text must
//! be a literal. So the macro words a warning in advance for each key that might turn out to be
//! unknown. The checker notes which keys are, and [`select`] tells which of those warnings to fire.

use crate::lint::TypeLint;
use crate::mistake::MAX_SHOWN;
use crate::node::Place;

/// Tells one finding from another: its lint in the top byte, and below that its position.
pub const fn id(lint: TypeLint, place: Place) -> u64 {
    (lint as u64) << 56 | place.position()
}

/// The first [`MAX_SHOWN`] findings, each once.
pub struct Findings {
    /// The [`id`] of each. The first `len` are filled.
    ids: [u64; MAX_SHOWN],
    /// How many are listed.
    pub len: usize,
    /// Whether there were more.
    overflowed: bool,
}

impl Findings {
    pub(crate) const NONE: Self = Self {
        ids: [0; MAX_SHOWN],
        len: 0,
        overflowed: false,
    };

    pub(crate) const fn add(&mut self, lint: TypeLint, place: Place) {
        if !self.overflowed {
            self.add_id(id(lint, place));
        }
    }

    const fn add_id(&mut self, id: u64) {
        let mut index = 0;
        while index < self.len {
            if self.ids[index] == id {
                return;
            }
            index += 1;
        }
        if self.len == MAX_SHOWN {
            self.overflowed = true;
        } else {
            self.ids[self.len] = id;
            self.len += 1;
        }
    }
}

/// Whether any part has a finding, given how many each has.
pub const fn has_any(mut counts: &[usize]) -> bool {
    while let [0, rest @ ..] = counts {
        counts = rest;
    }
    !counts.is_empty()
}

/// The warnings to fire.
pub struct Selection {
    /// The position of each among those that the macro has worded, counted from 1. The rest are 0.
    pub warnings: [usize; MAX_SHOWN],
    /// Whether some findings have no warning among these.
    pub has_more: bool,
}

/// Picks a warning for each finding of `parts`. `worded` has the [`id`] of each warning that the
/// macro has, sorted and little-endian.
pub const fn select(mut parts: &[&Findings], worded: &[u8]) -> Selection {
    let mut all = Findings::NONE;
    while let [part, rest @ ..] = parts {
        let mut index = 0;
        while index < part.len {
            all.add_id(part.ids[index]);
            index += 1;
        }
        all.overflowed |= part.overflowed;
        parts = rest;
    }

    let mut selection = Selection {
        warnings: [0; MAX_SHOWN],
        has_more: all.overflowed,
    };
    let mut index = 0;
    while index < all.len {
        match search(worded.as_chunks().0, all.ids[index]) {
            Some(position) => selection.warnings[index] = position + 1,
            None => selection.has_more = true,
        }
        index += 1;
    }
    selection
}

const fn search(sorted: &[[u8; 8]], id: u64) -> Option<usize> {
    let mut low = 0;
    let mut high = sorted.len();
    while low < high {
        let middle = low.midpoint(high);
        match u64::from_le_bytes(sorted[middle]) {
            other if other == id => return Some(middle),
            other if other < id => low = middle + 1,
            _ => high = middle,
        }
    }
    None
}
