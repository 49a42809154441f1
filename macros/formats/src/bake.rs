//! Readies a parsed value for baking: runs its converters, refuses repeated keys, keeps the limits.

use std::sync::Arc;

use crate::value::{Entry, Kind, Resolved, Word, repeats};
use crate::{Diagnostic, Diagnostics, Lint, Loader, Span, Value, limits, suggest};

/// A value has gone over [`limits::ENTITY_VALUES`].
pub(crate) struct TooManyValues;

/// Readies the values of one entity, counting them.
pub(crate) struct Baker<'a> {
    pub loader: &'a mut Loader,
    pub values: usize,
}

impl Baker<'_> {
    /// Readies a value that has `depth` baked tables around it.
    pub fn bake(&mut self, value: &mut Value, depth: usize) -> Result<(), TooManyValues> {
        self.values += 1;
        let outcome = match &mut value.kind {
            Kind::List(_) | Kind::Map(_) if depth >= limits::VALUE_DEPTH => {
                Err(too_deep(value.span))
            }
            Kind::List(items) => {
                for item in Arc::make_mut(items) {
                    self.bake(item, depth + 1)?;
                }
                Ok(())
            }
            Kind::Map(entries) => {
                let entries = Arc::make_mut(entries);
                drop_repeats(entries, &mut self.loader.diagnostics);
                for entry in entries {
                    self.bake(&mut entry.value, depth + 1)?;
                }
                Ok(())
            }
            Kind::Text(text) => {
                // Each word of a flag set is a value.
                self.values += text.matches('|').count();
                Ok(())
            }
            Kind::Bytes(_) => Err(Diagnostic::new(value.span, "this text is not UTF-8").help(
                "check its escapes, and save the file as UTF-8; for binary data use `$embed FILE`",
            )),
            Kind::Convert(table) => self.convert(table).map(|kind| value.kind = kind),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.loader.diagnostics.push(error);
            value.kind = Kind::Invalid;
        }
        if self.values > limits::ENTITY_VALUES {
            Err(TooManyValues)
        } else {
            Ok(())
        }
    }

    fn convert(&mut self, table: &Value) -> Result<Kind, Diagnostic> {
        let Some((converter, path)) = Converter::parse(table)? else {
            return Ok(Kind::Invalid);
        };
        match converter {
            Converter::Path => {
                let reference = self.loader.resolve(&path.text, path.span.file);
                let diagnostics = &mut self.loader.diagnostics;
                let mut fault = reference.target.err().map(|fault| fault.at(path.span));
                let depends_on_type = |fault: &Diagnostic| {
                    fault.lint.is_some_and(|lint| diagnostics.denies(lint))
                        && !diagnostics.denies(Lint::DeadPathInText)
                };
                if let Some(certain) = fault.take_if(|fault| !depends_on_type(fault)) {
                    diagnostics.push(certain);
                }
                Ok(Kind::Path(
                    Resolved {
                        asset: reference.asset,
                        fault,
                    }
                    .into(),
                ))
            }
            Converter::Embed => {
                let file = self.loader.resolve_file(&path.text, path.span.file);
                file.and_then(|file| self.loader.embed(file))
                    .map(Kind::Embed)
                    .map_err(|error| error.at(path.span))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Converter {
    Path,
    Embed,
}

impl Converter {
    pub const NAMES: [&str; 2] = ["path", "embed"];

    /// Reads `$name path`. Gives `None` if the path's mistake has been reported already.
    pub fn parse(table: &Value) -> Result<Option<(Self, Word)>, Diagnostic> {
        let (name, argument) = match table.as_list() {
            Some([name, argument]) if let Some(name) = name.as_word() => (name, argument),
            _ => {
                let error =
                    Diagnostic::new(table.span, "`[...]` calls a converter, and is not a list");
                return Err(error.help("write a list in `{}`"));
            }
        };
        let converter = match &*name.text {
            "path" => Self::Path,
            "embed" => Self::Embed,
            unknown => {
                let is_bracketed = argument.span.end < table.span.end;
                let help = if is_bracketed {
                    "write a list in `{}`".to_owned()
                } else {
                    suggest(unknown, Self::NAMES)
                };
                return Err(
                    Diagnostic::new(name.span, format!("unknown converter `{unknown}`")).help(help),
                );
            }
        };
        match argument.as_word() {
            Some(path) => Ok(Some((converter, path))),
            None if argument.is_invalid() => Ok(None),
            None => Err(argument
                .mismatch("a file's path")
                .help("write it as text, in quotes if need be")),
        }
    }
}

/// Reports each repeated key, and keeps only its first entry.
pub(crate) fn drop_repeats(entries: &mut Vec<Entry>, diagnostics: &mut Diagnostics) {
    let repeats = repeats(entries);
    if repeats.is_empty() {
        return;
    }
    let mut keep = vec![true; entries.len()];
    for repeat in repeats {
        diagnostics.push(repeated_key(
            &entries[repeat.first].key,
            &entries[repeat.again].key,
        ));
        keep[repeat.again] = false;
    }
    let mut keep = keep.into_iter();
    entries.retain(|_| keep.next() == Some(true));
}

pub(crate) fn repeated_key(first: &Word, again: &Word) -> Diagnostic {
    Diagnostic::new(again.span, format!("`{}` is given twice", again.text))
        .help("merge the two, or remove one")
        .related(first.span, "first here")
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        format!(
            "this value nests deeper than the limit of {} levels",
            limits::VALUE_DEPTH
        ),
    )
}
