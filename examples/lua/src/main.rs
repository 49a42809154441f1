//! A prefab attaches a Lua script to its entities, and the script moves them.
//!
//! `include_script!` reads the class in `guard.lua` while the crate compiles. It declares `Guard`,
//! a handle with the script's methods and signals, and `GuardProperties`, which holds the values of
//! its properties. A prefab sets those as it would any component, and is checked against them.

use prebake::hecs::{Entity, World};
use prebake::{Components, Scene, include_prefab};
use prebake_lua::{PlainHost, Result, Runtime, Vector2, include_script};

include_script!(struct Guard = "assets/guard.lua");

/// The keys that a prefab's `data` may have, and their types.
#[derive(Components)]
struct Game {
    scene: Scene,
    guard: GuardProperties,
}

include_prefab!(struct Watch: Game = "assets/watch.prefab");

/// Makes an instance for each entity that has the script.
///
/// A handle must stay on its thread, so it cannot be a component, and is kept beside the world.
fn attach(world: &World, lua: &Runtime) -> Result<Vec<(Entity, Guard)>> {
    let mut guards = Vec::new();
    for (entity, scene, properties) in &mut world.query::<(Entity, &Scene, &GuardProperties)>() {
        let guard = Guard::with_properties(lua, properties)?;
        // The guards walk on the ground, so the script's y is the world's z.
        let [x, _, z] = scene.translation;
        guard.instance().set("position", Vector2 { x, y: z })?;
        guard
            .arrived()
            .connect(|name: String, Vector2 { x, y }| println!("{name} reaches ({x}, {y})"))?;
        guards.push((entity, guard));
    }
    Ok(guards)
}

/// Runs the scripts at one frame a second, and gives the world as they leave it.
fn play(seconds: u32) -> Result<World> {
    // The script extends `Node2D`. There is no engine here, so the host declares what it inherits.
    let host = PlainHost::new().property("Node2D", "position", Vector2::default());
    let lua = Runtime::with_host(host)?;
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
    play(4)?;
    Ok(())
}

#[test]
fn each_guard_walks_the_route_and_the_speed_of_its_entry() {
    let mut world = play(3).unwrap();
    let scenes = world.query_mut::<&Scene>().into_iter();
    let positions: Vec<_> = scenes.map(|scene| scene.translation).collect();
    assert_eq!(positions, [[4.0, 0.0, 2.0], [0.0, 0.0, 6.0]]);
}
