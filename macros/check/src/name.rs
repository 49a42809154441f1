//! Compares names: exactly by hash, and loosely to suggest what a typo meant.
//!
//! The macros hash an asset's keys and the derives hash a type's, with the same function, so the
//! const checker matches a key to a field by comparing two integers.

/// A name with its hash. The checker compares hashes, as a loop over bytes is slow in const code.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    /// [`hash`] of `text`.
    pub hash: u64,
    /// The name as an asset spells it.
    pub text: &'static str,
}

impl Name {
    /// Hashes `text`.
    pub const fn new(text: &'static str) -> Self {
        Self {
            hash: hash(text),
            text,
        }
    }
}

/// The 64-bit FNV-1a hash of `text`.
pub const fn hash(text: &str) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        bytes = rest;
    }
    hash
}

/// Longer names get no suggestions, because [`edit_distance`] has rows of a fixed size.
const MAX_LEN: usize = 96;

/// How many edits turn `meant` into `written`, if they are few enough for a typo.
///
/// An edit adds, drops or changes a byte, or swaps two neighbours. A change of letter case is free.
/// Longer names are allowed more edits.
pub const fn typo_distance(written: &str, meant: &str) -> Option<usize> {
    let a = written.as_bytes();
    let b = meant.as_bytes();
    let a_len = a.len();
    let b_len = b.len();
    let longer = if a_len > b_len { a_len } else { b_len };
    let allowed = match longer {
        0 | 1 => 0,
        2..=5 => 1,
        6..=8 => 2,
        _ => 3,
    };
    if longer > MAX_LEN || a_len.abs_diff(b_len) > allowed {
        return None;
    }
    let distance = edit_distance(a, b);
    if distance <= allowed {
        Some(distance)
    } else {
        None
    }
}

/// The optimal string alignment distance.
///
/// Cell `(i, j)` of the table is the distance between `a[..i]` and `b[..j]`. A cell depends on the
/// two rows above it, so three rows are kept, and reused in turn.
const fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    const fn min(x: usize, y: usize) -> usize {
        if x < y { x } else { y }
    }
    let mut rows = [[0; MAX_LEN + 1]; 3];
    let mut i = 0;
    while i <= a.len() {
        let row = i % 3;
        let above = (i + 2) % 3;
        let two_above = (i + 1) % 3;
        let mut j = 0;
        while j <= b.len() {
            let mut best = i + j;
            if i > 0 && j > 0 {
                let changed = !a[i - 1].eq_ignore_ascii_case(&b[j - 1]) as usize;
                best = min(
                    min(rows[above][j], rows[row][j - 1]) + 1,
                    rows[above][j - 1] + changed,
                );
                if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                    best = min(best, rows[two_above][j - 2] + 1);
                }
            }
            rows[row][j] = best;
            j += 1;
        }
        i += 1;
    }
    rows[a.len() % 3][b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hash_matches_the_published_vectors() {
        assert_eq!(hash("a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(hash("foobar"), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn typos_are_near_and_other_words_are_not() {
        assert_eq!(typo_distance("ture", "true"), Some(1));
        assert_eq!(typo_distance("intensty", "intensity"), Some(1));
        assert_eq!(typo_distance("lut", "LUT"), Some(0));
        assert_eq!(typo_distance("colour", "color"), Some(1));
        assert_eq!(typo_distance("x", "y"), None);
        assert_eq!(typo_distance("range", "color"), None);
        assert_eq!(typo_distance("", "a"), None);
    }
}
