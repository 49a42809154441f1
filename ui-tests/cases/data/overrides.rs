prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./overrides.prefab");

fn main() {}
