//! The phrases for types and values that titles and helps share, such as "a list of 3".

use crate::name::hash;
use crate::node::Kind;
use crate::notation::Notation;
use crate::report::text::Text;
use crate::schema::{AdjacentKeys, FLATTENED_DEPTH, Int, Record, Schema, Ty};

/// How many options and untagged enums a description looks into. They may hold one another for
/// ever.
pub(super) const DEPTH: u32 = 2;

/// How many choices a message lists.
const MAX_LISTED: usize = 12;

/// Lists the members of a record, as in "`a`, `b` or `c`". It never leaves out just one.
pub(super) const fn choices<'t>(
    text: &'t mut Text,
    record: &Record,
    notation: &Notation<'_>,
) -> &'t mut Text {
    let mut list = Choices {
        names: [""; MAX_LISTED + 1],
        count: 0,
    };
    list.add(record, notation.spells_as_rust, FLATTENED_DEPTH);
    let listed = if list.count > MAX_LISTED + 1 {
        MAX_LISTED
    } else {
        list.count
    };
    let mut index = 0;
    while index < listed {
        text.put(separator(index, list.count))
            .name(list.names[index]);
        index += 1;
    }
    if list.count > listed {
        text.put(" or one of ")
            .int((list.count - listed) as i128)
            .put(" more");
    }
    text
}

/// The first names of a record and of the structs that it flattens, and how many there are.
struct Choices {
    names: [&'static str; MAX_LISTED + 1],
    count: usize,
}

impl Choices {
    const fn add(&mut self, record: &Record, is_as_in_rust: bool, depth: u32) {
        let mut index = 0;
        while index < record.members.len() {
            let member = &record.members[index];
            if member.is_for_models() {
                // No file writes it.
            } else if !member.is_flattened() {
                if self.count < self.names.len() {
                    self.names[self.count] = record.spelling(index, is_as_in_rust);
                }
                self.count += 1;
            } else if let Some(inner) = member.flattened_fields()
                && depth > 0
            {
                self.add(inner, is_as_in_rust, depth - 1);
            }
            index += 1;
        }
    }
}

/// Lists some words, as in "`a`, `b` or `c`".
pub(super) const fn any_of<'t>(text: &'t mut Text, words: &[&str]) -> &'t mut Text {
    let mut index = 0;
    while index < words.len() {
        text.put(separator(index, words.len())).name(words[index]);
        index += 1;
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
pub(super) const fn describe<'t>(
    text: &'t mut Text,
    schema: Schema,
    depth: u32,
    notation: &Notation<'_>,
) -> &'t mut Text {
    match schema.bare() {
        Ty::Bool | Ty::Marker { .. } => text.put("`true` or `false`"),
        Ty::Unit => text.put("no data"),
        Ty::Int(_) => text.put("an integer"),
        Ty::F32 | Ty::F64 => text.put("a number"),
        Ty::Char => text.put("one character"),
        Ty::Text => text.put("text"),
        Ty::HexColor => text.put("a color like \"#ff8800\""),
        Ty::Measure(_) => text.put("a number with its unit"),
        Ty::Bytes => text.put("`$embed FILE`"),
        Ty::Path | Ty::Handle(_) => text.put("a file's path"),
        Ty::Prefab(_) => text.put("a prefab's name or path"),
        Ty::Id(table) => text.put("an id of ").name(table.title),
        Ty::Entity => text.put("an entity"),
        Ty::Scene => text
            .put(notation.table_noun)
            .put(" of `s`, `r`, `t` and `updir`"),
        Ty::List(_) => text.put("a list"),
        Ty::Array(_, len) => text.put("a list of ").int(*len as i128),
        Ty::Tuple(items) => text.put("a list of ").int(items.len() as i128),
        Ty::Map { .. } => text.put(notation.map_noun),
        Ty::Struct(record) | Ty::Flattened(record) => text
            .put(notation.table_noun)
            .put(" of ")
            .name(record.name)
            .put("'s fields"),
        Ty::Flags(record) => text.put("flags of ").name(record.name),
        Ty::Enum(record) => text.put("a variant of ").name(record.name),
        &(Ty::Tagged(tag, record) | Ty::Adjacent(AdjacentKeys { tag, .. }, record)) => text
            .put(notation.table_noun)
            .put(" whose ")
            .name(tag.text)
            .put(" is a variant of ")
            .name(record.name),
        Ty::Option(inner) if depth > 0 => describe(text, *inner, depth - 1, notation),
        Ty::Untagged(record) if depth > 0 => describe_variants(text, record, depth - 1, notation),
        _ => text.put("a value"),
    }
}

/// Lists the ways to write an untagged enum.
const fn describe_variants<'t>(
    text: &'t mut Text,
    record: &Record,
    depth: u32,
    notation: &Notation<'_>,
) -> &'t mut Text {
    let mut index = 0;
    while index < record.members.len() {
        let variant = &record.members[index];
        text.put(separator(index, record.members.len()));
        if let Ty::Unit = variant.schema.ty() {
            text.name(record.spelling(index, notation.spells_as_rust));
        } else {
            describe(text, variant.schema, depth, notation);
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
    notation: &Notation<'_>,
) -> &'t mut Text {
    match found {
        Kind::TEXT => text.put("the text ").quote(written),
        Kind::INT | Kind::FLOAT | Kind::HUGE_FLOAT => text.put("the number ").quote(written),
        Kind::EMBED => text.put("an embedded file"),
        Kind::ENTITY => text.put("a mounted entity"),
        Kind::LIST => text.put("a list"),
        Kind::MAP => text.put(notation.table_noun),
        Kind::IDENT | Kind::NAMED => text.put("the name ").quote(written),
        // Where nothing follows a key, the key is what the carets mark.
        Kind::NIL if !is_null(written) => text.put("nothing"),
        _ => text.quote(written),
    }
}

const fn is_null(written: &[u8]) -> bool {
    written.eq_ignore_ascii_case(b"null") || matches!(written, b"~" | b"nil" | b"None")
}

/// Writes the values of an integer type, as in `0..=255`.
pub(super) const fn int_range<'t>(text: &'t mut Text, int: &Int) -> &'t mut Text {
    text.int(int.min).put("..=").unsigned(int.max);
    text.put(if int.is_non_zero && int.min < 0 {
        ", other than 0"
    } else {
        ""
    })
}

/// Names the member that an unknown `word` is nearest to, or else lists them all.
pub(super) const fn suggest<'t>(
    text: &'t mut Text,
    record: &Record,
    word: &str,
    notation: &Notation<'_>,
) -> &'t mut Text {
    if let Some(index) = record.find_rust_name(hash(word)) {
        text.put("write ")
            .name(record.members[index].name.text)
            .put(", or give ")
            .name(record.name);
        return text.put(" `#[asset(serde)]` to spell variants as Rust does");
    }
    match record.suggest(word, notation.spells_as_rust) {
        Some(meant) => text.put("did you mean ").name(meant).put("?"),
        None if record.members.is_empty() => text.put("remove it"),
        None => choices(text.put("expected "), record, notation),
    }
}
