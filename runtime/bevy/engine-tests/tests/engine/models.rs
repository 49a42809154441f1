//! What a prefab adds to a model: overrides, clips, and entities that exist before it has loaded.

use bevy::asset::AssetEvent;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use prebake::include_prefab;
use prebake_bevy::Play;
use prebake_bevy::prelude::*;
use prebake_bevy_engine_tests::{Game, run_until};

use crate::{Rig, app, rig};

include_prefab!(struct Dressed: Game = "assets/dressed.prefab");

fn color(world: &World, entity: Entity) -> Option<LinearRgba> {
    let handle = world.get::<MeshMaterial3d<StandardMaterial>>(entity)?;
    let material = world.resource::<Assets<StandardMaterial>>().get(handle)?;
    Some(material.base_color.into())
}

#[test]
fn an_override_takes_the_place_of_what_the_model_gives() {
    let mut app = app();
    let tags = app.world_mut().spawn_prefab(Dressed).tags;
    let world = app.world();
    assert_eq!(color(world, tags.cloth[0]), Some(LinearRgba::GREEN));
    let light = world.get::<PointLight>(tags.bulb[0]).unwrap();
    assert_eq!(
        (light.range, light.color),
        (9.0, Color::srgb(1.0, 0.5, 0.25))
    );
    assert!(!world.entity(tags.spot[0]).contains::<Camera>());

    // No scene has this material, so Bevy drops it when the model has loaded.
    run_until(&mut app, |world| color(world, tags.face[0]).is_some());
    assert_eq!(
        color(app.world(), tags.face[0]),
        Some(LinearRgba::rgb(0.1, 0.8, 0.1))
    );
}

#[derive(Resource, Default)]
struct Reloads(usize);

#[test]
fn a_model_is_read_once_for_all_its_parts_and_instances() {
    let mut app = app();
    let count = |mut events: MessageReader<AssetEvent<Mesh>>, mut reloads: ResMut<Reloads>| {
        let is_reload = |event: &&_| matches!(event, AssetEvent::Modified { .. });
        reloads.0 += events.read().filter(is_reload).count();
    };
    app.init_resource::<Reloads>().add_systems(Last, count);
    app.world_mut().prefab(Rig).spawn_many(20);
    rig().spawn_baked(&mut app);
    rig().spawn_baked(&mut app);
    (0..20).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Reloads>().0, 0);
}

#[test]
fn an_entity_that_is_disabled_or_spawned_by_a_late_system_gets_its_mesh() {
    let mut app = app();
    let spawn = |mut commands: Commands| {
        let [wing] = commands.spawn_prefab(Rig).tags.wing;
        commands.entity(wing).insert(Disabled);
    };
    app.add_systems(SpawnScene, spawn.run_if(run_once));
    run_until(&mut app, |world| {
        let mut disabled = world.query_filtered::<&Mesh3d, With<Disabled>>();
        let mesh = disabled.iter(world).next();
        mesh.is_some_and(|mesh| world.resource::<Assets<Mesh>>().contains(mesh))
    });
}

#[test]
fn a_clip_plays_until_another_takes_its_place_or_it_is_removed() {
    let mut app = app();
    let tags = app.world_mut().spawn_prefab(Dressed).tags;
    let hand = |world: &World| world.get::<Transform>(tags.hand[0]).unwrap().translation;
    run_until(&mut app, |world| hand(world).y > 0.1 && hand(world).y < 0.9);
    let before = hand(app.world());
    app.update();
    assert!(hand(app.world()).abs_diff_eq(before + Vec3::Y * 0.01, 1e-4));

    let reach = Play::new(app.world().load_asset("rig.gltf#Animation0"));
    app.world_mut().entity_mut(tags.rig[0]).insert(reach);
    run_until(&mut app, |world| {
        hand(world).x > 0.1 && hand(world).y == 0.0
    });

    app.world_mut().entity_mut(tags.rig[0]).remove::<Play>();
    let before = hand(app.world());
    app.update();
    assert_eq!(hand(app.world()), before);
}
