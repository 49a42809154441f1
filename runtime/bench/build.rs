//! Includes the game's own pack, if `PREBAKE_CORPUS` names a corpus.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-env-changed=PREBAKE_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    let (Ok(corpus), Ok(out)) = (env::var("PREBAKE_CORPUS"), env::var("OUT_DIR")) else {
        return Ok(());
    };
    if corpus.is_empty() {
        return Ok(());
    }
    let pack = format!("{corpus}/blockstates/vanilla-26.2");
    println!("cargo::rustc-cfg=corpus");
    println!("cargo::rustc-env=VANILLA={pack}");
    let settings = format!("report = '{pack}/blocks.json'\ncomplete = ['minecraft']");
    fs::write(
        format!("{out}/vanilla.toml"),
        format!("[blockstates]\n{settings}\n[lints]\nmissing-texture = 'allow'"),
    )?;
    let call = format!(
        "prebake::include_blockstates!(pub mod vanilla = {pack:?}, config = {:?});",
        format!("{out}/vanilla.toml")
    );
    fs::write(format!("{out}/vanilla.rs"), call)
}
