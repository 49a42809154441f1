//! How soon the language server underlines a mistake, beside a warm `cargo check`.
//!
//! The game has a folder of levels in three formats, each of which nests one of a few props and names
//! the rows of a table. Every mistake here is one that only the game's types can show.

mod client;

use std::env::consts::EXE_SUFFIX;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use client::Client;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

/// One prefab in this many is a prop.
const LEVELS_PER_PROP: usize = 10;
const ITEMS: usize = 100;
const STARTS: usize = 5;
const KEYSTROKES: usize = 40;

const LEVEL: &str = "game/assets/prefabs/level0.prefab";
const PROP: &str = "game/assets/prefabs/prop0.prefab";
const TABLE: &str = "game/assets/items.toml";

const TYPES: &str = r#"
use prebake::{Components, FromAsset, Scene};
/// A light.
#[derive(FromAsset)] pub struct Light { color: [f32; 3], #[asset(range = 0.0..)] intensity: f32 }
#[derive(FromAsset)] pub struct Item { price: u32 }
#[derive(Components)]
pub struct Game { scene: Scene, name: String, light: Light, health: u32, loot: Vec<ItemId> }
prebake::include_table!(pub enum ItemId: Item = "assets/items.toml");
"#;

pub fn compare() -> Result {
    let workspace = Workspace::create("bench-editor", &[["game", PREBAKE]])?;
    let server = build_server(&workspace)?;
    workspace.put("game/build.rs", "fn main() {}")?;
    std::fs::remove_file(workspace.path("game/src/lib.rs"))?;
    for (prefabs, has_call_each) in [(200, false), (200, true), (2000, false)] {
        let source = write_game(&workspace, prefabs, has_call_each)?;
        let calls = if has_call_each {
            "a call each"
        } else {
            "one call"
        };
        println!("{prefabs} prefabs, {calls}");
        measure_start(&workspace, &server, &source)?;
        measure_typing(&workspace, &server, prefabs == 200)?;
        println!();
    }
    Ok(())
}

/// The command as `cargo install` builds it.
fn build_server(workspace: &Workspace) -> Result<PathBuf> {
    let manifest = "--manifest-path=../../macros/cli/Cargo.toml";
    workspace.cargo(&["build", "--release", manifest])?;
    Ok(workspace.path(&format!("target/release/cargo-prebake{EXE_SUFFIX}")))
}

