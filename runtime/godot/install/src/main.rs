//! `cargo godot PROJECT`, which is an alias in the repository's `.cargo/config.toml`.

use std::path::Path;
use std::process::ExitCode;

use prebake_godot_install::{
    Build, FOLDER, Platform, Result, check_project, install_for, is_disabled,
};

const USAGE: &str =
    "usage: cargo godot PROJECT [--lua lua52|lua53|lua54|luajit] [--target TRIPLE] [--debug]

Builds Lua for Godot 3, and lays it into the folder PROJECT, which has a project.godot.
Each target adds its library to those that the project has.";

/// Does what the arguments say, and gives the text to print.
fn run() -> Result<String> {
    let mut build = Build::default();
    let mut project = None;
    let mut target = None;
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => return Ok(USAGE.to_owned()),
            Some("--debug") => build.is_debug = true,
            Some("--lua") => {
                let lua = arguments.next().ok_or(USAGE)?;
                build.lua = Some(lua.to_string_lossy().into_owned());
            }
            Some("--target") => {
                target = Some(
                    arguments
                        .next()
                        .ok_or(USAGE)?
                        .to_string_lossy()
                        .into_owned(),
                );
            }
            Some(option) if let Some(triple) = option.strip_prefix("--target=") => {
                target = Some(triple.to_owned());
            }
            Some(option) if option.starts_with('-') => {
                return Err(format!("there is no option `{option}`\n{USAGE}").into());
            }
            _ if project.is_none() => project = Some(argument),
            _ => return Err(format!("there is more than one project\n{USAGE}").into()),
        }
    }
    let project = project.ok_or_else(|| format!("no project is named\n{USAGE}"))?;
    let project = project_folder(Path::new(&project));
    check_project(project)?;
    let target = target.as_deref();
    let platform = target.map_or_else(Platform::native, Platform::of)?;
    install_for(&platform, &build.run_for(target)?, project)?;
    if is_disabled(project)? {
        eprintln!(
            "warning: this project has disabled Lua, so no script will load; enable prebake.gdnlib \
             under Project Settings, GDNative, or take it out of `singletons_disabled` in project.godot"
        );
    }
    Ok(format!(
        "Lua is installed in {}",
        project.join(FOLDER).display()
    ))
}

/// A project may be named by its folder or by its `project.godot`.
fn project_folder(named: &Path) -> &Path {
    match named.parent() {
        Some(folder) if named.ends_with("project.godot") => folder,
        _ => named,
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
