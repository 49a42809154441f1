use prebake::include_prefabs;
use prebake_ui_tests::Game;

include_prefabs!(mod twins: Game = "./twins");
include_prefabs!(mod empty: Game = "./empty");
include_prefabs!(mod absent: Game = "./twin");

fn main() {
    let _ = (twins::Camp, empty::AnyPrefab::ALL);
}
