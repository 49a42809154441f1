//! Generated packages, whose builds are measured.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wait4::{ResourceUsage, Wait4};

use crate::Result;

/// The dependency on this checkout.
pub const PREBAKE: &str = "prebake.path = '../../../runtime'";

pub struct Workspace(pub PathBuf);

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
    pub fn put(&self, path: &str, content: &str) -> Result {
        let path = self.0.join(path);
        if fs::read_to_string(&path).ok().as_deref() != Some(content) {
            fs::create_dir_all(path.parent().ok_or("a file has a folder")?)?;
            fs::write(path, content)?;
        }
        Ok(())
    }

    /// Runs Cargo, and gives what it and the compilers have used.
    pub fn cargo(&self, arguments: &[&str]) -> Result<ResourceUsage> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments)
            .env_remove("CARGO_INCREMENTAL")
            .env("CARGO_TARGET_DIR", "target")
            .current_dir(&self.0);
        let (mut child, mut messages) = (
            cargo.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?,
            String::new(),
        );
        child
            .stderr
            .take()
            .ok_or("stderr is piped")?
            .read_to_string(&mut messages)?;
        let ended = child.wait4()?;
        if ended.status.success() {
            Ok(ended.rusage)
        } else {
            Err(messages.into())
        }
    }
}
