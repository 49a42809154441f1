use std::collections::BTreeMap;

use prebake::{FromAsset, include_table};

#[derive(FromAsset)]
struct Item {}

#[derive(FromAsset)]
struct Monster { carries: Vec<Gear>, drops: Option<BTreeMap<ItemId, u8>>, calls: Option<MonsterId>, sells: Option<BTreeMap<Gear, u8>> }

#[derive(FromAsset, PartialEq, Eq, PartialOrd, Ord)]
#[asset(untagged)]
enum Gear { Defined(ItemId), Enchanted(#[asset(pattern = r".+ \+[0-9]")] String) }

include_table!(enum ItemId: Item = "./ids.json", at = "items");
include_table!(enum MonsterId: Monster = "./ids.json", at = "monsters", key = "name");

include_table!(enum Twice: Item = "./ids.json", at = "twice", key = "name");
include_table!(enum TwiceInFolder: Item = "./twice");
include_table!(enum Keyless: Item = "./ids.json", at = "twice");
include_table!(enum Nameless: Item = "./ids.json", at = "nameless", key = "name");
include_table!(enum Empty: Item = "./ids.json", at = "none");

fn main() {}
