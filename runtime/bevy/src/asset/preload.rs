//! Loads files before anything that needs them is spawned.

use bevy_asset::{AssetServer, Handle, LoadedUntypedAsset, RecursiveDependencyLoadState};
use bevy_ecs::prelude::Resource;
use prebake::AssetPath;

use super::locate;

/// Files that stay loaded while this is kept. It is what a loading screen waits for.
///
/// ```
/// # use bevy_asset::prelude::*;
/// # use bevy_ecs::prelude::*;
/// # use prebake_bevy::prelude::*;
/// use prebake::Prefab;
/// use prebake_bevy::Preload;
/// # #[derive(Component, prebake::FromAsset)] struct Light { intensity: f32 }
/// # #[derive(prebake::Components)] struct Game { scene: prebake::Scene, light: Light }
/// # prebake::include_prefab!(struct Camp: Game = "assets/camp.prefab");
///
/// fn start(mut commands: Commands, server: Res<AssetServer>) {
///     commands.insert_resource(Preload::new(&server, Camp.files()));
/// }
///
/// fn is_loaded(preload: Res<Preload>, server: Res<AssetServer>) -> bool {
///     preload.is_done(&server)
/// }
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Preload(Vec<Handle<LoadedUntypedAsset>>);

impl Preload {
    /// Starts to load each file, once however often it is given.
    pub fn new(server: &AssetServer, files: impl IntoIterator<Item = AssetPath>) -> Self {
        let load = |file| server.load_builder().load_untyped(locate(file, server));
        let mut handles: Vec<_> = files.into_iter().map(load).collect();
        handles.sort_unstable();
        handles.dedup();
        Self(handles)
    }

    /// The share of the files that are no longer loading, from 0 to 1.
    #[must_use]
    #[expect(
        clippy::cast_precision_loss,
        reason = "a progress bar is not that exact"
    )]
    pub fn progress(&self, server: &AssetServer) -> f32 {
        if self.0.is_empty() {
            return 1.0;
        }
        let done = self.states(server).filter(is_over).count();
        done as f32 / self.0.len() as f32
    }

    /// Whether each file, with all that it needs, has loaded or failed to.
    #[must_use]
    pub fn is_done(&self, server: &AssetServer) -> bool {
        self.states(server).all(|state| is_over(&state))
    }

    /// Whether a file could not be loaded. Bevy logs why.
    #[must_use]
    pub fn has_failed(&self, server: &AssetServer) -> bool {
        self.states(server).any(|state| state.is_failed())
    }

    fn states(&self, server: &AssetServer) -> impl Iterator<Item = RecursiveDependencyLoadState> {
        let files = self.0.iter();
        files.map(|file| server.recursive_dependency_load_state(file))
    }
}

fn is_over(state: &RecursiveDependencyLoadState) -> bool {
    state.is_loaded() || state.is_failed()
}
