//! Writes a registry's types as text, in const code, for `cargo prebake` to read back.
//!
//! The text is a row of words and numbers, each followed by a space. Other text comes after its length
//! in bytes. A type that has a declaration is written as its number, and defined after all that came
//! before it. So each is written once, and a cycle ends. `struct Game { hp: Hp }` with
//! `struct Hp(f32)` gives, with lines added:
//!
//! ```text
//! 4 Game 0 1 2 hp 0 0 declared 0 0 0  0  0 0 0   the registry, and its one member
//! 4 1 Hp 0  newtype 2 Hp f32                     the declared type 0
//! ```
//!
//! A change to this form needs a new name for the feature `describe-v1` of `prebake-macros`.

mod writer;

use core::ops::Bound;

pub use writer::Text;
use writer::Writer;

use crate::name::Name;
use crate::schema::{Int, Member, NameList, Number, Range, Record, Rule, Schema, Ty};

/// How many bytes nearly every description fits in. A longer one is written a second time.
pub const GUESS: usize = 1 << 18;

/// The message which says that a macro call has the types of this digest.
pub const fn usage(call: usize, digest: u64) -> Text<64> {
    let mut text = Text::new();
    text.put("prebake uses ");
    text.number(call as u128);
    text.number(digest as u128);
    text
}

/// The message that has the types of a registry.
pub const fn describe<const ROOM: usize>(registry: Option<&'static Record>) -> Text<ROOM> {
    let mut out = Writer::new();
    if let Some(registry) = registry {
        out.record(registry);
    }
    while let Some((declaration, ty)) = out.next_declared() {
        out.text(declaration.id);
        out.prose(declaration.doc);
        out.ty(ty);
    }
    out.finish()
}

impl<const ROOM: usize> Writer<ROOM> {
    const fn schema(&mut self, schema: Schema) {
        match self.number_of(schema) {
            Some(number) => self.word("declared ").count(number),
            None => self.ty(schema.ty()),
        }
    }

    const fn ty(&mut self, ty: &Ty) {
        match *ty {
            Ty::Bool => _ = self.word("bool "),
            Ty::F32 => _ = self.word("f32 "),
            Ty::F64 => _ = self.word("f64 "),
            Ty::Char => _ = self.word("char "),
            Ty::Text => _ = self.word("text "),
            Ty::HexColor => _ = self.word("color "),
            Ty::Bytes => _ = self.word("bytes "),
            Ty::Path => _ = self.word("path "),
            Ty::Entity => _ = self.word("entity "),
            Ty::Scene => _ = self.word("scene "),
            Ty::Value => _ = self.word("value "),
            Ty::Unit => _ = self.word("unit "),
            Ty::Broken => _ = self.word("broken "),
            Ty::Handle(None) => _ = self.word("any-handle "),
            Ty::Handle(Some(kind)) => self.word("handle ").count(kind as usize),
            Ty::Int(int) => self.word("int ").int(int),
            Ty::Measure(units) => self.word("measure ").texts(units),
            Ty::Prefab(list) => self.word("prefab ").folder(list),
            Ty::Id(list) => self.word("id ").text(list.title).texts(list.names),
            Ty::Marker { name, takes_null } => self.word("marker ").text(name).flag(takes_null),
            Ty::Option(item) => self.word("option ").schema(item),
            Ty::List(item) => self.word("list ").schema(item),
            Ty::Array(item, len) => {
                self.word("array ").schema(item);
                self.count(len);
            }
            Ty::Tuple(mut items) => {
                self.word("tuple ").count(items.len());
                while let [item, rest @ ..] = items {
                    self.schema(*item);
                    items = rest;
                }
            }
            Ty::Map { key, value } => {
                self.word("map ").schema(key);
                self.schema(value);
            }
            Ty::Struct(record) => self.word("struct ").record(record),
            Ty::Flattened(record) => self.word("flattened ").record(record),
            Ty::Flags(record) => self.word("flags ").record(record),
            Ty::Enum(record) => self.word("enum ").record(record),
            Ty::Untagged(record) => self.word("untagged ").record(record),
            Ty::Tagged(tag, record) => self.word("tagged ").name(tag).record(record),
            Ty::Adjacent(keys, record) => {
                self.word("adjacent ").name(&keys.tag).name(&keys.content);
                self.record(record);
            }
            Ty::Same(inner) => self.word("same ").schema(inner),
            Ty::Newtype(name, inner) => self.word("newtype ").text(name).schema(inner),
            Ty::Named(name, inner) => self.word("named ").text(name).schema(inner),
            Ty::Checked(inner, rule) => {
                self.word("checked ").schema(inner);
                self.rule(rule);
            }
            Ty::Recursive(id, inner) => self.word("recursive ").number(id as u128).schema(inner),
            Ty::Recur(id) => _ = self.word("recur ").number(id as u128),
        }
    }

