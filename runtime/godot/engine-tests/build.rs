//! Finds the engine: `PREBAKE_GODOT`, or else `godot3-server` on the path. Without one, the tests
//! are ignored.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rustc-check-cfg=cfg(engine)");
    println!("cargo::rerun-if-env-changed=PREBAKE_GODOT");
    println!("cargo::rerun-if-env-changed=PATH");
    let named = env::var_os("PREBAKE_GODOT")
        .filter(|name| !name.is_empty())
        .map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    let installed = env::split_paths(&path)
        .map(|folder| folder.join("godot3-server"))
        .find(|file| file.is_file());
    // Where it is, or where Debian would install it.
    let watched = installed.as_deref().unwrap_or(Path::new("/usr/bin"));
    if watched.exists() {
        println!("cargo::rerun-if-changed={}", watched.display());
    }
    if let Some(engine) = named.or(installed) {
        println!("cargo::rustc-cfg=engine");
        println!("cargo::rustc-env=ENGINE={}", engine.display());
    }
}
