//! The help for a value of the wrong kind, which depends on what is there as well as what is wanted.

use super::phrases::{DEPTH, any_of, choices, describe, int_range};
use crate::name::{hash, typo_distance};
use crate::node::Kind;
use crate::notation::Notation;
use crate::report::text::Text;
use crate::schema::{Schema, Ty};

/// The help for a value of the wrong kind. `word` is its content if it is text, and `written` is
/// how the file spells it.
pub(super) const fn mismatch_help<'t>(
    text: &'t mut Text,
    expected: Schema,
    found: Kind,
    word: &str,
    written: &[u8],
    notation: &Notation<'_>,
) -> &'t mut Text {
    match (expected.bare(), found) {
        (Ty::Bool | Ty::Marker { .. } | Ty::Untagged(_), Kind::TEXT | Kind::IDENT)
            if let Some(meant) = meant_bool(word)
                && takes_bool(expected, meant) =>
        {
            text.put("did you mean ").name(meant).put("?")
        }
        (Ty::Untagged(record), Kind::TEXT | Kind::IDENT)
            if let Some(meant) = record.suggest(word, false)
                && let Some(index) = record.find(hash(meant))
                && matches!(record.members[index].schema.ty(), Ty::Unit) =>
        {
            text.put("did you mean ")
                .name(record.spelling(index, notation.spells_as_rust))
                .put("?")
        }
        (_, Kind::IDENT) if let b"null" | b"nil" = word.as_bytes() => {
            text.put("an `Option` without a value is `None`, and text is in quotes")
        }
        (Ty::Marker { name, .. }, Kind::IDENT) => text.put("write ").name(name),
        (Ty::HexColor, _) => text.put("write `#`, and then 3, 4, 6 or 8 hexadecimal digits"),
        (Ty::Measure(units), _) => any_of(text.put("write a number like `1.5`, and then "), units),
        (Ty::Char, Kind::TEXT) => text.put("write exactly one"),
        (Ty::Marker { .. }, Kind::BOOL) => {
            text.put("only a component or an `Option` can be absent")
        }
        (Ty::Marker { .. }, _) => text.put("a marker holds no data"),
        (
            Ty::Text | Ty::Char | Ty::Path | Ty::Handle(_) | Ty::Prefab(_),
            Kind::INT | Kind::FLOAT | Kind::HUGE_FLOAT | Kind::BOOL | Kind::IDENT,
        ) => text.put("put it in quotes: \"").source(written).put("\""),
        (Ty::Text, Kind::EMBED) => text.put("the file is not UTF-8 text"),
        (Ty::Int(_) | Ty::F32 | Ty::F64, Kind::TEXT)
            if !notation.grouping_help.is_empty() && has_grouped_digits(word) =>
        {
            text.put(notation.grouping_help)
        }
        (Ty::Int(_), Kind::FLOAT | Kind::HUGE_FLOAT) => {
            text.put("write it in decimal digits, without a point or an exponent")
        }
        (Ty::Int(int), Kind::TEXT) if let [b'0'..=b'9' | b'-', ..] = written => {
            int_range(text.put("write only the digits of one number in "), int)
        }
        (Ty::Int(int), Kind::TEXT) => int_range(text.put("write a bare value in "), int),
        (Ty::F32 | Ty::F64, Kind::TEXT) => {
            text.put("write it like `1` or `-0.5`, with no quotes or unit")
        }
        (Ty::Entity, _) => mount_example(
            text.put("leave it out of `data`, and fill it with "),
            notation,
        ),
        (Ty::List(_), _) => list_help(text, notation.list_open, notation.list_close),
        (Ty::Array(..) | Ty::Tuple(_), _) => {
            list_help(text, notation.tuple_open, notation.tuple_close)
        }
        (Ty::Map { .. }, _) => {
            text.put("write it like `{")
                .put(notation.map_key_quote)
                .put("key")
                .put(notation.map_key_quote);
            text.put(notation.assign).put("value}`")
        }
        (Ty::Bytes, Kind::TEXT) => text.put("put `$embed` before the path"),
        (Ty::Struct(record) | Ty::Flattened(record), _) if !record.members.is_empty() => {
            table_example(text.put("write "), notation);
            choices(text.put(" for "), record, notation)
        }
        (Ty::Enum(record) | Ty::Tagged(_, record) | Ty::Adjacent(_, record), _) => {
            choices(text.put("expected "), record, notation)
        }
        (Ty::Flags(record), _) => choices(text.put("join with `|` any of "), record, notation),
        _ => describe(text.put("write "), expected, DEPTH, notation),
    }
}

/// Whether a text starts with up to three digits, and has something else before the next three.
const fn has_grouped_digits(word: &str) -> bool {
    let ([b'-', rest @ ..] | rest) = word.as_bytes();
    let mut rest = rest;
    let mut digits = 0;
    while let [b'0'..=b'9', later @ ..] = rest {
        digits += 1;
        rest = later;
    }
    // The last two are the spaces that do not break, in UTF-8.
    let ([b'.' | b',' | b' ' | b'\'', group @ ..]
    | [0xc2, 0xa0, group @ ..]
    | [0xe2, 0x80, 0xaf, group @ ..]) = rest
    else {
        return false;
    };
    matches!(
        (digits, group),
        (1..=3, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..])
    )
}

const fn list_help<'t>(text: &'t mut Text, open: &str, close: &str) -> &'t mut Text {
    text.put("put the values in `")
        .put(open)
        .put(close)
        .put("`, without keys")
}

/// Writes `{key: value}`.
const fn table_example<'t>(text: &'t mut Text, notation: &Notation<'_>) -> &'t mut Text {
    text.put("`").put(notation.table_open);
    text.put(notation.key_quote)
        .put("key")
        .put(notation.key_quote);
    text.put(notation.assign).put("value");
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
    text.put(assign).put("{");
    text.put(path_key_quote)
        .put("/component/field")
        .put(path_key_quote);
    text.put(assign).put("N}`")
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
