prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./tags.prefab");

fn main() {
    let asset = Asset::spawn(&mut prebake::hecs::World::new());
    let _ = asset.tags.troch;
    let [_only] = asset.tags.torch;
}
