//! Lists a folder whose files go into the program as they are, for `include_files!`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use prebake_syntax::sort;

use crate::loader::{Exclude, PathKind, listing};
use crate::names::{Scope, composed, snake};
use crate::{Loader, paths};

/// The constant that lists every file, whose name no file can have.
pub const ALL: &str = "ALL";

/// A folder to embed.
#[derive(Debug, Default)]
pub struct Embedded {
    /// Its files, sorted by [`File::name`].
    pub files: Vec<File>,
    /// The ways in which the path of an asset can lead into it.
    pub entrances: Vec<Entrance>,
}

/// One file.
#[derive(Debug)]
pub struct File {
    /// Its path from the folder.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// The name in Rust of each folder on the way to it, and last its own.
    pub rust_names: Vec<String>,
}

/// A folder as the running program sees it, and as a part of the embedded one. Each is empty or
/// ends in `/`.
#[derive(Debug)]
pub struct Entrance {
    /// Such as `/pkg/ui/`.
    pub runtime_path: String,
    /// Such as `interface/`.
    pub inside: String,
}

impl Embedded {
    /// Lists what a call names.
    pub fn read(
        loader: &mut Loader,
        written: &str,
        config: Option<&str>,
        exclude: &Exclude,
    ) -> Self {
        let found = loader.open_all(&[written], PathKind::Folder, config);
        let Some(top) = found.and_then(|mut paths| paths.pop()) else {
            return Self::default();
        };
        let entrances = entrances(loader, &top);
        let mut entries = listing::assets(loader, top, exclude, config);
        // A link that leads nowhere has no bytes, and reading a pipe might never end.
        entries.retain(|entry| loader.files.is_file(&entry.path));
        sort::by(&mut entries, |a, b| a.name.cmp(&b.name));
        let mut namer = Namer::default();
        let files = entries
            .into_iter()
            .map(|listing::Entry { name, path, .. }| {
                loader.warn_of_pointer(&path, None);
                let rust_names = namer.names(&name);
                File {
                    name,
                    path,
                    rust_names,
                }
            });
        Self {
            files: files.collect(),
            entrances,
        }
    }
}

fn entrances(loader: &Loader, top: &Path) -> Vec<Entrance> {
    let as_prefix = |path: String| match path.trim_end_matches('/') {
        "" | "." => String::new(),
        path => format!("{path}/"),
    };
    let mut entrances = vec![Entrance {
        runtime_path: as_prefix(loader.site.runtime_path(top)),
        inside: String::new(),
    }];
    for (name, folder) in &loader.config.packages {
        let [above, below] = [top.strip_prefix(folder), folder.strip_prefix(top)];
        if above.is_ok() || below.is_ok() {
            let [above, below] =
                [above, below].map(|path| path.map(paths::with_slashes).unwrap_or_default());
            entrances.push(Entrance {
                runtime_path: as_prefix(format!("/pkg/{name}/{above}")),
                inside: as_prefix(below),
            });
        }
    }
    entrances
}

/// The names that are taken in one module, and its submodules by their folders.
#[derive(Default)]
struct Namer {
    modules: Scope,
    constants: Scope,
    children: BTreeMap<String, (String, Self)>,
}

impl Namer {
    fn names(&mut self, path: &str) -> Vec<String> {
        let Some((folder, rest)) = path.split_once('/') else {
            let name = snake(path).unwrap_or_else(|| "unnamed".to_owned());
            let name = composed(&name.to_uppercase()).into_owned();
            let name = if name == ALL { name + "_" } else { name };
            return vec![self.constants.claim(Some(name))];
        };
        let new = || (self.modules.claim(snake(folder)), Self::default());
        let (module, child) = self.children.entry(folder.to_owned()).or_insert_with(new);
        [vec![module.clone()], child.names(rest)].concat()
    }
}
