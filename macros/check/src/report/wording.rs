//! The words of each problem: first what is wrong, then what would be right.

use super::text::Text;
use crate::mistake::Problem;
use crate::name::{hash, typo_distance};
use crate::node::Kind;
use crate::notation::Notation;
use crate::schema::{Record, Schema, Ty};

/// How many choices a message lists.
const MAX_LISTED: usize = 12;

/// Says what is wrong. `written` is the text under the carets.
pub(super) const fn title(text: &mut Text, problem: &Problem<'_>, written: &[u8]) {
    match *problem {
        Problem::Mismatch {
            expected, found, ..
        } => {
            describe(text.put("expected "), expected, 2);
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
        Problem::BadKey(schema) => describe(text.put("this key cannot be read as "), schema, 2),
        Problem::NoFile(path) => text
            .put("there is no file ")
            .name(path)
            .put(" beside this one"),
        Problem::Refused { message, .. } => text.source(message.as_bytes()),
        Problem::EndlessType => text.put("the type of this value wraps itself without end"),
    };
}

/// Says what would be right.
pub(super) const fn help(
    text: &mut Text,
    problem: &Problem<'_>,
    written: &[u8],
    notation: &Notation<'_>,
) {
    match *problem {
        Problem::Mismatch { expected, found, text: word } => {
            mismatch_help(text, expected, found, word, written, notation)
        }
        Problem::IntOverflow(int) => text.put("write a value in ").int(int.min).put("..=").unsigned(int.max),
        Problem::FloatOverflow => text.put("the largest is about 3.4e38"),
        Problem::OutOfRange(range) => text.put("write a value in ").put(range.text),
        Problem::RangeWithoutNumbers(_) => text.put("remove `range` from the field's `#[asset]` attribute"),
        Problem::Length { expected, found } if found < expected => text.put("add ").int((expected - found) as i128),
        Problem::Length { expected, found } => text.put("remove ").int((found - expected) as i128),
        Problem::UnknownComponent(_, key) if is_entry_key(key) => {
            text.put("it belongs beside `data`").put(notation.outdent_help)
        }
        Problem::UnknownField(record, word)
        | Problem::UnknownVariant(record, word)
        | Problem::UnknownFlag(record, word)
        | Problem::UnknownComponent(record, word) => suggest(text, record, word),
        Problem::UnknownPrefab(folder, name) => match folder.suggest(name) {
            Some(meant) => text.put("did you mean ").name(meant).put("?"),
            None => text.put("write its path within that folder, without the extension, or relative to this file"),
        },
        Problem::Replaces(_, offered) => text.put("list ").name(offered).put(" in `remove`"),
        Problem::MissingField(_, field) => {
            describe(text.put("add ").name(field.name.text).put(" with "), field.schema, 2)
        }
        Problem::MissingTag(record, tag) => choices(text.put("add ").name(tag).put(" with "), record),
        Problem::MissingData(variant) => {
            table_example(text.put("write "), variant.name.text, "...", notation);
            describe(text.put(" with "), variant.schema, 2)
        }
        Problem::AliasOfImplied(key) => text.put("write ").name(key).put(": a policy knows no aliases"),
        Problem::Twice(_) => text.put("keep one of the two"),
        Problem::OutsidePolicy { help, .. } | Problem::Refused { help, .. } => text.source(help.as_bytes()),
        Problem::ImpliedUnknown(registry, key) => text
            .put("add a field ")
            .name(key)
            .put(" to ")
            .name(registry.name)
            .put(", or correct the policy in prebake.toml"),
        Problem::ImpliedWithoutDefault(component) => {
            text.put("write ").name(component.name.text).put(" in `data`, or implement `Default` for its type")
        }
        Problem::BadKey(_) => text.put("a map's keys are text, plain decimal integers or an enum's words"),
        Problem::NoFile(_) => text.put("write a path relative to this file, or `/pkg/NAME/...`"),
        Problem::EndlessType => text.put("a type can hold itself only inside a list or a table"),
    };
}

const fn is_entry_key(key: &str) -> bool {
    let key = hash(key);
    key == hash("prefab") || key == hash("policy") || key == hash("tag") || key == hash("mount")
}

const fn suggest<'t>(text: &'t mut Text, record: &Record, word: &str) -> &'t mut Text {
    match record.suggest(word) {
        Some(member) => text.put("did you mean ").name(member.name.text).put("?"),
        None if record.members.is_empty() => text.put("remove it"),
        None => choices(text.put("expected "), record),
    }
}

