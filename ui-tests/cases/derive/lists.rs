use prebake::{Components, include_prefab};

#[derive(Components)]
struct Physics { mass: f32, ball: u8, disc: u8 }

#[derive(Components)]
struct Game {
    #[asset(flatten)]
    physics: Physics,
    slab: u8,
}

include_prefab!(struct Yard: Game = "./lists.prefab");

fn main() {}
