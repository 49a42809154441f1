//! Runs copies of Godot projects in the real engine, for the tests and the benchmark.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use prebake_godot_install::{Result, install};
use tempfile::TempDir;

/// The engine's program, if there was one when this was built.
pub const ENGINE: Option<&str> = option_env!("ENGINE");
/// A script that fails before it quits leaves the engine running.
const TIME_LIMIT: Duration = Duration::from_secs(150);

/// A project in a temporary folder, with Lua installed.
pub struct Project(TempDir);

#[expect(clippy::missing_errors_doc, reason = "an error fails the test")]
impl Project {
    /// Copies `source`, and installs `library` there.
    pub fn new(source: &Path, library: &Path) -> Result<Self> {
        let project = Self(tempfile::tempdir()?);
        copy_folder(source, &project.folder())?;
        install(library, &project.folder())?;
        // A project's first run fails to make the folder of its log file.
        fs::write(
            project.folder().join("override.cfg"),
            "[logging]\nfile_logging/enable_file_logging.pc=false\n",
        )?;
        Ok(project)
    }

    /// Its `res://`. The name has a space and an accent, as a user's may.
    #[must_use]
    pub fn folder(&self) -> PathBuf {
        self.0.path().join("my projéct")
    }

    /// Runs the engine in its folder, and gives the log. It fails unless the engine exits well,
    /// after the line `last`.
    pub fn run(&self, arguments: &[&str], last: &str) -> Result<String> {
        let log_file = self.0.path().join("log");
        let engine = self.start(arguments, &log_file)?;
        let status = wait_or_kill(engine)?;
        let log = String::from_utf8_lossy(&fs::read(log_file)?).into_owned();
        let problem = match status {
            None => "ran out of time".to_owned(),
            Some(status) if !status.success() => format!("ended with {status}"),
            Some(_) if !log.lines().any(|line| line.starts_with(last)) => {
                format!("never printed `{last}`")
            }
            Some(_) => return Ok(log),
        };
        Err(format!("the engine {problem}:\n{log}").into())
    }

    /// Starts the engine with a home folder of its own, and both its outputs in `log_file`.
    fn start(&self, arguments: &[&str], log_file: &Path) -> Result<Child> {
        let mut engine = Command::new(ENGINE.ok_or("there is no engine")?);
        let output = File::create(log_file)?;
        engine
            .args(arguments)
            .current_dir(self.folder())
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        // In the locale `C`, the engine logs errors of its own.
        engine.env("LANG", "en_US.UTF-8");
        for variable in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            engine.env(variable, self.0.path());
        }
        Ok(engine.spawn()?)
    }
}

/// Gives nothing if the engine ran out of time.
fn wait_or_kill(mut engine: Child) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while engine.try_wait()?.is_none() && start.elapsed() < TIME_LIMIT {
        std::thread::sleep(Duration::from_millis(20));
    }
    let status = engine.try_wait()?;
    if status.is_none() {
        engine.kill()?;
        engine.wait()?;
    }
    Ok(status)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let source = entry.path();
        let copy = to.join(entry.file_name());
        if source.is_dir() {
            copy_folder(&source, &copy)?;
        } else {
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}
