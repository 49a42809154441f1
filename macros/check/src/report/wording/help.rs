//! The second half of a message: what would be right.
//!
//! Where one fix is likely, such as a near name or a pair of quotes, the help names it. Examples
//! are spelt in the notation of the file that has the mistake.

use super::phrases::{DEPTH, choices, describe};
use crate::mistake::Problem;
use crate::name::{hash, typo_distance};
use crate::node::Kind;
use crate::notation::Notation;
use crate::report::text::Text;
use crate::schema::{Record, Schema, Ty};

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
        Problem::IntOverflow(int) => text
            .put("write a value in ")
            .int(int.min)
            .put("..=")
            .unsigned(int.max),
        Problem::FloatOverflow => text.put("the largest is about 3.4e38"),
        Problem::OutOfRange(range) => text.put("write a value in ").put(range.text),
        Problem::RangeWithoutNumbers(_) => {
            text.put("remove `range` from the field's `#[asset]` attribute")
        }
        Problem::Length { expected, found } if found < expected => {
            text.put("add ").int((expected - found) as i128)
        }
        Problem::Length { expected, found } => text.put("remove ").int((found - expected) as i128),
        Problem::UnknownComponent(_, key) if is_entry_key(key) => text
            .put("it belongs beside `data`")
            .put(notation.outdent_help),
        Problem::UnknownField(record, word)
        | Problem::UnknownVariant(record, word)
        | Problem::UnknownFlag(record, word)
        | Problem::UnknownComponent(record, word) => suggest(text, record, word),
        Problem::UnknownPrefab(folder, name) => match folder.suggest(name) {
            Some(meant) => text.put("did you mean ").name(meant).put("?"),
            None => text.put(
                "write its path within that folder, without the extension, \
                 or relative to this file",
            ),
        },
        Problem::Replaces(_, offered) => text.put("list ").name(offered).put(" in `remove`"),
        Problem::MissingField(_, field) => describe(
            text.put("add ").name(field.name.text).put(" with "),
            field.schema,
            DEPTH,
        ),
        Problem::MissingTag(record, tag) => {
            choices(text.put("add ").name(tag).put(" with "), record)
        }
        Problem::MissingData(variant) => {
            table_example(text.put("write "), variant.name.text, "...", notation);
            describe(text.put(" with "), variant.schema, DEPTH)
        }
        Problem::AliasOfImplied(key) => text
            .put("write ")
            .name(key)
            .put(": a policy knows no aliases"),
        Problem::Twice(_) => text.put("keep one of the two"),
        Problem::OutsidePolicy { help, .. } | Problem::Refused { help, .. } => {
            text.source(help.as_bytes())
        }
        Problem::ImpliedUnknown(registry, key) => text
            .put("add a field ")
            .name(key)
            .put(" to ")
            .name(registry.name)
            .put(", or correct the policy in prebake.toml"),
        Problem::ImpliedWithoutDefault(component) => text
            .put("write ")
            .name(component.name.text)
            .put(" in `data`, or implement `Default` for its type"),
        Problem::BadKey(_) => {
            text.put("a map's keys are text, plain decimal integers or an enum's words")
        }
        Problem::NoFile(_) => text.put("write a path relative to this file, or `/pkg/NAME/...`"),
        Problem::EndlessType => text.put("a type can hold itself only inside a list or a table"),
    };
}

/// Whether a key belongs to a prefab's entry, and so is likely indented too far.
const fn is_entry_key(key: &str) -> bool {
    let key = hash(key);
    key == hash("prefab") || key == hash("policy") || key == hash("tag") || key == hash("mount")
}

/// Names the member that an unknown `word` is nearest to, or else lists them all.
const fn suggest<'t>(text: &'t mut Text, record: &Record, word: &str) -> &'t mut Text {
    match record.suggest(word) {
        Some(member) => text.put("did you mean ").name(member.name.text).put("?"),
        None if record.members.is_empty() => text.put("remove it"),
        None => choices(text.put("expected "), record),
    }
}

