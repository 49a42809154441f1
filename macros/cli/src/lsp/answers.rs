//! The answers to the client's requests.

use std::collections::{HashMap, HashSet};
use std::env;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind,
    CompletionItemTextEdit, Contents, Documentation, Hover, Location, MarkupContent, MarkupKind,
    Range, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use serde_json::{Value, from_value, json};

use super::position::Encoding;
use super::{Server, diagnostics};
use crate::assist::{Choice, Completion, Document, Kind};

impl Server {
    /// Gives `None` for a method that there is none of.
    pub(super) fn answer(
        &mut self,
        method: &str,
        params: Value,
    ) -> serde_json::Result<Option<Value>> {
        Ok(Some(match method {
            "initialize" => self.initialize(&params),
            "shutdown" => {
                self.is_shut_down = true;
                Value::Null
            }
            "textDocument/completion" => {
                json!(self.complete(&from_value(params)?).unwrap_or_default())
            }
            "textDocument/hover" => json!(self.hover(&from_value(params)?)),
            "textDocument/definition" => json!(self.definitions(&from_value(params)?)),
            "textDocument/codeAction" => json!(self.quick_fixes(&from_value(params)?)),
            _ => return Ok(None),
        }))
    }

    /// The parameters are read by name, so that no capability of an unknown form can fail it.
    fn initialize(&mut self, params: &Value) -> Value {
        let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let offered = items(&params["capabilities"]["general"]["positionEncodings"]);
        self.documents.encoding = Encoding::choose(offered.iter().filter_map(Value::as_str));

        let folders = items(&params["workspaceFolders"]);
        let uris = folders
            .iter()
            .map(|folder| &folder["uri"])
            .chain([&params["rootUri"]]);
        let uris = uris.filter_map(|uri| Uri::parse(uri.as_str()?).ok());
        let mut roots: Vec<_> = uris.filter_map(|uri| uri.to_file_path().ok()).collect();
        if roots.is_empty() {
            roots.extend(env::current_dir());
        }
        self.roots = roots;

        json!({
            "serverInfo": {"name": "prebake", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.documents.encoding.name(),
                "textDocumentSync": {"openClose": true, "change": 2, "save": true},
                "completionProvider": {"triggerCharacters": ["/", "|", "\"", "!"]},
                "hoverProvider": true,
                "definitionProvider": true,
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            },
        })
    }

    /// The text of an open file, the offset in it, and the file as each call reads it.
    fn at(&self, place: &TextDocumentPositionParams) -> Option<(&str, usize, Vec<Document<'_>>)> {
        let (real, open) = self.documents.find(&place.text_document.uri)?;
        let offset = self.documents.encoding.offset(&open.text, place.position);
        let games = self.games.iter();
        let documents = games.flat_map(|game| Document::all(&game.project, real, &open.text));
        Some((&open.text, offset, documents.collect()))
    }

    fn complete(&self, place: &TextDocumentPositionParams) -> Option<Vec<CompletionItem>> {
        let (text, offset, documents) = self.at(place)?;
        // Many calls may nest one file, and the first that has anything to offer speaks for them.
        let mut lists = documents
            .iter()
            .map(|document| document.completions(offset));
        let mut completions = lists.find(|list| !list.is_empty())?;
        let mut seen = HashSet::new();
        completions.retain(|completion| seen.insert(completion.choice.word.clone()));

        let mut ranges = HashMap::new();
        let items = completions.into_iter().map(|completion| {
            let Completion {
                choice,
                range,
                text: new_text,
            } = completion;
            let in_text = |range: &_| self.documents.encoding.range_in_text(text, range);
            let range = *ranges.entry(range).or_insert_with_key(in_text);
            item(choice, TextEdit { range, new_text })
        });
        Some(items.collect())
    }

    fn hover(&self, place: &TextDocumentPositionParams) -> Option<Hover> {
        let (text, offset, documents) = self.at(place)?;
        let (doc, range) = documents
            .iter()
            .find_map(|document| document.hover(offset))?;
        Some(Hover {
            contents: Contents::MarkupContent(markdown(doc)),
            range: Some(self.documents.encoding.range_in_text(text, &range)),
        })
    }

    fn definitions(&self, place: &TextDocumentPositionParams) -> Option<Vec<Location>> {
        let (_, offset, documents) = self.at(place)?;
        let mut lists = documents
            .iter()
            .map(|document| document.definitions(offset));
        let definitions = lists.find(|list| !list.is_empty())?.into_iter();
        let locations = definitions.filter_map(|definition| {
            let start = self
                .documents
                .encoding
                .after(definition.line, &definition.before);
            Some(Location {
                uri: self.documents.uri(&definition.path)?,
                range: Range { start, end: start },
            })
        });
        Some(locations.collect())
    }

    /// Those of the mistakes on the lines that the client asks about.
    fn quick_fixes(&self, params: &CodeActionParams) -> Vec<CodeAction> {
        let wanted = params.range;
        let findings = self.games.iter().flat_map(|game| game.project.findings());
        let actions = findings.filter_map(|finding| {
            let fix = finding.fix()?;
            let (uri, diagnostic) = diagnostics::convert(&finding, &self.documents)?;
            let place = self.documents.location(finding.sources, fix.span)?;
            let is_wanted = |uri: &Uri, range: Range| {
                *uri == params.text_document.uri
                    && range.start.line <= wanted.end.line
                    && wanted.start.line <= range.end.line
            };
            if !is_wanted(&uri, diagnostic.range) && !is_wanted(&place.uri, place.range) {
                return None;
            }
            let edit = TextEdit {
                range: place.range,
                new_text: fix.text.clone(),
            };
            Some(CodeAction {
                title: format!("Change to `{}`", fix.text),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic]),
                is_preferred: Some(true),
                edit: Some(WorkspaceEdit {
                    changes: Some(HashMap::from([(place.uri, vec![edit])])),
                    ..WorkspaceEdit::default()
                }),
                ..CodeAction::default()
            })
        });
        let mut actions: Vec<_> = actions.collect();
        // The one under the cursor comes first.
        actions.sort_by_key(|action| {
            let mut ranges = action.diagnostics.iter().flatten().map(|it| it.range);
            !ranges.any(|range| range.start <= wanted.end && wanted.start <= range.end)
        });
        actions
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent {
        kind: MarkupKind::Markdown,
        value,
    }
}

fn item(choice: Choice, edit: TextEdit) -> CompletionItem {
    let kind = match choice.kind {
        Kind::Keyword => CompletionItemKind::Keyword,
        Kind::Component => CompletionItemKind::Struct,
        Kind::Field => CompletionItemKind::Field,
        Kind::Variant => CompletionItemKind::EnumMember,
        Kind::Literal => CompletionItemKind::Value,
        Kind::Name => CompletionItemKind::Reference,
        Kind::File => CompletionItemKind::File,
        Kind::Folder => CompletionItemKind::Folder,
    };
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    CompletionItem {
        label: choice.word,
        kind: Some(kind),
        detail: given(choice.detail),
        documentation: given(choice.doc).map(|doc| Documentation::MarkupContent(markdown(doc))),
        text_edit: Some(CompletionItemTextEdit::TextEdit(edit)),
        ..CompletionItem::default()
    }
}
