//! What the villagers sell. A prefab that names an item that the table lacks does not compile.

use prebake::{FromAsset, include_table};

include_table!(pub enum ItemId: Item = "assets/items.toml");

#[derive(FromAsset)]
pub struct Item {
    price: u32,
    /// A row can name others of its own table.
    #[asset(default)]
    made_of: Vec<ItemId>,
}

/// An item as a villager offers it.
pub fn offer(id: ItemId) -> String {
    let Item { price, made_of } = id.get();
    if made_of.is_empty() {
        return format!("{id} for {price}");
    }
    let parts: Vec<&str> = made_of.iter().map(|part| part.name()).collect();
    format!("{id} for {price} (of {})", parts.join(", "))
}
