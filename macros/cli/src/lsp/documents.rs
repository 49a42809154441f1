//! The files that are open in the client.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::TextDocumentContentChangeEvent::{
    TextDocumentContentChangePartial, TextDocumentContentChangeWholeDocument,
};
use lsp_types::{DidChangeTextDocumentParams, Location, Range, TextDocumentItem, Uri};
use prebake_syntax::{Sources, Span};

use super::position::Encoding;
use crate::project::{Context, real_path};

pub struct Open {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
}

#[derive(Default)]
pub struct Documents {
    pub encoding: Encoding,
    /// By their real paths.
    open: HashMap<PathBuf, Open>,
}

/// Each method that takes a notification gives the real path of the file, if it is one.
impl Documents {
    pub fn open(&mut self, item: TextDocumentItem) -> Option<PathBuf> {
        // A file's old version in a diff has the same path under another scheme.
        let uri = Some(item.uri).filter(|uri| uri.scheme() == "file")?;
        let real = real_path(&uri.to_file_path().ok()?);
        let open = Open {
            uri,
            version: item.version,
            text: item.text.into(),
        };
        self.open.insert(real.clone(), open);
        Some(real)
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<PathBuf> {
        let uri = &params.text_document.text_document_identifier.uri;
        let (real, open) = self.open.iter_mut().find(|(_, open)| open.uri == *uri)?;
        let mut text = open.text.to_string();
        for change in params.content_changes {
            match change {
                TextDocumentContentChangeWholeDocument(change) => text = change.text,
                TextDocumentContentChangePartial(change) => {
                    let start = self.encoding.offset(&text, change.range.start);
                    let end = self.encoding.offset(&text, change.range.end);
                    text.replace_range(start..end.max(start), &change.text);
                }
            }
        }
        open.text = text.into();
        open.version = params.text_document.version;
        Some(real.clone())
    }

    pub fn close(&mut self, uri: &Uri) -> Option<PathBuf> {
        let (real, _) = self.open.extract_if(|_, open| open.uri == *uri).next()?;
        Some(real)
    }

    pub fn find(&self, uri: &Uri) -> Option<(&Path, &Open)> {
        let (real, open) = self.open.iter().find(|(_, open)| open.uri == *uri)?;
        Some((real, open))
    }

    pub fn get(&self, real: &Path) -> Option<&Open> {
        self.open.get(real)
    }

    /// Makes readers see the buffers as they are now.
    pub fn show_to(&self, context: &mut Context) {
        let buffers = self.open.iter();
        context.buffers = buffers
            .map(|(real, open)| (real.clone(), open.text.clone()))
            .collect();
        context.unsaved = self
            .open
            .keys()
            .filter(|real| !real.exists())
            .cloned()
            .collect();
    }

    /// How the client knows a file. One inside an archive it cannot open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        match self.get(&real_path(path)) {
            Some(open) => Some(open.uri.clone()),
            None => Uri::from_file_path(path).ok().filter(|_| path.is_file()),
        }
    }

    pub fn location(&self, sources: &Sources, span: Span) -> Option<Location> {
        let source = &sources[span.file];
        let uri = self.uri(&source.path)?;
        let range: Range = self.encoding.range(source, span, self.find(&uri).is_some());
        Some(Location { uri, range })
    }
}