/// The help for a value of the wrong kind. `word` is its content if it is text, and `written` is
/// how the file spells it.
const fn mismatch_help<'t>(
    text: &'t mut Text,
    expected: Schema,
    found: Kind,
    word: &str,
    written: &[u8],
    notation: &Notation<'_>,
) -> &'t mut Text {
    match (expected.bare(), found) {
        (Ty::Bool | Ty::Marker | Ty::Untagged(_), Kind::TEXT)
            if let Some(meant) = meant_bool(word)
                && takes_bool(expected, meant) =>
        {
            text.put("did you mean ").name(meant).put("?")
        }
        (Ty::Untagged(record), Kind::TEXT)
            if let Some(variant) = record.suggest(word)
                && matches!(variant.schema.ty(), Ty::Unit) =>
        {
            text.put("did you mean ").name(variant.name.text).put("?")
        }
        (Ty::Marker, Kind::BOOL) => text.put("only a component or an `Option` can be absent"),
        (Ty::Marker, _) => text.put("a marker holds no data"),
        (
            Ty::Text | Ty::Path | Ty::Prefab(_),
            Kind::INT | Kind::FLOAT | Kind::HUGE_FLOAT | Kind::BOOL,
        ) => text.put("put it in quotes: \"").source(written).put("\""),
        (Ty::Text, Kind::EMBED) => text.put("the file is not UTF-8 text"),
        (Ty::Int(_), Kind::FLOAT | Kind::HUGE_FLOAT) if is_whole(written) => {
            text.put("an integer beyond 64 signed bits goes in quotes")
        }
        (Ty::Int(_), Kind::FLOAT | Kind::HUGE_FLOAT) => {
            text.put("write it in decimal digits, without a point or an exponent")
        }
        (Ty::Int(int), Kind::TEXT) => text
            .put("write a bare value in ")
            .int(int.min)
            .put("..=")
            .unsigned(int.max),
        (Ty::F32 | Ty::F64, Kind::TEXT) => {
            text.put("write it like `1` or `-0.5`, with no quotes or unit")
        }
        (Ty::Entity, _) => mount_example(
            text.put("leave it out of `data`, and fill it with "),
            notation,
        ),
        (Ty::List(_) | Ty::Array(..) | Ty::Tuple(_), _) => text
            .put("put the values in `")
            .put(notation.list_open)
            .put(notation.list_close)
            .put("`, without keys"),
        (Ty::Map { .. }, _) => table_example(text.put("write it like "), "key", "value", notation),
        (Ty::Bytes, Kind::TEXT) => text.put("put `$embed` before the path"),
        (Ty::Struct(record), _) if !record.members.is_empty() => {
            table_example(text.put("write "), "key", "value", notation);
            choices(text.put(" for "), record)
        }
        (Ty::Enum(record) | Ty::Tagged(_, record), _) => choices(text.put("expected "), record),
        (Ty::Flags(record), _) => choices(text.put("join with `|` any of "), record),
        _ => describe(text.put("write "), expected, DEPTH),
    }
}

/// Writes `{key: value}`.
const fn table_example<'t>(
    text: &'t mut Text,
    key: &str,
    value: &str,
    notation: &Notation<'_>,
) -> &'t mut Text {
    text.put("`").put(notation.table_open);
    text.put(notation.key_quote)
        .put(key)
        .put(notation.key_quote);
    text.put(notation.assign).put(value);
    text.put(notation.table_close).put("`")
}

/// Writes `mount: {/component/field: N}`.
const fn mount_example<'t>(text: &'t mut Text, notation: &Notation<'_>) -> &'t mut Text {
    let Notation {
        key_quote,
        path_key_quote,
        assign,
        ..
    } = notation;
    text.put("`").put(key_quote).put("mount").put(key_quote);
    text.put(assign).put(notation.table_open);
    text.put(path_key_quote)
        .put("/component/field")
        .put(path_key_quote);
    text.put(assign).put("N").put(notation.table_close).put("`")
}

/// Whether a number is written as an integer. Then it is a float only for being too large.
const fn is_whole(mut number: &[u8]) -> bool {
    while let [b'-' | b'0'..=b'9', rest @ ..] = number {
        number = rest;
    }
    number.is_empty()
}

/// The boolean that a word such as `ture` or `yes` stands for.
const fn meant_bool(word: &str) -> Option<&'static str> {
    if typo_distance(word, "true").is_some()
        || word.eq_ignore_ascii_case("yes")
        || word.eq_ignore_ascii_case("on")
    {
        Some("true")
    } else if typo_distance(word, "false").is_some()
        || word.eq_ignore_ascii_case("no")
        || word.eq_ignore_ascii_case("off")
    {
        Some("false")
    } else {
        None
    }
}

/// Whether `word`, which is `true` or `false`, fits a type. Only an untagged enum may refuse it.
const fn takes_bool(schema: Schema, word: &str) -> bool {
    let Ty::Untagged(record) = schema.bare() else {
        return true;
    };
    let mut variants = record.members;
    while let [variant, rest @ ..] = variants {
        if matches!(variant.schema.bare(), Ty::Bool) || variant.name.hash == hash(word) {
            return true;
        }
        variants = rest;
    }
    false
}
