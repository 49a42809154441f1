//! Writes a macro call for each model of the corpus, as only the build knows where that is.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=PREBAKE_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    let out = env::var("OUT_DIR")?;
    let mut calls = String::new();
    let mut models = String::new();
    let mut folder = String::new();
    if let Ok(corpus) = env::var("PREBAKE_CORPUS") {
        println!("cargo::rustc-cfg=corpus");
        folder = format!("{corpus}/models");
        fs::write(
            format!("{out}/prebake.toml"),
            format!("packages.models = '{folder}'"),
        )?;
        for (number, file) in files(Path::new(&folder))?.iter().enumerate() {
            writeln!(
                calls,
                "prebake::include_prefab!(struct Model{number}: Game = \"/pkg/models/{file}\", \
                 config = \"$OUT_DIR/prebake.toml\");"
            )?;
            writeln!(models, "Model::new(Model{number}, {file:?}),")?;
        }
    }
    let code = format!("{{ {calls} Corpus {{ folder: {folder:?}, models: vec![{models}] }} }}");
    Ok(fs::write(format!("{out}/corpus.rs"), code)?)
}

/// The names of a folder's models, in order.
fn files(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry
            .path()
            .extension()
            .is_some_and(|end| end == "glb" || end == "gltf")
        {
            files.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    files.sort();
    Ok(files)
}
