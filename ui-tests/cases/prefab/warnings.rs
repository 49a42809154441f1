#![deny(deprecated)]

prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./warnings.prefab", config = "./warnings.toml");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
