//! The tags of a prefab, and the entities and the files that a word leads to.

use std::collections::BTreeSet;

use prebake_formats::Loader;
use prebake_formats::prefab::{Entity, Prefab};
use prebake_syntax::converter::Call;
use prebake_syntax::value::Kind as ValueKind;
use prebake_syntax::{FileId, Span, SpannedStr};

use super::cursor::{Cursor, Role};
use super::repair::MARK;
use super::slot::{Place, Slot};
use super::{Choice, Definition, Document, Kind};

impl Document<'_> {
    /// The tags of this prefab, and of all that it nests.
    pub(super) fn tags(&self, cursor: &Cursor) -> Vec<Choice> {
        let Some((mut loader, file)) = self.open(&cursor.repair.text) else {
            return Vec::new();
        };
        tags_of(&Prefab::read(&mut loader, file))
    }

    /// The tags of the prefab that the cursor's entry nests.
    pub(super) fn nested_tags(&self, cursor: &Cursor, place: &Place) -> Vec<Choice> {
        let opened = self.open(&cursor.repair.text);
        let nested = opened.and_then(|(mut loader, file)| nested(&mut loader, file, place));
        nested.as_ref().map(tags_of).unwrap_or_default()
    }

    /// What the whole word names: entities, or else a file.
    pub(super) fn followed(&self, cursor: &Cursor) -> Vec<Definition> {
        let Some((mut loader, file)) = self.open(self.text) else {
            return Vec::new();
        };
        let word = cursor.word(&[]);
        let place = self.place(&cursor.steps);
        let spans = match (place.slots.first(), &cursor.role) {
            (Some(Slot::Overrides), Role::Key(_)) => {
                let nested = nested(&mut loader, file, &place);
                nested.map(|it| tagged(&it, &word)).unwrap_or_default()
            }
            (_, Role::Key(_)) => Vec::new(),
            (Some(Slot::Mount | Slot::Mounted), _) => mounted(&mut loader, file, &word),
            _ => {
                let named = loader.file_named(&word, file);
                return named.map(Definition::file).into_iter().collect();
            }
        };
        let definition = |span: Span| Definition::at(&loader.sources[span.file], span.start);
        spans.into_iter().map(definition).collect()
    }
}

fn tags_of(prefab: &Prefab) -> Vec<Choice> {
    let tags = prefab.entities.iter().flat_map(|entity| &entity.tags);
    let tags: BTreeSet<&str> = tags.map(|tag| &*tag.text).collect();
    let others = tags.into_iter().filter(|tag| !tag.contains(MARK));
    others
        .map(|tag| Choice::new(tag, Kind::Name).between(&['/']))
        .collect()
}

/// The prefab that the entry at `place` nests.
fn nested(loader: &mut Loader, from: FileId, place: &Place) -> Option<Prefab> {
    let value = place.entry.as_ref()?.get("prefab")?;
    let path = match &value.kind {
        ValueKind::Convert(call) => Call::parse(call).ok()??.path,
        _ => value.as_str()?,
    };
    let file = loader.read_named(&path.text, from)?;
    Some(Prefab::read(loader, file))
}

/// The entry that has this number, or the entities at this address.
fn mounted(loader: &mut Loader, file: FileId, word: &str) -> Vec<Span> {
    let Ok(number) = word.parse::<usize>() else {
        return tagged(&Prefab::read(loader, file), word);
    };
    let document = loader.sources.parse(file, &mut loader.diagnostics);
    let entries = document.get("entity").unwrap_or(&document).as_list();
    let entry = entries.and_then(|entries| entries.get(number.checked_sub(1)?));
    let first_key = entry.and_then(|entry| entry.as_map()?.first());
    first_key.map(|first| first.key.span).into_iter().collect()
}

/// Where each entity at an address is written: its tag, or else its first component.
fn tagged(prefab: &Prefab, address: &str) -> Vec<Span> {
    let wanted = SpannedStr {
        text: address.into(),
        span: Span::new(FileId(0), 0..address.len()),
    };
    let place = |entity: &Entity| {
        let tag = entity.tags.iter().find(|tag| address.ends_with(&*tag.text));
        let key = entity.components.first().map(|component| &component.key);
        tag.or(key).map(|word| word.span)
    };
    prefab.find(&wanted).into_iter().filter_map(place).collect()
}
