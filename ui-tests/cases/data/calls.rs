use std::collections::BTreeMap;

use prebake::{FromAsset, include_data};

#[derive(FromAsset)]
struct Item { price: u32 }

#[derive(FromAsset)]
struct Kit { axe: Item, rope: Option<Item> }

fn main() {
    include_data!(Item = "./calls/levels/world.json", format = "jsno");
    include_data!(Item = "./calls/levels/world.json", at = "a~b");
    include_data!(Item = "./calls/levels/world.json", at = "level/0");
    include_data!(Item = "./calls/levels/world.json", at = "levels/1");
    include_data!(Item = "./calls/levels/world.json", at = "rope");
    include_data!(Kit = "./calls/items");
    include_data!(BTreeMap<String, Item> = "./calls/items", exclude = ["drafts**"]);
    include_data!(BTreeMap<String, Item> = "./calls/items", exclude = ["*"]);
}
