//! Learns a game's macro calls and types, by having Cargo check it in a special way.
//!
//! The command runs `cargo check` with itself as the workspace's [`wrapper`] around rustc, as Clippy
//! does. Cargo then resolves packages, targets and features as ever, shares the dependencies with
//! the user's own `cargo check`, and keeps the workspace's crates apart from that. So neither
//! build makes the other start over. For each crate that has calls, the wrapper sends one [`Report`].
//!
//! Until the compiler has spoken, the calls are [`guess`]ed from the text of the sources.

mod answers;
pub mod guess;
pub mod wrapper;

use std::collections::BTreeMap;
use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, Metadata, MetadataCommand};
use cargo_metadata::{PackageId, Target};
use serde::{Deserialize, Serialize};

use crate::args::Selection;
use crate::call::Call;

/// The feature by which `prebake-macros` says that it describes calls and types as they are read here.
const PROTOCOL: &str = "describe-v1";

/// The features that change how assets are read.
const READER_FEATURES: [&str; 5] = ["csv", "gltf", "ron", "yaml", "zip"];

/// What stands for the errors of a call in a quiet run. See `probe` in `prebake-macros`.
const REPORTED: &str = "prebake reported";

/// What the message that holds a [`Report`] starts with.
const REPORT: &str = "prebake report ";

/// The calls of one crate.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub calls: Vec<Call>,
    /// The descriptions of their types, by digest.
    descriptions: BTreeMap<u64, Arc<str>>,
    /// Whether no error may have hidden or changed a call or a type.
    pub is_whole: bool,
}

/// One target of one package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crate {
    pub package: PackageId,
    pub target: Target,
}

/// The `prebake-macros` that a game is built with.
#[derive(Clone, Debug, PartialEq)]
pub struct Macros {
    pub missing_features: Vec<&'static str>,
    /// What to tell the user, if it is of another version than this command.
    pub mismatch: Option<String>,
    /// Whether this command understands it at all.
    pub is_understood: bool,
}

impl Macros {
    fn new(artifact: &Artifact) -> Self {
        let has = |feature: &str| artifact.features.iter().any(|on| on == feature);
        let own = env!("CARGO_PKG_VERSION");
        let id = &artifact.package_id.repr;
        let version = id.rsplit(['@', '#']).next().unwrap_or_default();
        // Without `assets`, no macro reads a file.
        let is_understood = has(PROTOCOL) || !has("assets");
        let is_later = artifact
            .features
            .iter()
            .any(|on| on.starts_with("describe-"));

        let install = match artifact.manifest_path.parent() {
            Some(macros) if !id.starts_with("registry+") => format!("--path {macros}/cli"),
            _ => format!("cargo-prebake --version {version}"),
        };
        let versions = format!("this is cargo-prebake {own}, and the game has prebake {version}");
        let mismatch = match (is_understood, is_later) {
            (true, _) if version == own => None,
            (true, _) => Some(format!(
                "{versions}, so a build may find other mistakes; run `cargo install {install}`"
            )),
            (false, true) => Some(format!(
                "{versions}, which describes its types in another way; run `cargo install {install}`"
            )),
            (false, false) => Some(format!(
                "{versions}, from before it could describe its types; update the game's prebake"
            )),
        };
        Self {
            missing_features: READER_FEATURES
                .into_iter()
                .filter(|name| !has(name))
                .collect(),
            mismatch,
            is_understood,
        }
    }
}

/// What a run of Cargo finds out.
#[derive(Debug)]
pub enum Event {
    Macros(Macros),
    Report(Crate, Report),
    /// A crate of this package is through.
    Checked(PackageId),
    /// A crate has an error in its Rust.
    Error(Box<CompilerMessage>),
    /// A library's assets have errors that keep the crates which depend on it from being checked.
    Blocked(Crate),
}

/// The workspace that holds `manifest`, or the current folder. This needs no dependency.
pub fn workspace(manifest: Option<&Path>) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    if let Some(manifest) = manifest {
        command.manifest_path(manifest);
    }
    match command.no_deps().exec() {
        Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
            anyhow::bail!("{}", stderr.trim().trim_start_matches("error: "))
        }
        result => result.context("cannot run Cargo"),
    }
}

/// The command whose output [`events`] reads.
pub fn cargo(selection: &Selection) -> Result<Command> {
    let cargo = env::var_os("CARGO").map_or_else(|| "cargo".into(), PathBuf::from);
    let mut command = Command::new(cargo);
    command.args(["check", "--keep-going", "--message-format=json"]);
    if let Some(manifest) = &selection.manifest_path {
        command.arg("--manifest-path").arg(manifest);
    }
    command
        .args(selection.to_args())
        .env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?)
        .env(wrapper::VARIABLE, "1")
        .stdin(Stdio::null())
        .stdout(Stdio::piped());
    Ok(command)
}

/// The events of a running [`cargo`], as they happen.
pub fn events(cargo: &mut Child) -> impl Iterator<Item = Event> + use<> {
    let output: Option<BufReader<ChildStdout>> = cargo.stdout.take().map(BufReader::new);
    let messages = output.into_iter().flat_map(Message::parse_stream);
    messages.map_while(Result::ok).filter_map(event)
}

fn event(message: Message) -> Option<Event> {
    match message {
        Message::CompilerArtifact(artifact) if artifact.target.name == "prebake_macros" => {
            Some(Event::Macros(Macros::new(&artifact)))
        }
        Message::CompilerArtifact(artifact) => Some(Event::Checked(artifact.package_id)),
        Message::CompilerMessage(message) => {
            let krate = Crate {
                package: message.package_id.clone(),
                target: message.target.clone(),
            };
            let text = &message.message.message;
            if let Some(json) = text.strip_prefix(REPORT) {
                let mut report: Report = serde_json::from_str(json).ok()?;
                for call in &mut report.calls {
                    let described = |digest| report.descriptions.get(&digest).cloned();
                    call.description = call.digest.and_then(described);
                }
                Some(Event::Report(krate, report))
            } else if text == REPORTED {
                Some(Event::Blocked(krate))
            } else {
                let is_error = message.message.level == DiagnosticLevel::Error;
                is_error.then(|| Event::Error(Box::new(message)))
            }
        }
        _ => None,
    }
}
