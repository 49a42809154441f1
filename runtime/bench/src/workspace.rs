//! Generated packages, whose builds are measured.
//!
//! Each benchmark of build times has a Cargo workspace of its own under `target`. It stays there
//! after the run, so its dependencies are built only once.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wait4::{ResourceUsage, Wait4};

use crate::Result;

/// The dependency on this checkout.
pub const PREBAKE: &str = "prebake.path = '../../../runtime'";

/// The same for reloading.
pub const RELOAD: &str = "prebake-reload.path = '../../../runtime/reload'";

/// The yardstick of build times: what nearly every proc macro depends on.
pub const SYN_AND_QUOTE: &str = "syn = '3'\nquote = '1'";

/// A generated workspace, known by its folder.
pub struct Workspace(PathBuf);

impl Workspace {
    /// Makes `target/NAME`, with a library for each pair of a name and its dependencies.
    pub fn create(name: &str, packages: &[[&str; 2]]) -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .canonicalize()?;
        let workspace = Self(root.join("target").join(name));
        let members: Vec<&str> = packages.iter().map(|[name, _]| *name).collect();
        let manifest = format!(
            "[workspace]\nresolver = '3'\nmembers = {members:?}\n[profile.release]\nstrip = true"
        );
        workspace.put("Cargo.toml", &manifest)?;
        fs::copy(root.join("Cargo.lock"), workspace.0.join("Cargo.lock"))?;
        for [name, dependencies] in packages {
            let manifest = format!(
                "[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{dependencies}"
            );
            workspace.put(&format!("{name}/Cargo.toml"), &manifest)?;
            workspace.put(&format!("{name}/src/lib.rs"), "")?;
        }
        Ok(workspace)
    }

    /// Writes a file unless it has this content, so that Cargo sees only real edits.
    pub fn put(&self, path: &str, content: &(impl AsRef<[u8]> + ?Sized)) -> Result {
        let path = self.0.join(path);
        let content = content.as_ref();
        if fs::read(&path).ok().as_deref() != Some(content) {
            fs::create_dir_all(path.parent().ok_or("a file has a folder")?)?;
            fs::write(path, content)?;
        }
        Ok(())
    }

    /// The full path of a file.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    /// A program that is to see the workspace as [`Workspace::cargo`] does.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env_remove("CARGO_INCREMENTAL")
            .env("CARGO_TARGET_DIR", "target")
            .current_dir(&self.0);
        command
    }

    /// Removes a folder, if it is there.
    pub fn remove(&self, folder: &str) {
        _ = fs::remove_dir_all(self.0.join(folder));
    }

    /// The bytes of a program that has been built with `--release`.
    pub fn program_size(&self, name: &str) -> Result<u64> {
        let program = self.0.join(format!("target/release/{name}{EXE_SUFFIX}"));
        Ok(fs::metadata(program)?.len())
    }

    /// Runs a program that has been built without `--release`, and gives what it has printed.
    pub fn output(&self, name: &str, arguments: &[&str]) -> Result<String> {
        let program = self.0.join(format!("target/debug/{name}{EXE_SUFFIX}"));
        let output = Command::new(program).args(arguments).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Runs Cargo, and gives what it and the compilers have used.
    pub fn cargo(&self, arguments: &[&str]) -> Result<ResourceUsage> {
        self.run_cargo(arguments, None)
    }

    /// Removes what a command such as `build --release` has made of a package.
    pub fn clean(&self, command: &[&str], package: &str) -> Result {
        self.cargo(&[&["clean", "-p", package], &command[1..]].concat())?;
        Ok(())
    }

    /// Builds a package afresh, and not its dependencies.
    pub fn rebuild(&self, command: &[&str], package: &str) -> Result<ResourceUsage> {
        self.clean(command, package)?;
        self.cargo(&[command, &["-p", package]].concat())
    }

    /// Runs a build that must fail with a message that has the text `error`.
    pub fn cargo_failing(&self, arguments: &[&str], error: &str) -> Result<ResourceUsage> {
        self.run_cargo(arguments, Some(error))
    }

    fn run_cargo(&self, arguments: &[&str], error: Option<&str>) -> Result<ResourceUsage> {
        let mut child = self
            .command(env!("CARGO"))
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut stderr = child.stderr.take().ok_or("stderr is piped")?;
        let mut messages = String::new();
        stderr.read_to_string(&mut messages)?;
        let ended = child.wait4()?;
        let is_as_expected = match error {
            None => ended.status.success(),
            Some(error) => !ended.status.success() && messages.contains(error),
        };
        if is_as_expected {
            Ok(ended.rusage)
        } else {
            Err(messages.into())
        }
    }
}
