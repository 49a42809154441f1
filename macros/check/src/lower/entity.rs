//! The top of the walk: lowers each component of each entity as the type that its key names.
//!
//! Every key is looked up in the registry once, before the first entity, and a component refers to
//! the result by position. A prefab may have thousands of entities, but it has few keys.

use super::Lowering;
use super::view::Table;
use crate::lint::TypeLint;
use crate::mistake::{PrefabProblem, Problem};
use crate::node::{ENTITIES, KEYS, Kind, Node};
use crate::schema::{Member, Record, Schema, Ty};

/// What the registry says about a component key.
#[derive(Clone, Copy)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "a flag is the cheapest test in const code"
)]
pub struct Key {
    /// The component's position in the registry.
    index: usize,
    /// The hash of its main key there, which differs from that of an alias.
    pub hash: u64,
    is_known: bool,
    /// Whether the component is a unit struct.
    is_marker: bool,
    /// Whether the component was found by anything but its main key: by an alias, or by its type.
    is_alias: bool,
    /// Whether it is known, and neither a marker nor an alias. This is the fast path.
    is_plain: bool,
    schema: Schema,
}

impl Key {
    /// A key that the registry lacks.
    pub const UNKNOWN: Self = Self {
        index: usize::MAX,
        hash: 0,
        is_known: false,
        is_marker: false,
        is_alias: false,
        is_plain: false,
        schema: Schema::UNIT,
    };

    /// Whether an entity with this key gets a component. For a marker, `false` means absent.
    pub const fn is_present(&self, is_written_false: bool) -> bool {
        self.is_known && !(self.is_marker && is_written_false)
    }

    /// Looks up one child of the node [`KEYS`].
    const fn look_up(registry: &Record, key: &Node) -> Self {
        let found = if matches!(key.kind, Kind::OFFERED_COMPONENT) {
            registry.find_type(key.key)
        } else {
            registry.find(key.key)
        };
        let Some(index) = found else {
            return Self::UNKNOWN;
        };
        let member = &registry.members[index];
        let is_marker = matches!(member.schema.bare(), Ty::Marker { .. });
        let is_alias = member.name.hash != key.key;
        Self {
            index,
            hash: member.name.hash,
            is_known: true,
            is_marker,
            is_alias,
            is_plain: !is_marker && !is_alias,
            schema: member.schema,
        }
    }
}