const fn choices<'t>(text: &'t mut Text, record: &Record) -> &'t mut Text {
    let count = record.members.len();
    let listed = if count > MAX_LISTED + 1 {
        MAX_LISTED
    } else {
        count
    };
    let mut index = 0;
    while index < listed {
        text.put(separator(index, count))
            .name(record.members[index].name.text);
        index += 1;
    }
    if count > listed {
        text.put(" or one of ")
            .int((count - listed) as i128)
            .put(" more");
    }
    text
}

const fn separator(index: usize, count: usize) -> &'static str {
    match index {
        0 => "",
        _ if index + 1 == count => " or ",
        _ => ", ",
    }
}

/// Says how a value of this type is written, going `depth` types into it.
const fn describe(text: &mut Text, schema: Schema, depth: u32) -> &mut Text {
    match schema.bare() {
        Ty::Bool | Ty::Marker => text.put("`true` or `false`"),
        Ty::Unit => text.put("no data"),
        Ty::Int(_) => text.put("an integer"),
        Ty::F32 | Ty::F64 => text.put("a number"),
        Ty::Text => text.put("text"),
        Ty::Bytes => text.put("`$embed FILE`"),
        Ty::Path => text.put("a file's path"),
        Ty::Prefab(_) => text.put("a prefab's name or path"),
        Ty::Entity => text.put("an entity"),
        Ty::Scene => text.put("a table of `s`, `r`, `t` and `updir`"),
        Ty::List(_) => text.put("a list"),
        Ty::Array(_, len) => text.put("a list of ").int(*len as i128),
        Ty::Tuple(items) => text.put("a list of ").int(items.len() as i128),
        Ty::Map { .. } => text.put("a table with keys"),
        Ty::Struct(record) => text.put("a table of ").name(record.name).put("'s fields"),
        Ty::Flags(record) => text.put("flags of ").name(record.name),
        Ty::Enum(record) => text.put("a variant of ").name(record.name),
        Ty::Tagged(tag, record) => text
            .put("a table whose ")
            .name(tag.text)
            .put(" is a variant of ")
            .name(record.name),
        Ty::Option(inner) if depth > 0 => describe(text, *inner, depth - 1),
        Ty::Untagged(record) if depth > 0 => describe_variants(text, record, depth - 1),
        _ => text.put("a value"),
    }
}

const fn describe_variants<'t>(text: &'t mut Text, record: &Record, depth: u32) -> &'t mut Text {
    let mut index = 0;
    while index < record.members.len() {
        let variant = &record.members[index];
        text.put(separator(index, record.members.len()));
        if let Ty::Unit = variant.schema.ty() {
            text.name(variant.name.text);
        } else {
            describe(text, variant.schema, depth);
        }
        index += 1;
    }
    text
}

const fn describe_found<'t>(text: &'t mut Text, found: Kind, written: &[u8]) -> &'t mut Text {
    match found {
        Kind::TEXT => text.put("the text ").quote(written),
        Kind::INT | Kind::FLOAT | Kind::HUGE_FLOAT => text.put("the number ").quote(written),
        Kind::EMBED => text.put("an embedded file"),
        Kind::ENTITY => text.put("a mounted entity"),
        Kind::LIST => text.put("a list"),
        Kind::MAP => text.put("a table"),
        _ => text.quote(written),
    }
}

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
        _ => describe(text.put("write "), expected, 2),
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
