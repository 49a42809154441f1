//! A run of scalars of which few are different, such as the words or the booleans of a map.

use prebake_check::node::{Kind as NodeKind, Node};
use prebake_check::run::{MAX_LEN, MAX_PALETTE};
use prebake_syntax::value::Kind;
use prebake_syntax::{Value, narrow};

use super::{NodeWriter, extent, packed_extent, place};

/// Some items of a list, as choices among the different ones.
pub(super) struct Palette<'a> {
    pub items: &'a [Value],
    /// The first of each kind.
    witnesses: Vec<&'a Value>,
    /// Each item's position among them, as its column has it.
    choices: Vec<[u8; 4]>,
}

impl<'a> Palette<'a> {
    /// That of as many items from the first on as a run can hold.
    pub fn of_start(items: &'a [Value]) -> Self {
        let mut witnesses = Vec::new();
        let mut choices = Vec::new();
        for item in &items[..items.len().min(MAX_LEN)] {
            if !is_simple(item) || extent(&items[0], item).is_none() {
                break;
            }
            let mut choice = 0;
            while choice < witnesses.len() && !are_alike(witnesses[choice], item) {
                choice += 1;
            }
            if choice == MAX_PALETTE {
                break;
            }
            if choice == witnesses.len() {
                witnesses.push(item);
            }
            choices.push(narrow(choice).to_le_bytes());
        }
        Self {
            items: &items[..choices.len()],
            witnesses,
            choices,
        }
    }

    /// Whether enough of the items are repeats.
    pub fn is_worthwhile(&self) -> bool {
        2 * self.witnesses.len() <= self.items.len()
    }
}

impl NodeWriter<'_> {
    pub(super) fn palette_run(&mut self, palette: &Palette<'_>) -> Node {
        let Palette {
            items,
            witnesses,
            choices,
        } = palette;
        let node = self.parent(
            NodeKind::PALETTE_RUN,
            place(items[0].span),
            witnesses,
            |writer, witness| writer.value(witness),
        );
        let columns = &mut self.part.runs;
        let start = columns.len();
        columns.extend_from_slice(choices.as_flattened());
        for item in *items {
            columns.extend_from_slice(&packed_extent(&items[0], item));
        }
        Node {
            small: narrow(items.len()),
            bits: start as u64,
            ..node
        }
    }
}

/// Whether a value is a scalar whose node has no children, with places of their own.
fn is_simple(value: &Value) -> bool {
    let is_scalar = match &value.kind {
        Kind::Nil | Kind::Bool(_) | Kind::Int(_) | Kind::Float { .. } => true,
        Kind::Text(text) => !text.contains('|'),
        _ => false,
    };
    let spelling = value.spelling();
    is_scalar && spelling.somes.is_empty() && spelling.wide_int.is_none()
}

/// Whether two simple values differ only in their places.
fn are_alike(a: &Value, b: &Value) -> bool {
    let is_same_value = match (&a.kind, &b.kind) {
        (Kind::Nil, Kind::Nil) => true,
        (Kind::Bool(a), Kind::Bool(b)) => a == b,
        (Kind::Int(a), Kind::Int(b)) => a == b,
        (Kind::Text(a), Kind::Text(b)) => a == b,
        (Kind::Float { wide: a, narrow: x }, Kind::Float { wide: b, narrow: y }) => {
            a.to_bits() == b.to_bits() && x.to_bits() == y.to_bits()
        }
        _ => false,
    };
    is_same_value
        && a.spelling().unquoted == b.spelling().unquoted
        && a.spelling().is_identifier == b.spelling().is_identifier
}
