//! The words of each problem.
//!
//! A message has two halves: its [`title`] says what is wrong, and its [`help()`] what would be
//! right. Both speak of what the asset's author writes, such as "a list of 3", and not of Rust
//! types. Const code cannot format, so they are put together piece by piece.

mod help;
mod mismatch;
mod phrases;
mod prefab;

pub(super) use help::help;
use phrases::{DEPTH, describe, describe_found};

use super::text::Text;
use crate::mistake::Problem;
use crate::notation::Notation;
use crate::schema::Rule;

/// Says what is wrong. `written` is the text under the carets.
pub(super) const fn title(
    text: &mut Text,
    problem: &Problem<'_>,
    written: &[u8],
    notation: &Notation<'_>,
) {
    match *problem {
        Problem::Mismatch {
            expected, found, ..
        } => {
            describe(text.put("expected "), expected, DEPTH, notation);
            describe_found(text.put(", found "), found, written, notation)
        }
        // Only the key of a file in a folder is a number or a key without being written.
        Problem::IntOverflow(int) if written.is_empty() => {
            text.put("this file's name does not fit ").name(int.name)
        }
        Problem::IntOverflow(int) => text.quote(written).put(" does not fit ").name(int.name),
        Problem::FloatOverflow => text.quote(written).put(" does not fit `f32`"),
        Problem::BrokenRule(rule) => broken_rule(text.quote(written), rule),
        Problem::BrokenByKey(rule, key) => broken_rule(text.name(key), rule),
        Problem::MisplacedRule(rule) => misplaced_rule(text, rule),
        Problem::WrongLen { found, .. } => text
            .put("a length of ")
            .int(found as i128)
            .put(" is out of range"),
        Problem::WrongName(expected) => text
            .put("expected ")
            .name(expected)
            .put(", found ")
            .quote(written),
        Problem::NeedlessSome => text.put("this value is no `Option`"),
        Problem::Length { expected, found } => {
            text.put("expected ")
                .int(expected as i128)
                .put(if expected == 1 { " value" } else { " values" });
            text.put(", found ").int(found as i128)
        }
        Problem::UnknownField(Some(record), key) => {
            text.name(record.name).put(" has no field ").name(key)
        }
        Problem::UnknownField(None, key) => text.put("this variant has no field ").name(key),
        Problem::UnknownVariant(record, word) => {
            text.name(record.name).put(" has no variant ").name(word)
        }
        Problem::UnknownFlag(record, word) => {
            text.name(record.name).put(" has no flag ").name(word)
        }
        Problem::UnknownPrefab(folder, name) => text
            .put("there is no prefab ")
            .name(name)
            .put(" in ")
            .name(folder.title),
        // A number has no text of its own.
        Problem::UnknownId(table, id) if id.is_empty() => {
            text.name(table.title).put(" has no row ").quote(written)
        }
        Problem::UnknownId(table, id) => text.name(table.title).put(" has no row ").name(id),
        Problem::MissingField(record, field) => text
            .name(record.name)
            .put(" needs the field ")
            .name(field.name.text),
        Problem::MissingTag(record, tag) => {
            text.name(record.name).put(" needs the field ").name(tag)
        }
        Problem::MissingData(record, index) => text
            .put("the variant ")
            .name(record.spelling(index, notation.spells_as_rust))
            .put(" needs data"),
        Problem::MissingContent(variant, _) => text
            .put("the variant ")
            .name(variant.name.text)
            .put(" needs data"),
        Problem::MissingVariant(record) => {
            text.put("no key here is a variant of ").name(record.name)
        }
        Problem::CannotFlatten(schema) => describe(
            text.put("a flattened field needs keys, but its type takes "),
            schema,
            DEPTH,
            notation,
        ),
        Problem::Twice(member) => text
            .name(member.name.text)
            .put(" is given twice, under different names"),
        Problem::BadKey(schema) => describe(
            text.put(if written.is_empty() {
                "this file's name"
            } else {
                "this key"
            })
            .put(" cannot be read as "),
            schema,
            DEPTH,
            notation,
        ),
        Problem::NoFile { path, from_top } => no_file(text, path, from_top),
        Problem::WrongKind { wanted, found } => text
            .put("this is ")
            .put(found.noun())
            .put(", but the field takes ")
            .put(wanted.noun()),
        Problem::NoWorld => text.put("a handle is made by a world, and this call has none"),
        Problem::Refused { message, .. } => text.source(message.as_bytes()),
        Problem::EndlessType => text.put("the type of this value wraps itself without end"),
        Problem::Prefab(ref problem) => prefab::title(text, problem, written),
    };
}

const fn no_file<'t>(text: &'t mut Text, path: &str, from_top: bool) -> &'t mut Text {
    text.put("there is no file ").name(path).put(if from_top {
        " at the top of this one's package"
    } else {
        " beside this one"
    })
}

/// Goes on from the value that breaks a rule.
const fn broken_rule<'t>(text: &'t mut Text, rule: &Rule) -> &'t mut Text {
    match rule {
        Rule::Range(_) | Rule::Len(_) => text.put(" is out of range"),
        Rule::Pattern(_) => text.put(" does not match its pattern"),
        Rule::OneOf { .. } => text.put(" is not in the script's `ENUM` hint"),
        Rule::AtMost { greater, .. } => text.put(" is more than ").name(greater.text),
        Rule::Address { .. } => text.put(" is not an address of this kind"),
    }
}

const fn misplaced_rule<'t>(text: &'t mut Text, rule: &Rule) -> &'t mut Text {
    match rule {
        Rule::Range(range) => text
            .put("this field has the range ")
            .name(range.text)
            .put(", but its type holds no plain numbers"),
        Rule::Len(_) => text.put("this field has a `len`, but its type is no list, map or text"),
        Rule::AtMost {
            lesser, greater, ..
        } => text
            .put("`at_most` compares two numbers, characters or durations, which ")
            .name(lesser.text)
            .put(" and ")
            .name(greater.text)
            .put(" are not"),
        Rule::Pattern(_) | Rule::OneOf { .. } | Rule::Address { .. } => {
            text.put("this field has a `pattern`, but its type holds no text")
        }
    }
}
