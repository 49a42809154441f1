use prebake::{World, hecs, schedule, system};

struct Game;

fn is_on(_: &Game) -> bool {
    true
}

#[system]
fn needs_world(_: &World) {}

#[system]
fn needs_context(_: &Game) {}

#[system(run_if = is_on)]
fn needs_neither() {}

schedule! { struct Frame { systems: [needs_world, needs_context, needs_neither], world: hecs::World } }

fn main() {}
