#![deny(deprecated)]

use prebake::{AssetPath, Scene, gltf, include_prefab};

#[derive(prebake::Components)]
struct Game { scene: Scene, material: gltf::Material, parts: Vec<AssetPath> }

include_prefab!(struct Careless: Game = "./careless.prefab");

fn main() {}
