use prebake::include_prefab;
use prebake_ui_tests::Game;

include_prefab!(struct Toml: Game = "./formats.toml");
include_prefab!(struct Json: Game = "./formats.json");
include_prefab!(struct Single: Game = "./formats_single.toml");
include_prefab!(struct Comma: Game = "./formats_comma.json");

fn main() {}