    const fn record(&mut self, record: &Record) {
        self.text(record.name).count(record.unknown_keys as usize);
        let mut members = record.members;
        self.count(members.len());
        while let [member, rest @ ..] = members {
            self.member(member);
            members = rest;
        }
        self.names(record.rust_names);
        self.flag(record.index.is_some());
        let mut twins = record.twins;
        self.count(twins.len());
        while let [twin, rest @ ..] = twins {
            self.flag(twin.is_some());
            if let Some(twin) = twin {
                self.count(twin.list);
                self.count(twin.member);
            }
            twins = rest;
        }
    }

    const fn member(&mut self, member: &Member) {
        self.name(&member.name).flag(member.is_flattened());
        self.names(member.aliases);
        self.schema(member.schema);
        self.flag(member.has_default);
        self.prose(member.default);
        self.prose(member.doc);
    }

    const fn names(&mut self, mut names: &[Name]) {
        self.count(names.len());
        while let [name, rest @ ..] = names {
            self.name(name);
            names = rest;
        }
    }

    const fn texts(&mut self, mut texts: &[&str]) {
        self.count(texts.len());
        while let [text, rest @ ..] = texts {
            self.text(text);
            texts = rest;
        }
    }

    /// A prefab is found by its paths too, of which only the hashes are left.
    const fn folder(&mut self, list: &NameList) {
        self.text(list.title).texts(list.names);
        let mut hashes = list.index.hashes;
        self.count(hashes.len());
        while let [(hash, position), rest @ ..] = hashes {
            self.number(*hash as u128).count(*position as usize);
            hashes = rest;
        }
    }

    const fn int(&mut self, int: &Int) {
        self.text(int.name).signed(int.min).number(int.max);
        self.number(int.words as u128);
        self.number(int.plain_below as u128);
        self.flag(int.is_non_zero);
        self.flag(int.may_be_quoted);
    }

    const fn rule(&mut self, rule: &Rule) {
        match rule {
            Rule::Range(range) => self.word("range ").range(range),
            Rule::Len(range) => self.word("len ").range(range),
            Rule::Pattern(pattern) => {
                self.word("pattern ").text(pattern.text);
                self.bytes(pattern.classes);
                self.count(pattern.stride);
                self.bytes(pattern.transitions);
                self.bytes(pattern.accepting);
            }
            Rule::AtMost {
                lesser,
                greater,
                takes_any_type,
            } => {
                self.word("at-most ").name(lesser).name(greater);
                self.flag(*takes_any_type);
            }
            Rule::OneOf { values, listed } => self.word("one-of ").text(listed).names(values),
            Rule::Address { flags, example } => {
                self.word("address ").number(flags.0 as u128).text(example);
            }
        }
    }

    const fn range(&mut self, range: &Range) {
        self.text(range.text);
        self.bound(range.start);
        self.bound(range.end);
    }

    const fn bound(&mut self, bound: Bound<Number>) {
        match bound {
            Bound::Included(_) => self.word("included "),
            Bound::Excluded(_) => self.word("excluded "),
            Bound::Unbounded => self.word("unbounded "),
        };
        if let Bound::Included(number) | Bound::Excluded(number) = bound {
            self.signed(number.int);
            self.number(number.float.to_bits() as u128);
        }
    }
}
