//! What the checker can find wrong.

use crate::node::{Kind, Place};
use crate::schema::{Folder, Int, Member, Range, Record, Schema};

/// What is wrong with a value. A `&str` is the word as the asset spells it, unless named otherwise.
#[derive(Clone, Copy)]
pub(crate) enum Problem {
    Mismatch {
        expected: Schema,
        found: Kind,
        text: &'static str,
    },
    IntOverflow(&'static Int),
    FloatOverflow,
    OutOfRange(&'static Range),
    RangeWithoutNumbers(&'static Range),
    Length {
        expected: usize,
        found: usize,
    },
    UnknownField(&'static Record, &'static str),
    UnknownVariant(&'static Record, &'static str),
    UnknownFlag(&'static Record, &'static str),
    UnknownComponent(&'static Record, &'static str),
    UnknownPrefab(&'static Folder, &'static str),
    Replaces(&'static Member, &'static str),
    MissingField(&'static Record, &'static Member),
    MissingTag(&'static Record, &'static str),
    MissingData(&'static Member),
    Twice(&'static Member),
    AliasOfImplied(&'static str),
    OutsidePolicy {
        key: &'static str,
        help: &'static str,
    },
    ImpliedUnknown(&'static Record, &'static str),
    ImpliedWithoutDefault(&'static Member),
    BadKey(Schema),
    NoFile(&'static str),
    Refused {
        message: &'static str,
        help: &'static str,
    },
    EndlessType,
}

/// A [`Problem`] and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Mistake {
    pub place: Place,
    pub problem: Problem,
}

impl Mistake {
    /// Tells apart the mistakes that can share one place.
    const fn subject(&self) -> u64 {
        match self.problem {
            Problem::MissingField(_, member) | Problem::ImpliedWithoutDefault(member) => {
                member.name.hash
            }
            Problem::ImpliedUnknown(_, key) | Problem::OutsidePolicy { key, .. } => {
                crate::name::hash(key)
            }
            _ => 0,
        }
    }

    const fn position(&self) -> u64 {
        (self.place.file as u64) << 32 | self.place.start as u64
    }
}

/// How many mistakes one report shows.
pub const MAX_SHOWN: usize = 40;

/// The first [`MAX_SHOWN`] mistakes found, in file order.
pub struct Mistakes {
    pub(crate) list: [Option<Mistake>; MAX_SHOWN],
    /// How many are listed.
    pub len: usize,
    /// Whether there were more.
    pub(crate) overflowed: bool,
}

impl Mistakes {
    /// No mistakes.
    pub const NONE: Self = Self {
        list: [None; MAX_SHOWN],
        len: 0,
        overflowed: false,
    };

    /// Adds a mistake, once however often a reference or a nested prefab repeats its text.
    pub(crate) const fn add(&mut self, mistake: Mistake) {
        let mut at = 0;
        while at < self.len
            && let Some(listed) = &self.list[at]
            && listed.position() <= mistake.position()
        {
            if listed.position() == mistake.position() && listed.subject() == mistake.subject() {
                return;
            }
            at += 1;
        }
        if self.len == MAX_SHOWN {
            self.overflowed = true;
            return;
        }
        let mut index = self.len;
        while index > at {
            self.list[index] = self.list[index - 1];
            index -= 1;
        }
        self.list[at] = Some(mistake);
        self.len += 1;
    }

    /// Adds the mistakes of another part of the same prefab.
    pub(crate) const fn merge(&mut self, other: &Self) {
        let mut list = other.list.as_slice();
        while let [Some(mistake), rest @ ..] = list {
            self.add(*mistake);
            list = rest;
        }
        self.overflowed |= other.overflowed;
    }
}
