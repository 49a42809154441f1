//! Bevy's own types in a component's fields, and the keys that need no feature.

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use prebake::{Components, FromAsset, include_prefab};
use prebake_bevy::prelude::*;

use crate::commanded;

#[derive(Component, FromAsset, Debug, PartialEq)]
struct Patrol {
    goals: Vec<Vec3>,
    facing: Quat,
    tint: Option<Color>,
    post: (Entity, f32),
}

#[derive(Components)]
struct Game {
    scene: prebake::Scene,
    #[asset(flatten)]
    bevy: prebake_bevy::Builtin,
    patrol: Patrol,
}

include_prefab!(struct Guard: Game = "assets/guard.prefab");
include_prefab!(struct Spot: Game = "assets/spot.prefab");

#[test]
fn they_need_no_attribute_and_a_mount_needs_no_scene() {
    let world = &mut World::new();
    let mut guards = world.prefab(Guard).spawn_many(10);
    guards.push(world.spawn_prefab(Guard));
    guards.push(commanded(world, |commands| commands.spawn_prefab(Guard)));
    for guard in guards {
        let post = world.entity(guard.tags.post[0]);
        let expected = Patrol {
            goals: vec![Vec3::new(1.0, 0.0, 2.0)],
            facing: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
            tint: Some(Color::srgb(1.0, 0.0, 0.0)),
            post: (post.id(), 0.5),
        };
        assert_eq!(world.get(guard.tags.guard[0]), Some(&expected));
        assert_eq!(post.get(), Some(&ChildOf(guard.tags.guard[0])));
        assert_eq!(post.get(), Some(&Name::new("Watchtower")));
        assert!(!post.contains::<Transform>());
    }
}

#[test]
fn a_root_with_a_transform_of_its_own_is_placed_and_mounted() {
    let world = &mut World::new();
    let parent = world.spawn_empty().id();
    let at = Vec3::X * 10.0;
    let mut spots = world.prefab(Spot).parent(parent).spawn_each([at; 10]);
    spots.push(world.prefab(Spot).parent(parent).at(at).spawn());
    spots.push(commanded(world, |commands| {
        commands.prefab(Spot).parent(parent).at(at).spawn()
    }));
    for spot in spots {
        let held = world
            .entity(spot.tags.spot[0])
            .components::<(&Transform, &ChildOf)>();
        assert_eq!(
            held,
            (&Transform::from_xyz(10.0, 2.0, 5.0), &ChildOf(parent))
        );
    }
    let [guard] = world.prefab(Guard).at(at).spawn().tags.guard;
    assert_eq!(world.get(guard), Some(&Transform::from_xyz(10.0, 2.0, 0.0)));
}
