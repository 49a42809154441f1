//! Writes a table of items, and includes the game's own pack if `PREBAKE_CORPUS` names a corpus.
//!
//! A macro needs its path as a literal, so this writes those calls to `$OUT_DIR`.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-env-changed=PREBAKE_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    let item = |row| format!("item_{row} = {{title = 'Item no. {row}', price = {row}}}\n");
    fs::write(
        format!("{out}/items.toml"),
        (0..1000).map(item).collect::<String>(),
    )?;

    let corpus = env::var("PREBAKE_CORPUS").unwrap_or_default();
    if corpus.is_empty() {
        return Ok(());
    }
    let pack = format!("{corpus}/blockstates/vanilla-26.2");
    println!("cargo::rustc-cfg=corpus");
    println!("cargo::rustc-env=VANILLA={pack}");

    let config = format!("{out}/vanilla.toml");
    let settings = format!(
        "[blockstates]\nreport = '{pack}/blocks.json'\ncomplete = ['minecraft']\n\
         [lints]\nmissing-texture = 'allow'"
    );
    fs::write(&config, settings)?;
    let call =
        format!("prebake::include_blockstates!(pub mod vanilla = {pack:?}, config = {config:?});");
    fs::write(format!("{out}/vanilla.rs"), call)?;

    let packs = [
        pack,
        format!("{corpus}/blockstates/packs/vanilla-26.2-textures"),
    ];
    let call = format!(
        "prebake::include_blockstates!(pub mod drawn = {packs:?}, quads, atlas, config = {config:?});"
    );
    fs::write(format!("{out}/drawn.rs"), call)
}
