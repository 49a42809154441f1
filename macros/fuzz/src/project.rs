//! Packages in temporary folders, whose files a test can change.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A package's folder.
pub struct Project(TempDir);

#[expect(
    clippy::missing_panics_doc,
    reason = "each panics only if the disk fails"
)]
impl Project {
    /// An empty one. Its path has a space and an accent, as users' paths do.
    #[must_use]
    pub fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("prebake é ").tempdir();
        Self(folder.unwrap())
    }

    /// A copy of a folder of the checkout.
    #[must_use]
    pub fn copy(folder: &str) -> Self {
        let project = Self::empty();
        let folder = Path::new(crate::ROOT).join(folder);
        for file in files_in(&folder) {
            project.write(
                file.strip_prefix(&folder).unwrap(),
                fs::read(&file).unwrap(),
            );
        }
        project
    }

    /// The one that the targets change.
    #[must_use]
    pub fn fixture() -> Self {
        Self::copy("macros/fuzz/project")
    }

    /// Where it is.
    #[must_use]
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file.
    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let file = self.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    /// Runs something while a file has another content.
    pub fn with<T>(&self, file: impl AsRef<Path>, content: &[u8], run: impl FnOnce() -> T) -> T {
        let file = self.path().join(file);
        let original = fs::read(&file).unwrap();
        fs::write(&file, content).unwrap();
        let result = run();
        fs::write(file, original).unwrap();
        result
    }
}

/// The files in and below a folder, in order, without what a build or an installation has left.
#[must_use]
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    entries.retain(|entry| !entry.ends_with("target") && !entry.ends_with("addons"));
    entries.sort();
    entries
        .into_iter()
        .flat_map(|entry| {
            if entry.is_dir() {
                files_in(&entry)
            } else {
                vec![entry]
            }
        })
        .collect()
}
