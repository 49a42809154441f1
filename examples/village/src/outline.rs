//! The entity tree as text.

use prebake::hecs::{Entity, World};
use prebake::{Parent, world_matrix};

use crate::components::{Light, Name, Villager, Visible, Walls};

/// Prints an entity and all that is mounted on it.
pub fn print(world: &World, entity: Entity, depth: usize) {
    let label = format!("{}{}", "  ".repeat(depth), name(world, entity));
    let [x, y, z, _] = world_matrix(world, entity).map_or([0.0; 4], |matrix| matrix[3]);
    // Adding zero turns -0.0 into 0.0.
    let [x, y, z] = [x, y, z].map(|part| (part * 10.0).round() / 10.0 + 0.0);
    println!("{}", format!("{label:<20}({x:4.1}, {y:4.1}, {z:4.1})  {}", details(world, entity)).trim_end());

    let mut links = world.query::<(Entity, &Parent)>();
    let mut children: Vec<Entity> =
        links.iter().filter(|(_, parent)| parent.0 == entity).map(|(child, _)| child).collect();
    children.sort();
    for child in children {
        print(world, child, depth + 1);
    }
}

fn name(world: &World, entity: Entity) -> &'static str {
    world.get::<&Name>(entity).map_or("?", |name| name.0)
}

fn details(world: &World, entity: Entity) -> String {
    if let Ok(light) = world.get::<&Light>(entity) {
        let state = if world.satisfies::<&Visible>(entity) { "lit" } else { "dark" };
        format!("{:?} light {:?} x {}, {state}", light.kind, light.color, light.intensity)
    } else if let Ok(walls) = world.get::<&Walls>(entity) {
        format!("{} m of {}", walls.height, walls.texture)
    } else if let Ok(villager) = world.get::<&Villager>(entity) {
        format!("works at the {}: {:?}", name(world, villager.workplace), villager.greeting.trim())
    } else {
        String::new()
    }
}
