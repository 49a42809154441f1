//! Tables: how a build grows with their rows, and what `get` costs beside a static slice.

use std::fmt::Write;
use std::hint::black_box;

use fastrand::Rng;
use prebake::{FromAsset, include_table};

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

const BUILD_ROUNDS: usize = 5;
const LOOKUP_ROUNDS: usize = 201;
const LOOKUPS: u32 = 100_000;

const PROGRAM: &str = r#"
#![allow(dead_code)]
#[derive(prebake::FromAsset)] enum Kind { Weapon, Armor, Food }
#[derive(prebake::FromAsset)] struct Stats { speed: f32, damage: u8 }
#[derive(prebake::FromAsset)] struct Item {
    title: &'static str, kind: Kind, price: u32, stats: Option<Stats>,
    upgrade: Option<ItemId>, made_of: Vec<ItemId>,
}
prebake::include_table!(enum ItemId: Item = "items.csv");
fn main() {
    let id: ItemId = std::env::args().next().unwrap().parse().unwrap_or(ItemId::Item0);
    println!("{id:?} {}", id.get().made_of[0].get().price);
}"#;

pub fn compare() -> Result {
    builds()?;
    lookups();
    Ok(())
}

/// A sheet each of whose rows names two or three others.
fn sheet(rows: usize) -> Result<String> {
    let mut random = Rng::with_seed(1);
    let mut sheet = "id,title,kind,price,stats.speed,stats.damage,upgrade,made_of\n".to_owned();
    for row in 0..rows {
        let [upgrade, first, second] = [(); 3].map(|()| format!("item_{}", random.usize(..rows)));
        let kind = ["weapon", "armor", "food"][row % 3];
        let stats = match kind {
            "weapon" => format!("{}.5,{}", random.u8(..4), random.u8(..)),
            _ => ",".to_owned(),
        };
        let upgrade = if random.bool() { &*upgrade } else { "" };
        let price = random.u32(..10_000);
        writeln!(
            sheet,
            "item_{row},Item no. {row},{kind},{price},{stats},{upgrade},{first}; {second}"
        )?;
    }
    Ok(sheet)
}

fn builds() -> Result {
    let dependencies = format!("{PREBAKE}\nprebake.features = ['csv']");
    let packages = [("small", 1_000), ("large", 10_000)];
    let workspace = Workspace::create(
        "bench-tables",
        &packages.map(|(name, _)| [name, &dependencies]),
    )?;
    for (name, rows) in packages {
        workspace.put(&format!("{name}/items.csv"), &sheet(rows)?)?;
        workspace.put(&format!("{name}/src/main.rs"), PROGRAM)?;
    }
    for command in [&["build"][..], &["build", "--release"]] {
        workspace.cargo(command)?;
        let mut times = [(); 2].map(|()| Samples::default());
        for _ in 0..BUILD_ROUNDS {
            for ((name, _), times) in packages.iter().zip(&mut times) {
                let used = workspace.rebuild(command, name)?;
                times.push(used.utime + used.stime);
            }
        }
        let [small, large] = &times;
        let ratio = large.ratio_to(small);
        println!(
            "`cargo {}` takes {:.1} CPU s for 10,000 rows, and {:.1} for 1,000: {ratio:.1} times (at most 12: {})",
            command.join(" "),
            large.median(),
            small.median(),
            verdict(ratio <= 12.0)
        );
    }
    Ok(())
}

#[derive(FromAsset, Clone)]
struct Item {
    title: &'static str,
    price: u32,
}

include_table!(enum ItemId: Item = "$OUT_DIR/items.toml");

fn lookups() {
    let mut random = Rng::with_seed(1);
    let ids: Vec<ItemId> = (0..LOOKUPS)
        .map(|_| ItemId::ALL[random.usize(..ItemId::ALL.len())])
        .collect();
    let slice: &'static [Item] = ItemId::ALL
        .iter()
        .map(|id| id.get().clone())
        .collect::<Vec<_>>()
        .leak();
    let mut table = Samples::default();
    let mut peer = Samples::default();
    for _ in 0..LOOKUP_ROUNDS {
        let from_table = table.time(|| total(&ids, ItemId::get));
        let from_slice = peer.time(|| total(&ids, |id| &slice[id as usize]));
        assert_eq!(from_table, from_slice);
    }
    let ratio = table.ratio_to(&peer);
    println!(
        "`get` takes {:.2} ns, or {ratio:.2} times an index into a static slice (at most 1.5: {})\n",
        table.nanoseconds_each(LOOKUPS),
        verdict(ratio <= 1.5)
    );
}

#[inline(never)]
fn total(ids: &[ItemId], get: impl Fn(ItemId) -> &'static Item) -> usize {
    let items = black_box(ids).iter().map(|&id| get(id));
    items
        .map(|item| item.price as usize + item.title.len())
        .sum()
}
