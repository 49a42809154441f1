prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./policies.prefab", config = "./game.toml");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
