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

const EMPTY_HASH: u64 = 0xcbf2_9ce4_8422_2325;
const HASH_PRIME: u64 = 0x100_0000_01b3;

/// The 64-bit FNV-1a hash of `text`.
pub const fn hash(text: &str) -> u64 {
    let mut hash = EMPTY_HASH;
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(HASH_PRIME);
        bytes = rest;
    }
    hash
}

/// The [`hash`] of a name in `snake_case`, which is one for `maxHealth` and `MAX HEALTH`.
pub const fn snake_hash(text: &str) -> u64 {
    let mut hash = EMPTY_HASH;
    let mut bytes = text.as_bytes();
    let mut is_in_word = false;
    while let [byte, rest @ ..] = bytes {
        let snake = match *byte {
            b'A'..=b'Z' => {
                if is_in_word {
                    hash = (hash ^ b'_' as u64).wrapping_mul(HASH_PRIME);
                }
                *byte | 0x20
            }
            b' ' | b'-' => b'_',
            other => other,
        };
        is_in_word = matches!(*byte, b'a'..=b'z' | b'0'..=b'9');
        hash = (hash ^ snake as u64).wrapping_mul(HASH_PRIME);
        bytes = rest;
    }
    hash
}

/// Longer names get no suggestions.
const MAX_LEN: usize = 96;

/// The most edits that any typo has.
const MAX_EDITS: usize = 3;

/// How many edits turn `meant` into `written`, if they are few enough for a typo.
///
/// An edit adds, drops or changes a byte, or swaps two neighbours. A change of letter case is free.
/// Longer names are allowed more edits.
pub const fn typo_distance(written: &str, meant: &str) -> Option<usize> {
    distance_up_to(MAX_EDITS, written.as_bytes(), meant.as_bytes())
}

/// The same, if it is at most `max`.
const fn distance_up_to(max: usize, a: &[u8], b: &[u8]) -> Option<usize> {
    let a_len = a.len();
    let b_len = b.len();
    let (longer, mut edits) = if a_len > b_len {
        (a_len, a_len - b_len)
    } else {
        (b_len, b_len - a_len)
    };
    let allowed = match longer {
        0 | 1 => 0,
        2..=5 => 1,
        6..=8 => 2,
        9..=MAX_LEN => MAX_EDITS,
        _ => return None,
    };
    while edits <= allowed && edits <= max {
        if is_within(edits, a_len as isize - b_len as isize, a, b) {
            return Some(edits);
        }
        edits += 1;
    }
    None
}

/// Whether two bytes are equal but for letter case. A macro, as calls are slow in const code.
macro_rules! same {
    ($a:expr, $b:expr) => {
        $a == $b || ($a ^ $b == 0x20 && matches!($a | 0x20, b'a'..=b'z'))
    };
}

/// Whether so many edits are enough, where `a` is longer than `b` by `surplus`.
///
/// It tries each kind of edit at the first difference. With three edits at most, that takes far
/// fewer steps than a table of all prefixes.
const fn is_within(edits: usize, surplus: isize, mut a: &[u8], mut b: &[u8]) -> bool {
    if surplus > edits as isize || -surplus > edits as isize {
        return false;
    }
    while let [x, a_rest @ ..] = a
        && let [y, b_rest @ ..] = b
    {
        if same!(*x, *y) {
            a = a_rest;
            b = b_rest;
            continue;
        }
        if edits == 0 {
            return false;
        }
        if let [next_x, a_after @ ..] = a_rest
            && let [next_y, b_after @ ..] = b_rest
            && same!(*x, *next_y)
            && same!(*y, *next_x)
            && is_within(edits - 1, surplus, a_after, b_after)
        {
            return true;
        }
        return is_within(edits - 1, surplus, a_rest, b_rest)
            || is_within(edits - 1, surplus - 1, a_rest, b)
            || is_within(edits - 1, surplus + 1, a, b_rest);
    }
    // One has ended, so what is left of the other is the surplus.
    true
}

