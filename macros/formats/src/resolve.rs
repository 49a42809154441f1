//! Readies a parsed value for baking: runs its converters, refuses repeated keys, keeps the limits.
//!
//! Afterwards the value holds no [`Kind::Convert`] and no [`Kind::Bytes`]. What was wrong has been
//! reported, and is [`Kind::Invalid`].

use std::sync::Arc;

use prebake_syntax::converter::{Call, Converter};
use prebake_syntax::value::{Kind, Resolved, drop_repeats};
use prebake_syntax::{Diagnostic, Lint, Span, SpannedStr, Value, limits};

use crate::Loader;
use crate::loader::reference::Target;

/// The values have gone over [`limits::VALUES`].
pub(crate) struct TooManyValues;

/// Readies the values of one entity, counting them.
pub(crate) struct Resolver<'a> {
    pub loader: &'a mut Loader,
    /// How many it has seen.
    pub values: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(loader: &'a mut Loader) -> Self {
        Self { loader, values: 0 }
    }

    /// Readies a value that has `depth` baked tables around it.
    pub fn resolve(&mut self, value: &mut Value, depth: usize) -> Result<(), TooManyValues> {
        self.values += 1;
        if value.spelling().items.is_some()
            && let Some(items) = &mut value.spelling_mut().items
        {
            self.resolve(items, depth)?;
        }
        let outcome = match &mut value.kind {
            Kind::List(_) | Kind::Map(_) if depth >= limits::VALUE_DEPTH => {
                Err(too_deep(value.span))
            }
            Kind::List(items) => {
                for item in Arc::make_mut(items) {
                    self.resolve(item, depth + 1)?;
                }
                Ok(())
            }
            Kind::Map(entries) => {
                let entries = Arc::make_mut(entries);
                drop_repeats(entries, &mut self.loader.diagnostics);
                for entry in entries {
                    self.resolve(&mut entry.value, depth + 1)?;
                }
                Ok(())
            }
            Kind::Text(text) => {
                // Each word of a flag set is a value.
                self.values += text.matches('|').count();
                self.loader.catalog_target(text, value.span.file);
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
        if self.values > limits::VALUES {
            Err(TooManyValues)
        } else {
            Ok(())
        }
    }

    fn convert(&mut self, table: &Value) -> Result<Kind, Diagnostic> {
        let Some(Call { converter, path }) = Call::parse(table)? else {
            return Ok(Kind::Invalid);
        };
        match converter {
            Converter::Path => Ok(self.path(&path)),
            Converter::Embed => self.embed(&path).map_err(|error| error.at(path.span)),
        }
    }

    fn path(&mut self, path: &SpannedStr) -> Kind {
        self.loader.catalog_target(&path.text, path.span.file);
        let reference = self.loader.resolve(&path.text, path.span.file);
        if let Ok(Target::File(file)) = &reference.target {
            self.loader.warn_of_pointer(file, Some(path.span));
        }
        let diagnostics = &mut self.loader.diagnostics;
        let mut fault = reference.target.err().map(|fault| fault.at(path.span));
        // A dead path is an error in an `AssetPath`, and by default only a warning in a string.
        // Which of the two it fills is for the checker to say. Any other fault is certain now.
        let depends_on_type = |fault: &Diagnostic| {
            fault.lint.is_some_and(|lint| diagnostics.denies(lint))
                && !diagnostics.denies(Lint::DeadPathInText)
        };
        if let Some(certain) = fault.take_if(|fault| !depends_on_type(fault)) {
            diagnostics.push(certain);
        }
        Kind::Path(
            Resolved {
                asset: reference.asset,
                fault,
            }
            .into(),
        )
    }

    fn embed(&mut self, path: &SpannedStr) -> Result<Kind, Diagnostic> {
        let file = self.loader.resolve_file(&path.text, path.span.file)?;
        self.loader.warn_of_pointer(&file, Some(path.span));
        self.loader.embed(file).map(Kind::Embed)
    }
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
