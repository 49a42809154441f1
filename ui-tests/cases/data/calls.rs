use std::collections::BTreeMap;

use prebake::{AssetPath, FromAsset, include_data};

#[derive(FromAsset)]
struct Item { price: u32 }

#[derive(FromAsset)]
struct Kit { axe: Item, rope: Item, lantern: Item }

fn main() {
    include_data!(Item = "./calls/levels/world.json", format = "jsno");
    include_data!(Item = "./calls/levels/world.json", at = "a~b");
    include_data!(Item = "./calls/levels/world.json", at = "level/0");
    include_data!(Item = "./calls/levels/world.json", at = "levels/1");
    include_data!(Item = "./calls/levels/world.json", at = "rope");
    include_data!(AssetPath = "./calls/levels/world.json", at = "levels/0/sky");
    include_data!(Kit = "./calls/items");
    include_data!(BTreeMap<String, Item> = "./calls/items", exclude = ["drafts**"]);
    include_data!(BTreeMap<String, Item> = "./calls/items", exclude = ["*"]);
}
