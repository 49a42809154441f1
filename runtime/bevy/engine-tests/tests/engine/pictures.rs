//! A model's prefab and Bevy's scene of it, drawn from the same place.
//!
//! The pictures are left in `target/tmp`, to be looked at.

use std::path::Path;

use bevy::animation::graph::AnimationGraphHandle;
use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use prebake_bevy::Play;
use prebake_bevy_engine_tests::{Canvas, Gpu, Model, corpus, run_until};

use crate::{rig, tree};

const SIZE: u32 = 256;

/// A clip of a model, and how far into it the picture is taken.
#[derive(Clone, Copy)]
struct Pose {
    clip: usize,
    seconds: f32,
}

/// An app that draws, with a light and a camera.
struct Studio {
    app: App,
    canvas: Canvas,
    camera: Entity,
}

impl Studio {
    fn new(folder: &str) -> Self {
        let mut app = prebake_bevy_engine_tests::app(folder, Gpu::On, |_: &mut App| {});
        let world = app.world_mut();
        world.resource_mut::<Time<Virtual>>().pause();
        let canvas = Canvas::new(world, SIZE, SIZE);
        let camera = world.spawn((Camera3d::default(), canvas.target())).id();
        let sun = Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
        world.spawn((
            DirectionalLight {
                illuminance: 3000.0,
                ..default()
            },
            sun,
        ));
        Self {
            app,
            canvas,
            camera,
        }
    }

    /// Points the camera at the meshes that there are.
    fn frame(&mut self) {
        self.app.update();
        let world = self.app.world_mut();
        let mut boxes = world.query_filtered::<(&Aabb, &GlobalTransform), With<Mesh3d>>();
        let corners = boxes.iter(world).flat_map(|(aabb, transform)| {
            [aabb.min(), aabb.max()].map(|corner| transform.transform_point(corner.into()))
        });
        let aabb = Aabb::enclosing(corners).unwrap();
        let center = Vec3::from(aabb.center);
        let eye = center + Vec3::new(1.6, 1.0, 2.2) * aabb.half_extents.length();
        let view = Transform::from_translation(eye).looking_at(center, Vec3::Y);
        world.entity_mut(self.camera).insert(view);
    }

    /// Moves each player below `root` to that time, takes a picture, and despawns `root`.
    fn shoot(&mut self, root: Entity, pose: Option<Pose>, name: &str) -> Vec<[u8; 3]> {
        let world = self.app.world_mut();
        for entity in tree(world, root) {
            if let (Some(pose), Some(mut player)) = (pose, world.get_mut::<AnimationPlayer>(entity))
            {
                player.seek_all_by(pose.seconds);
            }
        }
        let posed = if pose.is_some() { "-posed" } else { "" };
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{posed}.png"));
        let pixels = self.canvas.capture(&mut self.app, &path);
        self.app.world_mut().despawn(root);
        pixels
    }

    fn clip(&mut self, model: &Model, pose: Pose) -> Handle<AnimationClip> {
        let path = GltfAssetLabel::Animation(pose.clip).from_asset(model.file);
        let clip = self.app.world().load_asset(path);
        run_until(&mut self.app, |world| {
            world.resource::<AssetServer>().is_loaded(&clip)
        });
        clip
    }

    /// Checks that both pictures agree and show something, and gives one.
    fn compare(&mut self, model: &Model, pose: Option<Pose>) -> Vec<[u8; 3]> {
        let clip = pose.map(|pose| self.clip(model, pose));

        let baked = model.spawn_baked(&mut self.app);
        self.frame();
        if let Some(clip) = &clip {
            self.app
                .world_mut()
                .entity_mut(baked)
                .insert(Play::new(clip.clone()));
        }
        let ours = self.shoot(baked, pose, &format!("{}-prebake", model.file));

        let loaded = model.spawn_loaded(&mut self.app);
        if let Some(clip) = clip {
            play_by_hand(self.app.world_mut(), loaded, clip);
        }
        let theirs = self.shoot(loaded, pose, &format!("{}-bevy", model.file));

        let drawn = theirs.iter().filter(|&&pixel| pixel != theirs[0]).count();
        assert!(
            drawn > theirs.len() / 100,
            "{} is not in the picture",
            model.file
        );
        assert_eq!(differences(&ours, &theirs), 0, "{}", model.file);
        ours
    }
}

fn play_by_hand(world: &mut World, root: Entity, clip: Handle<AnimationClip>) {
    let (graph, node) = AnimationGraph::from_clip(clip);
    let graph = AnimationGraphHandle(world.add_asset(graph));
    for entity in tree(world, root) {
        if let Some(mut player) = world.get_mut::<AnimationPlayer>(entity) {
            player.play(node);
            world.entity_mut(entity).insert(graph.clone());
        }
    }
}

fn differences(a: &[[u8; 3]], b: &[[u8; 3]]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn a_model_with_one_of_everything_draws_as_bevy_draws_it() {
    let mut studio = Studio::new("assets");
    let at_rest = studio.compare(&rig(), None);
    let posed = studio.compare(
        &rig(),
        Some(Pose {
            clip: 1,
            seconds: 0.5,
        }),
    );
    assert!(differences(&at_rest, &posed) > 100);
}

#[test]
#[cfg_attr(not(corpus), ignore = "set PREBAKE_CORPUS")]
fn other_peoples_models_draw_as_bevy_draws_them() {
    let corpus = corpus();
    let mut studio = Studio::new(corpus.folder);
    let mut strides = 0;
    for model in &corpus.models {
        let at_rest = studio.compare(model, None);
        if model.file == "Fox.glb" {
            let running = studio.compare(
                model,
                Some(Pose {
                    clip: 2,
                    seconds: 0.4,
                }),
            );
            assert!(differences(&at_rest, &running) > 1000);
            strides += 1;
        }
    }
    assert_eq!(strides, 1);
}
