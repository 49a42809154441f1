#![deny(deprecated)]

#[derive(prebake::Components)]
struct Game { beast: BeastProperties }

prebake_lua::include_script!(struct Beast = "./moods.lua");
prebake::include_prefab!(struct Warned: Game = "./moods.prefab");

fn main() {}
