//! The reverse of `prebake_check::describe`, with a function of the same name for each of its own.

use std::ops::Bound;

use prebake_check::name::{Name, hash, letters};
use prebake_check::node::Flags;
use prebake_check::schema::{
    AdjacentKeys, Declaration, FileKind, Index, Indexes, Int, Member, NameList, Number, Pattern,
    Range, Record, Rule, Schema, Twin, Ty, UnknownKeys,
};

use super::tokens::Tokens;
use super::{Arena, Forward, List, Names};

/// The registry, and the lists of names that it holds.
pub(super) fn registry(
    description: &str,
    arena: &Arena,
    current: &dyn Fn(Names) -> Names,
) -> Option<(&'static Record, Vec<List>)> {
    let mut reader = Reader {
        tokens: Tokens(description),
        arena,
        current,
        declared: Vec::new(),
        lists: Vec::new(),
    };
    let registry = reader.record()?;
    let mut defined = 0;
    while let Some(&forward) = reader.declared.get(defined) {
        let declaration = Declaration::new(reader.text()?, reader.text()?);
        forward.define(declaration, reader.ty()?);
        defined += 1;
    }
    Some((registry, reader.lists))
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    arena: &'a Arena,
    current: &'a dyn Fn(Names) -> Names,
    declared: Vec<Forward>,
    lists: Vec<List>,
}

