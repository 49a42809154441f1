use prebake::{Components, FromAsset, include_prefab, include_table};

#[derive(FromAsset)]
struct Item { price: u32, stats: Option<Stats>, weights: Option<Vec<f32>>, next: Option<ItemId> }

#[derive(FromAsset)]
struct Stats { speed: f32 }

include_table!(enum ItemId: Item = "./cells.csv");
include_table!(enum Stray: Item = "./stray.csv");
include_table!(enum Columns: Item = "./columns.csv");
include_table!(enum Quote: Item = "./quote.csv");
include_table!(enum Missing: Item = "./missing.csv");
include_table!(enum Legacy: Item = "./legacy.csv");
include_table!(enum NoKey: Item = "./missing.csv", key = "name");

#[derive(Components)]
struct Game { item: ItemId }

include_prefab!(struct Sheet: Game = "./missing.csv");

fn main() {}
