//! The words that fit at a cursor, each with its documentation and its definition.

use prebake_check::schema::{Member, NameList, Record, Schema, Ty};
use prebake_formats::loader::Child;
use prebake_syntax::Columns;

use super::cursor::{Cursor, Role, Step};
use super::slot::{Place, Slot, components, spellings};
use super::{Definition, Document, docs};
use crate::call::Macro;
use crate::types::List;

/// What a [`Choice`] is, which decides its icon and its quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Keyword,
    Component,
    Field,
    Variant,
    /// A boolean.
    Literal,
    /// A tag, a policy, an id or a prefab.
    Name,
    File,
    Folder,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub word: String,
    pub kind: Kind,
    /// A few words to show beside it, such as its type.
    pub detail: String,
    /// All that is known of it, in Markdown.
    pub doc: String,
    pub(super) aliases: Vec<&'static str>,
    /// What stands between it and the other pieces of a longer word, such as a path.
    pub(super) separators: &'static [char],
    pub(super) definition: Option<Definition>,
}

impl Choice {
    pub(super) fn new(word: impl Into<String>, kind: Kind) -> Self {
        Self {
            word: word.into(),
            kind,
            detail: String::new(),
            doc: String::new(),
            aliases: Vec::new(),
            separators: &[],
            definition: None,
        }
    }

    fn member(member: &'static Member, kind: Kind) -> Self {
        Self {
            detail: docs::type_name(member.schema),
            doc: docs::member(member, kind),
            aliases: spellings(member).collect(),
            ..Self::new(member.name.text, kind)
        }
    }

    pub(super) fn between(self, separators: &'static [char]) -> Self {
        Self { separators, ..self }
    }

    pub(super) fn is_spelt(&self, word: &str) -> bool {
        let is_header = self.kind == Kind::Field && Columns::key(word) == Columns::key(&self.word);
        self.word == word || self.aliases.contains(&word) || is_header
    }
}

fn keywords(table: &[(&str, &str)]) -> Vec<Choice> {
    let choices = table.iter().map(|&(word, doc)| Choice {
        doc: doc.to_owned(),
        ..Choice::new(word, Kind::Keyword)
    });
    choices.collect()
}

