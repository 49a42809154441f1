//! Walk a robot around a glade, and light its lanterns.
//!
//! All that is seen is in `assets`. The Rust has only the game's own components and rules.
//! The program holds its assets, so it runs wherever it is copied.

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use prebake::{Components, FromAsset, Prefab, include_files, include_prefab};
use prebake_bevy::prelude::*;
use prebake_bevy::{EmbeddedAssets, Play, Preload};
use prebake_reload::ReloadPlugin;

#[derive(Components)]
struct Game {
    scene: prebake::Scene,
    #[asset(flatten)]
    bevy: prebake_bevy::Builtin,
    walker: Walker,
    follow: Follow,
    spin: Spin,
    lantern: Lantern,
    score: Score,
}

include_prefab!(struct Glade: Game = "assets/glade.prefab");
include_prefab!(struct Hud: Game = "assets/hud.prefab");
include_files!(mod files = "assets", exclude = ["**/*.prefab"]);

#[derive(Component, FromAsset)]
struct Walker {
    speed: f32,
    /// How far from the middle it may go.
    range: f32,
    idle: Handle<AnimationClip>,
    walk: Handle<AnimationClip>,
}

#[derive(Component, FromAsset)]
struct Follow {
    target: Entity,
    offset: Vec3,
}

/// In radians a second.
#[derive(Component, FromAsset)]
struct Spin(f32);

#[derive(Component, FromAsset)]
struct Lantern {
    flame: Entity,
    reach: f32,
    #[asset(skip)]
    is_lit: bool,
}

#[derive(Component, FromAsset)]
struct Score {
    label: Entity,
    bar: Entity,
}

fn main() -> AppExit {
    let assets = EmbeddedAssets::new(files::ALL);
    App::new()
        .add_plugins((assets, DefaultPlugins, ReloadPlugin, game))
        .run()
}

fn game(app: &mut App) {
    app.add_systems(Startup, load);
    let rules = (walk, follow, spin, light, keep_score).chain();
    app.add_systems(
        Update,
        (start.run_if(not(any_with_component::<Walker>)), rules),
    );
}

fn load(mut commands: Commands, server: Res<AssetServer>) {
    commands.insert_resource(Preload::new(&server, Glade.files()));
}

fn start(mut commands: Commands, preload: Res<Preload>, server: Res<AssetServer>) {
    if preload.is_done(&server) {
        commands.spawn_prefab(Glade);
        commands.spawn_prefab(Hud);
    }
}

fn walk(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    robot: Single<(Entity, &Walker, &Play, &mut Transform)>,
) {
    let (robot, walker, play, mut transform) = robot.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let across = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let along = axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
    let mut clip = &walker.idle;
    if let Ok(heading) = Dir3::from_xyz(across, 0.0, along) {
        let goal = transform.translation + heading * walker.speed * time.delta_secs();
        transform.translation = goal.clamp_length_max(walker.range);
        // A glTF model faces +Z, which Bevy calls its back.
        transform.look_to(-heading, Vec3::Y);
        clip = &walker.walk;
    }
    if play.clip != *clip {
        commands.entity(robot).insert(Play::new(clip.clone()));
    }
}

fn follow(
    camera: Single<(&Follow, &mut Transform)>,
    targets: Query<&Transform, Without<Follow>>,
) -> Result {
    let (follow, mut transform) = camera.into_inner();
    transform.translation = targets.get(follow.target)?.translation + follow.offset;
    Ok(())
}

fn spin(time: Res<Time>, spinning: Query<(&Spin, &mut Transform)>) {
    for (Spin(speed), mut transform) in spinning {
        transform.rotate_y(speed * time.delta_secs());
    }
}

fn light(
    mut commands: Commands,
    robot: Single<&Transform, With<Walker>>,
    lanterns: Query<(&mut Lantern, &Transform)>,
) {
    for (mut lantern, transform) in lanterns {
        if transform.translation.distance(robot.translation) < lantern.reach {
            lantern.is_lit = true;
            commands.entity(lantern.flame).insert(Visibility::Inherited);
        }
    }
}

#[expect(clippy::cast_precision_loss, reason = "there are few lanterns")]
fn keep_score(
    score: Single<&Score>,
    lanterns: Query<&Lantern>,
    mut texts: Query<&mut Text>,
    mut nodes: Query<&mut Node>,
) -> Result {
    let all = lanterns.count();
    let lit = lanterns.iter().filter(|lantern| lantern.is_lit).count();
    let text = if lit < all {
        format!("Lanterns: {lit} of {all}")
    } else {
        "All are lit!".to_owned()
    };
    texts.get_mut(score.label)?.set_if_neq(Text(text));
    nodes.get_mut(score.bar)?.width = percent(100.0 * lit as f32 / all as f32);
    Ok(())
}
