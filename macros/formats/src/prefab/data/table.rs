//! Reads the rows of a table and their ids, for `include_table!`.
//!
//! | the table is | a row's id is |
//! |---|---|
//! | a map | its key |
//! | a folder | its file's path, without the extension |
//! | a sheet, or a folder of them | its first cell |
//! | a list, or any of those with a `key` | its field of that name |

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Columns, Diagnostic, Diagnostics, SpannedStr, Value};

use super::pointer::Part;
use super::{ReadOptions, folder_entries, into_rows, needs_feature, open_file, read_part};
use crate::Loader;
use crate::loader::PathKind;
use crate::names::{Scope, camel};
use crate::prefab::Prefab;

/// Rows that have ids.
#[derive(Debug, Default)]
pub struct Table {
    /// Its path, as messages show it.
    pub name: String,
    /// The id of each row. There are none if a mistake may have hidden some.
    pub ids: Vec<SpannedStr>,
    /// An entity for each row, whose only component is its value.
    pub rows: Prefab,
}

impl Table {
    /// Reads what a call names. `key` is the field that has a row's id.
    pub fn read(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        options: &ReadOptions,
        key: Option<&str>,
    ) -> Self {
        let found = loader.open_all(&[written], PathKind::Either, config);
        let Some(path) = found.and_then(|mut paths| paths.pop()) else {
            return Self::default();
        };
        let name = loader.site.show(&path);
        let mut rows = Rows {
            key,
            list: Vec::new(),
            is_whole: true,
        };
        if loader.files.is_folder(&path) {
            let span = loader.add_folder(&path);
            let files = folder_entries(loader, path, span, config, options);
            for (file, _) in files.unwrap_or_default() {
                rows.add_file_of_folder(file, &mut loader.diagnostics);
            }
        } else if let Some(table) = read_file(loader, &path, options) {
            rows.add_all(table, &mut loader.diagnostics);
        }
        if rows.list.is_empty() && !loader.diagnostics.has_errors() {
            let error = Diagnostic::unplaced(format!("the table in `{name}` has no rows"));
            loader
                .diagnostics
                .push(error.help("add one, as an enum needs a variant"));
        }

        let mut ids = unique_ids(&rows.list, &mut loader.diagnostics);
        if !rows.is_whole {
            ids.clear();
        }
        let parts = rows.list.into_iter().map(|row| row.part);
        let rows = into_rows(parts, "table", loader);
        Self { name, ids, rows }
    }

    /// The name in Rust of each id. No two are alike.
    pub fn variants(&self) -> Vec<String> {
        let ids: Vec<&str> = self.ids.iter().map(|id| &*id.text).collect();
        Scope::default().claim_all(&ids, |id| camel(id).or_else(|| Some("Unnamed".to_owned())))
    }
}

fn read_file(loader: &mut Loader, path: &Path, options: &ReadOptions) -> Option<Value> {
    if let Some(feature) = loader.format_of(path, options.format).missing_feature {
        loader
            .diagnostics
            .push(needs_feature(&loader.site.show(path), feature));
        return None;
    }
    let file = open_file(loader, path, options)?;
    Some(read_part(loader, file, &options.at, None).value)
}

struct Row {
    id: SpannedStr,
    part: Part,
}

/// The rows that have been found.
struct Rows<'a> {
    key: Option<&'a str>,
    list: Vec<Row>,
    /// Whether no mistake has hidden one.
    is_whole: bool,
}