impl<'a> Lowering<'a, '_> {
    /// Lowers every entity, and says whether the registry has all their keys.
    pub(super) const fn entities(&mut self, keys: &mut [Key]) -> bool {
        let Some(registry) = self.context.registry else {
            return false;
        };
        let mut has_all_keys = true;
        let list = &self.nodes[KEYS];
        let mut at = list.first;
        while at < list.first + list.len {
            let node = &self.nodes[at as usize];
            let key = Key::look_up(registry, node);
            has_all_keys &= key.is_known || matches!(node.kind, Kind::OFFERED_COMPONENT);
            keys[node.small as usize] = key;
            at += 1;
        }

        // The tape starts with the position of each entity's row.
        let Node { first, len, .. } = self.nodes[ENTITIES];
        self.words = len as usize;
        let mut row = 0;
        while row < len && !self.mistakes.overflowed {
            self.tape[row as usize] = self.words as u32;
            self.entity(&self.nodes[(first + row) as usize], registry, keys);
            row += 1;
        }
        has_all_keys
    }

    /// Lowers the components of one entity. The common case is written out here, to save a call.
    const fn entity(&mut self, entity: &Node, registry: &'static Record, keys: &[Key]) {
        let mut at = entity.first as usize;
        let end = at + entity.len as usize;
        while at < end {
            let component = &self.nodes[at];
            at += 1;
            let key = &keys[component.small as usize];
            if key.is_plain
                && let Kind::COMPONENT = component.kind
            {
                // The scene has no value here: it is in the entity's plan.
                if let 1 = component.len {
                    let node = &self.nodes[component.first as usize];
                    if let Kind::MAP = node.kind
                        && let ty @ Ty::Struct(_) = ty!(key.schema)
                    {
                        self.table(Table { node, ty });
                    } else if let Some(table) = self.value(node, key.schema) {
                        self.table(table);
                    }
                }
            } else if key.is_known {
                let member = &registry.members[key.index];
                if key.is_alias {
                    self.report_duplicates(entity, component, keys, member);
                }
                self.component(component, member, key);
            } else if !matches!(component.kind, Kind::OFFERED_COMPONENT) {
                let name = self.text(component.key_text);
                let problem = match component.kind {
                    Kind::IMPLIED_COMPONENT => {
                        Problem::Prefab(PrefabProblem::ImpliedUnknown(registry, name))
                    }
                    _ => Problem::Prefab(PrefabProblem::UnknownComponent(registry, name)),
                };
                self.lint(TypeLint::UnknownComponent, component.key_place, problem);
            }
        }
    }

    /// Reports each other key of the entity that names the same component as `alias`.
    const fn report_duplicates(
        &mut self,
        entity: &Node,
        alias: &Node,
        keys: &[Key],
        member: &'static Member,
    ) {
        let mut at = entity.first;
        while at < entity.first + entity.len {
            let other = &self.nodes[at as usize];
            if other.small != alias.small
                && keys[other.small as usize].index == keys[alias.small as usize].index
            {
                // The message points at a key that the file really has.
                let (place, problem) = match (alias.kind, other.kind) {
                    (Kind::OFFERED_COMPONENT, _) => (
                        other.key_place,
                        Problem::Prefab(PrefabProblem::Replaces(member, self.text(alias.key_text))),
                    ),
                    (_, Kind::OFFERED_COMPONENT) => (
                        alias.key_place,
                        Problem::Prefab(PrefabProblem::Replaces(member, self.text(other.key_text))),
                    ),
                    (_, Kind::IMPLIED_COMPONENT) => (
                        alias.key_place,
                        Problem::Prefab(PrefabProblem::AliasOfImplied(self.text(other.key_text))),
                    ),
                    (Kind::IMPLIED_COMPONENT, _) => (
                        other.key_place,
                        Problem::Prefab(PrefabProblem::AliasOfImplied(self.text(alias.key_text))),
                    ),
                    // Only an override gives one entity components from two files.
                    _ if alias.key_place.file != other.key_place.file => (
                        alias.key_place,
                        Problem::Prefab(PrefabProblem::OtherSpelling(self.text(other.key_text))),
                    ),
                    _ => (alias.key_place, Problem::Twice(member)),
                };
                self.mistake(place, problem);
            }
            at += 1;
        }
    }

    /// Lowers a known component that the fast path in [`Self::entity`] does not cover.
    const fn component(&mut self, component: &Node, member: &'static Member, key: &Key) {
        match component.kind {
            Kind::STRAY_COMPONENT if !key.is_marker => {
                let key = self.text(component.key_text);
                let help = self.text(component.bits as u32);
                self.lint(
                    TypeLint::OutsidePolicy,
                    component.key_place,
                    Problem::Prefab(PrefabProblem::OutsidePolicy { key, help }),
                );
            }
            Kind::IMPLIED_COMPONENT => return self.implied(component, member),
            _ => {}
        }
        if component.len == 0 {
            return;
        }
        let value: &'a Node = &self.nodes[component.first as usize];
        // A marker takes no words, whether `true` makes it present or `false` absent.
        if !(key.is_marker && matches!(value.kind, Kind::BOOL))
            && let Some(table) = self.value(value, member.schema)
        {
            self.table(table);
        }
    }

    /// Lowers a component that a policy adds. With a default it takes no words, and without one it
    /// is read from `{}`.
    const fn implied(&mut self, component: &Node, member: &'static Member) {
        let empty: &'a Node = &self.nodes[component.first as usize];
        if member.has_default {
            return;
        }
        if self.fits_exactly(empty, member.schema) {
            self.check(empty, member.schema);
        } else {
            self.mistake(
                component.key_place,
                Problem::Prefab(PrefabProblem::ImpliedWithoutDefault(member)),
            );
        }
    }
}
