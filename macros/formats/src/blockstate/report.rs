//! The `blocks.json` of the game's data generator: each block's properties, ids and default state.
//!
//! The report lists every state with its id. Only a block's first id is kept, once it is checked
//! that the others follow from the numbering of [`Space`].

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use prebake_syntax::format::json;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{Diagnostic, Value, limits, sort};

use super::{Location, Space};
use crate::Loader;
use crate::block::property::value_text;

const HELP: &str = "`report` takes the data generator's `reports/blocks.json`";

/// What the report says about a block.
#[derive(Debug)]
pub(super) struct Reported {
    pub space: Space,
    pub first_id: usize,
    /// The position of its default state.
    pub default: usize,
}

/// A whole report.
#[derive(Debug, Default)]
pub(super) struct Report {
    pub blocks: BTreeMap<Location, Reported>,
    /// One more than the highest id.
    pub id_end: usize,
}

/// The last report and its file's content. A report takes a second to parse, and a crate may have
/// a macro call for each of its blocks.
static LAST: Mutex<Option<(Vec<u8>, Arc<Report>)>> = Mutex::new(None);

/// Reads a report, or gives the last one again if the content is the same.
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
    let Some(blocks) = document.as_map() else {
        return Err(unexpected(document, "an object of blocks"));
    };
    let mut id_ranges = Vec::new();
    for Entry { key, value } in blocks {
        let block = block(value)?;
        id_ranges.push((key, block.first_id..block.first_id + block.space.count()));
        report.blocks.insert(Location::parse(key)?, block);
    }
    sort::by_key(&mut id_ranges, |(_, ids)| ids.start);
    for (name, Range { start, end }) in id_ranges {
        if start < report.id_end {
            let message = format!("the id {start} of `{}` is another block's too", name.text);
            return Err(Diagnostic::new(name.span, message).help(HELP));
        }
        report.id_end = end;
    }
    Ok(report)
}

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
    let mut first_id = None;
    let mut default = None;
    for state in states {
        let position = position(state, &space)?;
        let id = id(state)?;
        if id < position || *first_id.get_or_insert(id - position) != id - position {
            let error = Diagnostic::new(state.span, format!("the id {id} is out of order"));
            return Err(
                error.help("a block's ids count through its sorted properties, the last fastest")
            );
        }
        if state
            .get("default")
            .is_some_and(|flag| matches!(flag.kind, Kind::Bool(true)))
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

/// The position among its block's states that a state's `properties` give it.
fn position(state: &Value, space: &Space) -> Result<usize, Diagnostic> {
    let values = state.get("properties");
    let mut position = 0;
    for (property, stride) in space.properties.iter().zip(&space.strides) {
        let value = values
            .and_then(|values| values.get(&property.name))
            .and_then(value_text);
        let Some(value) = value else {
            return Err(unexpected(
                state,
                &format!("a state with `{}`", property.name),
            ));
        };
        position += stride * property.position(&value)?;
    }
    Ok(position)
}

fn id(state: &Value) -> Result<usize, Diagnostic> {
    let limit = limits::STATE_IDS;
    if let Some(id) = state.get("id")
        && let Kind::Int(id) = id.kind
        && let Ok(id) = usize::try_from(id)
        && id < limit
    {
        return Ok(id);
    }
    let expected = format!("a state with an `id` below the limit of {limit}");
    Err(unexpected(state, &expected))
}
