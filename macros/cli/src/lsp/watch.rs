//! Hears of changes on disk. Each folder is watched by itself, as a whole tree would take in `target`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::ModifyKind;
use notify::{Config, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Event;
use crate::project::Change;

pub struct Watcher {
    /// Without it, the server knows only what the client tells it.
    notify: Option<RecommendedWatcher>,
    /// Those that have been asked for, whether or not they are there.
    folders: HashSet<PathBuf>,
}

impl Watcher {
    pub fn new(events: Sender<Event>) -> Self {
        let handler = move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let change = match event.kind {
                EventKind::Access(_) => return,
                EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)) => Change::Edited,
                _ => Change::Moved,
            };
            for path in event.paths {
                _ = events.send(Event::Disk(path, change));
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let notify = RecommendedWatcher::new(handler, config);
        Self {
            notify: notify
                .inspect_err(|error| eprintln!("cannot watch files: {error}"))
                .ok(),
            folders: HashSet::new(),
        }
    }

    pub fn watch(&mut self, folder: &Path) {
        if let Some(notify) = &mut self.notify
            && !self.folders.contains(folder)
        {
            self.folders.insert(folder.to_owned());
            // If it is not there yet, the folder above it tells when it comes.
            _ = notify.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    /// Lets what is at or below a path be watched anew, as another folder may have taken its place.
    pub fn forget(&mut self, path: &Path) {
        self.folders.retain(|folder| !folder.starts_with(path));
    }
}
