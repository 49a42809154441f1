//! The words of each problem.
//!
//! A message has two halves: its [`title`] says what is wrong, and its [`help()`] what would be
//! right. Both speak of what the asset's author writes, such as "a list of 3", and not of Rust
//! types. Const code cannot format, so they are put together piece by piece.

mod help;
mod phrases;

pub(super) use help::help;
use phrases::{DEPTH, describe, describe_found};

use super::text::Text;
use crate::mistake::Problem;

/// Says what is wrong. `written` is the text under the carets.
pub(super) const fn title(text: &mut Text, problem: &Problem<'_>, written: &[u8]) {
    match *problem {
        Problem::Mismatch {
            expected, found, ..
        } => {
            describe(text.put("expected "), expected, DEPTH);
            describe_found(text.put(", found "), found, written)
        }
        Problem::IntOverflow(int) => text.quote(written).put(" does not fit ").name(int.name),
        Problem::FloatOverflow => text.quote(written).put(" does not fit `f32`"),
        Problem::OutOfRange(_) => text.quote(written).put(" is out of range"),
        Problem::RangeWithoutNumbers(range) => text
            .put("this field has the range ")
            .name(range.text)
            .put(", but its type holds no plain numbers"),
        Problem::Length { expected, found } => {
            text.put("expected ")
                .int(expected as i128)
                .put(if expected == 1 { " value" } else { " values" });
            text.put(", found ").int(found as i128)
        }
        Problem::UnknownField(record, key) => {
            if record.name.is_empty() {
                text.put("this variant")
            } else {
                text.name(record.name)
            };
            text.put(" has no field ").name(key)
        }
        Problem::UnknownVariant(record, word) => {
            text.name(record.name).put(" has no variant ").name(word)
        }
        Problem::UnknownFlag(record, word) => {
            text.name(record.name).put(" has no flag ").name(word)
        }
        Problem::UnknownComponent(registry, key) => {
            text.name(registry.name).put(" has no component ").name(key)
        }
        Problem::UnknownPrefab(folder, name) => text
            .put("there is no prefab ")
            .name(name)
            .put(" in ")
            .name(folder.path),
        Problem::Replaces(member, _) => text
            .put("the model gives this entity a ")
            .name(member.name.text)
            .put(" already"),
        Problem::MissingField(record, field) => text
            .name(record.name)
            .put(" needs the field ")
            .name(field.name.text),
        Problem::MissingTag(record, tag) => {
            text.name(record.name).put(" needs the field ").name(tag)
        }
        Problem::MissingData(variant) => text
            .put("the variant ")
            .name(variant.name.text)
            .put(" needs data"),
        Problem::AliasOfImplied(key) => text
            .put("a policy adds this component again, as ")
            .name(key),
        Problem::Twice(member) => text
            .name(member.name.text)
            .put(" is given twice, under different names"),
        Problem::OutsidePolicy { key, .. } => {
            text.name(key).put(" is in none of this entity's policies")
        }
        Problem::ImpliedUnknown(registry, key) => {
            text.put("this policy adds ")
                .name(key)
                .put(", but ")
                .name(registry.name);
            text.put(" has no such component")
        }
        Problem::ImpliedWithoutDefault(component) => text
            .put("this policy adds ")
            .name(component.name.text)
            .put(", which has no default"),
        Problem::BadKey(schema) => describe(text.put("this key cannot be read as "), schema, DEPTH),
        Problem::NoFile(path) => text
            .put("there is no file ")
            .name(path)
            .put(" beside this one"),
        Problem::Refused { message, .. } => text.source(message.as_bytes()),
        Problem::EndlessType => text.put("the type of this value wraps itself without end"),
    };
}
