use prebake::include_prefab;
use prebake_ui_tests::{Game, Light};

include_prefab!(struct Missing: Game = "./tag.prefab");
include_prefab!(struct Unlisted = "./tags.prefab");
include_prefab!(struct Optioned: Game = "./tags.prefab", inlined);
include_prefab!(struct Generated: Game = "/pkg/game/tags.prefab");
include_prefab!("./tags.prefab");

fn main() {
    let mut world = prebake::hecs::World::new();
    Missing::spawn(&mut world);
    Unlisted::spawn(&mut world);
    let _: Option<Light> = None;
}
