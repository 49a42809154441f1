//! The files of an `include_files!` as an asset source.

use std::path::Path;

use bevy_app::{App, Plugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetServer};
use prebake::EmbeddedFile;

/// Makes Bevy load its assets from the program, and not from a folder beside it.
///
/// ```
/// # use bevy_app::App;
/// # #[allow(non_snake_case)]
/// # let DefaultPlugins = bevy_asset::AssetPlugin::default();
/// use prebake_bevy::EmbeddedAssets;
///
/// prebake::include_files!(mod files = "assets", exclude = ["**/*.prefab"]);
///
/// App::new().add_plugins((EmbeddedAssets::new(files::ALL), DefaultPlugins));
/// ```
///
/// A file `x.png.meta` has the settings of `x.png`, as it does in a folder.
///
/// # Panics
///
/// If it is added after Bevy's `AssetPlugin`, which `DefaultPlugins` has.
#[derive(Clone, Debug)]
pub struct EmbeddedAssets {
    files: &'static [EmbeddedFile],
    source: AssetSourceId<'static>,
}

impl EmbeddedAssets {
    /// These files, as the default source.
    #[must_use]
    pub fn new(files: &'static [EmbeddedFile]) -> Self {
        Self {
            files,
            source: AssetSourceId::Default,
        }
    }

    /// Makes them the source of this name instead: `ui` has `ui://x.png`, and the package `ui`.
    #[must_use]
    pub fn named(self, source: &'static str) -> Self {
        Self {
            source: source.into(),
            ..self
        }
    }
}

impl Plugin for EmbeddedAssets {
    fn build(&self, app: &mut App) {
        // Bevy would only log this, and the game would work until it is moved from its folder.
        assert!(
            !app.world().contains_resource::<AssetServer>(),
            "add `EmbeddedAssets` before `DefaultPlugins` or `AssetPlugin`"
        );
        let root = Dir::default();
        for file in self.files {
            match file.path().strip_suffix(".meta") {
                Some(asset) => root.insert_meta(Path::new(asset), file.bytes()),
                None => root.insert_asset(Path::new(file.path()), file.bytes()),
            }
        }
        let reader = MemoryAssetReader { root };
        let source = AssetSourceBuilder::new(move || Box::new(reader.clone()));
        app.register_asset_source(self.source.clone(), source);
    }

    /// An app can have one for each source.
    fn is_unique(&self) -> bool {
        false
    }
}
