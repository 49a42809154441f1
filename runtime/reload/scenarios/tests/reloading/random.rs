//! Random edits of a folder of nested prefabs. The test keeps a model of the files, and works out by
//! itself what they spawn.

use std::fmt::Write;

use fastrand::Rng;
use prebake::{EntityRef, include_prefabs};

use crate::Game;
use crate::playtest::Playtest;
use crate::worlds::{Row, Worlds, outline, spawn};

include_prefabs!(mod prefabs: Game = "$OUT_DIR/random/random");

const FILES: usize = 4;
/// The entry that has a tag.
const HERO: u32 = 4;

#[derive(Clone, Default)]
struct Entry {
    number: u32,
    /// A later file, which this entry nests in place of having `data`.
    nested: Option<usize>,
    /// The numbers of earlier entries that nest nothing.
    parent: Option<u32>,
    target: Option<u32>,
    x: u8,
    light: Option<u32>,
    health: Option<u32>,
}

fn text(entries: &[Entry]) -> Result<String, std::fmt::Error> {
    let place = |number| {
        1 + entries
            .iter()
            .position(|entry| entry.number == number)
            .unwrap()
    };
    let mut text = String::new();
    for entry in entries {
        let mut mounts = Vec::from_iter(
            entry
                .parent
                .map(|parent| format!("/scene/parent: {}", place(parent))),
        );
        let mut data = Vec::from_iter(entry.light.map(|light| format!("light: {light}")));
        writeln!(text, "---")?;
        if let Some(file) = entry.nested {
            writeln!(text, "prefab: ./p{file}.prefab")?;
        } else {
            data.push(format!(
                "label: e{} scene: {{t: {{{} 0 0}}}}",
                entry.number, entry.x
            ));
            data.extend(entry.health.map(|health| format!("health: {health}")));
            data.extend(entry.target.map(|_| "chase: {}".to_owned()));
            mounts.extend(
                entry
                    .target
                    .map(|target| format!("/chase/target: {}", place(target))),
            );
        }
        for (key, values) in [("data", data), ("mount", mounts)] {
            if !values.is_empty() {
                writeln!(text, "{key}: {{{}}}", values.join(" "))?;
            }
        }
        if entry.number == HERO {
            writeln!(text, "tag: hero")?;
        }
    }
    Ok(text)
}

/// Adds the entities of a file. Its roots take the parent and the light of the entry that nests it.
fn expand(
    files: &[Vec<Entry>],
    file: usize,
    outer: Option<EntityRef>,
    light: Option<u32>,
    rows: &mut Vec<Row>,
) {
    let mut ids = std::collections::HashMap::new();
    for entry in &files[file] {
        let parent = entry.parent.map(|number| ids[&number]).or(outer);
        let light = light.filter(|_| entry.parent.is_none()).or(entry.light);
        if let Some(nested) = entry.nested {
            expand(files, nested, parent, light, rows);
            continue;
        }
        let id = EntityRef::from_bits(rows.len() as u64);
        rows.push(Row {
            id,
            label: format!("e{}", entry.number),
            parent,
            translation: [entry.x.into(), 0.0, 0.0],
            light,
            health: entry.health,
            target: entry.target.map(|number| ids[&number]),
        });
        ids.insert(entry.number, id);
    }
}

/// Makes one edit, which leaves the first entry in its place.
fn edit(entries: &mut Vec<Entry>, file: usize, number: u32, rng: &mut Rng) {
    let at = rng.usize(..entries.len());
    let is_fixed = at == 0 || entries[at].number == HERO;
    let mut other = || entries.get(rng.usize(..=at)).map(|entry| entry.number);
    let [parent, target] = [other(), other()];
    match rng.u8(..9) {
        0..=2 if entries.len() < 6 => {
            let nested =
                Some(rng.usize(file + 1..=FILES)).filter(|&nested| nested < FILES && rng.bool());
            entries.insert(
                at + 1,
                Entry {
                    number,
                    nested,
                    parent,
                    ..Entry::default()
                },
            );
        }
        0..=3 if !is_fixed => _ = entries.remove(at),
        4 if at > 0 => {
            let entry = entries.remove(at);
            entries.insert(rng.usize(1..=entries.len()), entry);
        }
        5 => entries[at].parent = parent,
        6 => entries[at].target = target,
        7 => entries[at].x = rng.u8(..3),
        _ => entries[at].light = rng.bool().then(|| rng.u32(..3)),
    }
    for at in 0..entries.len() {
        let (earlier, [entry, ..]) = entries.split_at_mut(at) else {
            continue;
        };
        let is_gone = |number: &mut u32| {
            !earlier
                .iter()
                .any(|other| other.number == *number && other.nested.is_none())
        };
        entry.parent.take_if(is_gone);
        entry.target.take_if(is_gone);
    }
}

#[test]
fn live_instances_and_fresh_spawns_equal_the_files_after_each_edit() {
    let edits: u32 = std::env::var("PREBAKE_SEEDS").map_or(120, |edits| edits.parse().unwrap());
    let mut rng = Rng::with_seed(edits.into());
    let first = |number| {
        vec![Entry {
            number,
            health: Some(0),
            ..Entry::default()
        }]
    };
    let mut files = [0, 1, 2, 3].map(first);
    files[0].push(Entry {
        number: HERO,
        ..Entry::default()
    });
    let mut game = Playtest::new("random");
    for &prefab in prefabs::AnyPrefab::ALL {
        spawn!(game.worlds, prefab);
    }
    let hero = game.worlds.find("e4");

    let mut number = HERO;
    for round in 1..=edits {
        let file = rng.usize(..FILES);
        for _ in 0..rng.u8(1..4) {
            number += 1;
            edit(&mut files[file], file, number, &mut rng);
        }
        // So that each round is a change.
        files[file][0].health = Some(round);
        let name = format!("random/p{file}.prefab");
        game.write(&name, &text(&files[file]).unwrap());
        let live = game.reloaded(&name);
        game.changes.clear();

        let mut rows = Vec::new();
        let mut fresh = Worlds::default();
        for (file, &prefab) in prefabs::AnyPrefab::ALL.iter().enumerate() {
            expand(&files, file, None, None, &mut rows);
            spawn!(fresh, prefab);
        }
        assert_eq!(
            fresh.outline(),
            outline(&rows),
            "a fresh spawn in round {round}"
        );
        assert_eq!(live, outline(&rows), "the live instances in round {round}");
        assert_eq!(game.worlds.find("e4"), hero);
    }
}
