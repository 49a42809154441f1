//! The entity tree as text.

use prebake::hecs::{Entity, World};

use crate::components::{Light, Name, Villager, Visible, Walls};

/// Prints an entity and all that is mounted on it.
pub fn print(world: &prebake::World, entity: Entity, depth: usize) {
    let label = format!("{}{}", "  ".repeat(depth), name(world.ecs(), entity));
    let [x, y, z, _] = world.transform(entity).map_or([0.0; 4], |matrix| matrix[3]);
    // Adding zero turns -0.0 into 0.0.
    let [x, y, z] = [x, y, z].map(|part| (part * 10.0).round() / 10.0 + 0.0);
    println!(
        "{}",
        format!(
            "{label:<20}({x:4.1}, {y:4.1}, {z:4.1})  {}",
            details(world.ecs(), entity)
        )
        .trim_end()
    );

    for child in world.children(entity) {
        print(world, child, depth + 1);
    }
}

fn name(world: &World, entity: Entity) -> &'static str {
    world.get::<&Name>(entity).map_or("?", |name| name.0)
}

fn details(world: &World, entity: Entity) -> String {
    if let Ok(light) = world.get::<&Light>(entity) {
        let state = if world.satisfies::<&Visible>(entity) {
            "lit"
        } else {
            "dark"
        };
        format!(
            "{:?} light {:?} x {}, {state}",
            light.kind, light.color, light.intensity
        )
    } else if let Ok(walls) = world.get::<&Walls>(entity) {
        format!("{} m of {}", walls.height, walls.texture)
    } else if let Ok(villager) = world.get::<&Villager>(entity) {
        format!(
            "works at the {}: {:?}",
            name(world, villager.workplace),
            villager.greeting.trim()
        )
    } else {
        String::new()
    }
}
