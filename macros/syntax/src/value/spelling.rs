//! What a format can say about a value beyond its [`Kind`](super::Kind).
//!
//! The readers of prefabs and configuration look only at kinds, so each format gives them the
//! nearest one: RON's `Light(range: 2)` is a map, and YAML's `1.10` a float. What that leaves out
//! goes here, for the checker, which knows the type and so can tell whether it matters.

use std::sync::Arc;

use super::{SpannedStr, Value};
use crate::Span;

/// How a value is written.
///
/// | written | kind | spelling |
/// |---|---|---|
/// | YAML `1.10`, `no`, `~` | float, text, nil | `unquoted` |
/// | `18446744073709551615` | float | `wide_int` |
/// | RON `Slash` | text | `is_identifier` |
/// | RON `None`, `NaN` | nil, float | `is_identifier` and `unquoted`, as each may be a variant |
/// | RON `(1)`, `()` | list | `is_wrapper` |
/// | RON `Item("rope")` | list | `name` and `is_wrapper` |
/// | RON `Coins(least: 2)` | map | `name` |
/// | RON `Some(Some(1))` | integer | `somes` of 2 |
/// | RON `{(1, 2): 3}` | map, with the key `(1, 2)` | the value 3 has `key` |
/// | the cell `007` | integer | `unquoted`, and `items` of one |
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// The text of a scalar that takes its field's type. It is empty if nothing follows a key.
    pub unquoted: Option<Arc<str>>,
    /// An integer beyond `i64`, in decimal, or in hexadecimal after `0x`. Where there is
    /// `unquoted` too, that must be such a text, and is used instead.
    pub wide_int: Option<Arc<str>>,
    /// Whether it is a bare name, which fills an enum or a unit struct and never a string.
    pub is_identifier: bool,
    /// The name before the parentheses of a list or a map: that of a struct, or a variant.
    pub name: Option<SpannedStr>,
    /// Whether a list is in parentheses that may be those of a newtype or a variant.
    pub is_wrapper: bool,
    /// The place of each `Some` around it, outermost first.
    pub somes: Vec<Span>,
    /// The key that it is under, if that is a list, a map or a variant with data. Its entry then
    /// has a text for that key which only equal keys share.
    pub key: Option<Value>,
    /// Whether no type needs to take its key: a top-level `$schema`, or the id of a table's row.
    pub is_for_editor: bool,
    /// The pairs of integers in a list that look like one number with a decimal comma.
    pub decimal_commas: Vec<Span>,
    /// The list that a cell of a sheet is to a type with items.
    pub items: Option<Value>,
    /// The keys of all columns, if it is a row of a sheet or some columns of one. Its entries leave
    /// out the empty cells.
    pub headers: Option<Arc<[SpannedStr]>>,
}

/// That of most values.
pub(super) static ORDINARY: Spelling = Spelling {
    unquoted: None,
    wide_int: None,
    is_identifier: false,
    name: None,
    is_wrapper: false,
    somes: Vec::new(),
    key: None,
    is_for_editor: false,
    decimal_commas: Vec::new(),
    items: None,
    headers: None,
};
