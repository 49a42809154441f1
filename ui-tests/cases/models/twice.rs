use prebake::{Scene, gltf, include_prefab};

#[derive(prebake::Components)]
struct Game { scene: Scene, shape: gltf::Mesh }

include_prefab!(struct Twice: Game = "./twice.prefab");

fn main() {}
