//! What the options `quads` and `atlas` add to checking the game's pack, and to a program.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::Workspace;

const ROUNDS: usize = 5;
/// The macro call, with both options.
const CALL: &str = include_str!(concat!(env!("OUT_DIR"), "/drawn.rs"));
const OPTIONS: &str = "quads, atlas,";
const DEPENDENCY: &str = "prebake = { path = '../../../runtime', features = ['atlas'] }";

/// Each package, its options, and what its program prints of a `choice`.
const PACKAGES: [[&str; 3]; 3] = [
    ["plain", "", "choice"],
    ["quads", "quads,", "choice.quads()"],
    ["both", OPTIONS, "(choice.quads(), drawn::atlas().pixels())"],
];

pub fn compare() -> Result {
    let workspace = Workspace::create(
        "bench-drawing",
        &PACKAGES.map(|[name, ..]| [name, DEPENDENCY]),
    )?;
    for [name, options, shown] in PACKAGES {
        workspace.put(
            &format!("{name}/src/lib.rs"),
            &CALL.replace(OPTIONS, options),
        )?;
        let main = format!(
            "use {name}::drawn;
            fn main() {{
                let state: drawn::AnyState = std::env::args().nth(1).unwrap().parse().unwrap();
                for choice in state.models_at(1, 2, 3) {{ println!(\"{{:?}}\", {shown}); }}
            }}"
        );
        workspace.put(&format!("{name}/src/main.rs"), &main)?;
    }
    check_time(&workspace, "the game's pack", ROUNDS)?;

    workspace.cargo(&["build", "--release"])?;
    let quads = workspace.program_size("quads")? - workspace.program_size("plain")?;
    let atlas = workspace.program_size("both")? - workspace.program_size("quads")?;
    println!(
        "`quads` adds {} kB to a stripped binary, and `atlas` {} kB",
        quads / 1000,
        atlas / 1000
    );

    let copies = (0..10).map(|copy| copy_pack(&workspace, copy));
    let copies = copies.collect::<Result<Vec<_>>>()?;
    workspace.put("copies/prebake.toml", "[lints]\nall = 'allow'")?;
    for [name, options, _] in PACKAGES {
        let call = format!(
            "prebake::include_blockstates!(pub mod drawn = {copies:?}, {options} config = \"../copies/prebake.toml\");"
        );
        workspace.put(&format!("{name}/src/lib.rs"), &call)?;
    }
    check_time(&workspace, "ten copies of it", 1)
}

/// The CPU time of `cargo check` with both options, against that without.
fn check_time(workspace: &Workspace, what: &str, rounds: usize) -> Result {
    workspace.cargo(&["check", "--lib", "-p", "plain"])?;
    let mut with = Samples::default();
    let mut without = Samples::default();
    let mut memory = 0;
    for _ in 0..rounds {
        for (package, samples) in [("plain", &mut without), ("both", &mut with)] {
            workspace.cargo(&["clean", "-p", package])?;
            let used = workspace.cargo(&["check", "--lib", "-p", package])?;
            samples.push(used.utime + used.stime);
            memory = memory.max(used.maxrss / 1_000_000);
        }
    }
    let ratio = with.ratio_to(&without);
    println!(
        "with `quads` and `atlas`, cargo check of {what} takes {:.1} CPU s and {memory} MB, \
         {ratio:.2} times the time without (at most 3: {})",
        with.median(),
        verdict(ratio <= 3.0)
    );
    Ok(())
}

/// Writes the game's files and images in a namespace of their own, and gives the path of that pack.
fn copy_pack(workspace: &Workspace, copy: u32) -> Result<String> {
    let game = Path::new(env!("VANILLA"));
    let namespace = format!("copy{copy}");
    for (pack, folder) in [
        (game, "blockstates"),
        (game, "models/block"),
        (
            &game.join("../packs/vanilla-26.2-textures"),
            "textures/block",
        ),
    ] {
        for entry in fs::read_dir(pack.join("assets/minecraft").join(folder))? {
            let entry = entry?;
            let mut content = fs::read(entry.path())?;
            if let Ok(text) = str::from_utf8(&content) {
                let bare = text.replace("minecraft:block/", "block/");
                content = bare
                    .replace("\"block/", &format!("\"{namespace}:block/"))
                    .into();
            }
            let name = entry.file_name().display().to_string();
            workspace.put(
                &format!("copies/{namespace}/assets/{namespace}/{folder}/{name}"),
                &content,
            )?;
        }
    }
    Ok(format!("../copies/{namespace}"))
}
