//! The top of the walk: lowers each component of each entity as the type that its key names.
//!
//! Every key is looked up in the registry once, before the first entity, and a component refers to
//! the result by position. A prefab may have thousands of entities, but it has few keys.

use super::view::Table;
use super::{Key, Lowering};
use crate::lint::TypeLint;
use crate::mistake::{PrefabProblem, Problem};
use crate::node::{ENTITIES, KEYS, Kind, Node};
use crate::schema::{Member, Record, Ty};

impl<'a> Lowering<'a, '_> {
    /// Lowers every entity.
    pub(super) const fn entities(&mut self, keys: &mut [Key]) {
        let Some(registry) = self.context.registry else {
            return;
        };
        let list = &self.nodes[KEYS];
        let mut at = list.first;
        while at < list.first + list.len {
            let node = &self.nodes[at as usize];
            keys[node.small as usize] = Key::look_up(registry, node);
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
            } else if let Some(member) = key.member {
                if key.may_clash {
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

    /// Reports each other key of the entity that gives a component of the same type as `alias`.
    const fn report_duplicates(
        &mut self,
        entity: &Node,
        alias: &Node,
        keys: &[Key],
        member: &'static Member,
    ) {
        let key = &keys[alias.small as usize];
        let mut at = entity.first;
        while at < entity.first + entity.len {
            let other = &self.nodes[at as usize];
            let other_key = &keys[other.small as usize];
            if other_key.type_id == key.type_id
                && other.small != alias.small
                && (other_key.hash == key.hash
                    || !(self.is_absent(alias, key) || self.is_absent(other, other_key)))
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
                    _ if other_key.hash != key.hash => {
                        let (later, earlier) =
                            if alias.key_place.position() > other.key_place.position() {
                                (alias, other)
                            } else {
                                (other, alias)
                            };
                        let problem = PrefabProblem::SameType(self.text(earlier.key_text));
                        (later.key_place, Problem::Prefab(problem))
                    }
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

    /// Whether a component is a marker that is written `false`.
    const fn is_absent(&self, component: &Node, key: &Key) -> bool {
        if !key.is_marker || component.len == 0 {
            return false;
        }
        let value = &self.nodes[component.first as usize];
        matches!((value.kind, value.small), (Kind::BOOL, 0))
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
