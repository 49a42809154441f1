//! Writes `blockstates.rs`: the calls for the game's pack, the mods' files and the random vectors.
//!
//! `tests/corpus/blockstates/generated.rs` includes it, and defines the names that it uses.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::corpus::{MODS, read_json};
use crate::{Result, literal};

pub fn write(folder: &Path, out: &Path) -> Result {
    let code = [
        vanilla(&folder.join("vanilla-26.2"), out)?,
        mods(&folder.join("mods"), out)?,
        draws(folder, out)?,
    ];
    Ok(fs::write(out.join("blockstates.rs"), code.concat())?)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The module `vanilla`, and `TYPED`, which has a function for each of its blocks.
fn vanilla(pack: &Path, out: &Path) -> Result<String> {
    let report = literal(&pack.join("blocks.json"));
    let config = format!(
        "[blockstates]\nreport = {report}\ncomplete = ['minecraft']\n\
         [lints]\nmissing-texture = 'allow'"
    );
    fs::write(out.join("vanilla.toml"), config)?;

    // Blocks with the same properties share their code, so the fields of one of them will do.
    let mut seen = BTreeSet::new();
    let mut blocks = String::new();
    for (name, block) in entries(&read_json(&pack.join("oracle.json"))) {
        let is_new = seen.insert(block["properties"].to_string());
        let fields: Vec<String> = entries(&block["properties"])
            .filter(|_| is_new)
            .map(|(name, _)| format!("r#{name}"))
            .collect();
        writeln!(
            blocks,
            "typed!({name:?}, {}; {}),",
            name.trim_start_matches("minecraft:"),
            fields.join(" ")
        )?;
    }
    Ok(format!(
        "prebake::include_blockstates!(mod vanilla = {}, geometry, \
            config = \"$OUT_DIR/vanilla.toml\");
        const TYPED: &[fn() -> Typed] = &[{blocks}];\n",
        literal(pack)
    ))
}

/// `MOD_FILES`, which has a function for each file. It compares the file with its oracle.
fn mods(folder: &Path, out: &Path) -> Result<String> {
    let mut files = String::new();
    for [name, version] in MODS {
        let lints = "ignored-key = 'allow'\nduplicate-key = 'allow'";
        let config = format!("blockstates.version = '{version}'\n[lints]\n{lints}");
        fs::write(out.join(format!("{name}.toml")), config)?;

        let pack = folder.join(name);
        for (block, _) in entries(&read_json(&pack.join("oracle.json"))) {
            let file = format!("assets/{}.json", block.replace(':', "/blockstates/"));
            let file = literal(&pack.join(file));
            let config = format!("config = \"$OUT_DIR/{name}.toml\"");
            let call = format!("prebake::include_blockstate!(mod file = {file}, {config});");
            let check = format!("assert_equals_oracle::<file::Pack>({name:?}, {block:?})");
            writeln!(files, "|| {{ {call} {check} }},")?;
        }
    }
    Ok(format!("const MOD_FILES: &[fn() -> usize] = &[{files}];\n"))
}

/// The modules `old` and `new`: one pack as read before and after the game changed its draws.
/// It has a variant and a multipart for each total weight of the vectors.
fn draws(folder: &Path, out: &Path) -> Result<String> {
    let vectors = read_json(&folder.join("random-vectors.json"));
    let blockstates = out.join("draws/assets/draw/blockstates");
    fs::create_dir_all(&blockstates)?;
    for (column, total) in items(&vectors["totals"])
        .filter_map(Value::as_i64)
        .enumerate()
    {
        let draws = items(&vectors["vectors"])
            .flat_map(entries)
            .filter(|(key, _)| *key != "pos")
            .filter_map(|(_, draws)| draws[column].as_i64());
        let list = choices(draws, total);
        for (kind, file) in [
            ("variant", json!({"variants": {"": list}})),
            (
                "part",
                json!({"multipart": [{"apply": list}, {"apply": list}]}),
            ),
        ] {
            let path = blockstates.join(format!("{kind}_{total}.json"));
            fs::write(path, file.to_string())?;
        }
    }

    let mut code = String::new();
    for (era, version) in [("old", "1.21.1"), ("new", "1.21.2")] {
        let config = format!("blockstates.version = '{version}'");
        fs::write(out.join(format!("{era}.toml")), config)?;
        writeln!(
            code,
            "prebake::include_blockstates!(mod {era} = \"$OUT_DIR/draws\", \
             config = \"$OUT_DIR/{era}.toml\");"
        )?;
    }
    Ok(code)
}

/// Weighted models in which each expected draw has one of weight 1, so that only that very number
/// selects it. A model is named after the first number that it covers.
///
/// For the draw 4 and a total of 10, they are `draw:0` of weight 1, `draw:1` of 3, `draw:4` of 1
/// and `draw:5` of 5.
fn choices(draws: impl Iterator<Item = i64>, total: i64) -> Vec<Value> {
    let cuts: BTreeSet<i64> = draws
        .flat_map(|draw| [draw, draw + 1])
        .chain([0, 1, total])
        .filter(|&cut| cut >= 0)
        .collect();
    cuts.iter()
        .zip(cuts.iter().skip(1))
        .map(|(from, to)| json!({"model": format!("draw:{from}"), "weight": to - from}))
        .collect()
}
