//! Plays the game without a window. This also takes the picture that the manual shows.

use std::env;

use bevy::prelude::*;
use prebake_bevy::EmbeddedAssets;
use prebake_bevy_engine_tests::{Canvas, Gpu, app_with, run_until};

use crate::{Follow, Score, Spin, Walker, files, game};

#[test]
fn walking_past_two_lanterns_lights_them() {
    let mut app = app_with(EmbeddedAssets::new(files::ALL), Gpu::Off, game);
    walk_to_the_middle(&mut app);
    let world = app.world_mut();
    let label = world.query::<&Score>().single(world).unwrap().label;
    assert_eq!(world.get::<Text>(label).unwrap().0, "Lanterns: 2 of 5");
    let mut lights = world.query_filtered::<&InheritedVisibility, With<PointLight>>();
    assert_eq!(lights.iter(world).filter(|light| light.get()).count(), 2);
    let propeller = world.query_filtered::<&Name, With<Spin>>().single(world);
    assert_eq!(propeller.unwrap().as_str(), "Propeller");
}

#[test]
fn the_robot_and_the_hud_are_drawn() {
    let mut app = app_with(EmbeddedAssets::new(files::ALL), Gpu::On, game);
    walk_to_the_middle(&mut app);
    let world = app.world_mut();
    world.resource_mut::<Time<Virtual>>().pause();
    let canvas = Canvas::new(world, 960, 540);
    let camera = world
        .query_filtered::<Entity, With<Follow>>()
        .single(world)
        .unwrap();
    world
        .entity_mut(camera)
        .insert((canvas.target(), IsDefaultUiCamera));
    let pixels = canvas.capture(&mut app, &env::temp_dir().join("lanterns.png"));

    let bar = pixels.iter().filter(|&&pixel| pixel == [0xff, 0xb0, 0x60]);
    assert!(bar.count() > 400);
    let [red, green, _] = pixels[960 * 260 + 470];
    assert!(
        red.saturating_sub(green) > 15,
        "the robot's orange chest is not in the middle"
    );
}

fn walk_to_the_middle(app: &mut App) {
    let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
    keys.press(KeyCode::ArrowRight);
    run_until(app, |world| {
        let mut robot = world.query_filtered::<&Transform, With<Walker>>();
        robot
            .single(world)
            .is_ok_and(|robot| robot.translation.x > 0.3)
    });
}