/// Writes the assets, and gives the source of the game.
fn write_game(workspace: &Workspace, count: usize, has_call_each: bool) -> Result<String> {
    workspace.remove("game/assets");
    let rows: Vec<String> = (0..ITEMS)
        .map(|row| format!("item{row}.price = {row}\n"))
        .collect();
    workspace.put(TABLE, &rows.concat())?;
    let props = count / LEVELS_PER_PROP;
    let files = (0..props)
        .map(prop)
        .chain((0..count - props).map(|number| level(number, props)));

    let mut source = format!("#![allow(dead_code)]{TYPES}fn main() {{}}\n");
    for (number, [name, text]) in files.enumerate() {
        workspace.put(&format!("game/assets/prefabs/{name}"), &text)?;
        if has_call_each {
            let call = format!(r#"struct Prefab{number}: Game = "assets/prefabs/{name}""#);
            writeln!(source, "prebake::include_prefab!({call});")?;
        }
    }
    if !has_call_each {
        source += "prebake::include_prefabs!(mod prefabs: Game = \"assets/prefabs\");\n";
    }
    workspace.put("game/src/main.rs", &source)?;
    Ok(source)
}

/// The name and the text of a file.
fn prop(number: usize) -> [String; 2] {
    let text = "---\ndata: {scene: {} name: post}\n---\nmount: 1\ntag: lantern\n\
                data: {scene: {t: {0 2.5 0}} light: {color: {1 0.8 0.5} intensity: 1000}}\n";
    [format!("prop{number}.prefab"), text.to_owned()]
}

/// A root, a prop and seven creatures.
fn level(number: usize, props: usize) -> [String; 2] {
    let prop = format!("./prop{}.prefab", number % props);
    let (extension, start, creature, end) = match number % 3 {
        0 => (
            "prefab",
            format!("---\ndata: {{scene: {{}}}}\n---\nprefab: {prop}\nmount: 1\n"),
            "---\nmount: 1\ndata:\n  scene: {t: {X 0 1}}\n  health: 20\n  loot: {itemY}\n",
            "",
        ),
        1 => (
            "toml",
            format!("[[entity]]\ndata.scene = {{}}\n[[entity]]\nprefab = '{prop}'\nmount = 1\n"),
            "[[entity]]\nmount = 1\ndata = {scene.t = [X, 0, 1], health = 20, loot = ['itemY']}\n",
            "",
        ),
        _ => (
            "json",
            format!(r#"[{{"data": {{"scene": {{}}}}}}, {{"prefab": "{prop}", "mount": 1}}"#),
            r#", {"mount": 1, "data": {"scene": {"t": [X, 0, 1]}, "health": 20, "loot": ["itemY"]}}"#,
            "]",
        ),
    };
    let creatures = (0..7).map(|at| {
        let item = (number + at) % ITEMS;
        creature
            .replace('X', &at.to_string())
            .replace('Y', &item.to_string())
    });
    let text = start + &creatures.collect::<String>() + end;
    [format!("level{number}.{extension}"), text]
}

/// From the start of the server, after an edit of the game's source, to the first underline.
fn measure_start(workspace: &Workspace, server: &Path, source: &str) -> Result {
    let wrong = std::fs::read_to_string(workspace.path(LEVEL))?.replacen("health", "helth", 1);
    let start = || -> Result {
        let mut client = Client::start(workspace, server)?;
        client.open(LEVEL, &wrong)?;
        client.wait_for(LEVEL, true)
    };
    // The very first run also builds the game's build script, apart from that of `cargo check`.
    workspace.clean(&["check"], "game")?;
    workspace.cargo(&["check"])?;
    let mut very_first = Samples::default();
    very_first.time(start)?;

    let mut check = Samples::default();
    let mut first = Samples::default();
    for round in 0..STARTS {
        workspace.put("game/src/main.rs", &format!("{source}// {round}"))?;
        check.time(|| workspace.cargo(&["check"]))?;
        first.time(start)?;
    }
    println!(
        "  {:<48}{:>8.0} ms",
        "a warm `cargo check`",
        check.median() * 1e3
    );
    for (label, samples) in [
        ("the first underline", first),
        ("the same, if it has never run", very_first),
    ] {
        let ratio = samples.median() / check.median();
        let time = samples.median() * 1e3;
        println!(
            "  {label:<48}{time:>8.0} ms, {ratio:.2} of that (at most 2: {})",
            verdict(ratio <= 2.0)
        );
    }
    Ok(())
}

/// Each keystroke makes a mistake in `shown`, or mends it.
fn measure_typing(workspace: &Workspace, server: &Path, has_target: bool) -> Result {
    let mut client = Client::start(workspace, server)?;
    for (label, edited, [right, wrong], shown) in [
        ("a keystroke in a level", LEVEL, ["health", "helth"], LEVEL),
        (
            "a keystroke in a prop that nine levels nest",
            PROP,
            ["color", "colr"],
            PROP,
        ),
        (
            "a keystroke in an id, which all prefabs may name",
            TABLE,
            ["item0", "item"],
            LEVEL,
        ),
    ] {
        let text = std::fs::read_to_string(workspace.path(edited))?;
        let texts = [text.clone(), text.replacen(right, wrong, 1)];
        client.open(edited, &texts[1])?;
        client.wait_for(shown, true)?;
        let mut samples = Samples::default();
        for stroke in 0..=KEYSTROKES {
            samples.time(|| {
                client.change(edited, &texts[stroke % 2])?;
                client.wait_for(shown, stroke % 2 == 1)
            })?;
        }
        let time = samples.median();
        let target = has_target.then(|| format!(" (at most 50: {})", verdict(time <= 0.05)));
        println!(
            "  {label:<48}{:>8.1} ms{}",
            time * 1e3,
            target.unwrap_or_default()
        );
    }
    Ok(())
}
