#![deny(deprecated)]

prebake::include_prefab!(struct Asset: prebake_ui_tests::Game = "./lenient.prefab", config = "./lenient.toml");

fn main() {}
