//! Builds prebake-godot, and lays it into a Godot project.
//!
//! A project needs three things: the library, a `.gdnlib` file that describes it, and a line in
//! `project.godot` that has the engine load it at startup. `cargo godot` and the engine tests share
//! this code, so the tests run what a user installs.

mod gdnlib;
mod platform;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use platform::Platform;

/// Where the library goes in a project.
pub const FOLDER: &str = "addons/prebake";
/// The file that describes it there.
const GDNLIB: &str = "prebake.gdnlib";
/// The library's features, of which exactly one must be on.
const LUAS: [&str; 4] = ["lua52", "lua53", "lua54", "luajit"];
/// The manifest of prebake-godot.
const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml");

/// An error is a message for the user.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How the library is built.
#[derive(Default)]
pub struct Build {
    /// The feature of another Lua than the default.
    pub lua: Option<String>,
    /// Whether it is left unoptimised.
    pub is_debug: bool,
}

impl Build {
    /// Builds the library of this checkout for this system, and gives its path.
    ///
    /// # Errors
    /// If there is no such Lua, or Cargo fails.
    pub fn run(&self) -> Result<PathBuf> {
        self.run_for(None)
    }

    /// The same for one of Rust's targets, if one is given.
    ///
    /// # Errors
    /// As [`Build::run`], or if the library does not work there.
    pub fn run_for(&self, target: Option<&str>) -> Result<PathBuf> {
        let platform = target.map_or_else(Platform::native, Platform::of)?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--message-format=json-render-diagnostics"]);
        cargo.args(["--manifest-path", MANIFEST]);
        cargo.args(target.map(|target| format!("--target={target}")));
        if !self.is_debug {
            cargo.arg("--release");
        }
        if let Some(lua) = &self.lua {
            if !LUAS.contains(&lua.as_str()) {
                return Err(
                    format!("there is no Lua `{lua}`; use one of {}", LUAS.join(", ")).into(),
                );
            }
            cargo.args(["--no-default-features", "--features", lua]);
        }
        let output = cargo.stderr(Stdio::inherit()).output()?;
        match find_library(&output.stdout, platform.extension) {
            Some(library) if output.status.success() => Ok(library),
            _ => Err("the library did not build".into()),
        }
    }
}

/// Finds the library in Cargo's JSON messages. Only Cargo knows where the target folder is.
fn find_library(messages: &[u8], extension: &str) -> Option<PathBuf> {
    let is_library = |file: &PathBuf| file.extension().is_some_and(|end| end == extension);
    serde_json::Deserializer::from_slice(messages)
        .into_iter::<serde_json::Value>()
        .flatten()
        .filter(|message| message["target"]["name"] == "prebake_godot")
        .find_map(|message| {
            let names = message["filenames"].as_array()?;
            names
                .iter()
                .filter_map(|name| name.as_str().map(PathBuf::from))
                .find(is_library)
        })
}

/// Gives the text of a project's settings.
///
/// # Errors
/// If the folder is no project of Godot 3.
pub fn check_project(project: &Path) -> Result<String> {
    let file = project.join("project.godot");
    let text = fs::read_to_string(&file)
        .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    if settings::is_of_godot_4(&text) {
        return Err(format!(
            "{} is of Godot 4, which has no PluginScript; Lua needs Godot 3",
            file.display()
        )
        .into());
    }
    Ok(text)
}

/// Whether a project has Lua in its list of the libraries not to load.
///
/// # Errors
/// If the folder is no project of Godot 3.
pub fn is_disabled(project: &Path) -> Result<bool> {
    let gdnlib = format!("res://{FOLDER}/{GDNLIB}");
    Ok(settings::is_disabled(&check_project(project)?, &gdnlib))
}

/// Installs a library that is built for this system.
///
/// # Errors
/// As [`install_for`].
pub fn install(library: &Path, project: &Path) -> Result<()> {
    install_for(&Platform::native()?, library, project)
}

/// Copies a library into a project, names it in the `.gdnlib`, and lists that in `project.godot`.
///
/// # Errors
/// If the folder is no project of Godot 3, or cannot be written.
pub fn install_for(platform: &Platform, library: &Path, project: &Path) -> Result<()> {
    let before = check_project(project)?;
    let folder = project.join(FOLDER);
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{stem}{}.{}", platform.suffix, platform.extension);
    let after = settings::with_singleton(&before, &format!("res://{FOLDER}/{GDNLIB}"))?;
    let gdnlib = folder.join(GDNLIB);
    let existing = gdnlib
        .exists()
        .then(|| fs::read_to_string(&gdnlib))
        .transpose();
    let existing =
        existing.map_err(|error| format!("cannot read {}: {error}", gdnlib.display()))?;
    fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    replace(&folder.join(&name), &fs::read(library)?)?;
    replace(
        &gdnlib,
        gdnlib::with_library(existing.as_deref(), platform, &name).as_bytes(),
    )?;
    if after == before {
        Ok(())
    } else {
        replace(&project.join("project.godot"), after.as_bytes())
    }
}

/// Writes a new file and renames it over the old one. An open editor has the old library mapped,
/// and would crash if that file changed under it.
fn replace(file: &Path, content: &[u8]) -> Result<()> {
    let new = file.with_added_extension("new");
    let written = fs::write(&new, content).and_then(|()| fs::rename(&new, file));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", file.display()))?)
}
