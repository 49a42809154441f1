//! The files that `include_files!` puts in the program, and finding one by its path.

use alloc::string::String;
use core::fmt;

use crate::{AssetPath, reload};

/// A file whose bytes are in the program. `include_files!` makes these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EmbeddedFile {
    path: &'static str,
    bytes: &'static &'static [u8],
}

impl EmbeddedFile {
    #[doc(hidden)]
    #[must_use]
    pub const fn __new(path: &'static str, bytes: &'static &'static [u8]) -> Self {
        Self { path, bytes }
    }

    /// Its path from the folder that the macro names, with `/` between the parts.
    #[must_use]
    pub const fn path(self) -> &'static str {
        self.path
    }

    /// Its content.
    #[must_use]
    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        reload::latest(self.bytes)
    }

    /// The static that has its compiled content.
    #[doc(hidden)]
    #[must_use]
    pub const fn __place(self) -> &'static &'static [u8] {
        self.bytes
    }
}

impl fmt::Debug for EmbeddedFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "EmbeddedFile({:?}, {} bytes)",
            self.path,
            self.bytes().len()
        )
    }
}

/// A folder as an [`AssetPath`] has it, and the same from the top of the embedded folder:
/// `["/pkg/ui/", "interface/"]`.
type Entrance = [&'static str; 2];

/// What the `get` of an `include_files!` takes.
#[diagnostic::on_unimplemented(message = "expected an `AssetPath` or a text, found `{Self}`")]
pub trait FilePath {
    /// The file that it names, among sorted ones.
    fn find(&self, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile>;
}

impl FilePath for AssetPath {
    fn find(&self, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile> {
        enter(self.file(), files, entrances)
    }
}

/// A path from the folder, or else one that `$path` has filled a text with.
impl FilePath for str {
    fn find(&self, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile> {
        enter(self, files, &[["", ""]]).or_else(|| enter(self, files, entrances))
    }
}

impl FilePath for String {
    fn find(&self, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile> {
        FilePath::find(self.as_str(), files, entrances)
    }
}

impl<T: FilePath + ?Sized> FilePath for &T {
    fn find(&self, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile> {
        T::find(self, files, entrances)
    }
}

fn enter(path: &str, files: &[EmbeddedFile], entrances: &[Entrance]) -> Option<EmbeddedFile> {
    entrances.iter().find_map(|[outside, inside]| {
        let sought = inside.bytes().chain(path.strip_prefix(outside)?.bytes());
        let found = files.binary_search_by(|file| file.path.bytes().cmp(sought.clone()));
        found.ok().map(|position| files[position])
    })
}
