//! Tells the client of the mistakes in each file whose list has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Message,
    PublishDiagnosticsParams, Range, Uri,
};
use prebake_syntax::Severity;

use super::client;
use super::documents::Documents;
use super::game::Game;
use crate::project::Finding;

/// How many mistakes one file shows. A wrong column of a large sheet has thousands.
const MAX_SHOWN: usize = 500;

/// What the client has been told.
#[derive(Default)]
pub struct Published {
    lists: BTreeMap<Uri, Vec<Diagnostic>>,
    /// The real paths of the buffers that have changed. Their lists are sent even if they have not.
    owed: BTreeSet<PathBuf>,
}

impl Published {
    pub fn owe(&mut self, real: &Path) {
        self.owed.insert(real.to_owned());
    }

    pub fn update(&mut self, games: &[Game], documents: &Documents) {
        let mut lists: BTreeMap<Uri, Vec<Diagnostic>> = BTreeMap::new();
        for finding in games.iter().flat_map(|game| game.project.findings()) {
            if let Some((uri, diagnostic)) = convert(&finding, documents) {
                let list = lists.entry(uri).or_default();
                // Two games may share a file.
                if list.len() < MAX_SHOWN && !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }

        let all = lists.keys().chain(self.lists.keys());
        let changed = all.filter(|uri| lists.get(uri) != self.lists.get(uri));
        let mut due: BTreeSet<Uri> = changed.cloned().collect();
        self.owed.retain(|real| {
            let Some(open) = documents.get(real) else {
                return false;
            };
            let mut readers = games.iter().filter(|game| game.reads(real));
            // That a file has no mistake is not said until its types have had their chance.
            let is_ready = lists.contains_key(&open.uri) || readers.any(|game| game.has_tried);
            due.extend(is_ready.then(|| open.uri.clone()));
            !is_ready
        });
        for uri in due {
            let params = PublishDiagnosticsParams {
                version: documents.find(&uri).map(|(_, open)| open.version),
                diagnostics: lists.get(&uri).cloned().unwrap_or_default(),
                uri,
            };
            client::notify("textDocument/publishDiagnostics", params);
        }
        self.lists = lists;
    }
}

/// The start of the file that a message without a place begins with, as "`a.json` is skipped" does.
/// Any other is about a macro call, and is left to the Rust language server.
fn subject(finding: &Finding<'_>, documents: &Documents) -> Option<Location> {
    let (name, _) = finding
        .diagnostic
        .message
        .strip_prefix('`')?
        .split_once('`')?;
    Some(Location {
        uri: documents.uri(&finding.call.working_dir.join(name))?,
        range: Range::default(),
    })
}

pub fn convert(finding: &Finding<'_>, documents: &Documents) -> Option<(Uri, Diagnostic)> {
    let Finding {
        diagnostic,
        sources,
        ..
    } = finding;
    let location = match diagnostic.span {
        Some(span) => documents.location(sources, span)?,
        None => subject(finding, documents)?,
    };
    let lines = [
        Some(diagnostic.headline()),
        diagnostic
            .help_text(sources)
            .map(|help| format!("help: {help}")),
        diagnostic.note(sources).map(|note| format!("note: {note}")),
    ];
    let lines: Vec<String> = lines.into_iter().flatten().collect();
    let related = diagnostic.related.as_ref().and_then(|related| {
        Some(vec![DiagnosticRelatedInformation {
            location: documents.location(sources, related.span)?,
            message: related.label.clone(),
        }])
    });
    let converted = Diagnostic {
        range: location.range,
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: diagnostic
            .lint
            .map(|lint| Code::String(lint.name().to_owned())),
        source: Some("prebake".to_owned()),
        message: Message::String(lines.join("\n")),
        related_information: related,
        ..Diagnostic::default()
    };
    Some((location.uri, converted))
}
