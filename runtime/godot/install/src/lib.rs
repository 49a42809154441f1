//! Builds prebake-godot, and lays it into a Godot project.

mod settings;

use std::env::consts::{DLL_EXTENSION, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Where the library goes in a project.
pub const FOLDER: &str = "addons/prebake";
const LUAS: [&str; 4] = ["lua52", "lua53", "lua54", "luajit"];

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
        cargo.args([
            "build",
            "--message-format=json-render-diagnostics",
            "--manifest-path",
        ]);
        cargo
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml"))
            .args((!self.is_debug).then_some("--release"));
        if let Some(lua) = &self.lua {
            if !LUAS.contains(&lua.as_str()) {
                return Err(
                    format!("there is no Lua `{lua}`; use one of {}", LUAS.join(", ")).into(),
                );
            }
            cargo.args(["--no-default-features", "--features", lua]);
        }
        let output = cargo.stderr(Stdio::inherit()).output()?;
        let messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
        let library = messages
            .flatten()
            .filter(|message| message["target"]["name"] == "prebake_godot")
            .find_map(|message| {
                let mut files = message["filenames"]
                    .as_array()?
                    .iter()
                    .filter_map(|name| name.as_str().map(PathBuf::from));
                files.find(|file| {
                    file.extension()
                        .is_some_and(|extension| extension == DLL_EXTENSION)
                })
            });
        Ok(library
            .filter(|_| output.status.success())
            .ok_or("the library did not build")?)
    }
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
    let (before, folder) = (check_project(project)?, project.join(FOLDER));
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    let after = settings::with_singleton(&before, &format!("res://{FOLDER}/prebake.gdnlib"))?;
    fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    replace(&folder.join(&*name), &fs::read(library)?)?;
    replace(
        &folder.join("prebake.gdnlib"),
        description(&name).as_bytes(),
    )?;
    if after == before {
        Ok(())
    } else {
        replace(&project.join("project.godot"), after.as_bytes())
    }
}

/// An open editor has the old library mapped, and would crash if that file changed under it.
fn replace(file: &Path, content: &[u8]) -> Result<()> {
    let new = file.with_added_extension("new");
    let written = fs::write(&new, content).and_then(|()| fs::rename(&new, file));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", file.display()))?)
}

fn description(library: &str) -> String {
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
    format!(
        "[general]\n\nsingleton=true\nload_once=true\nsymbol_prefix=\"godot_\"\nreloadable=false\n\n[entry]\n\n{}\n[dependencies]\n\n{}",
        section(&format!("\"res://{FOLDER}/{library}\"")),
        section("[  ]"),
    )
}
