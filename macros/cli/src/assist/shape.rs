//! Follows a document through a schema, where the checker would need the whole of a value.
//!
//! A value that is being typed fits no type yet. So each step keeps every type that it might have:
//! all variants of an untagged enum, both a newtype and its field.

use std::collections::HashSet;

use prebake_check::name::{Name, hash};
use prebake_check::schema::{Member, Record, Schema, Ty};
use prebake_syntax::{Columns, Value};

use super::cursor::{Into, Step};

/// Opens up schemas on the way down one document.
#[derive(Default)]
pub struct Shapes {
    /// The generic types that have been passed, for a `Ty::Recur` to refer to.
    recursions: Vec<(u64, Schema)>,
}

impl Shapes {
    /// The types that a value of `schema` may be written as. `table` is what is there so far.
    pub fn of(&mut self, schema: Schema, table: Option<&Value>) -> Vec<&'static Ty> {
        let mut shapes = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![schema];
        while let Some(schema) = pending.pop() {
            let ty = schema.ty();
            if !seen.insert(std::ptr::from_ref(ty)) {
                continue;
            }
            shapes.push(ty);
            match *ty {
                Ty::Option(inner)
                | Ty::Same(inner)
                | Ty::Newtype(_, inner)
                | Ty::Named(_, inner)
                | Ty::Checked(inner, _) => pending.push(inner),
                Ty::Recursive(id, inner) => {
                    self.recursions.push((id, inner));
                    pending.push(inner);
                }
                Ty::Recur(id) => {
                    let outer = self.recursions.iter().rfind(|(other, _)| *other == id);
                    pending.extend(outer.map(|(_, schema)| *schema));
                }
                Ty::Untagged(record) => {
                    pending.extend(record.members.iter().rev().map(|it| it.schema));
                }
                Ty::Struct(record) | Ty::Flattened(record) => {
                    let flattened = record.members.iter().rev().filter(|it| it.is_flattened());
                    pending.extend(flattened.map(|member| member.schema));
                }
                Ty::Tagged(tag, record) => pending.extend(tagged(tag, record, table)),
                // RON writes a variant's name before its data.
                Ty::Enum(record)
                    if let Some(name) = table.and_then(|it| it.spelling().name.as_ref()) =>
                {
                    shapes.pop();
                    pending.extend(member(record, &name.text).map(|variant| variant.schema));
                }
                _ => {}
            }
        }
        shapes
    }

    /// What may be one step into a value of `schema`.
    pub fn step(&mut self, schema: Schema, Step { from, into }: &Step) -> Vec<Child> {
        let shapes = self.of(schema, Some(from));
        let children = shapes.into_iter().filter_map(|ty| match into {
            Into::Key(key) => by_key(ty, key, from),
            Into::Item(index) => by_index(ty, *index, from).map(Child::Value),
        });
        children.collect()
    }
}

/// What a step leads to.
pub enum Child {
    /// A field, a component or a variant's data.
    Member(&'static Member),
    Value(Schema),
    /// The name of a variant of this enum.
    Tag(&'static Record),
}

fn by_key(ty: &'static Ty, key: &str, table: &Value) -> Option<Child> {
    match *ty {
        Ty::Struct(record) | Ty::Flattened(record) | Ty::Enum(record) => {
            member(record, key).map(Child::Member)
        }
        Ty::Map { value, .. } => Some(Child::Value(value)),
        Ty::Tagged(tag, record) if tag.text == key => Some(Child::Tag(record)),
        Ty::Adjacent(keys, record) if keys.tag.text == key => Some(Child::Tag(record)),
        Ty::Adjacent(keys, record) if keys.content.text == key => {
            tagged(&keys.tag, record, Some(table)).map(Child::Value)
        }
        _ => None,
    }
}

fn by_index(ty: &'static Ty, index: usize, list: &Value) -> Option<Schema> {
    match *ty {
        Ty::List(item) | Ty::Array(item, _) => Some(item),
        Ty::Tuple(items) => items.get(index).copied(),
        Ty::Newtype(_, field) if list.spelling().is_wrapper && index == 0 => Some(field),
        _ => None,
    }
}

/// The data of the variant that a table names under `tag`.
fn tagged(tag: &Name, record: &'static Record, table: Option<&Value>) -> Option<Schema> {
    let name = table?.get(tag.text)?.as_str()?;
    Some(member(record, &name.text)?.schema)
}

/// The member that a file means by `key`, in any of the spellings that some format has.
fn member(record: &'static Record, key: &str) -> Option<&'static Member> {
    let in_rust = || record.rust_names.iter().position(|name| name.text == key);
    let as_header = || record.find(Columns::key(key));
    let position = record.find(hash(key)).or_else(in_rust).or_else(as_header)?;
    record.members.get(position)
}
