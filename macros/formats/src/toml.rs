//! TOML, read into the same values as every other format.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::value::{Entry, Kind, Word};
use crate::{Diagnostic, FileId, Source, Span, Value};

/// Parses a file. A date becomes its text.
pub(crate) fn parse(source: &Source, file: FileId) -> Result<Value, Diagnostic> {
    let reader = Reader {
        file,
        offset: source.start(),
    };
    let text = source.text(file)?;
    let table = DeTable::parse(text).map_err(|error| {
        Diagnostic::new(
            reader.span(error.span().unwrap_or(0..0)),
            format!("invalid TOML: {}", error.message()),
        )
    })?;
    Ok(reader.table(table.get_ref())?.at(reader.span(table.span())))
}

struct Reader {
    file: FileId,
    /// Where the parsed text starts in the file.
    offset: usize,
}

impl Reader {
    fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(
            self.file,
            self.offset + range.start..self.offset + range.end,
        )
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Kind, Diagnostic> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            let key = Word {
                text: key.get_ref().as_ref().into(),
                span: self.span(key.span()),
            };
            entries.push(Entry {
                key,
                value: self.value(value)?,
            });
        }
        entries.sort_by_key(|entry| entry.key.span);
        Ok(Kind::map(entries))
    }

    fn value(&self, value: &Spanned<DeValue<'_>>) -> Result<Value, Diagnostic> {
        let span = self.span(value.span());
        let bad_number = || {
            Diagnostic::new(span, "this number does not fit a signed 64-bit integer")
                .help("put it in quotes")
        };
        let kind = match value.get_ref() {
            DeValue::String(text) => Kind::Text(text.as_ref().into()),
            DeValue::Integer(int) => {
                Kind::Int(i64::from_str_radix(int.as_str(), int.radix()).map_err(|_| bad_number())?)
            }
            DeValue::Float(float) => Kind::parse_float(float.as_str()).ok_or_else(bad_number)?,
            DeValue::Boolean(value) => Kind::Bool(*value),
            DeValue::Datetime(date) => Kind::Text(date.to_string().into()),
            DeValue::Array(items) => Kind::list(
                items
                    .iter()
                    .map(|item| self.value(item))
                    .collect::<Result<_, _>>()?,
            ),
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(kind.at(span))
    }
}
