//! What the checker can find wrong.
//!
//! Lowering only notes what a mistake is about. It is put into words later, by `report`, and only
//! if it is shown: building text is the slowest thing that const code does.

use crate::lint::TypeLint;
use crate::name::hash;
use crate::node::{Kind, Place};
use crate::schema::{FileKind, Int, Member, NameList, Range, Record, Rule, Schema, UnknownKeys};

/// What is wrong with a value. A `&str` is the word as the asset spells it, unless named otherwise.
#[derive(Clone, Copy)]
pub(crate) enum Problem<'t> {
    /// The wrong kind of value. `text` is the value if it is a text.
    Mismatch {
        expected: Schema,
        found: Kind,
        text: &'t str,
    },
    IntOverflow(&'static Int),
    FloatOverflow,
    BrokenRule(&'static Rule),
    /// The same for a map's key, which may be a file's name and so be written nowhere.
    BrokenByKey(&'static Rule, &'t str),
    /// A rule on a field whose type it cannot apply to. The mistake is the program's.
    MisplacedRule(&'static Rule),
    /// A list, a map or a text whose length is outside its `len`.
    WrongLen {
        range: &'static Range,
        found: usize,
    },
    /// RON's `Name(..)`, where the type has this other name.
    WrongName(&'static str),
    /// RON's `Some(..)` around a value that is no `Option`.
    NeedlessSome,
    /// An array or a tuple with the wrong number of items.
    Length {
        expected: usize,
        found: usize,
    },
    /// Without a record, the key is beside the tag of a variant.
    UnknownField(Option<&'static Record>, &'t str),
    UnknownVariant(&'static Record, &'t str),
    UnknownFlag(&'static Record, &'t str),
    UnknownPrefab(&'static NameList, &'t str),
    UnknownId(&'static NameList, &'t str),
    MissingField(&'static Record, &'static Member),
    /// A table that lacks the key which names its variant.
    MissingTag(&'static Record, &'static str),
    /// A variant that is named without the data that it holds, by its position.
    MissingData(&'static Record, usize),
    /// A table that has the tag of this variant, and lacks the key of its data.
    MissingContent(&'static Member, &'static str),
    /// A table that has no key for a flattened enum.
    MissingVariant(&'static Record),
    /// `flatten` on a type that has no keys. The mistake is the program's.
    CannotFlatten(Schema),
    /// A member that is given by its name and by an alias.
    Twice(&'static Member),
    /// A map's key that cannot be read as this type.
    BadKey(Schema),
    /// A plain word where a file's path must be. `from_top` says where that path starts.
    NoFile {
        path: &'t str,
        from_top: bool,
    },
    /// A file that holds something else than its handle's type.
    WrongKind {
        wanted: FileKind,
        found: FileKind,
    },
    /// A handle in a data file whose call has no `world`.
    NoWorld,
    /// A mistake that the macro has worded in case the type makes it one. `lint` may be empty.
    Refused {
        message: &'t str,
        help: &'t str,
        lint: &'t str,
    },
    /// A type that wraps nothing but itself, so that no value can end.
    EndlessType,
    Prefab(PrefabProblem<'t>),
}

/// What only a prefab can have wrong: its components, their policies, and its overrides.
#[derive(Clone, Copy)]
pub(crate) enum PrefabProblem<'t> {
    UnknownComponent(&'static Record, &'t str),
    /// A written component of a type that the model gives the entity too, under this key.
    Replaces(&'static Member, &'t str),
    /// A component whose type the entity has under this other key too.
    SameType(&'t str),
    /// A component that is written by an alias, and that a policy therefore adds under this key.
    AliasOfImplied(&'t str),
    OutsidePolicy {
        key: &'t str,
        help: &'t str,
    },
    /// A policy adds a component that the registry lacks.
    ImpliedUnknown(&'static Record, &'t str),
    /// A policy adds a component that cannot be made from nothing.
    ImpliedWithoutDefault(&'static Member),
    /// An override has added a second variant to the enum at `path`, beside the variant `old`.
    TwoVariants {
        path: &'t str,
        old: &'t str,
    },
    /// An override has changed the tag of the enum at `path`, and `key` is of the old variant.
    LeftOver {
        path: &'t str,
        key: &'t str,
    },
    /// An override and the prefab that it changes spell one key in two ways. This is the other.
    OtherSpelling(&'t str),
}

impl<'t> Problem<'t> {
    /// The name of the lint that waives it, or nothing.
    pub const fn lint(&self) -> &'t str {
        match self {
            Self::UnknownField(
                Some(Record {
                    unknown_keys: UnknownKeys::Deny,
                    ..
                }),
                _,
            ) => "",
            Self::UnknownField(..) | Self::Prefab(PrefabProblem::LeftOver { .. }) => {
                TypeLint::UnknownField.name()
            }
            Self::Prefab(
                PrefabProblem::UnknownComponent(..) | PrefabProblem::ImpliedUnknown(..),
            ) => TypeLint::UnknownComponent.name(),
            Self::Prefab(PrefabProblem::OutsidePolicy { .. }) => TypeLint::OutsidePolicy.name(),
            Self::BrokenRule(Rule::OneOf { .. }) => TypeLint::OutsideEnum.name(),
            Self::NoFile { .. } => "missing-file",
            Self::WrongKind { .. } => "wrong-file-kind",
            Self::Refused { lint, .. } => lint,
            _ => "",
        }
    }
}

/// A problem and where it is.
#[derive(Clone, Copy)]
pub struct Mistake<'t> {
    /// Where it is.
    pub place: Place,
    pub(crate) problem: Problem<'t>,
}

impl Mistake<'_> {
    /// Tells apart the mistakes that can share one place, such as two missing fields.
    const fn subject(&self) -> u64 {
        match self.problem {
            Problem::MissingField(_, member)
            | Problem::Prefab(PrefabProblem::ImpliedWithoutDefault(member)) => member.name.hash,
            Problem::Prefab(
                PrefabProblem::ImpliedUnknown(_, key) | PrefabProblem::OutsidePolicy { key, .. },
            ) => hash(key),
            Problem::MissingVariant(record) | Problem::MissingTag(record, _) => hash(record.name),
            _ => 0,
        }
    }
}

/// How many mistakes one report shows.
pub const MAX_SHOWN: usize = 40;

/// The first [`MAX_SHOWN`] mistakes found, in file order.
pub struct Mistakes<'t> {
    /// The first `len` are filled.
    pub(crate) list: [Option<Mistake<'t>>; MAX_SHOWN],
    /// How many are listed.
    pub len: usize,
    /// Whether there were more.
    pub overflowed: bool,
    /// Whether one is [`Problem::NoWorld`], which has one cause however many handles show it.
    lacks_world: bool,
}

impl<'t> Mistakes<'t> {
    /// No mistakes.
    pub const NONE: Self = Self {
        list: [None; MAX_SHOWN],
        len: 0,
        overflowed: false,
        lacks_world: false,
    };

    /// Those that are listed.
    pub fn iter(&self) -> impl Iterator<Item = &Mistake<'t>> {
        self.list.iter().flatten()
    }

    /// Adds a mistake, once however often a reference or a nested prefab repeats its text.
    pub(crate) const fn add(&mut self, mistake: Mistake<'t>) {
        if let Problem::NoWorld = mistake.problem {
            if self.lacks_world {
                return;
            }
            self.lacks_world = true;
        }
        // Most come in file order, so the search starts at the end.
        let position = mistake.place.position();
        let mut at = self.len;
        let mut before = self.len;
        while before > 0
            && let Some(listed) = &self.list[before - 1]
            && listed.place.position() >= position
        {
            before -= 1;
            if listed.place.position() > position {
                at = before;
            } else if listed.subject() == mistake.subject() {
                return;
            }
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

    /// Adds the mistakes of one scalar, all at `place`.
    pub(crate) const fn merge_at(&mut self, place: Place, other: &Self) {
        let mut list = other.list.as_slice();
        while let [Some(mistake), rest @ ..] = list {
            self.add(Mistake { place, ..*mistake });
            list = rest;
        }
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
