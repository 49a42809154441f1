//! Builds prebake-godot, and lays it into a Godot project.
//!
//! A project needs three things: the library, a `.gdnlib` file that describes it, and a line in
//! `project.godot` that has the engine load it at startup. `cargo godot` and the engine tests share
//! this code, so the tests run what a user installs.

mod settings;

use std::env::consts::{DLL_EXTENSION, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Where the library goes in a project.
pub const FOLDER: &str = "addons/prebake";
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
    /// Builds the library of this checkout, and gives its path.
    ///
    /// # Errors
    /// If there is no such Lua, or Cargo fails.
    pub fn run(&self) -> Result<PathBuf> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--message-format=json-render-diagnostics"]);
        cargo.args(["--manifest-path", MANIFEST]);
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
        match find_library(&output.stdout) {
            Some(library) if output.status.success() => Ok(library),
            _ => Err("the library did not build".into()),
        }
    }
}

/// Finds the library in Cargo's JSON messages. Only Cargo knows where the target folder is.
fn find_library(messages: &[u8]) -> Option<PathBuf> {
    let is_library = |file: &PathBuf| file.extension().is_some_and(|end| end == DLL_EXTENSION);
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

/// Copies the library into a project, writes its `.gdnlib`, and lists that in `project.godot`.
///
/// # Errors
/// If the folder is no project of Godot 3, or cannot be written.
pub fn install(library: &Path, project: &Path) -> Result<()> {
    let before = check_project(project)?;
    let folder = project.join(FOLDER);
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    let after = settings::with_singleton(&before, &format!("res://{FOLDER}/prebake.gdnlib"))?;
    fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    replace(&folder.join(&*name), &fs::read(library)?)?;
    replace(&folder.join("prebake.gdnlib"), gdnlib(&name).as_bytes())?;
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

/// The text of the `.gdnlib` file, which names the library for this system's platforms.
fn gdnlib(library: &str) -> String {
    let platforms: &[&str] = match OS {
        "windows" => &["Windows"],
        "macos" => &["OSX"],
        _ => &["X11", "Server"],
    };
    let section = |value: &str| {
        platforms
            .iter()
            .flat_map(|platform| [platform, ".64=", value, "\n"])
            .collect::<String>()
    };
    let entries = section(&format!("\"res://{FOLDER}/{library}\""));
    let dependencies = section("[  ]");
    format!(
        "[general]\n\n\
         singleton=true\n\
         load_once=true\n\
         symbol_prefix=\"godot_\"\n\
         reloadable=false\n\n\
         [entry]\n\n{entries}\n\
         [dependencies]\n\n{dependencies}"
    )
}
