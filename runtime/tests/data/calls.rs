//! What a call can name and say: folders, `format`, `at` and `exclude`, and where paths start.

use std::collections::BTreeMap;

use prebake::{AssetPath, Components, FromAsset, Scene};
use prebake::{include_data, include_prefab, include_prefabs};

#[derive(Debug, PartialEq, FromAsset)]
struct Item {
    price: u32,
}

#[derive(Components)]
struct Game {
    scene: Scene,
}

#[test]
fn a_folder_is_a_map_from_the_paths_of_its_files() {
    let items = include_data!(
        BTreeMap<&'static str, Item> = "./assets/calls/items",
        exclude = ["**/*.schema.json", "drafts/**"],
    );
    let expected = [
        ("food/apple", Item { price: 1 }),
        ("rope", Item { price: 4 }),
    ];
    assert_eq!(items, expected.into());
}

#[test]
fn a_part_of_each_file_fills_a_field() {
    #[derive(FromAsset)]
    struct Prices {
        rope: u8,
        #[asset(rename = "food/apple")]
        apple: u8,
    }
    let prices = include_data!(
        Prices = "./assets/calls/items",
        at = "price",
        exclude = ["*.json", "drafts"],
    );
    assert_eq!((prices.rope, prices.apple), (4, 1));
}

#[test]
fn a_part_of_an_editors_file_is_read_without_the_rest() {
    let name = include_data!(
        String = "./assets/calls/world.level",
        format = "json",
        at = "levels/1/name"
    );
    assert_eq!(name, "pit");
}

#[test]
fn a_schema_key_is_no_mistake() {
    let apple = include_data!(Item = "./assets/calls/items/food/apple.json");
    assert_eq!(apple.price, 1);
}

#[test]
fn a_path_may_start_at_the_top_of_its_package() {
    let sky = include_data!(
        AssetPath = "./assets/calls/levels/first.json",
        at = "background"
    );
    assert_eq!((sky.package(), sky.path()), (Some("game"), "art/sky.svg"));

    let paths = include_data!([AssetPath; 3] = "./assets/calls/bevy/levels/first.json");
    assert_eq!(
        paths.map(AssetPath::path),
        ["art/sky.svg", "levels/map.svg", "art/sky.svg"]
    );
}

#[test]
fn a_format_is_that_of_the_named_prefab_alone() {
    include_prefab!(struct Gate: Game = "./assets/calls/gate.object", format = "json");
    assert_eq!(Gate::LEN, 2);
}

#[test]
fn a_stray_file_is_excluded_from_a_folder_of_prefabs() {
    include_prefabs!(mod prefabs: Game = "./assets/calls/prefabs", exclude = ["broken.json"]);
    assert_eq!(prefabs::AnyPrefab::ALL, [prefabs::AnyPrefab::Post]);
}
