//! Looks a component key up in a registry, and in the lists that it flattens.
//!
//! The lists count depth first from the registry itself, and the first that has the key wins.

use crate::node::Node;
use crate::schema::{Member, Record, Schema, Ty};

/// How many lists a registry may consist of. It is also the [`Key::list`] of an unknown key.
pub const MAX_LISTS: usize = 16;

/// What the registry says about a component key.
#[derive(Clone, Copy)]
pub struct Key {
    pub(super) member: Option<&'static Member>,
    /// Which list has it.
    pub list: usize,
    /// The hash of its main key there, which differs from that of an alias.
    pub hash: u64,
    /// The same for all the members of one type: see [`type_id`].
    pub(super) type_id: usize,
    /// Whether the component is a unit struct.
    pub(super) is_marker: bool,
    /// Whether another key may give the same type. Of two such keys, at least one says so.
    pub(super) may_clash: bool,
    /// Whether it is known, is no marker and cannot clash. This is the fast path.
    pub(super) is_plain: bool,
    pub(super) schema: Schema,
}

impl Key {
    /// A key that the registry lacks.
    pub const UNKNOWN: Self = Self {
        member: None,
        list: MAX_LISTS,
        hash: 0,
        type_id: usize::MAX,
        is_marker: false,
        may_clash: false,
        is_plain: false,
        schema: Schema::UNIT,
    };

    /// The component that it names, if the registry has it.
    pub const fn member(&self) -> Option<&'static Member> {
        self.member
    }

    /// Whether an entity with this key gets a component. For a marker, `false` means absent.
    pub const fn is_present(&self, is_written_false: bool) -> bool {
        self.member.is_some() && !(self.is_marker && is_written_false)
    }

    /// Looks up one child of the node [`KEYS`](crate::node::KEYS).
    pub(super) const fn look_up(registry: &'static Record, key: &Node) -> Self {
        Self::search(registry, key, &mut 0)
    }

    /// Searches `record`, which is the list at `next`, and then those in it. Counts them all.
    const fn search(record: &'static Record, key: &Node, next: &mut usize) -> Self {
        let list = *next;
        *next += 1;
        if let Some(index) = position(record, key) {
            return Self::of_member(record, list, index, key.key);
        }
        // The flattened lists are a record's last members.
        let mut first = record.members.len();
        while first > 0 && record.members[first - 1].is_flattened() {
            first -= 1;
        }
        let (_, mut flattened) = record.members.split_at(first);
        while let [member, rest @ ..] = flattened
            && let Some(inner) = member.flattened_fields()
            && *next < MAX_LISTS
        {
            let found = Self::search(inner, key, next);
            if found.member.is_some() {
                return found;
            }
            flattened = rest;
        }
        Self::UNKNOWN
    }

    const fn of_member(record: &'static Record, list: usize, index: usize, written: u64) -> Self {
        let member = &record.members[index];
        let is_marker = matches!(member.schema.bare(), Ty::Marker { .. });
        let mut may_clash = member.name.hash != written;
        let mut id = type_id(list, index);
        if let [_, ..] = record.twins
            && let Some(twin) = record.twins[index]
        {
            may_clash = true;
            id = type_id(list + twin.list, twin.member);
        }
        Self {
            member: Some(member),
            list,
            hash: member.name.hash,
            type_id: id,
            is_marker,
            may_clash,
            is_plain: !is_marker && !may_clash,
            schema: member.schema,
        }
    }
}

/// One number for the member that stands for its type, since const code cannot compare tuples.
const fn type_id(list: usize, member: usize) -> usize {
    member * MAX_LISTS + list
}

/// The position of a key among a list's own members.
///
/// What a model gives is found by its type, or by a key that is spelt as that type's name.
const fn position(record: &Record, key: &Node) -> Option<usize> {
    if key.key != 0
        && let found @ Some(_) = record.find(key.key)
    {
        return found;
    }
    if key.bits == 0 {
        return None;
    }
    match record.find_type(key.bits) {
        None => record.find(key.bits),
        found => found,
    }
}
