//! Converters: `$path ./hero.png` and `$embed ./intro.txt`, which give a file's name a meaning.
//!
//! DataList has syntax for them. In the other formats they are written inside a string, and
//! `find_in_strings` makes the same [`Kind::Convert`] of that. Running a converter needs the files,
//! so it is left to `prebake-formats`.

use std::sync::Arc;

use prebake_check::name::typo_distance;
use prebake_check::suggest::suggest;

use crate::value::Kind;
use crate::{Diagnostic, Diagnostics, SpannedStr, Value};

/// What a converter makes of a file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Converter {
    /// The path by which the running program finds the file.
    Path,
    /// The file's content.
    Embed,
}

const NAMES: [&str; 2] = ["path", "embed"];

/// A converter with its argument.
#[derive(Debug)]
pub struct Call {
    /// Which one it is.
    pub converter: Converter,
    /// The file's name, as it is written.
    pub path: SpannedStr,
}

impl Call {
    /// Reads the table of a [`Kind::Convert`]. Gives `None` if the argument is invalid already.
    ///
    /// # Errors
    /// If the table is not a known converter's name and a text.
    pub fn parse(table: &Value) -> Result<Option<Self>, Diagnostic> {
        const LIST_HELP: &str = "write a list in `{}`";
        let (name, argument) = match table.as_list() {
            Some([name, argument]) if let Some(name) = name.as_str() => (name, argument),
            _ => {
                let error =
                    Diagnostic::new(table.span, "`[...]` calls a converter, and is not a list");
                return Err(error.help(LIST_HELP));
            }
        };
        let converter = match &*name.text {
            "path" => Converter::Path,
            "embed" => Converter::Embed,
            unknown => {
                // `[red green]` is more likely a list in the wrong brackets than a misspelt name.
                let is_bracketed = argument.span.end < table.span.end;
                let help = if is_bracketed {
                    LIST_HELP.to_owned()
                } else {
                    suggest(unknown, NAMES)
                };
                return Err(unknown_converter(&name).help(help));
            }
        };
        match argument.as_str() {
            Some(path) => Ok(Some(Self { converter, path })),
            None if argument.is_invalid() => Ok(None),
            None => Err(argument
                .mismatch("a file's path")
                .help("write it as text, in quotes if need be")),
        }
    }
}

/// Turns each `"$path ./x"` of a document into a converter, and `"$$path ./x"` into the
/// text `$path ./x`. Any other text that starts with `$`, such as `"$5 off"`, stays as it is.
#[must_use]
pub fn find_in_strings(mut document: Value, diagnostics: &mut Diagnostics) -> Value {
    visit(&mut document, diagnostics);
    document
}

fn visit(value: &mut Value, diagnostics: &mut Diagnostics) {
    match &mut value.kind {
        Kind::List(items) => {
            for item in Arc::make_mut(items) {
                visit(item, diagnostics);
            }
        }
        Kind::Map(entries) => {
            for entry in Arc::make_mut(entries) {
                visit(&mut entry.value, diagnostics);
            }
        }
        Kind::Text(text) if text.starts_with('$') => {
            let string = SpannedStr {
                text: text.clone(),
                span: value.span,
            };
            if let Some(kind) = parse_string(&string) {
                value.kind = diagnostics.take(kind).unwrap_or(Kind::Invalid);
            }
        }
        _ => {}
    }
}

/// What a string that starts with `$` means, unless it is just that text.
fn parse_string(string: &SpannedStr) -> Option<Result<Kind, Diagnostic>> {
    let (head, _) = string.text.split_once(char::is_whitespace)?;
    let is_near = |known: &&str| {
        typo_distance(head.trim_start_matches('$'), known).is_some_and(|edits| edits <= 1)
    };
    let meant = NAMES.into_iter().find(is_near)?;

    let name = string.slice(1..head.len());
    if name.text.starts_with('$') {
        return Some(Ok(Kind::Text(string.text[1..].into())));
    }
    if *name.text != *meant {
        let help = format!("did you mean `{meant}`? For plain text, double the `$`");
        return Some(Err(unknown_converter(&name).help(help).local()));
    }
    let argument = string.slice(head.len()..string.text.len()).trim();
    let span = string.span.to(argument.span);
    let table = Kind::list(vec![name.into(), argument.into()]).at(span);
    Some(Ok(Kind::Convert(table.into())))
}

fn unknown_converter(name: &SpannedStr) -> Diagnostic {
    Diagnostic::new(name.span, format!("unknown converter `{}`", name.text))
}
