prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./variants.prefab");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
