//! An entity's *plan*: all that the macro knows about it without seeing any type.
//!
//! That is which set of components it has, where their values are, its parent, its tags and its
//! transform. None of it needs the const checker, so the macro writes the plans as a byte string
//! and the runtime reads them.
//!
//! # Example
//!
//! An entity with the prefab's second set of components, no tags and no children, which is mounted
//! on the first entity and has `scene: {t: {1 2 3}}`:
//!
//! | words | content | meaning |
//! |---|---|---|
//! | 0 | `1` | the bundle |
//! | 1, 2 | `0, 4` | its values are the fifth [`Row`] of the first part |
//! | 3 | `0` | the role: a child of entity 0 |
//! | 4 | `u32::MAX` | no tags |
//! | 5 | `0` | the number of children |
//! | 6 to 8 | `1.0, 1.0, 1.0` | the scale |
//! | 9 to 12 | `0.0, 0.0, 0.0, 1.0` | the rotation |
//! | 13 to 15 | `1.0, 2.0, 3.0` | the translation |
//! | 16 to 19 | `0.0, 0.0, 0.0, 0.0` | no up vector |

/// A transform: scale (3), rotation (4) and translation (3). The last four are 1.0 and the up
/// vector, or zeros if there is none.
pub type SceneFloats = [f32; SCENE_FLOATS];
/// The length of [`SceneFloats`].
pub const SCENE_FLOATS: usize = 14;

/// An entity's bundle, row, parent, tags, number of children and scene, as little-endian words.
///
/// The accessors are plain loads, which fold away when the plan is a constant.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a>(&'a [u8; PLAN_SIZE]);

/// The bytes that one [`Plan`] takes.
pub const PLAN_SIZE: usize = 4 * (SCENE + SCENE_FLOATS);

// The word at which each field starts.
const BUNDLE: usize = 0;
const PART: usize = 1;
const ROW: usize = 2;
const ROLE: usize = 3;
const TAGS: usize = 4;
const CHILDREN: usize = 5;
const SCENE: usize = 6;

// In the word `ROLE`, any other value is the position of the parent. `NO_SCENE` is added to that.
const BARE: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;
const BARE_ROOT: u32 = u32::MAX - 2;
const NO_SCENE: u32 = 1 << 31;

/// Out of bounds for any prefab's lists of tags, so [`Plan::tags`] needs no case for it.
const NO_TAGS: u32 = u32::MAX;

/// Where the values of an entity's components are.
///
/// The copies of a nested prefab share their rows, so those are checked and stored once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Which of the prefab's parts has it.
    pub part: u32,
    /// Which of that part's rows it is. The tape's word at this index says where the row starts.
    pub index: u32,
}

/// One component of the set that a plan names. Only a program that reloads has these as data.
#[derive(Clone, Copy, Debug)]
pub struct SetMember {
    /// The position of its key among the prefab's.
    pub key: usize,
    /// Whether a policy adds it.
    pub is_implied: bool,
    /// Whether it is written `false`, which leaves a marker out.
    pub is_false: bool,
}

impl SetMember {
    /// As one word.
    pub const fn pack(self) -> u32 {
        (self.key as u32) << 2 | (self.is_implied as u32) << 1 | self.is_false as u32
    }

    /// The opposite.
    pub const fn unpack(word: u32) -> Self {
        Self {
            key: (word >> 2) as usize,
            is_implied: word & 2 != 0,
            is_false: word & 1 != 0,
        }
    }
}

/// An entity's place in the hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has no scene, and takes no parent.
    Bare,
    /// It has no scene, and takes the parent that the caller gives.
    BareRoot,
    /// It has no scene, and is mounted on the entity at this position.
    BareChild(u32),
    /// It has a scene and no mount.
    Root,
    /// It has a scene, and is mounted on the entity at this position.
    Child(u32),
}

#[expect(
    clippy::inline_always,
    reason = "an inlined prefab relies on these folding to constants"
)]
impl<'a> Plan<'a> {
    /// Encodes one entity. `tags` is the position of its list among the prefab's lists of tags.
    pub fn encode(
        bundle: u32,
        row: Row,
        role: Role,
        tags: Option<u32>,
        children: u32,
        scene: SceneFloats,
    ) -> [u8; PLAN_SIZE] {
        let role = match role {
            Role::Bare => BARE,
            Role::BareRoot => BARE_ROOT,
            Role::BareChild(parent) => parent + NO_SCENE,
            Role::Root => ROOT,
            Role::Child(parent) => parent,
        };
        let mut bytes = [0; PLAN_SIZE];
        let (words, _) = bytes.as_chunks_mut();
        words[BUNDLE] = bundle.to_le_bytes();
        words[PART] = row.part.to_le_bytes();
        words[ROW] = row.index.to_le_bytes();
        words[ROLE] = role.to_le_bytes();
        words[TAGS] = tags.unwrap_or(NO_TAGS).to_le_bytes();
        words[CHILDREN] = children.to_le_bytes();
        words[SCENE..].copy_from_slice(&scene.map(f32::to_le_bytes));
        bytes
    }

    /// Views the result of [`Plan::encode`].
    #[inline(always)]
    pub fn new(bytes: &'a [u8; PLAN_SIZE]) -> Self {
        Self(bytes)
    }

    /// Which of the prefab's sets of component types the entity has.
    #[inline(always)]
    pub fn bundle(self) -> u32 {
        self.word(BUNDLE)
    }

    /// Where the entity's values are.
    #[inline(always)]
    pub fn row(self) -> Row {
        Row {
            part: self.word(PART),
            index: self.word(ROW),
        }
    }

    /// The entity's place in the hierarchy.
    #[inline(always)]
    pub fn role(self) -> Role {
        match self.word(ROLE) {
            parent @ ..NO_SCENE => Role::Child(parent),
            ROOT => Role::Root,
            BARE => Role::Bare,
            BARE_ROOT => Role::BareRoot,
            parent => Role::BareChild(parent - NO_SCENE),
        }
    }

    /// The entity's tags, out of the prefab's `lists`.
    #[inline(always)]
    pub fn tags(self, lists: &[&'static [&'static str]]) -> &'static [&'static str] {
        lists
            .get(self.word(TAGS) as usize)
            .copied()
            .unwrap_or_default()
    }

    /// How many entities of the prefab are mounted on it.
    #[inline(always)]
    pub fn children(self) -> usize {
        self.word(CHILDREN) as usize
    }

    /// The entity's transform, if its role has one.
    #[inline(always)]
    pub fn scene(self) -> SceneFloats {
        core::array::from_fn(|index| f32::from_bits(self.word(SCENE + index)))
    }

    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }
}