/// Which bytes a name has: for each letter, each digit and the rest, a bit for each of its first
/// three uses.
///
/// An edit sets one bit at most, and clears one at most. So two counts of bits rule out most names
/// as what a typo meant.
pub const fn letters(name: &str) -> u128 {
    let mut letters = 0;
    let mut bytes = name.as_bytes();
    while let [byte, rest @ ..] = bytes {
        let class = match *byte {
            b'a'..=b'z' => *byte - b'a',
            b'A'..=b'Z' => *byte - b'A',
            b'0'..=b'9' => *byte - b'0' + 26,
            other => other % 6 + 36,
        };
        let uses = letters >> (3 * class) & 0b111;
        letters |= ((uses << 1 | 1) & 0b111) << (3 * class);
        bytes = rest;
    }
    letters
}

/// The search for the name that a word is most likely a typo for. Of two as near, the first wins.
pub(crate) struct Nearest<'a> {
    written: &'a str,
    /// Its [`letters`].
    pub letters: u128,
    /// The best so far.
    pub name: Option<&'static str>,
    /// A better one has fewer edits than this.
    edits: usize,
}

impl<'a> Nearest<'a> {
    pub const fn to(written: &'a str) -> Self {
        let is_too_long = written.len() > MAX_LEN;
        Self {
            written,
            letters: if is_too_long { 0 } else { letters(written) },
            name: None,
            edits: if is_too_long { 0 } else { MAX_EDITS + 1 },
        }
    }

    pub const fn consider(&mut self, name: &'static str) {
        if self.edits > 0
            && let Some(edits) =
                distance_up_to(self.edits - 1, self.written.as_bytes(), name.as_bytes())
        {
            self.name = Some(name);
            self.edits = edits;
        }
    }

    /// The position of the first name from `from` on that is worth considering, given the
    /// [`letters`] of all.
    pub const fn next_likely(&self, all: &[u128], mut from: usize) -> Option<usize> {
        if self.edits == 0 {
            return None;
        }
        let written = self.letters;
        let most = self.edits as u32 - 1;
        let mut rest = all.split_at(from).1;
        while let [name, others @ ..] = rest {
            if (*name & !written).count_ones() <= most && (written & !*name).count_ones() <= most {
                return Some(from);
            }
            from += 1;
            rest = others;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hash_matches_the_published_vectors() {
        assert_eq!(hash("a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(hash("foobar"), 0x8594_4171_f739_67e8);
    }

    /// The textbook table of the distances between all prefixes.
    fn table_distance(a: &[u8], b: &[u8]) -> usize {
        let mut table = [[0; 8]; 8];
        for i in 0..=a.len() {
            for j in 0..=b.len() {
                let mut best = i + j;
                if i > 0 && j > 0 {
                    let changed = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                    best = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
                }
                if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                    best = best.min(table[i - 2][j - 2] + 1);
                }
                table[i][j] = best;
            }
        }
        table[a.len()][b.len()]
    }

    #[test]
    fn the_search_and_the_letters_agree_with_the_table_on_all_short_words() {
        let word = |mut number: usize| {
            let mut word = alloc::string::String::new();
            while number > 0 {
                word.push(['a', 'b', '_'][(number - 1) % 3]);
                number = (number - 1) / 3;
            }
            word
        };
        let words: alloc::vec::Vec<_> = (0..364).map(word).collect();
        for a in &words {
            for b in &words {
                let distance = table_distance(a.as_bytes(), b.as_bytes());
                let surplus = a.len() as isize - b.len() as isize;
                for edits in 0..=MAX_EDITS {
                    let found = is_within(edits, surplus, a.as_bytes(), b.as_bytes());
                    assert_eq!(found, distance <= edits, "{a} {b} {edits}");
                }
                assert!((letters(a) & !letters(b)).count_ones() as usize <= distance);
            }
        }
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