impl Rows<'_> {
    fn add_file_of_folder(&mut self, file: Entry, diagnostics: &mut Diagnostics) {
        let items = file.value.as_list().unwrap_or_default();
        let is_sheet = items.iter().any(|row| row.spelling().headers.is_some());
        match self.key {
            None if !is_sheet => self.add_entry(file),
            _ if file.value.as_list().is_some() => self.add_all(file.value, diagnostics),
            _ => self.add_keyed(file.value, diagnostics),
        }
    }

    fn add_all(&mut self, table: Value, diagnostics: &mut Diagnostics) {
        match table.kind {
            Kind::List(rows) => {
                for row in Arc::unwrap_or_clone(rows) {
                    self.add_keyed(row, diagnostics);
                    // A list without a `key` is one mistake, and not one for each row.
                    if self.key.is_none() && !self.is_whole && self.list.is_empty() {
                        return;
                    }
                }
            }
            Kind::Map(entries) => {
                for entry in Arc::unwrap_or_clone(entries) {
                    match self.key {
                        _ if entry.value.spelling().is_for_editor => {}
                        Some(_) => self.add_keyed(entry.value, diagnostics),
                        None => self.add_entry(entry),
                    }
                }
            }
            Kind::Invalid => self.is_whole = false,
            _ => {
                let error = table.mismatch("the rows of a table");
                diagnostics.push(error.help("write a table with a key for each, or a list"));
            }
        }
    }

    fn add_entry(&mut self, Entry { key, value }: Entry) {
        let part = Part {
            key: key.span,
            value,
        };
        self.list.push(Row { id: key, part });
    }

    /// Adds a row whose id is one of its fields.
    fn add_keyed(&mut self, mut row: Value, diagnostics: &mut Diagnostics) {
        let id = if row.is_invalid() {
            None
        } else {
            diagnostics.take(take_id(&mut row, self.key))
        };
        let Some(id) = id else {
            return self.is_whole = false;
        };
        // A sheet's messages name the column of their place, and a row's are in none.
        let is_in_sheet = row.spelling().headers.is_some();
        let key = if is_in_sheet { row.span } else { id.span };
        let part = Part { key, value: row };
        self.list.push(Row { id, part });
    }
}

/// The id of a row. Its field stays, and the row's type may take it or not.
fn take_id(row: &mut Value, key: Option<&str>) -> Result<SpannedStr, Diagnostic> {
    let key = field_of_id(row, key)?;
    let span = row.span;
    let Some(id) = row.get_mut(&key) else {
        let error = Diagnostic::new(span, format!("this row has no `{key}`, which is its id"));
        let keys = row.as_map().unwrap_or_default().iter();
        return Err(match closest(&key, keys.map(|entry| &*entry.key.text)) {
            Some(near) => error.help(format!("is `{near}` meant to be `{key}`?")),
            None => error.help("give it one"),
        });
    };
    id.spelling_mut().is_for_editor = true;
    let text = match (&id.spelling().unquoted, &id.kind) {
        (Some(text), _) | (None, Kind::Text(text)) => text.clone(),
        (None, Kind::Int(number)) => number.to_string().into(),
        _ => return Err(id.mismatch("an id").help("write a text or an integer")),
    };
    Ok(SpannedStr {
        text,
        span: id.span,
    })
}

/// The key of a row's id, as its file spells that.
fn field_of_id(row: &Value, key: Option<&str>) -> Result<Arc<str>, Diagnostic> {
    match (key, &row.spelling().headers) {
        (None, Some(headers)) => Ok(headers[0].text.clone()),
        (Some(key), Some(headers)) => {
            let is_it = |header: &&SpannedStr| Columns::key(&header.text) == Columns::key(key);
            let message = format!("this sheet has no column `{key}`");
            let error =
                || Diagnostic::new(headers[0].span, message).help("that is the call's `key`");
            Ok(headers.iter().find(is_it).ok_or_else(error)?.text.clone())
        }
        (Some(key), None) => Ok(key.into()),
        (None, None) => {
            let first = row.as_map().and_then(<[Entry]>::first);
            let example = first.map_or("name", |entry| &entry.key.text);
            let help = format!("say in the call which field has them, as in `key = {example:?}`");
            Err(Diagnostic::new(row.span, "the rows of this list have no ids").help(help))
        }
    }
}

/// Each id once. A second is reported.
fn unique_ids(rows: &[Row], diagnostics: &mut Diagnostics) -> Vec<SpannedStr> {
    let mut firsts = HashMap::new();
    let mut ids = Vec::new();
    for Row { id, .. } in rows {
        if let Some(&first) = firsts.get(&id.text) {
            let error = Diagnostic::new(id.span, format!("the id `{}` is given twice", id.text));
            diagnostics.push(
                error
                    .related(first, "first here")
                    .help("rename one of the two rows"),
            );
        } else {
            firsts.insert(&id.text, id.span);
            ids.push(id.clone());
        }
    }
    ids
}
