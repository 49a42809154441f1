//! Writes `games.rs`: a macro that includes a file of another game's data by its path in the corpus.
//!
//! Jumpy's files are copied, because the corpus lacks the pictures and sounds that they name. Empty
//! files stand in for those.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, corpus, has_extension, literal};

pub fn write(data: &Path, out: &Path) -> Result {
    fs::write(out.join("games.toml"), "[lints]\nunknown-field = 'warn'")?;
    let mut arms = String::new();
    for path in corpus::walk(data) {
        if ["ron", "json", "ldtk"]
            .iter()
            .any(|extension| has_extension(&path, extension))
        {
            let name = literal(path.strip_prefix(data)?);
            let path = literal(&path);
            let options = r#"config = "$OUT_DIR/games.toml" $($option)*"#;
            let call = format!("prebake::include_data!($ty = {path}, {options})");
            writeln!(arms, "($ty:ty = {name} $($option:tt)*) => {{ {call} }};")?;
        }
    }
    fs::write(
        out.join("games.rs"),
        format!("macro_rules! include_game {{ {arms} }}"),
    )?;
    lay_jumpy(&data.join("jumpy"), &out.join("jumpy"))
}

fn lay_jumpy(original: &Path, copy: &Path) -> Result {
    let put = |relative: &Path, content: &[u8]| {
        let path = copy.join(relative);
        fs::create_dir_all(path.parent().unwrap_or(copy))?;
        fs::write(path, content)
    };
    for path in corpus::walk(&original.join("assets"))
        .iter()
        .filter(|path| path.is_file())
    {
        put(path.strip_prefix(original)?, &fs::read(path)?)?;
    }
    for line in fs::read_to_string(original.join("other-files.txt"))?.lines() {
        put(Path::new(line), b"")?;
    }
    Ok(put(
        Path::new("prebake.toml"),
        b"[packages]\njumpy = 'assets'",
    )?)
}
