//! Writes the assets that are too large, or too random, to keep: those of the suite `scale`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::Result;

const CONFIG: &str = "[policies.armed]\noptional = ['ammo']\n[lints]\noutside-policy = 'allow'";

pub fn write(folder: &Path) -> Result {
    fs::create_dir_all(folder.join("sets"))?;
    fs::write(folder.join("prebake.toml"), CONFIG)?;
    fs::write(folder.join("sets/level.prefab"), level()?)?;
    fs::write(folder.join("sets/crowd.prefab"), crowd()?)?;

    let mut tags = String::new();
    for number in 0..300 {
        writeln!(
            tags,
            "---\ndata: {{}}\ntag: {{\"Spot {number}\" {}}}",
            ["even", "odd"][number % 2]
        )?;
    }
    fs::write(folder.join("tags.prefab"), tags)?;

    let row = |y: i32| (0..300).map(|x| (x * y) % 251 - 100).collect::<Vec<_>>();
    let rows: Vec<_> = (0..3).map(row).collect();
    fs::write(folder.join("map.json"), format!("{rows:?}"))?;
    Ok(())
}

/// A random hierarchy, whose entities have one of ten random sets of components.
fn level() -> Result<String> {
    const KEYS: [&str; 10] = [
        "counted",
        "sparse",
        "bag",
        "mood",
        "label",
        "place",
        "marker: true",
        "flag: false",
        "marker: false",
        "follow",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let sets: Vec<Vec<&str>> = (0..KEYS.len())
        .map(|sure| {
            let mut keys = KEYS.to_vec();
            keys.retain(|&key| key == KEYS[sure] || random.u8(..3) == 0);
            if keys.contains(&"marker: false") {
                keys.retain(|&key| key != "marker: true" || sure == 6);
                keys.retain(|&key| key != "marker: false" || sure != 6);
            }
            keys
        })
        .collect();

    let mut text = "---\ndata: {scene: {}}\n".to_owned();
    let mut with_scenes = vec![1];
    for number in 2..=30 {
        let set = number % sets.len();
        let mut data = Vec::new();
        let mut mounts = Vec::new();
        for &key in &sets[set] {
            match key {
                "counted" | "sparse" | "place" => data.push(format!("{key}: {}", random.u8(..))),
                "bag" => data.push(format!("bag: {{{}}}", "rope ".repeat(random.usize(..3)))),
                "mood" => data.push(["mood: calm", "mood: {angry: 2}"][random.usize(..2)].into()),
                "label" => data.push(format!("label: own_{number}")),
                "follow" => mounts.push(format!("/follow: {}", random.usize(1..number))),
                given => data.push(given.to_owned()),
            }
        }
        if random.u8(..4) > 0 {
            data.push(format!("scene: {{t: {{{number} 0 1}}}}"));
            if random.u8(..4) > 0 {
                let parent = with_scenes[random.usize(..with_scenes.len())];
                mounts.push(format!("/scene/parent: {parent}"));
            }
            with_scenes.push(number);
        }
        writeln!(text, "---\ndata: {{{}}}", data.join(" "))?;
        if !mounts.is_empty() {
            writeln!(text, "mount: {{{}}}", mounts.join(" "))?;
        }
        if random.bool() {
            writeln!(text, "tag: tagged_{number}")?;
        }
        if set.is_multiple_of(3) {
            writeln!(text, "policy: {{armed}}")?;
        }
    }
    Ok(text)
}

/// Fifteen sets that are used more than any of the level's. Of a folder's sixteen bundles, that
/// leaves it one.
fn crowd() -> Result<String> {
    let mut text = String::new();
    for set in (1..16_u8).cycle().take(15 * 10) {
        let keys = ["a: 1", "b: 1", "c: 1", "d: 1"].into_iter().zip(0..);
        let keys: Vec<_> = keys
            .filter(|(_, bit)| set >> bit & 1 == 1)
            .map(|(key, _)| key)
            .collect();
        writeln!(text, "---\ndata: {{{}}}", keys.join(" "))?;
    }
    Ok(text)
}
