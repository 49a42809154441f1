//! One Cargo workspace in the server: what is known of its calls, and learning them again.
//!
//! A crate's calls are replaced only by a report that is whole, so an error in the Rust leaves the
//! last ones in force. Calls that are guessed from the sources fill in until Cargo has once succeeded.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cargo_metadata::Metadata;
use lsp_types::MessageType;

use super::client;
use crate::args::Selection;
use crate::call::{Call, Macro};
use crate::probe::{self, Crate, Event, Macros, Report, guess};
use crate::project::{Asset, Change, Project, real_path};

/// How long the sources must be left alone before Cargo runs. A formatter often saves twice.
const SETTLING: Duration = Duration::from_millis(150);

/// What the thread that runs Cargo sends back.
pub enum Lesson {
    Sources(Sources),
    Event(Event),
    Done(Result<()>),
}

/// What the manifests and the text of the Rust files say.
#[derive(Default)]
pub struct Sources {
    guesses: Vec<Call>,
    /// The folders that have a manifest or a Rust file.
    folders: BTreeSet<PathBuf>,
    /// Whether running Cargo is of any use. An editor may start the server for any Rust project.
    uses_prebake: bool,
}

impl Sources {
    fn new(workspace: &Metadata) -> Self {
        let packages = workspace.packages.iter();
        let guesses = packages.clone().flat_map(|it| guess::calls(workspace, it));
        let guesses: Vec<Call> = guesses.collect();
        let mut dependencies = packages.clone().flat_map(|it| &it.dependencies);

        let by_path = dependencies
            .clone()
            .filter_map(|it| Some(it.path.as_ref()?.as_std_path()));
        let roots: BTreeSet<&Path> = packages.map(guess::root).chain(by_path).collect();
        let files = roots.iter().flat_map(|root| guess::rust_files(root));
        let mut folders: BTreeSet<_> = files
            .filter_map(|it| Some(it.parent()?.to_owned()))
            .collect();
        folders.extend(roots.into_iter().map(Path::to_owned));
        folders.insert(workspace.workspace_root.clone().into());
        Self {
            uses_prebake: !guesses.is_empty()
                || dependencies.any(|it| it.name.starts_with("prebake")),
            guesses,
            folders,
        }
    }
}

pub struct Game {
    pub project: Project,
    /// Whether any types have come, or Cargo has ended without.
    pub has_tried: bool,
    selection: Selection,
    /// The real paths of the manifests that it stands for.
    manifests: Vec<PathBuf>,
    sources: Sources,
    reports: Vec<(Crate, Report)>,
    macros: Option<Macros>,
    /// How the last run of Cargo has ended, and whether any has succeeded.
    status: Status,
    /// The crates that have reported in the run that is under way, if one is.
    reported: Option<Vec<Crate>>,
    /// When to start the next run.
    due: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    NeverBuilt,
    Builds,
    Broken,
}

impl Game {
    /// The game of a manifest. That of a workspace stands for all its members.
    pub fn new(manifest: &Path, mut selection: Selection) -> Result<Self> {
        let workspace = probe::workspace(Some(manifest))?;
        let mut manifests = vec![real_path(manifest)];
        let top = real_path(workspace.workspace_root.join("Cargo.toml").as_ref());
        selection.workspace |= selection.package.is_empty() && manifests[0] == top;
        if selection.workspace || !selection.package.is_empty() {
            let members = workspace.packages.iter();
            manifests.extend(members.map(|it| real_path(it.manifest_path.as_ref())));
        }
        selection.manifest_path = Some(std::path::absolute(manifest)?);
        let mut game = Self {
            project: Project::default(),
            has_tried: false,
            selection,
            manifests,
            sources: Sources::new(&workspace),
            reports: Vec::new(),
            macros: None,
            status: Status::NeverBuilt,
            reported: None,
            due: Some(Instant::now()),
        };
        game.set_calls();
        Ok(game)
    }

    pub fn covers(&self, real_manifest: &Path) -> bool {
        self.manifests.iter().any(|own| own == real_manifest)
    }

    /// Whether a call reads the file that has this real path.
    pub fn reads(&self, real: &Path) -> bool {
        let mut readings = self.project.assets.iter().flat_map(Asset::readings);
        readings.any(|it| it.source(real).is_some() || it.config.as_deref() == Some(real))
    }

