prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./fields.prefab", config = "./configuration.toml");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
