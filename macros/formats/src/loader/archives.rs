//! Opening an archive, so that every later step can take it for a folder.

use std::path::Path;

use prebake_syntax::Diagnostic;

use super::Loader;

impl Loader {
    /// Makes the file at `path` a folder that assets may reach. The error has no place yet.
    #[cfg(feature = "zip")]
    pub(crate) fn open_archive(
        &mut self,
        path: &Path,
        is_third_party: bool,
    ) -> Result<(), Diagnostic> {
        if self.lacks("zip") {
            return Err(self.needs_zip(path));
        }
        let archive = crate::files::Archive::open(self.files.clone(), path, is_third_party)
            .map_err(|error| {
                let pointer = self.lfs_warning(path).map(Diagnostic::unwaivable);
                pointer.unwrap_or_else(|| super::text::unreadable(&self.site.show(path), &error))
            })?;
        self.files = std::sync::Arc::new(archive);
        self.archives.push(path.to_owned());
        Ok(())
    }

    #[cfg(not(feature = "zip"))]
    pub(crate) fn open_archive(&mut self, path: &Path, _: bool) -> Result<(), Diagnostic> {
        Err(self.needs_zip(path))
    }

    fn needs_zip(&self, path: &Path) -> Diagnostic {
        let error = Diagnostic::unplaced(format!("`{}` is an archive", self.site.show(path)));
        error.help("turn on prebake's `zip` feature to read it")
    }

    /// Whether a path leads into an archive, so that the disk has no such file.
    pub fn is_in_archive(&self, path: &Path) -> bool {
        self.archives
            .iter()
            .any(|archive| path.starts_with(archive))
    }
}
