prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./syntax.prefab");

fn main() {
    let _ = Asset::spawn(&mut prebake::hecs::World::new()).tags.anything;
}
