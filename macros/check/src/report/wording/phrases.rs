//! The phrases for types and values that titles and helps share, such as "a list of 3".

use crate::node::Kind;
use crate::report::text::Text;
use crate::schema::{Record, Schema, Ty};

/// How many options and untagged enums a description looks into. They may hold one another for
/// ever.
pub(super) const DEPTH: u32 = 2;

/// How many choices a message lists.
const MAX_LISTED: usize = 12;

/// Lists the members of a record, as in "`a`, `b` or `c`". It never leaves out just one.
pub(super) const fn choices<'t>(text: &'t mut Text, record: &Record) -> &'t mut Text {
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

/// What goes before item `index` in a list of `count`.
const fn separator(index: usize, count: usize) -> &'static str {
    match index {
        0 => "",
        _ if index + 1 == count => " or ",
        _ => ", ",
    }
}

/// Says how a value of this type is written, going `depth` types into it.
pub(super) const fn describe(text: &mut Text, schema: Schema, depth: u32) -> &mut Text {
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

/// Lists the ways to write an untagged enum.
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

/// Says what the file has instead, as in "the number `3`".
pub(super) const fn describe_found<'t>(
    text: &'t mut Text,
    found: Kind,
    written: &[u8],
) -> &'t mut Text {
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
