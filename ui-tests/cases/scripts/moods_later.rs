#![deny(deprecated)]

#[derive(prebake::Components)]
struct Game { beast: BeastProperties }

prebake::include_prefab!(struct Warned: Game = "./moods.prefab");
prebake::include_prefab!(struct Denied: Game = "./moods_denied.prefab", config = "./strict.toml");
prebake_lua::include_script!(struct Beast = "./moods.lua");

fn main() {}
