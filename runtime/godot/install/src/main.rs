//! `cargo godot PROJECT`.

use std::path::Path;
use std::process::ExitCode;

use prebake_godot_install::{Build, FOLDER, Result, check_project, install};

const USAGE: &str = "usage: cargo godot PROJECT [--lua lua52|lua53|lua54|luajit] [--debug]

Builds Lua for Godot 3, and lays it into the folder PROJECT, which has a project.godot.";

fn run() -> Result<String> {
    let (mut build, mut project, mut arguments) =
        (Build::default(), None, std::env::args_os().skip(1));
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => return Ok(USAGE.to_owned()),
            Some("--debug") => build.is_debug = true,
            Some("--lua") => {
                build.lua = Some(
                    arguments
                        .next()
                        .ok_or(USAGE)?
                        .to_string_lossy()
                        .into_owned(),
                )
            }
            Some(option) if option.starts_with('-') => {
                return Err(format!("there is no option `{option}`\n{USAGE}").into());
            }
            _ if project.is_none() => project = Some(argument),
            _ => return Err(format!("there is more than one project\n{USAGE}").into()),
        }
    }
    let project = project.ok_or_else(|| format!("no project is named\n{USAGE}"))?;
    let named = Path::new(&project);
    let project = named
        .parent()
        .filter(|_| named.ends_with("project.godot"))
        .unwrap_or(named);
    check_project(project)?;
    install(&build.run()?, project)?;
    Ok(format!(
        "Lua is installed in {}",
        project.join(FOLDER).display()
    ))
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
