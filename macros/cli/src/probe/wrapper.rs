//! What Cargo runs in place of rustc, for each crate of the workspace.
//!
//! The first run asks the macros to describe themselves. They do so in errors, and leave only
//! stand-ins, so it is stopped once the last has answered. A crate that has no call compiles as
//! ever, and is then done. A library that has calls is compiled a second time, quietly, because
//! other crates need its metadata. So is a crate with errors of its own, to show those without the
//! ones that the stand-ins cause.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result};
use prebake_formats::loader::Site;
use serde_json::json;

use super::answers::Answers;
use super::{REPORT, Report};

/// Tells this program that Cargo has started it as the wrapper.
pub const VARIABLE: &str = "PREBAKE_WRAPPER";

/// Tells the macros what to do.
const MODE: &str = "PREBAKE_PROBE";

/// The compiler, and what Cargo asks of it.
pub struct Rustc {
    program: OsString,
    args: Vec<OsString>,
}

impl Rustc {
    /// The command line of this program, if it is the wrapper.
    pub fn from_cargo() -> Option<Self> {
        env::var_os(VARIABLE)?;
        let mut args = env::args_os().skip(1);
        Some(Self {
            program: args.next().filter(|first| first != "prebake")?,
            args: args.collect(),
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        command
    }

    fn has(&self, argument: &str) -> bool {
        self.args.iter().any(|given| given == argument)
    }

    fn is_executable(&self) -> bool {
        let is_bin = |pair: &[OsString]| pair[0] == "--crate-type" && pair[1] == "bin";
        self.has("--test") || self.args.windows(2).any(is_bin)
    }

    pub fn run(self) -> Result<ExitCode> {
        // A build script and what it depends on are going to run, so they must be real.
        if !self.has("--emit=dep-info,metadata") {
            return Ok(exit_code(self.command().status()?));
        }
        let mut rustc = self.command();
        rustc.env(MODE, "describe").stderr(Stdio::piped());
        let mut rustc = rustc.spawn().context("cannot run rustc")?;
        let messages = BufReader::new(rustc.stderr.take().context("rustc has no output")?);

        let mut answers = Answers::new(site()?);
        let mut output = Vec::new();
        for line in messages.split(b'\n') {
            let line = line?;
            answers.read(&line);
            output.extend(line.into_iter().chain([b'\n']));
            if answers.are_complete() {
                rustc.kill()?;
                break;
            }
        }
        let status = rustc.wait()?;
        let report = answers.into_report();
        if report.calls.is_empty() {
            io::stderr().write_all(&output)?;
            return Ok(exit_code(status));
        }
        send(&report)?;
        if report.is_whole && self.is_executable() {
            return Ok(ExitCode::SUCCESS);
        }
        Ok(exit_code(self.command().env(MODE, "quiet").status()?))
    }
}

/// Where the calls of this crate are, but for their files.
fn site() -> Result<Site> {
    let working_dir = env::current_dir()?;
    let folder = |variable| env::var_os(variable).map(|folder| working_dir.join(folder));
    let package: PathBuf = folder("CARGO_MANIFEST_DIR").context("Cargo has named no package")?;
    Ok(Site {
        package,
        out_dir: folder("OUT_DIR"),
        caller: None,
        working_dir,
    })
}

/// Prints the report as a message of the compiler. Cargo hands it on, and does so again in place of
/// compiling a library that has not changed.
fn send(report: &Report) -> Result<()> {
    let message = json!({
        "$message_type": "diagnostic",
        "message": format!("{REPORT}{}", serde_json::to_string(report)?),
        "level": "note",
        "spans": [],
        "children": [],
        "rendered": "",
    });
    Ok(io::stderr().write_all(format!("{message}\n").as_bytes())?)
}

fn exit_code(status: ExitStatus) -> ExitCode {
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    code.map_or(ExitCode::FAILURE, ExitCode::from)
}
