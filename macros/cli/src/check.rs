//! `cargo prebake check`: learns the calls once, reads their assets, and prints the mistakes.

mod json;
mod output;

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cargo_metadata::{CompilerMessage, PackageId};
use clap::ValueEnum;
use output::Output;
use prebake_formats::loader::Site;
use prebake_syntax::Severity;

use crate::FAILED;
use crate::args::Check;
use crate::call::{Arguments, Call, Macro};
use crate::probe::{self, Crate, Event, Macros, guess};
use crate::project::Project;

/// What there is to check.
#[derive(Default)]
struct Learnt {
    /// Each call, with the crate that has it.
    calls: Vec<(Call, Option<Crate>)>,
    macros: Option<Macros>,
    /// The errors in the game's Rust.
    errors: Vec<CompilerMessage>,
    /// Why some assets may be unchecked.
    gap: Option<Gap>,
}

/// What has kept the compiler from describing every call.
enum Gap {
    /// Errors in a library's assets, which are reported like any others.
    Assets(String),
    Other(String),
}

pub fn run(args: &Check) -> Result<ExitCode> {
    let learnt = if args.packs.is_empty() {
        learn(args)?
    } else {
        packs(args)?
    };
    let mut project = Project::default();
    let calls = learnt.calls.iter().map(|(call, _)| call.clone());
    let missing_features = learnt.macros.as_ref().map(|it| &*it.missing_features);
    project.set_calls(calls.collect(), missing_features.unwrap_or_default());
    project.update()?;

    let mut output = Output::new(args);
    for error in &learnt.errors {
        output.rust_error(error)?;
    }
    let findings = project.findings();
    for finding in &findings {
        let owner = learnt.calls.iter().find(|(call, _)| call == finding.call);
        output.finding(finding, owner.and_then(|(_, krate)| krate.as_ref()))?;
    }
    let severities = findings.iter().map(|it| it.diagnostic.severity);
    let errors = severities.filter(|&it| it == Severity::Error).count();

    if errors > 0 && !args.packs.is_empty() && !has_blockstates(&project) {
        let advice = "a pack of only models or textures is checked over the game's own: \
                      `cargo prebake check client.jar PACK`";
        output.remark(Severity::Warning, advice)?;
    }
    if let Some(macros) = &learnt.macros
        && let Some(mismatch) = macros.mismatch.as_ref().filter(|_| macros.is_understood)
    {
        output.remark(Severity::Warning, mismatch)?;
    }
    let status = match &learnt.gap {
        Some(Gap::Other(why)) => {
            output.remark(Severity::Error, why)?;
            FAILED
        }
        Some(Gap::Assets(why)) => {
            output.remark(Severity::Warning, why)?;
            1
        }
        None => u8::from(errors > 0),
    };
    output.finish(&project, errors, findings.len() - errors, status == 0)?;
    Ok(status.into())
}

/// Whether the packs, if they are there, have a file that the checks can start from.
fn has_blockstates(project: &Project) -> bool {
    project
        .assets
        .iter()
        .map(|asset| &asset.whole)
        .all(|packs| {
            let mut files = packs.sources.all().iter();
            packs.targets.is_empty() || files.any(|file| file.name.contains("blockstates/"))
        })
}

/// The call that would bake the packs with all their models and images.
fn packs(args: &Check) -> Result<Learnt> {
    let relative = |path: &String| path.replace(std::path::MAIN_SEPARATOR, "/");
    let mut options = vec![("quads".into(), Vec::new()), ("atlas".into(), Vec::new())];
    options.extend(
        args.config
            .iter()
            .map(|it| ("config".into(), vec![relative(it)])),
    );
    let arguments = Arguments {
        name: String::new(),
        paths: args.packs.iter().map(relative).collect(),
        options,
    };
    let mut site = Site::new(env::current_dir()?);
    // A `./` path starts at the folder of the calling file.
    site.caller = Some(site.package.join("-"));
    Ok(Learnt {
        calls: vec![(Call::new(Macro::Blockstates, arguments, site), None)],
        ..Learnt::default()
    })
}

fn learn(args: &Check) -> Result<Learnt> {
    let workspace = probe::workspace(args.selection.manifest_path.as_deref())
        .context("there is no game to check; to check a resource pack, give its path")?;
    let mut cargo = probe::cargo(&args.selection)?;
    let color = args.color.to_possible_value();
    cargo.args(color.map(|color| format!("--color={}", color.get_name())));
    cargo.args(args.quiet.then_some("--quiet"));
    let mut cargo = cargo.spawn().context("cannot run Cargo")?;

    let mut learnt = Learnt::default();
    let mut blocked = None;
    let mut seen: Vec<PackageId> = Vec::new();
    for event in probe::events(&mut cargo) {
        match event {
            Event::Macros(macros) => learnt.macros = Some(macros),
            Event::Report(krate, report) => {
                seen.push(krate.package.clone());
                let calls = report.calls.into_iter();
                learnt
                    .calls
                    .extend(calls.map(|call| (call, Some(krate.clone()))));
            }
            Event::Checked(package) => seen.push(package),
            Event::Error(error) => {
                seen.push(error.package_id.clone());
                learnt.errors.push(*error);
            }
            Event::Blocked(krate) => blocked = Some(krate.target.name),
        }
    }
    let has_succeeded = cargo.wait()?.success();
    learnt.gap = learnt.find_gap(has_succeeded, blocked);
    if learnt.gap.is_some() {
        let packages = workspace.packages.iter().filter(|it| seen.contains(&it.id));
        for guessed in packages.flat_map(|package| guess::calls(&workspace, package)) {
            if !learnt.calls.iter().any(|(call, _)| call.reads_as(&guessed)) {
                learnt.calls.push((guessed, None));
            }
        }
    }
    Ok(learnt)
}

impl Learnt {
    /// `blocked` is a library whose assets have errors.
    fn find_gap(&mut self, has_succeeded: bool, blocked: Option<String>) -> Option<Gap> {
        if let Some(macros) = self.macros.as_ref().filter(|it| !it.is_understood) {
            self.calls.clear();
            self.errors.clear();
            return macros.mismatch.clone().map(Gap::Other);
        }
        if let Some(library) = blocked.filter(|_| self.errors.is_empty()) {
            let why =
                format!("the crates that use `{library}` are checked once its assets are right");
            return Some(Gap::Assets(why));
        }
        if !has_succeeded {
            let why = "the game does not compile, so some assets are not checked against its types";
            return Some(Gap::Other(why.to_owned()));
        }
        let mut calls = self.calls.iter().map(|(call, _)| call);
        let untyped = calls.find(|call| call.kind.is_typed() && call.description.is_none())?;
        let path = &untyped.arguments.paths[0];
        Some(Gap::Other(format!(
            "the types of `{path}` depend on baked code, so only a build can check it"
        )))
    }
}
