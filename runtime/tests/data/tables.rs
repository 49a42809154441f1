//! `include_table!`: where ids come from, and what can name them.

use std::collections::BTreeMap;

use prebake::hecs::World;
use prebake::{Components, FromAsset, include_prefab, include_table};

#[derive(FromAsset)]
struct Item {
    price: u32,
    dropped_by: Option<MonsterId>,
}

#[derive(FromAsset)]
struct Monster {
    name: &'static str,
    carries: Vec<Gear>,
    calls: MonsterId,
    drops: BTreeMap<ItemId, u8>,
    #[asset(default)]
    sells: BTreeMap<Gear, u8>,
}

#[derive(FromAsset, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[asset(untagged)]
enum Gear {
    Defined(ItemId),
    Enchanted(#[asset(pattern = r".+ \+[0-9]")] &'static str),
}

include_table!(enum MonsterId: Monster = "./assets/tables/game.json", at = "monsters", key = "name");
include_table!(enum ItemId: Item = "./assets/tables/game.json", at = "items");

#[test]
fn tables_name_one_another_and_themselves() {
    let guard = MonsterId::Guard.get();
    assert_eq!(guard.name, "guard");
    let carried = [Gear::Defined(ItemId::RoundShield), Gear::Enchanted("3d +1")];
    assert_eq!(guard.carries, carried);
    assert_eq!(guard.drops, [(ItemId::灯, 2)].into());
    assert_eq!(guard.calls.get().calls, MonsterId::Guard);
    assert_eq!(guard.calls.get().carries, [Gear::Defined(ItemId::_7)]);
    assert_eq!(ItemId::RoundShield.get().dropped_by, Some(MonsterId::Wolf));
}

#[test]
fn a_key_may_be_an_id_or_else_text_of_a_pattern() {
    let sold = [(Gear::Enchanted("7 +2"), 1), (Gear::Defined(ItemId::_7), 2)];
    assert_eq!(MonsterId::Wolf.get().sells, sold.into());
}

#[test]
fn each_id_has_a_variant_and_its_own_name() {
    let rows: Vec<String> = ItemId::ALL
        .iter()
        .map(|id| format!("{id:?}={id}={}", id.get().price))
        .collect();
    let expected = [
        "RoundShield=Round Shield=1",
        "RoundShield_=round_shield=2",
        "_3d=3d=3",
        "灯=灯=4",
        "_7=7=5",
        "Self_=Self=6",
        "Unnamed=?=7",
    ];
    assert_eq!(rows, expected);
    for &id in ItemId::ALL {
        assert_eq!(id.name().parse(), Ok(id));
    }
    let error = "RoundShield".parse::<ItemId>().unwrap_err();
    assert_eq!(error.to_string(), "`ItemId` has no row `RoundShield`");
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn all_threads_get_the_same_rows() {
    include_table!(enum Fresh: Item = "./assets/tables/game.json", at = "items");
    let threads = [(); 4].map(|()| std::thread::spawn(|| Fresh::_3d.get()));
    for thread in threads {
        assert!(std::ptr::eq(thread.join().unwrap(), Fresh::_3d.get()));
    }
}

#[test]
fn a_folder_has_a_row_in_each_file_or_many_in_each_sheet() {
    include_table!(enum SpellId: Item = "./assets/tables/spells");
    include_table!(enum WareId: Item = "./assets/tables/sheets", key = "code");
    assert_eq!(SpellId::ALL, [SpellId::FireSpark, SpellId::Heal]);
    assert_eq!(SpellId::FireSpark.name(), "fire/spark");
    assert_eq!(SpellId::Heal.get().price, 9);
    let wares: Vec<_> = WareId::ALL
        .iter()
        .map(|id| (id.name(), id.get().price))
        .collect();
    assert_eq!(wares, [("007", 1), ("apple", 2), ("axe", 3)]);
}

#[test]
fn a_prefab_has_an_id_as_a_component_and_as_a_key() {
    #[derive(Components)]
    struct Game {
        item: ItemId,
        stock: BTreeMap<ItemId, u8>,
    }
    include_prefab!(struct Chest: Game = "./assets/tables/chest.json");

    let mut world = World::new();
    let chest = Chest::spawn(&mut world).entities()[0];
    let (item, stock) = world
        .query_one_mut::<(&ItemId, &BTreeMap<ItemId, u8>)>(chest)
        .unwrap();
    assert_eq!(*item, ItemId::_3d);
    assert_eq!(*stock, [(ItemId::RoundShield, 2), (ItemId::灯, 1)].into());
}

#[test]
fn an_id_is_saved_by_name() {
    let stock = BTreeMap::from([(ItemId::RoundShield, ItemId::_7)]);
    let json = serde_json::to_string(&stock).unwrap();
    assert_eq!(json, r#"{"Round Shield":"7"}"#);
    assert_eq!(
        serde_json::from_str::<BTreeMap<_, _>>(&json).unwrap(),
        stock
    );
    let binary = postcard::to_allocvec(&ItemId::_3d).unwrap();
    assert_eq!(binary, b"\x023d");
    let error = serde_json::from_str::<ItemId>(r#""4d""#).unwrap_err();
    assert!(error.to_string().contains("has no row `4d`"), "{error}");
}
