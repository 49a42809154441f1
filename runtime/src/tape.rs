//! Reading back what the const checker wrote. `prebake_check::schema::Ty` gives each type's words.

use core::any::Any;

use prebake_check::plan::{PLAN_SIZE, Plan};

use crate::spawn::host::{EntityId, Host};
use crate::{EntityRef, FromAsset};

/// A run of a prefab's entities, baked.
#[derive(Debug)]
pub struct Part {
    /// Each entity's plan.
    pub plans: &'static [u8],
    /// The prefab's lists of tags, for plans to name.
    pub tags: &'static [&'static [&'static str]],
    /// The entities' components.
    pub words: &'static [u32],
    /// The texts that `words` refers to.
    pub texts: &'static [&'static str],
    /// The embedded files that `words` refers to.
    pub blobs: &'static [&'static [u8]],
}

/// How far a [`Part`] has been read.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub(crate) part: &'static Part,
    pub(crate) plans: &'static [[u8; PLAN_SIZE]],
    words: &'static [u32],
}

impl Cursor {
    pub const EMPTY: Self = Self::new(&Part {
        plans: &[],
        tags: &[],
        words: &[],
        texts: &[],
        blobs: &[],
    });

    #[inline(always)]
    pub const fn new(part: &'static Part) -> Self {
        Self {
            part,
            plans: part.plans.as_chunks().0,
            words: part.words,
        }
    }

    /// The next entity's plan.
    #[inline(always)]
    pub fn plan(&self) -> Plan<'static> {
        Plan::new(&self.plans[0])
    }

    #[inline(always)]
    pub fn next_bundle(&self) -> Option<u32> {
        self.plans.first().map(|plan| Plan::new(plan).bundle())
    }
}

/// The unread components of one entity of one instance.
#[derive(Debug)]
pub struct Values<'a, E> {
    pub(crate) cursor: &'a mut Cursor,
    /// The instance's entities, of which those before this one exist.
    pub(crate) ids: &'a [E],
}

impl<E: EntityId> Values<'_, E> {
    /// Reads the next components.
    #[inline(always)]
    pub fn read<H: Host<Entity = E>, T>(
        &mut self,
        host: &mut H,
        read: impl FnOnce(&mut Tape<'_>) -> T,
    ) -> T {
        let mut spawning = Spawning {
            host,
            ids: self.ids,
        };
        let mut tape = Tape {
            words: self.cursor.words,
            part: self.cursor.part,
            surroundings: &mut spawning,
        };
        let value = read(&mut tape);
        self.cursor.words = tape.words;
        value
    }
}

/// What a value may need besides its words. Types know no host, so this hides which one it is.
trait Surroundings {
    fn entity(&self, position: usize) -> EntityRef;
    fn host(&mut self) -> &mut dyn Any;
}

struct Spawning<'a, H: Host> {
    host: &'a mut H,
    ids: &'a [H::Entity],
}

impl<H: Host> Surroundings for Spawning<'_, H> {
    fn entity(&self, position: usize) -> EntityRef {
        H::to_ref(self.ids[position])
    }

    fn host(&mut self) -> &mut dyn Any {
        self.host.world()
    }
}

/// Data has no mounts and no host.
impl Surroundings for () {
    fn entity(&self, _: usize) -> EntityRef {
        Tape::mismatch()
    }

    fn host(&mut self) -> &mut dyn Any {
        self
    }
}

/// The value of an `include_data!`.
#[must_use]
pub fn read_data<T: FromAsset>(part: &'static Part) -> T {
    T::read(&mut Tape {
        words: part.words,
        part,
        surroundings: &mut (),
    })
}

/// The words of checked values. Reading cannot fail, as the same schema wrote them.
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Tape<'a> {
    words: &'static [u32],
    part: &'static Part,
    surroundings: &'a mut dyn Surroundings,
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

    /// Stands where the checker has ruled out every case.
    #[cold]
    #[inline(never)]
    pub fn mismatch() -> ! {
        unreachable!("baked data does not match its schema")
    }

    #[inline(always)]
    pub(crate) fn index(&mut self) -> usize {
        self.word() as usize
    }

    #[inline(always)]
    pub(crate) fn text(&mut self) -> &'static str {
        self.part.texts[self.index()]
    }

    #[inline(always)]
    pub(crate) fn blob(&mut self) -> &'static [u8] {
        self.part.blobs[self.index()]
    }

    #[inline(always)]
    pub(crate) fn entity(&mut self) -> EntityRef {
        let position = self.index();
        self.surroundings.entity(position)
    }

    pub(crate) fn host(&mut self) -> &mut dyn Any {
        self.surroundings.host()
    }
}
