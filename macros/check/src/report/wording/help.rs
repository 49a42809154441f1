//! The second half of a message: what would be right.
//!
//! Where one fix is likely, such as a near name or a pair of quotes, the help names it. Examples
//! are spelt in the notation of the file that has the mistake.

use super::mismatch::mismatch_help;
use super::phrases::{DEPTH, choices, describe, int_range, suggest};
use super::prefab;
use crate::mistake::Problem;
use crate::notation::Notation;
use crate::report::text::Text;
use crate::schema::{FileKind, NameList, Rule, Ty};

/// Says what would be right. `written` is the text under the carets.
pub(in crate::report) const fn help(
    text: &mut Text,
    problem: &Problem<'_>,
    written: &[u8],
    notation: &Notation<'_>,
) {
    match *problem {
        Problem::Mismatch {
            expected,
            found,
            text: word,
        } => mismatch_help(text, expected, found, word, written, notation),
        Problem::IntOverflow(int) => int_range(text.put("write a value in "), int),
        Problem::FloatOverflow => text.put("the largest is about 3.4e38"),
        Problem::BrokenRule(rule) | Problem::BrokenByKey(rule, _) => rule_help(text, rule),
        Problem::MisplacedRule(rule) => text
            .put("remove ")
            .name(attribute(rule))
            .put(" from the field's `#[asset]` attribute"),
        Problem::WrongLen { range, .. } => text.put("give it a length in ").put(range.text),
        Problem::WrongName(expected) if let Some(example) = range_example(expected) => {
            text.put("write it like ").name(example)
        }
        Problem::WrongName(expected) => text.put("write ").name(expected).put(", or no name"),
        Problem::NeedlessSome => text.put("write it without `Some( )`"),
        Problem::Length { expected, found } if found < expected => {
            text.put("add ").int((expected - found) as i128)
        }
        Problem::Length { expected, found } => text.put("remove ").int((found - expected) as i128),
        Problem::UnknownField(None, _) => text.put("remove it"),
        Problem::UnknownField(Some(record), word)
        | Problem::UnknownVariant(record, word)
        | Problem::UnknownFlag(record, word) => suggest(text, record, word, notation),
        Problem::UnknownPrefab(folder, name) => match folder.suggest(name) {
            Some(meant) => text.put("did you mean ").name(meant).put("?"),
            None => text.put(
                "write its path within that folder, without the extension, \
                 or a path to its file",
            ),
        },
        Problem::UnknownId(table, id) => id_help(text, table, id),
        Problem::MissingField(_, field) => describe(
            text.put("add ").name(field.name.text).put(" with "),
            field.schema,
            DEPTH,
            notation,
        ),
        Problem::MissingTag(record, tag) => {
            choices(text.put("add ").name(tag).put(" with "), record, notation)
        }
        Problem::MissingData(record, index) => {
            text.put("write `")
                .put(notation.variant_open)
                .put(record.spelling(index, notation.spells_as_rust));
            text.put(notation.variant_middle)
                .put("...")
                .put(notation.variant_close);
            describe(
                text.put("` with "),
                record.members[index].schema,
                DEPTH,
                notation,
            )
        }
        Problem::MissingContent(variant, key) => describe(
            text.put("add ").name(key).put(" with "),
            variant.schema,
            DEPTH,
            notation,
        ),
        Problem::MissingVariant(record) => choices(text.put("add "), record, notation),
        Problem::CannotFlatten(_) => text.put("remove `flatten` from the field"),
        Problem::Twice(_) => text.put("keep one of the two"),
        Problem::Refused { help, .. } => text.source(help.as_bytes()),
        Problem::BadKey(schema) => text.put(match schema.bare() {
            Ty::Int(_) => "write it in decimal digits, without `+` or a leading zero",
            Ty::Bool => "write `true` or `false`",
            Ty::Char => "write exactly one",
            Ty::Untagged(_) => "write one of those",
            _ => "a word can be the key only as text, an integer, a character or a variant",
        }),
        Problem::NoFile { from_top: true, .. } => {
            text.put("write a path from there, or from this file with `./`")
        }
        Problem::NoFile { .. } => {
            text.put("write a path relative to this file, or `/pkg/NAME/...`")
        }
        Problem::WrongKind { wanted, found } => kind_help(text, wanted, found),
        Problem::NoWorld => {
            text.put("read it with `include_data!`, and give that `world = &mut world`")
        }
        Problem::EndlessType => text.put("a type can hold itself only inside a list or a table"),
        Problem::Prefab(ref problem) => prefab::help(text, problem, notation),
    };
}

const fn id_help<'t>(text: &'t mut Text, table: &NameList, id: &str) -> &'t mut Text {
    match table.suggest(id) {
        Some(meant) => text.put("did you mean ").name(meant).put("?"),
        None => text.put("name one of its rows, or add this one"),
    }
}

/// Says how to name something of the `wanted` kind instead.
const fn kind_help(text: &mut Text, wanted: FileKind, found: FileKind) -> &mut Text {
    match wanted.example_label() {
        Some(label) if found.is_of_model() => text
            .put("end the path in a label such as ")
            .name(label)
            .put(", or in `#` and a name"),
        Some(label) if wanted.is_of_model() => {
            text.put("name a model, with a label such as ").name(label)
        }
        None if found.is_of_model() && wanted.is_of_model() => text.put("remove the label"),
        _ => text.put("name another file"),
    }
}

/// How RON writes a range of the type with this name.
const fn range_example(name: &str) -> Option<&'static str> {
    match name.as_bytes() {
        b"Range" => Some("1..5"),
        b"RangeInclusive" => Some("1..=5"),
        b"RangeFrom" => Some("1.."),
        b"RangeTo" => Some("..5"),
        _ => None,
    }
}

const fn rule_help<'t>(text: &'t mut Text, rule: &Rule) -> &'t mut Text {
    match rule {
        Rule::Range(range) | Rule::Len(range) => text.put("write a value in ").put(range.text),
        Rule::OneOf { listed, .. } => text.put("write one of ").put(listed),
        Rule::Pattern(pattern) => text.put("the whole text must match ").name(pattern.text),
        Rule::AtMost {
            lesser, greater, ..
        } => text
            .name(lesser.text)
            .put(" must be at most ")
            .name(greater.text),
        Rule::Address { example, .. } => text.put("write it like ").name(example),
    }
}

/// The attribute that asks for a rule.
const fn attribute(rule: &Rule) -> &'static str {
    match rule {
        Rule::Range(_) => "range",
        Rule::Len(_) => "len",
        Rule::AtMost { .. } => "at_most",
        Rule::Pattern(_) | Rule::OneOf { .. } | Rule::Address { .. } => "pattern",
    }
}
