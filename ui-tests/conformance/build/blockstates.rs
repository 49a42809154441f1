//! Writes macro calls for the game's pack, the mods' files and the random vectors.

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

fn vanilla(pack: &Path, out: &Path) -> Result<String> {
    let report = literal(&pack.join("blocks.json"));
    let config = format!(
        "[blockstates]\nreport = {report}\ncomplete = ['minecraft']\n[lints]\nmissing-texture = 'allow'"
    );
    fs::write(out.join("vanilla.toml"), config)?;

    // Blocks with the same properties share their code, so the fields of one of them will do.
    let (mut blocks, mut seen) = (String::new(), BTreeSet::new());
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
        "prebake::include_blockstates!(mod vanilla = {}, geometry, config = \"$OUT_DIR/vanilla.toml\");
        const TYPED: &[fn() -> Typed] = &[{blocks}];\n",
        literal(pack)
    ))
}

fn mods(folder: &Path, out: &Path) -> Result<String> {
    let mut files = String::new();
    for [name, version] in MODS {
        let lints = "ignored-key = 'allow'\nduplicate-key = 'allow'";
        fs::write(
            out.join(format!("{name}.toml")),
            format!("blockstates.version = '{version}'\n[lints]\n{lints}"),
        )?;
        for (block, _) in entries(&read_json(&folder.join(name).join("oracle.json"))) {
            let file = literal(&folder.join(name).join(format!(
                "assets/{}.json",
                block.replace(':', "/blockstates/")
            )));
            let call = format!(
                "prebake::include_blockstate!(mod file = {file}, config = \"$OUT_DIR/{name}.toml\");"
            );
            writeln!(
                files,
                "|| {{ {call} assert_equals_oracle::<file::Pack>({name:?}, {block:?}) }},"
            )?;
        }
    }
    Ok(format!("const MOD_FILES: &[fn() -> usize] = &[{files}];\n"))
}

/// A variant and a multipart for each total weight. Each expected draw has a model of weight 1,
/// which is named after it.
fn draws(folder: &Path, out: &Path) -> Result<String> {
    let vectors = read_json(&folder.join("random-vectors.json"));
    let blockstates = out.join("draws/assets/draw/blockstates");
    fs::create_dir_all(&blockstates)?;
    for (column, total) in vectors["totals"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_i64)
        .enumerate()
    {
        let rows = vectors["vectors"].as_array().into_iter().flatten();
        let draws = rows
            .flat_map(entries)
            .filter(|(key, _)| *key != "pos")
            .filter_map(|(_, draws)| draws[column].as_i64());
        let cuts: BTreeSet<i64> = draws
            .flat_map(|draw| [draw, draw + 1])
            .chain([0, 1, total])
            .filter(|&cut| cut >= 0)
            .collect();
        let choice = |(from, to): (&i64, &i64)| json!({"model": format!("draw:{from}"), "weight": to - from});
        let list: Vec<Value> = cuts.iter().zip(cuts.iter().skip(1)).map(choice).collect();
        fs::write(
            blockstates.join(format!("variant_{total}.json")),
            json!({"variants": {"": list}}).to_string(),
        )?;
        fs::write(
            blockstates.join(format!("part_{total}.json")),
            json!({"multipart": [{"apply": list}, {"apply": list}]}).to_string(),
        )?;
    }
    let mut code = String::new();
    for (era, version) in [("old", "1.21.1"), ("new", "1.21.2")] {
        fs::write(
            out.join(format!("{era}.toml")),
            format!("blockstates.version = '{version}'"),
        )?;
        writeln!(
            code,
            "prebake::include_blockstates!(mod {era} = \"$OUT_DIR/draws\", config = \"$OUT_DIR/{era}.toml\");"
        )?;
    }
    Ok(code)
}
