prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./eight_mistakes.prefab", config = "./game.toml");

fn main() {
    let asset = Asset::spawn(&mut prebake::hecs::World::new());
    let [_lamp] = asset.tags.lamp;
}
