use prebake::include_prefab;
use prebake_ui_tests::Game;

include_prefab!(struct Lamps: Game = "./overrides.prefab", config = "./game.toml");

fn main() {}