    /// The folders in which a change may matter.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let readings = self.project.assets.iter().flat_map(Asset::readings);
        let of_assets = readings.flat_map(|reading| &reading.folders);
        let of_sources = self.sources.folders.iter();
        of_sources.chain(of_assets).map(PathBuf::as_path)
    }

    /// Says whether any asset must be read again.
    pub fn changed_on_disk(&mut self, path: &Path, change: Change) -> bool {
        let real = real_path(path);
        let mut concerns_assets = self.project.change(path, change);
        concerns_assets |= real != path && self.project.change(&real, change);

        let is_rust = path.extension().is_some_and(|it| it == "rs") || path.ends_with("Cargo.toml");
        let is_own = path
            .parent()
            .is_some_and(|it| self.sources.folders.contains(it));
        // A script's properties are a Rust type, and an error in any asset may be what stops Cargo.
        let mut scripts = self
            .project
            .assets
            .iter()
            .filter(|it| it.call.kind == Macro::Script);
        let is_script = scripts.any(|script| script.whole.source(&real).is_some());
        if (is_rust && is_own) || is_script || (concerns_assets && self.status != Status::Builds) {
            self.due = Some(Instant::now() + SETTLING);
        }
        concerns_assets
    }

    /// When Cargo is to run next, unless it is running.
    pub fn due(&self) -> Option<Instant> {
        self.due.filter(|_| self.reported.is_none())
    }

    pub fn learn_if_due(&mut self, send: impl Fn(Lesson) + Send + 'static) {
        if self.due().is_some_and(|due| due <= Instant::now()) {
            self.due = None;
            self.reported = Some(Vec::new());
            let selection = self.selection.clone();
            thread::spawn(move || send(Lesson::Done(learn(&selection, &send))));
        }
    }

    /// Says whether the calls may have changed.
    pub fn hear(&mut self, lesson: Lesson) -> bool {
        match lesson {
            Lesson::Sources(sources) => self.sources = sources,
            Lesson::Event(Event::Macros(macros)) => {
                if self.macros.as_ref() != Some(&macros) {
                    macros.mismatch.clone().into_iter().for_each(client::warn);
                }
                self.macros = Some(macros);
            }
            Lesson::Event(Event::Report(krate, report)) => self.take_report(krate, report),
            Lesson::Event(_) => return false,
            Lesson::Done(outcome) => self.finish(&outcome),
        }
        self.set_calls();
        true
    }

    fn take_report(&mut self, krate: Crate, report: Report) {
        self.has_tried |= report.is_whole
            && self.sources.guesses.iter().all(|guess| {
                let known = self
                    .reports
                    .iter()
                    .map(|(_, report)| report)
                    .chain([&report]);
                known
                    .flat_map(|it| &it.calls)
                    .any(|call| call.reads_as(guess))
            });
        let reported = self.reported.get_or_insert_default();
        // A library is checked a second time with its tests, and may then have more calls.
        let is_second = reported.contains(&krate);
        reported.push(krate.clone());
        let has_whole = self
            .reports
            .iter()
            .any(|(other, it)| *other == krate && it.is_whole);
        if report.is_whole || !has_whole {
            self.reports
                .retain(|(other, _)| *other != krate || is_second);
            self.reports.push((krate, report));
        }
    }

    fn finish(&mut self, outcome: &Result<()>) {
        self.has_tried = true;
        let reported = self.reported.take().unwrap_or_default();
        if let Err(error) = outcome {
            let message = format!("the types stay as they were: {error:#}");
            client::log(MessageType::Warning, message);
            if self.status == Status::Builds {
                self.status = Status::Broken;
            }
        } else {
            client::log(MessageType::Info, "the types are up to date".to_owned());
            self.reports.retain(|(krate, _)| reported.contains(krate));
            self.status = Status::Builds;
        }
    }

    fn set_calls(&mut self) {
        let is_understood = self.macros.as_ref().is_none_or(|it| it.is_understood);
        let reports = self.reports.iter().filter(|_| is_understood);
        let mut calls: Vec<Call> = reports.flat_map(|(_, it)| it.calls.clone()).collect();
        if self.status == Status::NeverBuilt || !is_understood {
            let is_new = |guess: &&Call| !calls.iter().any(|call| call.reads_as(guess));
            let guesses: Vec<_> = self
                .sources
                .guesses
                .iter()
                .filter(is_new)
                .cloned()
                .collect();
            calls.extend(guesses);
        }
        let missing_features = self.macros.as_ref().map(|it| &*it.missing_features);
        self.project
            .set_calls(calls, missing_features.unwrap_or_default());
    }
}

/// One run of Cargo.
fn learn(selection: &Selection, send: &impl Fn(Lesson)) -> Result<()> {
    let sources = Sources::new(&probe::workspace(selection.manifest_path.as_deref())?);
    let uses_prebake = sources.uses_prebake;
    send(Lesson::Sources(sources));
    if !uses_prebake {
        return Ok(());
    }
    let mut cargo = probe::cargo(selection)?;
    // Cargo's configuration, and rustup's, are found from the current folder.
    if let Some(folder) = selection.manifest_path.as_deref().and_then(Path::parent) {
        cargo.current_dir(folder);
    }
    let mut cargo = cargo.arg("--quiet").stderr(Stdio::piped()).spawn()?;
    let complaints = cargo
        .stderr
        .take()
        .map(|pipe| thread::spawn(|| io::read_to_string(pipe)));
    probe::events(&mut cargo).map(Lesson::Event).for_each(send);
    let complaints = complaints.and_then(|thread| thread.join().ok()?.ok());
    ensure!(
        cargo.wait()?.success(),
        "{}",
        complaints.unwrap_or_default().trim()
    );
    Ok(())
}
