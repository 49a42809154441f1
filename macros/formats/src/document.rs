//! A file in any of the text formats, and what differs between those.

use std::sync::Arc;

use prebake_check::name::typo_distance;
use prebake_check::syntax::Phrase;

use crate::bake::Converter;
use crate::value::{Kind, Word};
use crate::{
    Diagnostic, Diagnostics, FileId, Loader, Span, Syntax, Value, datalist, json, slips, toml,
};

/// Parses a file as its extension says. What could not be read is [`Kind::Invalid`].
pub(crate) fn parse(loader: &mut Loader, file: FileId) -> Value {
    let (sources, diagnostics) = (&loader.sources, &mut loader.diagnostics);
    let source = &sources[file];
    let parsed = match source.syntax() {
        Syntax::DataList => Ok(datalist::parse(sources, file, diagnostics)),
        Syntax::Toml => toml::parse(source, file),
        Syntax::Json => json::parse_whole(source, file),
    };
    let start = Span::new(file, source.start()..source.start());
    let mut document = diagnostics.take(parsed).unwrap_or(Kind::Invalid.at(start));
    slips::check_numbers(&document, source, diagnostics);
    if source.syntax() != Syntax::DataList {
        find_converters(&mut document, diagnostics);
    }
    document
}

/// Makes of each `"$path ./x"` what DataList makes of `$path ./x`. `"$$path ./x"` is that text.
fn find_converters(value: &mut Value, diagnostics: &mut Diagnostics) {
    match &mut value.kind {
        Kind::List(items) => Arc::make_mut(items)
            .iter_mut()
            .for_each(|item| find_converters(item, diagnostics)),
        Kind::Map(entries) => {
            for entry in Arc::make_mut(entries) {
                find_converters(&mut entry.value, diagnostics);
            }
        }
        Kind::Text(text) if text.starts_with('$') => {
            let word = Word {
                text: text.clone(),
                span: value.span,
            };
            if let Some(kind) = converter(&word) {
                value.kind = diagnostics.take(kind).unwrap_or(Kind::Invalid);
            }
        }
        _ => {}
    }
}

/// What text that starts with a `$` means, unless it is just that text.
fn converter(word: &Word) -> Option<Result<Kind, Diagnostic>> {
    let (head, _) = word.text.split_once(char::is_whitespace)?;
    let name = head.trim_start_matches('$');
    let meant = Converter::NAMES
        .into_iter()
        .find(|known| typo_distance(name, known).is_some_and(|slips| slips <= 1))?;
    let [name, argument] = [
        word.slice(1..head.len()),
        word.slice(head.len()..word.text.len()).trim(),
    ];
    Some(if name.text.starts_with('$') {
        Ok(Kind::Text(word.text[1..].into()))
    } else if *name.text == *meant {
        let span = word.span.to(argument.span);
        let call = [name, argument].map(|part| Kind::Text(part.text).at(part.span));
        Ok(Kind::Convert(Kind::list(call.into()).at(span).into()))
    } else {
        let error = Diagnostic::new(name.span, format!("unknown converter `{}`", name.text));
        Err(error.help(format!(
            "did you mean `{meant}`? For plain text, double the `$`"
        )))
    })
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
    PHRASES.iter().fold(help.to_owned(), |help, phrase| {
        help.replace(phrase.spelt(Syntax::DataList), phrase.spelt(syntax))
    })
}
