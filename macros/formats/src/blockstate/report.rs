//! The data generator's `blocks.json`, and the lists of values that it shares with the configuration.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use prebake_syntax::format::json;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Value, limits};

use super::{Location, Space};
use crate::Loader;
use crate::block::space::value_word;

/// What the report says about a block.
#[derive(Debug)]
pub(super) struct Reported {
    pub space: Space,
    pub first_id: usize,
    pub default: usize,
}

#[derive(Debug, Default)]
pub(super) struct Report {
    pub blocks: BTreeMap<Location, Reported>,
    /// One more than the highest id.
    pub id_end: usize,
}

/// The last report and its file's content. A report takes a second to parse, and a crate may have
/// a macro call for each of its blocks.
static LAST: Mutex<Option<(Vec<u8>, Arc<Report>)>> = Mutex::new(None);

pub(super) fn read(loader: &mut Loader, path: &Path) -> Result<Arc<Report>, Diagnostic> {
    let file = loader.read(path)?;
    let source = &loader.sources[file];
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((bytes, report)) = &*last
        && *bytes == source.bytes
    {
        return Ok(report.clone());
    }
    let report = Arc::new(parse(&json::parse(loader.sources.input(file))?)?);
    *last = Some((source.bytes.clone(), report.clone()));
    Ok(report)
}

fn parse(document: &Value) -> Result<Report, Diagnostic> {
    let mut report = Report::default();
    let mut claims = Vec::new();
    for Entry { key, value } in document
        .as_map()
        .ok_or_else(|| unexpected(document, "an object of blocks"))?
    {
        let block = block(value)?;
        claims.push((block.first_id, block.first_id + block.space.count(), key));
        report.blocks.insert(Location::parse(key)?, block);
    }
    claims.sort_by_key(|&(first, ..)| first);
    for (first, end, name) in claims {
        if first < report.id_end {
            return Err(Diagnostic::new(
                name.span,
                format!("the id {first} of `{}` is another block's too", name.text),
            )
            .help(HELP));
        }
        report.id_end = end;
    }
    Ok(report)
}

const HELP: &str = "`report` takes the data generator's `reports/blocks.json`";

fn unexpected(value: &Value, expected: &str) -> Diagnostic {
    value.mismatch(expected).help(HELP)
}

fn block(value: &Value) -> Result<Reported, Diagnostic> {
    let states = value
        .get("states")
        .and_then(Value::as_list)
        .ok_or_else(|| unexpected(value, "a block with `states`"))?;
    let space = value
        .get("properties")
        .map_or(Ok(Space::default()), Space::parse)?;
    if states.len() != space.count() {
        let message = format!(
            "this block lists {} states, but its properties make {}",
            states.len(),
            space.count()
        );
        return Err(Diagnostic::new(value.span, message).help(HELP));
    }
    let (mut first_id, mut default) = (None, None);
    for state in states {
        let position = position(state, &space)?;
        let id = match state.get("id") {
            Some(Value {
                kind: Kind::Int(id),
                ..
            }) => usize::try_from(*id)
                .ok()
                .filter(|&id| id < limits::STATE_IDS),
            _ => None,
        };
        let id = id.ok_or_else(|| {
            unexpected(
                state,
                &format!(
                    "a state with an `id` below the limit of {}",
                    limits::STATE_IDS
                ),
            )
        })?;
        if id < position || *first_id.get_or_insert(id - position) != id - position {
            let error = Diagnostic::new(state.span, format!("the id {id} is out of order"));
            return Err(
                error.help("a block's ids count through its sorted properties, the last fastest")
            );
        }
        if let Some(Value {
            kind: Kind::Bool(true),
            ..
        }) = state.get("default")
        {
            default = Some(position);
        }
    }
    Ok(Reported {
        first_id: first_id.unwrap_or(0),
        default: default.unwrap_or_else(|| space.plain_default()),
        space,
    })
}

fn position(state: &Value, space: &Space) -> Result<usize, Diagnostic> {
    let values = state.get("properties");
    let mut position = 0;
    for (property, stride) in space.properties.iter().zip(&space.strides) {
        let value = values
            .and_then(|values| values.get(&property.name))
            .and_then(value_word);
        position += stride
            * property.position(&value.ok_or_else(|| {
                unexpected(state, &format!("a state with `{}`", property.name))
            })?)?;
    }
    Ok(position)
}
