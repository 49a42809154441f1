//! What the enum of a table's ids is made of.
//!
//! `include_table!` emits the ids and the tapes of the rows. The code is here, so that its output is
//! only data.

#[cfg(all(feature = "assets", target_has_atomic = "8"))]
pub(crate) mod rows;

use alloc::string::String;
use core::fmt;

/// The error of parsing an id that no row of the table has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownId {
    table: &'static str,
    id: String,
}

impl fmt::Display for UnknownId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` has no row `{}`", self.table, self.id)
    }
}

impl core::error::Error for UnknownId {}

/// The position of `id` among the `names` of a table. `sorted` has their positions in the order of
/// the alphabet.
///
/// # Errors
/// If it is not there.
pub fn position_of_id(
    id: &str,
    table: &'static str,
    names: &[&str],
    sorted: &[u32],
) -> Result<usize, UnknownId> {
    match sorted.binary_search_by_key(&id, |&position| names[position as usize]) {
        Ok(found) => Ok(sorted[found] as usize),
        Err(_) => Err(UnknownId {
            table,
            id: id.into(),
        }),
    }
}
