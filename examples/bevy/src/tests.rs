//! What the app holds after some frames.

use bevy_asset::{AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

use crate::app;
use crate::components::Visible;
use crate::engine::{Image, Textured};
use crate::play::{Diary, Sky};

const PLANKS: &[u8] = include_bytes!("../../village/assets/textures/planks.svg");

/// Adds a line for an entity and for each of its descendants, with its position in the world.
fn outline(world: &World, entity: Entity, depth: usize, lines: &mut Vec<String>) {
    let name = world.get::<Name>(entity).unwrap();
    let position = world.get::<GlobalTransform>(entity).unwrap().translation();
    // Adding zero turns -0.0 into 0.0.
    let rounded = (position * 10.0).round() / 10.0 + 0.0;
    lines.push(format!("{}{name} {rounded}", "  ".repeat(depth)));
    for &child in world.get::<Children>(entity).into_iter().flatten() {
        outline(world, child, depth + 1, lines);
    }
}

#[test]
fn the_hierarchy_and_the_global_transforms_are_the_villages() {
    let mut app = app();
    app.update();
    let world = app.world_mut();
    let root = world
        .query_filtered::<Entity, (With<Transform>, Without<ChildOf>)>()
        .single(world)
        .unwrap();
    let mut lines = Vec::new();
    outline(world, root, 0, &mut lines);
    let expected = "\
square [0, 0, 0]
  well [0, 0, 2]
    lamp post [-2, 0, 2]
      lantern [-2, 2.5, 2]
    lamp post [2, 0, 2]
      lantern [2, 2.5, 2]
  east plot [8, 0, 0]
    house [8, 0, 0]
      porch [6, 0, 0]
        lamp post [6, 0, 0]
          lantern [6, 2.5, 0]
  Mira [-1, 0, 1]";
    assert_eq!(lines.join("\n"), expected);
}

#[test]
fn another_crates_component_holds_a_loaded_handle() {
    let mut app = app();
    app.update();
    let world = app.world_mut();
    let walls = world.query::<&Textured>().single(world).unwrap();
    assert_eq!(walls.repeats, 3);

    // Another thread loads the image.
    let handle = walls.image.clone();
    for _ in 0..10_000 {
        if app.world().resource::<AssetServer>().is_loaded(&handle) {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
        app.update();
    }
    let images = app.world().resource::<Assets<Image>>();
    assert_eq!(images.get(&handle).expect("it has loaded").0, PLANKS);
}

#[test]
fn a_registered_event_is_a_message_too() {
    let mut app = app();
    let mut lit_after = |hours| {
        for _ in 0..hours {
            app.update();
        }
        app.world_mut()
            .query::<&Visible>()
            .iter(app.world())
            .count()
    };
    assert_eq!([6, 1, 11, 1].map(&mut lit_after), [3, 0, 0, 3]);
    assert_eq!(
        app.world().resource::<Diary>().lines[0],
        r#"00:00  Mira sells water and stew at the well: "Fresh water, traveller?""#
    );

    prebake::schedule! { struct Frame { events: [Sky], systems: [], world: () } }
    let mut frame = Frame::new();
    let mut cursor = frame.events::<Sky>().cursor();
    frame.send(Sky::Dawn);
    frame.run();
    assert_eq!(frame.events().read(&mut cursor).next(), Some(&Sky::Dawn));
}
