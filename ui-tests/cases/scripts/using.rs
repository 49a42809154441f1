use prebake_lua::include_script;

include_script!(struct Guard = "./guard.lua");

#[derive(prebake::Components)]
struct Game {
    guard: GuardProperties,
}

prebake::include_prefab!(struct Watch: Game = "./guard.prefab");

fn main() {}
