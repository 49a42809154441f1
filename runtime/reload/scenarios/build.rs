//! Gives each test a copy of `assets` to edit: one for each `$OUT_DIR/NAME/` that the tests name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let mut names = BTreeSet::new();
    for file in fs::read_dir("tests/reloading")? {
        let code = fs::read_to_string(file?.path())?;
        let paths = code.split("\"$OUT_DIR/").skip(1);
        names.extend(paths.filter_map(|path| Some(path.split_once('/')?.0.to_owned())));
    }
    for name in names {
        _ = fs::remove_dir_all(out.join(&name));
        copy("assets".as_ref(), &out.join(name))?;
    }
    // The copies count too, so that the next run starts with fresh ones.
    for folder in ["assets".as_ref(), "tests".as_ref(), &*out] {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}
