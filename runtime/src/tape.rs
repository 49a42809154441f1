//! Reading back the values that the const checker wrote.
//!
//! The checker turns a file's values into a *tape*: `u32` words in the order of the Rust type's
//! fields, with no names and no types. `prebake_check::schema::Ty` gives each type's words. The
//! same schema guides the writer and the reader, so reading checks nothing and cannot fail.
//!
//! For example, `{name: torch, range: 5, colors: {1 2}}` as a
//!
//! ```text
//! struct Light { name: &'static str, range: Option<u8>, colors: Vec<u8> }
//! ```
//!
//! is the texts `["torch"]` and these words:
//!
//! ```text
//! 0      name: the index of its text
//! 1 5    range: `Some`, then the value
//! 2 1 2  colors: the length, then the items
//! ```

use core::any::{Any, type_name};

use crate::EntityRef;

/// The values of some of a prefab's entities, or of a data file. A large prefab has several parts,
/// which keeps each constant small.
#[derive(Debug)]
pub struct Part {
    /// Where each row starts, and then the rows. A row is the components of one entity.
    pub words: &'static [u32],
    /// The texts that `words` refers to.
    pub texts: &'static [&'static str],
    /// The embedded files that `words` refers to.
    pub blobs: &'static [&'static [u8]],
}

/// How far a row has been read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    part: &'static Part,
    /// The words that are still to be read.
    words: &'static [u32],
}

impl Cursor {
    /// A cursor at the start of a row.
    #[inline(always)]
    pub fn new(part: &'static Part, row: u32) -> Self {
        let start = part.words[row as usize];
        Self {
            part,
            words: &part.words[start as usize..],
        }
    }

    /// Lends `read` the unread words, and moves past those that it takes.
    #[inline(always)]
    pub fn read<T>(
        &mut self,
        context: &mut dyn ReadContext,
        read: impl FnOnce(&mut Tape<'_>) -> T,
    ) -> T {
        let mut tape = Tape {
            words: self.words,
            part: self.part,
            context,
        };
        let value = read(&mut tape);
        self.words = tape.words;
        value
    }
}

/// The host, as a reader sees it. It is a trait object because a component's type names no host.
pub(crate) trait ReadContext {
    /// The id of the entity so many places after the one being read, for a mounted field.
    fn entity(&self, offset: isize) -> EntityRef;

    /// The world, for a `with` function that takes it.
    fn host(&mut self) -> &mut dyn Any;
}

/// The context of a data file, which has no mounts. It holds the call's `world`, or else `()`.
pub(crate) struct DataContext<'a>(pub &'a mut dyn Any);

impl ReadContext for DataContext<'_> {
    fn entity(&self, _: isize) -> EntityRef {
        Tape::mismatch()
    }

    fn host(&mut self) -> &mut dyn Any {
        self.0
    }
}

/// The words of checked values. Reading cannot fail, as the same schema wrote them.
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Tape<'a> {
    words: &'static [u32],
    part: &'static Part,
    context: &'a mut dyn ReadContext,
}

impl Tape<'_> {
    /// The next `N` words.
    #[inline(always)]
    pub fn words<const N: usize>(&mut self) -> [u32; N] {
        let Some((words, rest)) = self.words.split_first_chunk() else {
            Self::mismatch()
        };
        self.words = rest;
        *words
    }

    /// The next word.
    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        self.words::<1>()[0]
    }

    /// Panics. Readers call it in the cases that the checker has ruled out.
    #[cold]
    #[inline(never)]
    pub fn mismatch() -> ! {
        unreachable!("baked data does not match its schema")
    }

    /// The next word, as a length or a position.
    #[inline(always)]
    pub(crate) fn index(&mut self) -> usize {
        self.word() as usize
    }

    /// The text that the next word refers to.
    #[inline(always)]
    pub(crate) fn text(&mut self) -> &'static str {
        self.part.texts[self.index()]
    }

    /// The embedded file that the next word refers to.
    #[inline(always)]
    pub(crate) fn blob(&mut self) -> &'static [u8] {
        self.part.blobs[self.index()]
    }

    /// The entity of this instance that the next word refers to.
    #[inline(always)]
    pub(crate) fn entity(&mut self) -> EntityRef {
        let offset = self.word().cast_signed() as isize;
        self.context.entity(offset)
    }

    /// The world that is being spawned into, or that `include_data!` was given.
    ///
    /// # Panics
    /// If there is none, or it is no `W`. `user` is what the message says needs it.
    #[inline]
    pub fn world<W: Any>(&mut self, user: &str) -> &mut W {
        let Some(world) = self.context.host().downcast_mut() else {
            panic!(
                "`{user}` takes a `{}`, but its asset is not being spawned into one",
                type_name::<W>()
            )
        };
        world
    }

    /// The words that are still to be read.
    #[inline(always)]
    #[must_use]
    pub fn rest(&self) -> &'static [u32] {
        self.words
    }

    /// Passes over so many words.
    #[inline(always)]
    pub fn skip(&mut self, words: usize) {
        self.words = &self.words[words..];
    }

    /// Tells the next value from every other in the program, so that a host can share what it makes
    /// of it. The linker may merge equal words that mean other texts, so both addresses count.
    #[inline(always)]
    #[must_use]
    pub fn address(&self) -> [usize; 2] {
        [self.words.as_ptr().addr(), self.part.texts.as_ptr().addr()]
    }
}
