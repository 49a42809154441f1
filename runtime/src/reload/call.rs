//! What a macro call leaves behind, so that its files can be read again as it read them.

use prebake_check::schema::Record;

use super::Reloadable;
use crate::EmbeddedFile;
use crate::tape::Part;

/// One macro call. The linker gathers them all, so a call is known before its asset is first used.
#[allow(missing_docs, reason = "the rest are the call's arguments")]
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub struct Call {
    /// The fields of the `Site` that it had.
    pub package: &'static str,
    pub out_dir: Option<&'static str>,
    pub caller: Option<&'static str>,
    pub working_dir: &'static str,
    /// The files or the folders that its paths led to.
    pub targets: &'static [&'static str],

    pub path: &'static str,
    pub config: Option<&'static str>,
    pub format: Option<&'static str>,
    pub at: Option<&'static str>,
    pub key: Option<&'static str>,
    pub exclude: &'static [&'static str],

    /// The types that its values are checked against.
    pub registry: Option<&'static Record>,
    pub content: Content,
}

inventory::collect!(Call);

/// The tapes of a table, each with how many rows it has.
pub type TableParts = &'static [(u32, Part)];

/// The path and the text of a script, and then of each module that it requires.
pub type ScriptFiles = &'static [(&'static str, &'static str)];

/// What a call has baked. A reference to a static is a place for [`replace`](super::replace).
#[allow(missing_docs, reason = "each is named after its macro")]
#[expect(missing_debug_implementations, reason = "only generated code names it")]
pub enum Content {
    Prefab(&'static Reloadable),
    Prefabs(&'static [Reloadable]),
    Data {
        part: &'static &'static Part,
        has_world: bool,
    },
    Table {
        parts: &'static TableParts,
        ids: &'static [&'static str],
    },
    Files(&'static [EmbeddedFile]),
    Script {
        files: &'static ScriptFiles,
        /// A line for each member that its Rust type has.
        signature: &'static [&'static str],
    },
    Blockstates,
}
