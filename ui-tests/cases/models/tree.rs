use prebake::include_prefab;
use prebake_ui_tests::Game;

include_prefab!(struct Cycle: Game = "./cycle.gltf");
include_prefab!(struct Nodes: Game = "./nodes.gltf");

fn main() {}
