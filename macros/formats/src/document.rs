//! A file in any of the text formats, and what differs between those.

use std::sync::Arc;

use prebake_check::name::typo_distance;
use prebake_check::syntax::Phrase;

use crate::value::Kind;
use crate::{FileId, Loader, Syntax, Value, datalist, json, toml};

/// Parses a file as its extension says. What could not be read is [`Kind::Invalid`].
pub(crate) fn parse(loader: &mut Loader, file: FileId) -> Value {
    let source = &loader.sources[file];
    let parsed = match source.syntax() {
        Syntax::DataList => return datalist::parse(&loader.sources, file, &mut loader.diagnostics),
        Syntax::Toml => toml::parse(source, file),
        Syntax::Json => json::parse_whole(source, file),
    };
    let start = crate::Span::new(file, source.start()..source.start());
    let mut document = loader.diagnostics.take(parsed).unwrap_or(Kind::Invalid.at(start));
    find_converters(&mut document);
    document
}

/// Makes of each `"$path ./x"` what DataList makes of `$path ./x`. `"$$path ./x"` is that text.
fn find_converters(value: &mut Value) {
    match &mut value.kind {
        Kind::List(items) => Arc::make_mut(items).iter_mut().for_each(find_converters),
        Kind::Map(entries) => Arc::make_mut(entries).iter_mut().for_each(|entry| find_converters(&mut entry.value)),
        Kind::Text(text) if text.starts_with('$') => {
            let Some((head, _)) = text.split_once(' ') else { return };
            // A slip is taken for a converter too, and is then reported.
            let name = head.trim_start_matches('$');
            if ["path", "embed"].iter().all(|known| typo_distance(name, known).is_none_or(|slips| slips > 1)) {
                return;
            }
            let (head, len) = (head.len(), text.len());
            if head > name.len() + 1 {
                *text = text[1..].into();
            } else if let Some(word) = value.as_word() {
                let parts = [word.slice(1..head), word.slice(head..len).trim()];
                let call = parts.map(|part| Kind::Text(part.text).at(part.span));
                let span = value.span.to(call[1].span);
                value.kind = Kind::Convert(Kind::list(call.into()).at(span).into());
            }
        }
        _ => {}
    }
}

/// The DataList that helps quote, with its equivalents.
#[rustfmt::skip]
const PHRASES: [Phrase; 11] = [
    Phrase(["in `{}`, or on an indented line of its own", "in `[]`", "in `[]`"]),
    Phrase(["one with `---`", "one with `[[entity]]`", "one with `{` inside the `[]`"]),
    Phrase(["entry with `---`", "entry with `[[entity]]`", "entry"]),
    Phrase(["`key: value`", "`key = value`", r#"`"key": value`"#]),
    Phrase(["`scene: {}`", "`scene = {}`", r#"`"scene": {}`"#]),
    Phrase([": {}` to its", " = {}` to its", ": {}` to its"]),
    Phrase(["`{1 2.5 3}`", "`[1, 2.5, 3]`", "`[1, 2.5, 3]`"]),
    Phrase(["`{0 0 0 1}`", "`[0, 0, 0, 1]`", "`[0, 0, 0, 1]`"]),
    Phrase(["`{0 1 0}`", "`[0, 1, 0]`", "`[0, 1, 0]`"]),
    Phrase(["`{axis: {0 1 0} r: 1.57}`", "`{axis = [0, 1, 0], r = 1.57}`", r#"`{"axis": [0, 1, 0], "r": 1.57}`"#]),
    Phrase(["`$path ./x.prefab`", r#"`"./x.prefab"`"#, r#"`"./x.prefab"`"#]),
];

/// A help, with its examples in the syntax of the file that it is about.
pub(crate) fn respell(help: &str, syntax: Syntax) -> String {
    PHRASES
        .iter()
        .fold(help.to_owned(), |help, phrase| help.replace(phrase.spelt(Syntax::DataList), phrase.spelt(syntax)))
}
