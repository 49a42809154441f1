//! DataList, the text format of the Ant engine. `docs/datalist.md` describes it.

mod json;
mod lexer;
mod parser;
mod references;
mod scalar;

pub use json::to_json;

use crate::{Diagnostics, FileId, Sources, Value};

/// Parses a file.
///
/// What could not be read is [`Invalid`](crate::value::Kind::Invalid): a bad scalar, the top-level
/// item that holds a syntax error, or else the whole document.
pub fn parse(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Value {
    let (document, links) = parser::parse(&sources[file], file, diagnostics);
    links.resolve(document, diagnostics)
}
