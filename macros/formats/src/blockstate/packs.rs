//! The stack of packs that a call names: folders and archives, the user's own and other people's.

use std::path::{Path, PathBuf};

use prebake_syntax::Diagnostic;

use crate::config::BlockSettings;
use crate::loader::listing::entries;
use crate::{Loader, paths};

/// One pack of the stack.
pub(super) struct Layer {
    /// The folder or the archive that the call names.
    pub path: PathBuf,
    /// The folders that hold `assets`: its own, and then those of its overlays, of which the last
    /// wins.
    pub roots: Vec<PathBuf>,
    /// Whether the user cannot mend it.
    pub is_third_party: bool,
}

/// Opens each pack, from the lowest up. Its overlays are still to be added.
pub(super) fn open(
    loader: &mut Loader,
    settings: &BlockSettings,
    paths: Vec<PathBuf>,
) -> Option<Vec<Layer>> {
    let mut third_party = Vec::new();
    for written in &settings.third_party {
        let path = loader.find_configured(written);
        let path = loader.diagnostics.take(path)?;
        third_party.extend([loader.files.real_path(&path), path]);
    }

    let mut layers = Vec::new();
    for path in paths {
        let real = loader.files.real_path(&path);
        let is_third_party = third_party
            .iter()
            .any(|named| path.starts_with(named) || real.starts_with(named));
        let root = root(loader, &path, is_third_party);
        layers.push(Layer {
            roots: vec![loader.diagnostics.take(root)?],
            path,
            is_third_party,
        });
    }
    Some(layers)
}

/// The folder in which a pack's `assets` should be.
fn root(loader: &mut Loader, pack: &Path, is_third_party: bool) -> Result<PathBuf, Diagnostic> {
    if loader.files.is_file(pack) {
        if !paths::is_archive(pack) {
            return Err(no_pack(loader, pack));
        }
        loader.open_archive(pack, is_third_party)?;
    }
    if !loader.is_in_archive(pack) || is_root(loader, pack) {
        return Ok(pack.to_owned());
    }
    // Compressing a pack's folder, and not its content, puts that folder at the top. macOS then adds
    // a copy of the tree for its own notes.
    let mut folders = entries(loader, pack);
    folders.retain(|folder| folder.name != "__MACOSX" && is_root(loader, &folder.path));
    match &folders[..] {
        [] => Ok(pack.to_owned()),
        [only] => Ok(only.path.clone()),
        [first, second, ..] => {
            let error = Diagnostic::unplaced(format!(
                "`{}` holds several packs, such as `{}` and `{}`",
                loader.site.show(pack),
                first.name,
                second.name
            ));
            Err(error.help("unpack it, and name the folder of each"))
        }
    }
}

fn is_root(loader: &Loader, folder: &Path) -> bool {
    loader.files.is_folder(&folder.join("assets"))
        || loader.files.is_file(&folder.join("pack.mcmeta"))
}

/// The error for a path that leads to no `assets`.
pub(super) fn no_pack(loader: &Loader, path: &Path) -> Diagnostic {
    let help = if loader.is_in_archive(path) {
        "it has no folder `assets`"
    } else {
        "name the folder that holds `assets`, or a `.zip` or a `.jar`"
    };
    let message = format!("`{}` is not a resource pack", loader.site.show(path));
    Diagnostic::unplaced(message).help(help)
}