impl Document<'_> {
    pub(super) fn choices(&self, cursor: &Cursor) -> Vec<Choice> {
        if matches!(self.asset.call.kind, Macro::Blockstate | Macro::Blockstates) {
            return self.resources(cursor);
        }
        if matches!(cursor.role, Role::Path) {
            return self.paths(cursor);
        }
        let mut place = self.place(&cursor.steps);
        let mut choices = Vec::new();
        for slot in place.slots.clone() {
            choices.extend(match cursor.role {
                Role::Key(_) => self.keys(slot, cursor, &mut place),
                _ => self.values(slot, cursor, &mut place),
            });
        }
        choices
    }

    /// The field whose value the cursor is in.
    pub(super) fn enclosing_field(&self, cursor: &Cursor) -> Option<Choice> {
        let place = self.place(&cursor.steps);
        let is_value = !matches!(cursor.role, Role::Key(_)) && !place.slots.is_empty();
        Some(Choice::member(
            place.field.filter(|_| is_value)?,
            Kind::Field,
        ))
    }

    fn keys(&self, slot: Slot, cursor: &Cursor, place: &mut Place) -> Vec<Choice> {
        let may_have_key = self.format.entries.is_some_and(|list| list.may_have_key);
        match slot {
            Slot::Entries if may_have_key && cursor.steps.is_empty() => keywords(docs::DOCUMENT),
            Slot::Entry => keywords(&[docs::CHANGES, docs::NESTING].concat()),
            Slot::Override => keywords(docs::CHANGES),
            Slot::Overrides => self.nested_tags(cursor, place),
            Slot::Components => self.components(),
            Slot::Mount => self.field_paths(cursor),
            Slot::Typed(schema) => {
                let Role::Key(table) = &cursor.role else {
                    return Vec::new();
                };
                let shapes = place.shapes.of(schema, Some(table)).into_iter();
                shapes
                    .flat_map(|ty| self.keys_of(ty, cursor, place))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn keys_of(&self, ty: &'static Ty, cursor: &Cursor, place: &mut Place) -> Vec<Choice> {
        let key = |word: &str| Choice::new(word, Kind::Field);
        match *ty {
            Ty::Struct(record) | Ty::Flattened(record) => {
                let fields = record.members.iter().filter(|it| !it.is_flattened());
                fields
                    .map(|field| Choice::member(field, Kind::Field))
                    .collect()
            }
            Ty::Enum(record) => self.variants(record, has_data),
            Ty::Tagged(tag, _) => vec![key(tag.text)],
            Ty::Adjacent(keys, _) => vec![key(keys.tag.text), key(keys.content.text)],
            Ty::Map { key, .. } => self.words_of(key, cursor, place),
            Ty::Scene => keywords(docs::SCENE),
            _ => Vec::new(),
        }
    }

    fn values(&self, slot: Slot, cursor: &Cursor, place: &mut Place) -> Vec<Choice> {
        match slot {
            Slot::Policy => self.policies(),
            Slot::Tags | Slot::Mount | Slot::Mounted => self.tags(cursor),
            Slot::Removals if cursor.before.starts_with('/') => self.field_paths(cursor),
            Slot::Removals => self.components(),
            Slot::Nested => self.paths(cursor),
            Slot::Typed(schema) => self.words_of(schema, cursor, place),
            Slot::Tag(record) => self.variants(record, |_| true),
            _ => Vec::new(),
        }
    }

    /// The single words that are values of a type.
    fn words_of(&self, schema: Schema, cursor: &Cursor, place: &mut Place) -> Vec<Choice> {
        let mut shapes = place.shapes.of(schema, None);
        if matches!(cursor.role, Role::Cell) {
            for ty in shapes.clone() {
                if let Ty::List(item) | Ty::Array(item, _) = *ty {
                    shapes.extend(place.shapes.of(item, None));
                }
            }
        }
        let literal = |word| Choice::new(word, Kind::Literal);
        let writes_data_after = self.format.notation.spells_as_rust;
        let words = shapes.into_iter().flat_map(|ty| match *ty {
            Ty::Bool => vec![literal("true"), literal("false")],
            Ty::Marker { .. } => vec![literal("true")],
            Ty::Enum(record) if writes_data_after => self.variants(record, |_| true),
            Ty::Enum(record) => self.variants(record, |it| {
                !has_data(it) || is_after_bang(self.text, cursor)
            }),
            Ty::Flags(record) => {
                let flags = record
                    .members
                    .iter()
                    .map(|it| Choice::member(it, Kind::Name));
                flags.map(|flag| flag.between(&['|'])).collect()
            }
            Ty::Id(list) => self.names(list, &List::Table(list.title.to_owned())),
            Ty::Prefab(list) => self.names(list, &List::Folder(list.title.to_owned())),
            Ty::Path | Ty::Handle(_) => self.paths(cursor),
            _ => Vec::new(),
        });
        words.collect()
    }

    fn variants(
        &self,
        record: &'static Record,
        is_wanted: impl Fn(&Member) -> bool,
    ) -> Vec<Choice> {
        let is_as_in_rust = self.format.notation.spells_as_rust;
        let variants = record.members.iter().enumerate();
        let wanted = variants.filter(|(_, variant)| is_wanted(variant));
        let choices = wanted.map(|(position, variant)| Choice {
            word: record.spelling(position, is_as_in_rust).to_owned(),
            detail: record.name.to_owned(),
            ..Choice::member(variant, Kind::Variant)
        });
        choices.collect()
    }

    fn components(&self) -> Vec<Choice> {
        let all = self
            .registry()
            .map(components)
            .unwrap_or_default()
            .into_iter();
        all.map(|it| Choice::member(it, Kind::Component)).collect()
    }

    /// The next name of a path such as `/light/range`.
    fn field_paths(&self, cursor: &Cursor) -> Vec<Choice> {
        let Some(path) = cursor.before.strip_prefix('/') else {
            return keywords(docs::PARENT);
        };
        let mut place = Place {
            slots: vec![Slot::Components],
            ..Place::default()
        };
        let names: Vec<&str> = path.split('/').collect();
        for name in &names[..names.len() - 1] {
            place.step(&Step::by_name(name), self.registry());
        }
        let mut choices = Vec::new();
        for slot in place.slots.clone() {
            match slot {
                Slot::Typed(schema) if matches!(schema.bare(), Ty::Scene) => {
                    choices.push(Choice::new("parent", Kind::Keyword));
                }
                Slot::Typed(schema) => {
                    for ty in place.shapes.of(schema, None) {
                        choices.extend(self.keys_of(ty, cursor, &mut place));
                    }
                }
                _ => choices.extend(self.components()),
            }
        }
        choices.into_iter().map(|it| it.between(&['/'])).collect()
    }

    /// The ids of a table or the prefabs of a folder.
    fn names(&self, names: &NameList, list: &List) -> Vec<Choice> {
        let reading = self.project.defining(list, names.names).map(|it| &it.whole);
        let definition = |position: usize| {
            let reading = reading?;
            if let Some(id) = reading.declared.ids.get(position) {
                return Some(Definition::at(
                    &reading.sources[id.span.file],
                    id.span.start,
                ));
            }
            let prefab = reading.declared.prefabs.get(position)?;
            Some(Definition::file(prefab.path.clone()))
        };
        let choices = names
            .names
            .iter()
            .enumerate()
            .map(|(position, name)| Choice {
                detail: names.title.to_owned(),
                definition: definition(position),
                ..Choice::new(*name, Kind::Name)
            });
        choices.collect()
    }

    fn policies(&self) -> Vec<Choice> {
        let Some((loader, _)) = self.open(self.text) else {
            return Vec::new();
        };
        let policies = loader.config().policies.iter();
        let choices = policies.map(|(name, policy)| Choice {
            doc: docs::policy(policy),
            definition: Some(Definition::at(
                &loader.sources[policy.name.file],
                policy.name.start,
            )),
            ..Choice::new(&**name, Kind::Name)
        });
        choices.collect()
    }

    /// What is in the folder that the path has reached at the cursor.
    fn paths(&self, cursor: &Cursor) -> Vec<Choice> {
        let Some((loader, file)) = self.open(self.text) else {
            return Vec::new();
        };
        let folder = cursor.before.trim_end_matches(|char| char != '/');
        let choices = loader
            .children(folder, file)
            .into_iter()
            .map(|child| match child {
                Child::Folder(name) => Choice::new(name, Kind::Folder),
                Child::File(name) => Choice::new(name, Kind::File),
            });
        choices.map(|choice| choice.between(&['/'])).collect()
    }
}

fn has_data(variant: &Member) -> bool {
    !matches!(variant.schema.ty(), Ty::Unit)
}

/// Whether the word is a YAML tag, which its data may yet follow.
fn is_after_bang(text: &str, cursor: &Cursor) -> bool {
    text[..cursor.range(text, &[]).start].ends_with('!')
}