impl Reader<'_> {
    fn text(&mut self) -> Option<&'static str> {
        Some(self.arena.text(self.tokens.text()?))
    }

    fn name(&mut self) -> Option<Name> {
        self.text().map(Name::new)
    }

    fn bytes(&mut self) -> Option<&'static [u8]> {
        Some(self.arena.slice(self.tokens.bytes()?))
    }

    /// A count, and then so many items.
    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count: usize = self.tokens.number()?;
        (0..count).map(|_| item(self)).collect()
    }

    fn slice<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<&'static [T]> {
        let items = self.items(item)?;
        Some(self.arena.slice(items))
    }

    fn schema(&mut self) -> Option<Schema> {
        let Some(rest) = self.tokens.0.strip_prefix("declared ") else {
            let ty = self.ty()?;
            return Some(Schema::new(self.arena.value(ty)));
        };
        self.tokens.0 = rest;
        let number: usize = self.tokens.number()?;
        if number == self.declared.len() {
            self.declared.push(self.arena.forward());
        }
        Some(self.declared.get(number)?.schema())
    }

    fn ty(&mut self) -> Option<Ty> {
        let arena = self.arena;
        Some(match self.tokens.word()? {
            "bool" => Ty::Bool,
            "f32" => Ty::F32,
            "f64" => Ty::F64,
            "char" => Ty::Char,
            "text" => Ty::Text,
            "color" => Ty::HexColor,
            "bytes" => Ty::Bytes,
            "path" => Ty::Path,
            "entity" => Ty::Entity,
            "scene" => Ty::Scene,
            "value" => Ty::Value,
            "unit" => Ty::Unit,
            "broken" => Ty::Broken,
            "any-handle" => Ty::Handle(None),
            "handle" => Ty::Handle(Some(*FileKind::ALL.get(self.tokens.number::<usize>()?)?)),
            "int" => Ty::Int(arena.value(self.int()?)),
            "measure" => Ty::Measure(self.slice(Self::text)?),
            "prefab" => self.name_list(List::Folder, Ty::Prefab)?,
            "id" => self.name_list(List::Table, Ty::Id)?,
            "marker" => Ty::Marker {
                name: self.text()?,
                takes_null: self.tokens.flag()?,
            },
            "option" => Ty::Option(self.schema()?),
            "list" => Ty::List(self.schema()?),
            "array" => Ty::Array(self.schema()?, self.tokens.number()?),
            "tuple" => Ty::Tuple(self.slice(Self::schema)?),
            "map" => Ty::Map {
                key: self.schema()?,
                value: self.schema()?,
            },
            "struct" => Ty::Struct(self.record()?),
            "flattened" => Ty::Flattened(self.record()?),
            "flags" => Ty::Flags(self.record()?),
            "enum" => Ty::Enum(self.record()?),
            "untagged" => Ty::Untagged(self.record()?),
            "tagged" => Ty::Tagged(arena.value(self.name()?), self.record()?),
            "adjacent" => {
                let keys = AdjacentKeys {
                    tag: self.name()?,
                    content: self.name()?,
                };
                Ty::Adjacent(arena.value(keys), self.record()?)
            }
            "same" => Ty::Same(self.schema()?),
            "newtype" => Ty::Newtype(self.text()?, self.schema()?),
            "named" => Ty::Named(self.text()?, self.schema()?),
            "checked" => Ty::Checked(self.schema()?, arena.value(self.rule()?)),
            "recursive" => Ty::Recursive(self.tokens.number()?, self.schema()?),
            "recur" => Ty::Recur(self.tokens.number()?),
            _ => return None,
        })
    }

    fn record(&mut self) -> Option<&'static Record> {
        use UnknownKeys::{Deny, Ignore, Lint, Serde};

        let name = self.text()?;
        let unknown_keys = *[Lint, Serde, Ignore, Deny].get(self.tokens.number::<usize>()?)?;
        let members = self.slice(Self::member)?;
        let rust_names = self.slice(Self::name)?;
        let index = self.tokens.flag()?.then(|| {
            let aliases = members.iter().zip(0..).flat_map(|(member, position)| {
                member
                    .aliases
                    .iter()
                    .map(move |alias| (alias.hash, position))
            });
            self.arena.value(Indexes {
                names: self.index(members.iter().map(|member| member.name.text), aliases),
                rust_names: self.index(rust_names.iter().map(|name| name.text), []),
            })
        });
        let twins = self.slice(|reader| {
            if !reader.tokens.flag()? {
                return Some(None);
            }
            Some(Some(Twin {
                list: reader.tokens.number()?,
                member: reader.tokens.number()?,
            }))
        })?;
        Some(self.arena.value(Record {
            name,
            members,
            rust_names,
            unknown_keys,
            index,
            twins,
        }))
    }

    fn member(&mut self) -> Option<Member> {
        let mut name = self.name()?;
        let is_flattened = self.tokens.flag()?;
        if is_flattened {
            name = Member::flattened(Schema::UNIT).name;
        }
        Some(Member {
            name,
            aliases: self.slice(Self::name)?,
            schema: self.schema()?,
            has_default: self.tokens.flag()?,
            default: self.text()?,
            doc: self.text()?,
        })
    }

    /// What a macro would have sorted for these names and their further `spellings`.
    fn index<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
        spellings: impl IntoIterator<Item = (u64, u32)>,
    ) -> Index {
        let mut hashes: Vec<_> = names.clone().map(hash).zip(0..).chain(spellings).collect();
        hashes.sort_unstable();
        hashes.dedup_by_key(|(hash, _)| *hash);
        Index {
            hashes: self.arena.slice(hashes),
            letters: self.arena.slice(names.map(letters).collect()),
        }
    }

    fn name_list(
        &mut self,
        list: fn(String) -> List,
        ty: fn(&'static NameList) -> Ty,
    ) -> Option<Ty> {
        let title = self.text()?;
        let list = list(title.to_owned());
        let names = self.items(|reader| reader.tokens.text().map(str::to_owned))?;
        let spelling = |reader: &mut Self| reader.tokens.number().zip(reader.tokens.number());
        let spellings = match list {
            List::Folder(_) => self.items(spelling)?,
            List::Table(_) => Vec::new(),
        };
        self.lists.push(list.clone());
        let Names {
            all: names,
            spellings,
            ..
        } = (self.current)(Names {
            list,
            all: names,
            spellings,
        });
        // A mistake has hidden them, and one cause is one message.
        if names.is_empty() {
            return Some(Ty::Broken);
        }
        let names: Vec<_> = names.iter().map(|name| self.arena.text(name)).collect();
        let index = self.index(names.iter().copied(), spellings);
        Some(ty(self.arena.value(NameList {
            title,
            names: self.arena.slice(names),
            index,
        })))
    }

    fn int(&mut self) -> Option<Int> {
        Some(Int {
            name: self.text()?,
            min: self.tokens.number()?,
            max: self.tokens.number()?,
            words: self.tokens.number()?,
            plain_below: self.tokens.number()?,
            is_non_zero: self.tokens.flag()?,
            may_be_quoted: self.tokens.flag()?,
        })
    }

    fn rule(&mut self) -> Option<Rule> {
        Some(match self.tokens.word()? {
            "range" => Rule::Range(self.range()?),
            "len" => Rule::Len(self.range()?),
            "pattern" => Rule::Pattern(Pattern {
                text: self.text()?,
                classes: self.bytes()?.try_into().ok()?,
                stride: self.tokens.number()?,
                transitions: self.bytes()?,
                accepting: self.bytes()?,
            }),
            "at-most" => Rule::AtMost {
                lesser: self.name()?,
                greater: self.name()?,
                takes_any_type: self.tokens.flag()?,
            },
            "one-of" => Rule::OneOf {
                listed: self.text()?,
                values: self.slice(Self::name)?,
            },
            "address" => Rule::Address {
                flags: Flags(self.tokens.number()?),
                example: self.text()?,
            },
            _ => return None,
        })
    }

    fn range(&mut self) -> Option<Range> {
        Some(Range {
            text: self.text()?,
            start: self.bound()?,
            end: self.bound()?,
        })
    }

    fn bound(&mut self) -> Option<Bound<Number>> {
        let bound = match self.tokens.word()? {
            "included" => Bound::Included,
            "excluded" => Bound::Excluded,
            _ => return Some(Bound::Unbounded),
        };
        Some(bound(Number {
            int: self.tokens.number()?,
            float: f64::from_bits(self.tokens.number()?),
        }))
    }
}
