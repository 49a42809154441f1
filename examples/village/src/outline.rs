//! The entity tree as text: a line for each entity, with its name, its position in the world and
//! what its components hold.

use prebake::hecs::{Entity, World};

use crate::components::{Light, Name, Villager, Visible, Walls};
use crate::items::offer;

/// Prints an entity and all that is mounted on it.
pub fn print(world: &prebake::World, entity: Entity, depth: usize) {
    let label = "  ".repeat(depth) + name(world.ecs(), entity);
    let [x, y, z] = position(world, entity);
    let details = details(world.ecs(), entity);
    let line = format!("{label:<20}({x:4.1}, {y:4.1}, {z:4.1})  {details}");
    println!("{}", line.trim_end());

    for child in world.children(entity) {
        print(world, child, depth + 1);
    }
}

/// Where an entity is in the world, rounded to a tenth.
fn position(world: &prebake::World, entity: Entity) -> [f32; 3] {
    // The last column of a transform is its translation.
    let [x, y, z, _] = world.transform(entity).map_or([0.0; 4], |matrix| matrix[3]);
    // Adding zero turns -0.0 into 0.0.
    [x, y, z].map(|coordinate| (coordinate * 10.0).round() / 10.0 + 0.0)
}

fn name(world: &World, entity: Entity) -> &'static str {
    world.get::<&Name>(entity).map_or("?", |name| name.0)
}

/// Describes a lamp, a house or a villager. Of any other entity there is nothing to say.
fn details(world: &World, entity: Entity) -> String {
    if let Ok(light) = world.get::<&Light>(entity) {
        let Light {
            kind,
            color,
            intensity,
        } = &*light;
        let is_lit = world.satisfies::<&Visible>(entity);
        let state = if is_lit { "lit" } else { "dark" };
        format!("{kind:?} light {color:?} x {intensity}, {state}")
    } else if let Ok(walls) = world.get::<&Walls>(entity) {
        format!("{} m of {}", walls.height, walls.texture)
    } else if let Ok(villager) = world.get::<&Villager>(entity) {
        let workplace = name(world, villager.workplace);
        let greeting = villager.greeting.trim();
        let offers: Vec<String> = villager.sells.iter().copied().map(offer).collect();
        format!(
            "works at the {workplace}: {greeting:?} Sells {}",
            offers.join(", ")
        )
    } else {
        String::new()
    }
}
