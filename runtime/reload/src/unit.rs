//! One asset as the worker knows it: what it was last read from, and what waits to be handed over.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prebake::__private::reload::Call;
use prebake_formats::loader::Site;
use prebake_formats::{Loader, paths};
use prebake_syntax::Severity;

use crate::hub::Publish;
use crate::source::{Difference, Reading, Refusal, Watched};
use crate::trail::{Recorder, Stamp, Trail};
use crate::watch::Watcher;
use crate::{Change, Outcome};

/// A prefab, a data file, a table, a script, an embedded file, or a folder's list of those.
pub struct Unit {
    call: &'static Call,
    /// Its file or its folder.
    path: PathBuf,
    source: Box<dyn Watched>,
    /// What its version in effect was read from. It is empty until a read has matched the program.
    applied: BTreeMap<PathBuf, Stamp>,
    /// Whether a refusal has named it since its version was accepted.
    pub is_named: bool,
    /// Its last refusal, with the files that led to it.
    reported: Option<(Change, BTreeMap<PathBuf, Stamp>)>,
}

/// What a read has come to.
pub struct Attempt {
    /// What the game is to be told.
    pub change: Change,
    /// How it differs from the version in effect. `None` if it is refused.
    pub difference: Option<Difference>,
    /// The files that differ from those of that version. Another unit that has one of them too must
    /// change together with this one.
    pub saved: BTreeSet<PathBuf>,
    pub trail: Trail,
}

/// A path that a macro has emitted, which may go up from its package.
pub fn path_of(emitted: &str) -> PathBuf {
    paths::normalize(emitted.as_ref())
}

impl Unit {
    pub fn new(call: &'static Call, path: PathBuf, source: Box<dyn Watched>) -> Self {
        Self {
            call,
            path,
            source,
            applied: BTreeMap::new(),
            is_named: false,
            reported: None,
        }
    }

    /// Reads and checks it, as its macro call did.
    pub fn read(&mut self, watcher: &Arc<Watcher>) -> Attempt {
        let call = self.call;
        let site = Site {
            package: path_of(call.package),
            out_dir: call.out_dir.map(path_of),
            caller: call.caller.map(path_of),
            working_dir: path_of(call.working_dir),
        };
        let asset = paths::relative(&site.package, &self.path);
        let targets: Vec<PathBuf> = call.targets.iter().copied().map(path_of).collect();
        let files = Arc::new(Recorder::new(
            watcher.clone(),
            site.package.clone(),
            &targets,
        ));
        files.note(&self.path);
        let mut reading = Reading {
            call,
            loader: Loader::new(files.clone(), site),
            files: &files,
        };
        let result = self.source.read(&mut reading);
        let trail = files.finish();

        let difference = result.as_ref().ok().copied();
        let stays = if self.source.has_content() {
            "; its old version stays"
        } else {
            ""
        };
        let (outcome, message) = match (result, self.lost_folder()) {
            (Ok(_), _) => (
                Outcome::Reloaded,
                with_messages(
                    &format!("reloaded `{asset}`"),
                    &reading.loader,
                    Severity::Warning,
                ),
            ),
            (Err(_), Some(folder)) => {
                let message = format!(
                    "there is no folder `{}`, so nothing in it is reloaded",
                    folder.display()
                );
                (Outcome::Unavailable, message)
            }
            (Err(Refusal::Mistakes), None) => (
                Outcome::Mistake,
                with_messages("", &reading.loader, Severity::Error),
            ),
            (Err(Refusal::Rebuild(cause)), None) => (
                Outcome::NeedsRebuild,
                format!("`{asset}` needs a rebuild, as {cause}{stays}"),
            ),
        };
        let is_saved = |(path, stamp): &(&PathBuf, &Stamp)| match self.applied.get(*path) {
            Some(before) => before != *stamp,
            // Later, a file that it had not looked at before has not been saved for that.
            None => self.applied.is_empty() && stamp.is_newer_than_program(),
        };
        let saved = trail
            .stamps
            .iter()
            .filter(is_saved)
            .filter(|_| self.source.has_content());
        Attempt {
            change: Change {
                asset,
                outcome,
                message,
            },
            difference,
            saved: saved.map(|(path, _)| path.clone()).collect(),
            trail,
        }
    }

    /// The highest folder on the way to it that is gone, up to its package. A folder that a call names
    /// has no extension, where a file has.
    fn lost_folder(&self) -> Option<&Path> {
        let package = Path::new(self.call.package);
        let is_folder = |path: &&Path| *path != self.path || path.extension().is_none();
        let lost = self
            .path
            .ancestors()
            .filter(is_folder)
            .take_while(|path| !path.exists());
        lost.filter(|path| *path == package || !package.starts_with(path))
            .last()
    }

    /// Accepts an attempt that has a difference. Gives nothing if the game need not hear of it.
    pub fn accept(&mut self, attempt: Attempt) -> Option<(Change, Option<Publish>)> {
        self.applied = attempt.trail.stamps;
        self.reported = None;
        let was_refused = mem::take(&mut self.is_named) && self.source.has_content();
        let publish = self
            .source
            .accept()
            .filter(|_| attempt.difference != Some(Difference::None));
        (was_refused || publish.is_some()).then_some((attempt.change, publish))
    }

    /// Whether a change is about a folder that is gone, and the game has heard of that from this unit.
    pub fn has_lost_folder(&self, change: &Change) -> bool {
        let is_same = |(own, _): &(Change, _)| own.message == change.message;
        change.outcome == Outcome::Unavailable && self.reported.as_ref().is_some_and(is_same)
    }

    /// The change to report for a refused attempt, unless the game has heard just that.
    pub fn refuse(&mut self, attempt: &Attempt) -> Option<Change> {
        let is_about_files = attempt.change.outcome != Outcome::Unavailable;
        let saved = attempt
            .trail
            .stamps
            .iter()
            .filter(|(path, _)| is_about_files && attempt.saved.contains(*path));
        let saved = saved.map(|(path, stamp)| (path.clone(), *stamp)).collect();
        let report = Some((attempt.change.clone(), saved));
        (mem::replace(&mut self.reported, report) != self.reported).then(|| attempt.change.clone())
    }
}

/// `start`, and then the loader's messages of one severity as the compiler shows them.
fn with_messages(start: &str, loader: &Loader, severity: Severity) -> String {
    let label = if severity == Severity::Error {
        "error"
    } else {
        "warning"
    };
    let all = loader.diagnostics.sorted().into_iter();
    let shown = all
        .filter(|one| one.severity == severity)
        .map(|one| format!("{label}: {}", one.render(&loader.sources)));
    let lines = Some(start.to_owned())
        .filter(|start| !start.is_empty())
        .into_iter()
        .chain(shown);
    lines.collect::<Vec<_>>().join("\n")
}
