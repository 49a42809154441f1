//! Models that can be spawned both by prebake and by Bevy's own loader.

use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceSpawner};
use prebake::Spawnable;
use prebake_bevy::Bevy;
use prebake_bevy::prelude::*;

use crate::run_until;

/// Bevy's components and no others.
#[derive(prebake::Components)]
pub struct Game {
    scene: prebake::Scene,
    #[asset(flatten)]
    bevy: prebake_bevy::Builtin,
}

pub struct Model {
    /// Its path in its folder.
    pub file: &'static str,
    /// Spawns its prefab, and gives the root.
    pub spawn: Box<dyn Fn(&mut World) -> Entity>,
}

impl Model {
    #[must_use]
    pub fn new(prefab: impl Spawnable<Bevy>, file: &'static str) -> Self {
        let spawn = Box::new(move |world: &mut World| world.spawn_prefab(prefab).roots()[0]);
        Self { file, spawn }
    }

    /// Spawns the prefab, and waits until its meshes and materials are there.
    pub fn spawn_baked(&self, app: &mut App) -> Entity {
        let root = (self.spawn)(app.world_mut());
        run_until(app, |world| {
            let mut drawn = world.query::<(&Mesh3d, &MeshMaterial3d<StandardMaterial>)>();
            let server = world.resource::<AssetServer>();
            drawn.iter(world).all(|(mesh, material)| {
                server.is_loaded(&mesh.0) && server.is_loaded_with_dependencies(&material.0)
            })
        });
        root
    }

    #[must_use]
    pub fn load_scene(&self, world: &World) -> Handle<WorldAsset> {
        world.load_asset(GltfAssetLabel::Scene(0).from_asset(self.file))
    }

    /// Has Bevy spawn the scene, waits for that, and gives the entity that it is mounted on.
    pub fn spawn_loaded(&self, app: &mut App) -> Entity {
        let scene = self.load_scene(app.world());
        let root = app.world_mut().spawn(WorldAssetRoot(scene)).id();
        run_until(app, |world| {
            let spawner = world.resource::<WorldInstanceSpawner>();
            let instance = world.get::<WorldInstance>(root);
            instance.is_some_and(|instance| spawner.instance_is_ready(**instance))
        });
        root
    }
}

/// Other people's models.
pub struct Corpus {
    pub folder: &'static str,
    pub models: Vec<Model>,
}

/// The models in `$PREBAKE_CORPUS/models`. There are none if that was not set for the build.
#[must_use]
#[cfg_attr(not(corpus), expect(unused_braces, reason = "there are no calls"))]
pub fn corpus() -> Corpus {
    include!(concat!(env!("OUT_DIR"), "/corpus.rs"))
}
