//! What only a real Cargo package shows: rebuilds, exact places, and unusual callers.
//!
//! Each test writes a small package that depends on this checkout, and runs Cargo on it. The suite
//! uses nothing but std, which lets `.ci/compat` build a release's copy of it with rustc alone.

mod callers;
mod files;
#[cfg(unix)]
mod hostile;
mod output;
mod rebuilds;
mod reloading;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const CARGO_FLAGS: [&str; 3] = ["--quiet", "--offline", "--color=never"];

/// A package in Cargo's folder for temporary files. All of them share one target folder.
struct Package(PathBuf);

impl Package {
    /// Makes the package afresh. In `dependencies`, `ROOT` stands for this workspace.
    fn new(name: &str, dependencies: &str) -> Self {
        let packages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds");
        let package = Self(packages.join(name));
        if package.0.exists() {
            fs::remove_dir_all(&package.0).unwrap();
        }
        let dependencies = dependencies.replace("ROOT", ROOT);
        let manifest = format!(
            "[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n\
             [dependencies]\n{dependencies}\n"
        );
        package.write("Cargo.toml", &manifest);
        package.copy("Cargo.lock", "Cargo.lock");
        package
    }

    fn write(&self, path: &str, content: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Copies a file of this workspace into the package.
    fn copy(&self, from: &str, to: &str) {
        self.write(to, &fs::read_to_string(Path::new(ROOT).join(from)).unwrap());
    }

    /// Runs a command such as `test --doc`, whose words are split at spaces.
    fn cargo(&self, command: &str) -> Output {
        let mut words = command.split(' ');
        self.run(
            Command::new(env!("CARGO"))
                .args(words.next())
                .args(CARGO_FLAGS)
                .args(words),
        )
    }

    fn run(&self, command: &mut Command) -> Output {
        command
            .env("CARGO_TARGET_DIR", "../target")
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// The output of a command that must succeed without a warning.
    #[track_caller]
    fn passes(&self, command: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.cargo(command);
        assert!(
            status.success() && stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    /// The warnings of a check that must succeed.
    #[track_caller]
    fn warnings(&self) -> String {
        let output = self.cargo("check");
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{messages}");
        messages
    }

    /// The errors of a check that must fail.
    #[track_caller]
    fn errors(&self) -> String {
        let output = self.cargo("check");
        assert!(!output.status.success(), "the package compiles");
        String::from_utf8(output.stderr).unwrap()
    }
}
