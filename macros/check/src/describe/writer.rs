//! The buffer of a description, its digest, and the queue of the types that it has yet to define.

#![expect(clippy::large_stack_arrays, reason = "const code has no heap")]

use crate::name::{Name, hash};
use crate::schema::{Declaration, Schema, Ty};

/// What a description starts with. Its digest follows, and then a space.
const START: &str = "prebake types ";

/// How many decimal digits a digest has at most.
const DIGITS: usize = 20;

/// How many declared types one registry can reach.
const MAX_DECLARED: usize = 1 << 14;

/// Text of at most `ROOM` bytes. Beyond those, it only counts.
pub struct Text<const ROOM: usize> {
    bytes: [u8; ROOM],
    len: usize,
    /// Tells one description from another.
    pub digest: u64,
}

impl<const ROOM: usize> Text<ROOM> {
    pub(super) const fn new() -> Self {
        Self {
            bytes: [0; ROOM],
            len: 0,
            digest: 0,
        }
    }

    /// How much room it needs, and at least `ROOM`.
    pub const fn room(&self) -> usize {
        if self.len > ROOM { self.len } else { ROOM }
    }

    /// The text, which must have had room.
    pub const fn as_str(&self) -> &str {
        #[expect(
            unsafe_code,
            reason = "checking it would take rustc as long as writing it"
        )]
        // SAFETY: all that is written is whole `str`s and ASCII bytes. A text from which a piece
        // was dropped is longer than its buffer, and so cannot be split.
        unsafe {
            str::from_utf8_unchecked(self.bytes.split_at(self.len).0)
        }
    }

    pub(super) const fn put(&mut self, piece: &str) {
        let mut bytes = piece.as_bytes();
        let mut at = self.len;
        self.len += bytes.len();
        if self.len > ROOM {
            return;
        }
        // For the evaluator, copying a slice costs as much as a dozen single bytes.
        if let [_, _, _, _, _, _, _, _, _, _, _, _, ..] = bytes {
            let before_end = self.bytes.split_at_mut(self.len).0;
            return before_end.split_at_mut(at).1.copy_from_slice(bytes);
        }
        while let [byte, rest @ ..] = bytes {
            self.bytes[at] = *byte;
            at += 1;
            bytes = rest;
        }
    }

    const fn ascii(&mut self, byte: u8) {
        if self.len < ROOM {
            self.bytes[self.len] = byte & 0x7f;
        }
        self.len += 1;
    }

    /// Writes a number in decimal, and a space.
    pub(super) const fn number(&mut self, value: u128) {
        let mut unit = 1;
        while value / unit >= 10 {
            unit *= 10;
        }
        while unit > 0 {
            self.ascii(b'0' + (value / unit % 10) as u8);
            unit /= 10;
        }
        self.ascii(b' ');
    }

    const fn mix(&mut self, value: u64) {
        self.digest = (self.digest.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

/// A description in the making.
pub struct Writer<const ROOM: usize> {
    out: Text<ROOM>,
    /// The declared types that it has named, by number.
    declared: [Schema; MAX_DECLARED],
    named: usize,
    defined: usize,
    /// An open hash table from a declaration's id to its number. A free slot has the hash 0.
    numbers: [(u64, usize); 2 * MAX_DECLARED],
}

impl<const ROOM: usize> Writer<ROOM> {
    pub const fn new() -> Self {
        let mut out = Text::new();
        out.put(START);
        out.len += DIGITS;
        out.ascii(b' ');
        Self {
            out,
            declared: [Schema::UNIT; MAX_DECLARED],
            named: 0,
            defined: 0,
            numbers: [(0, 0); 2 * MAX_DECLARED],
        }
    }

    /// Fills in the digest.
    pub const fn finish(mut self) -> Text<ROOM> {
        let mut rest = self.out.digest;
        let mut at = START.len() + DIGITS;
        while at > START.len() {
            at -= 1;
            self.out.bytes[at] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.out
    }

    /// The number of a type that has a declaration. A new one joins the queue.
    pub const fn number_of(&mut self, schema: Schema) -> Option<usize> {
        let Some(declaration) = schema.declaration() else {
            return None;
        };
        let id = (hash(declaration.file).rotate_left(1) ^ hash(declaration.id)) | 1;
        let mut slot = (id >> 1) as usize % (2 * MAX_DECLARED);
        loop {
            match self.numbers[slot] {
                (0, _) => break,
                (other, number) if other == id => return Some(number),
                _ => slot = (slot + 1) % (2 * MAX_DECLARED),
            }
        }
        assert!(
            self.named < MAX_DECLARED,
            "`cargo prebake` can learn at most 16384 types for one macro call"
        );
        self.numbers[slot] = (id, self.named);
        self.declared[self.named] = schema;
        self.named += 1;
        Some(self.named - 1)
    }

    /// Takes the next type to define from the queue.
    pub const fn next_declared(&mut self) -> Option<(&'static Declaration, &'static Ty)> {
        if self.defined == self.named {
            return None;
        }
        let schema = self.declared[self.defined];
        self.defined += 1;
        match schema.declaration() {
            Some(declaration) => Some((declaration, schema.ty())),
            None => None,
        }
    }

    /// Writes a word that ends in a space.
    pub const fn word(&mut self, word: &str) -> &mut Self {
        self.out.mix(hash(word));
        self.out.put(word);
        self
    }

    pub const fn number(&mut self, value: u128) -> &mut Self {
        self.out.mix(value as u64 ^ (value >> 64) as u64);
        self.out.number(value);
        self
    }

    pub const fn signed(&mut self, value: i128) -> &mut Self {
        if value < 0 {
            self.word("-");
        }
        self.number(value.unsigned_abs())
    }

    pub const fn count(&mut self, count: usize) {
        self.number(count as u128);
    }

    pub const fn flag(&mut self, flag: bool) {
        self.number(flag as u128);
    }

    pub const fn text(&mut self, text: &str) -> &mut Self {
        self.out.mix(hash(text));
        self.prose(text);
        self
    }

    pub const fn name(&mut self, name: &Name) -> &mut Self {
        self.out.mix(name.hash);
        self.prose(name.text);
        self
    }

    /// Writes text of which only the length goes into the digest. Hashing is slow, and the id of
    /// the type that has a doc comment stands for it.
    pub const fn prose(&mut self, text: &str) {
        self.count(text.len());
        self.out.put(text);
        self.out.ascii(b' ');
    }

    /// Writes bytes as a text, with two letters from `a` to `p` for each.
    pub const fn bytes(&mut self, mut bytes: &[u8]) {
        self.count(2 * bytes.len());
        while let [byte, rest @ ..] = bytes {
            self.out.ascii(b'a' + (*byte >> 4));
            self.out.ascii(b'a' + (*byte & 15));
            bytes = rest;
        }
        self.out.ascii(b' ');
    }
}
