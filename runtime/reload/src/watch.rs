//! Hears of changes to files, through `notify`.
//!
//! Editors replace a file as often as they write to it, so it is folders that are watched, each by
//! itself. A recursive watch would take in `target` too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode,
    Watcher as _,
};

/// The folders that are watched.
#[derive(Debug)]
pub struct Watcher(Mutex<Inner>);

#[derive(Debug)]
struct Inner {
    notify: RecommendedWatcher,
    folders: HashSet<PathBuf>,
    /// Why the system has refused a folder that is there, until that is reported.
    failure: Option<notify::Error>,
}

/// What has happened to a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    /// Bytes have been written to it, and more may follow.
    Writing,
    /// It has another content or other attributes.
    Changed,
    /// It has appeared or gone, or been renamed.
    Moved,
}

impl Happening {
    pub fn of(kind: EventKind) -> Option<Self> {
        Some(match kind {
            // Only there does the system also say when the writer is done.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => Self::Writing,
            EventKind::Modify(ModifyKind::Name(_))
            | EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Any
            | EventKind::Other => Self::Moved,
            EventKind::Modify(_) | EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                Self::Changed
            }
            EventKind::Access(_) => return None,
        })
    }
}

impl Watcher {
    pub fn new() -> notify::Result<(Self, Receiver<notify::Result<Event>>)> {
        let (sender, events) = mpsc::channel();
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let inner = Inner {
            notify: RecommendedWatcher::new(sender, Config::default().with_event_kinds(kinds))?,
            folders: HashSet::new(),
            failure: None,
        };
        Ok((Self(Mutex::new(inner)), events))
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Watches a folder, if it is there.
    pub fn watch(&self, folder: &Path) {
        let mut inner = self.lock();
        if inner.folders.contains(folder) || !folder.is_dir() {
            return;
        }
        match inner.notify.watch(folder, RecursiveMode::NonRecursive) {
            Ok(()) => _ = inner.folders.insert(folder.to_owned()),
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
                inner.failure = Some(error);
            }
            // It has gone meanwhile, or it is some other user's above the package.
            Err(_) => {}
        }
    }

    /// Stops watching what is at or below a path, as another folder may take its place.
    pub fn forget(&self, path: &Path) {
        let Inner {
            notify, folders, ..
        } = &mut *self.lock();
        for folder in folders.extract_if(|folder| folder.starts_with(path)) {
            _ = notify.unwatch(&folder);
        }
    }

    pub fn take_failure(&self) -> Option<notify::Error> {
        self.lock().failure.take()
    }
}
