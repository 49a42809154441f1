//! The files of an `include_files!`, and resource packs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use prebake::__private::reload::replace;
use prebake::EmbeddedFile;
use prebake_formats::embedded::Embedded;
use prebake_formats::files::{EntryKind, Files};

use super::{Difference, Reading, Refusal, Source, compare_names};
use crate::unit::path_of;

#[derive(Clone, Copy)]
pub struct File(pub EmbeddedFile);

impl Source for File {
    type Version = &'static [u8];

    fn compiled(self) -> &'static [u8] {
        self.0.__place()
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: &'static [u8],
    ) -> Result<(&'static [u8], Difference), Refusal> {
        let path = path_of(reading.call.targets[0]).join(self.0.path());
        let bytes = reading.files.read(&path);
        let bytes = bytes.map_err(|error| {
            Refusal::Rebuild(format!("it has a constant, and cannot be read: {error}"))
        })?;
        Ok(match bytes {
            _ if bytes == old => (old, Difference::None),
            _ if bytes.is_empty() => (&[], Difference::Loses),
            _ => (bytes.leak(), Difference::Harmless),
        })
    }

    fn publish(self, bytes: &'static [u8]) {
        replace(self.0.__place(), bytes);
    }
}

/// Which files a folder has.
#[derive(Clone, Copy)]
pub struct Listing(pub &'static [EmbeddedFile]);

impl Source for Listing {
    type Version = ();

    const HAS_CONTENT: bool = false;

    fn compiled(self) {}

    fn read(self, reading: &mut Reading<'_>, (): ()) -> Result<((), Difference), Refusal> {
        let call = reading.call;
        let exclude = reading.options().exclude;
        let folder = Embedded::read(&mut reading.loader, call.path, call.config, &exclude);
        reading.check()?;
        let compiled: Vec<&str> = self.0.iter().map(|file| file.path()).collect();
        // One that is gone says so itself.
        let names = folder.files.iter().map(|file| &*file.name);
        let names: Vec<&str> = names.chain(compiled.iter().copied()).collect();
        compare_names(&compiled, &names, |name| format!("the file `{name}`"))?;
        Ok(((), Difference::None))
    }

    fn publish(self, (): ()) {}
}

/// A resource pack, or one blockstate file. All that is baked of it is `const`, so it is only watched.
#[derive(Clone, Copy)]
pub struct Pack(pub &'static str);

impl Source for Pack {
    /// A hash of its files' names and dates, once it has been looked at.
    type Version = Option<u64>;

    const HAS_CONTENT: bool = false;

    fn compiled(self) -> Option<u64> {
        None
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: Option<u64>,
    ) -> Result<(Option<u64>, Difference), Refusal> {
        let path = path_of(self.0);
        let mut hasher = DefaultHasher::new();
        hash_files(&**reading.files, &path, &mut hasher);
        let hash = hasher.finish();
        if old.is_some_and(|old| old != hash) || !path.exists() {
            return Err(Refusal::Rebuild(
                "a block's states and models are constants".to_owned(),
            ));
        }
        Ok((Some(hash), Difference::None))
    }

    fn publish(self, _: Option<u64>) {}
}

fn hash_files(files: &dyn Files, path: &Path, hasher: &mut DefaultHasher) {
    let Ok(mut entries) = files.read_dir(path) else {
        return (
            path,
            path.metadata()
                .and_then(|metadata| metadata.modified())
                .ok(),
        )
            .hash(hasher);
    };
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    for entry in entries {
        let path = path.join(&entry.name);
        let is_asset = path
            .extension()
            .is_some_and(|own| own == "json" || own == "png" || own == "mcmeta");
        let is_hidden = entry.name.as_encoded_bytes().starts_with(b".");
        if !is_hidden && (is_asset || entry.kind == EntryKind::Folder) && files.exists(&path) {
            hash_files(files, &path, hasher);
        }
    }
}
