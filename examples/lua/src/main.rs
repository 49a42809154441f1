//! A prefab attaches a Lua script to its entities, and the script moves them.

use prebake::hecs::{Entity, World};
use prebake::{Components, Scene, include_prefab};
use prebake_lua::{PlainHost, Result, Runtime, Vector2, include_script};

include_script!(struct Guard = "assets/guard.lua");

#[derive(Components)]
struct Game {
    scene: Scene,
    guard: GuardProperties,
}

include_prefab!(struct Watch: Game = "assets/watch.prefab");

/// Makes an instance for each entity that has the script. A handle stays on its thread, so it is no component.
fn attach(world: &World, lua: &Runtime) -> Result<Vec<(Entity, Guard)>> {
    let mut guards = Vec::new();
    for (entity, scene, properties) in &mut world.query::<(Entity, &Scene, &GuardProperties)>() {
        let guard = Guard::with_properties(lua, properties)?;
        guard.instance().set(
            "position",
            Vector2 {
                x: scene.translation[0],
                y: scene.translation[2],
            },
        )?;
        guard
            .arrived()
            .connect(|name: String, Vector2 { x, y }| println!("{name} reaches ({x}, {y})"))?;
        guards.push((entity, guard));
    }
    Ok(guards)
}

fn play(seconds: u32) -> Result<World> {
    let lua =
        Runtime::with_host(PlainHost::new().property("Node2D", "position", Vector2::default()))?;
    let mut world = World::new();
    Watch::spawn(&mut world);
    let guards = attach(&world, &lua)?;
    for _ in 0..seconds {
        for (entity, guard) in &guards {
            guard._process(1.0)?;
            let Vector2 { x, y } = guard.instance().get("position")?;
            if let Ok(scene) = world.query_one_mut::<&mut Scene>(*entity) {
                scene.translation = [x, 0.0, y];
            }
        }
    }
    Ok(world)
}

fn main() -> Result<()> {
    play(4).map(drop)
}

#[test]
fn each_guard_walks_the_route_and_the_speed_of_its_entry() {
    let places: Vec<_> = play(3)
        .unwrap()
        .query_mut::<&Scene>()
        .into_iter()
        .map(|scene| scene.translation)
        .collect();
    assert_eq!(places, [[4.0, 0.0, 2.0], [0.0, 0.0, 6.0]]);
}
