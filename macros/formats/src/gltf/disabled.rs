//! What stands for the glTF reader while its feature is off.

use std::path::Path;

use crate::prefab::Prefab;
use crate::{Diagnostic, FileId, Loader, Source};

#[expect(clippy::needless_pass_by_value, reason = "as the real one")]
pub(crate) fn source(_: &Path, name: String) -> Result<Source, Diagnostic> {
    Err(Diagnostic::unplaced(format!("`{name}` is a glTF model"))
        .help("turn on prebake's `gltf` feature to read it"))
}

/// Never called, as no model has a source.
pub(crate) fn read(_: &mut Loader, _: FileId) -> Option<Prefab> {
    None
}
