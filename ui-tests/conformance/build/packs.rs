//! Writes `packs.rs`: the calls for the game's pack with its images, alone and below two mods, from
//! folders and from archives. `tests/corpus/blockstates/drawing.rs` includes it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::corpus::{PACKS, walk};
use crate::{Result, literal};

pub fn write(folder: &Path, out: &Path) -> Result {
    let folders = PACKS.map(|pack| folder.join(pack));
    let [game, images, first_mod, second_mod] = &folders;
    fs::create_dir_all(out.join("jars"))?;
    let jar = |name: &str, packs: &[&PathBuf]| -> Result<String> {
        archive(&out.join("jars").join(name), packs)?;
        Ok(format!("\"$OUT_DIR/jars/{name}\""))
    };
    let archives = [
        jar("client.jar", &[game, images])?,
        jar("first.jar", &[first_mod])?,
        jar("second.zip", &[second_mod])?,
    ];
    let config = format!(
        "[blockstates]\nreport = {}\ncomplete = ['minecraft']\nthird-party = [{}, '$OUT_DIR/jars']\n\
         [lints]\nthird-party = 'allow'",
        literal(&game.join("blocks.json")),
        literal(folder),
    );
    fs::write(out.join("packs.toml"), config)?;

    let folders = folders.each_ref().map(|folder| literal(folder));
    let call = |name: &str, packs: &[String]| {
        let options = "quads, atlas, config = \"$OUT_DIR/packs.toml\"";
        format!(
            "prebake::include_blockstates!(mod {name} = [{}], {options});\n",
            packs.join(", ")
        )
    };
    let calls = [
        call("game", &folders[..2]),
        call("modded", &folders),
        call("zipped", &archives),
    ];
    Ok(fs::write(out.join("packs.rs"), calls.concat())?)
}

/// Compresses the `assets` of some packs into one archive.
fn archive(path: &Path, packs: &[&PathBuf]) -> Result {
    let mut zip = ZipWriter::new(File::create(path)?);
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for pack in packs {
        for file in walk(&pack.join("assets"))
            .iter()
            .filter(|path| path.is_file())
        {
            zip.start_file_from_path(file.strip_prefix(pack)?, options)?;
            zip.write_all(&fs::read(file)?)?;
        }
    }
    zip.finish()?;
    Ok(())
}
