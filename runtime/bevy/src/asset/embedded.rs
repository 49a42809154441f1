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
            insert(&root, *file);
        }
        #[cfg(feature = "__reload")]
        if prebake::__private::reload::IS_ON {
            let mut served = app.world_mut().get_resource_or_init::<Served>();
            served.0.extend(self.files.iter().map(|&file| ServedFile {
                file,
                bytes: file.bytes(),
                root: root.clone(),
                source: self.source.clone(),
            }));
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

/// Puts a file's bytes where the source finds them, and gives the path of the asset that they are of.
fn insert(root: &Dir, file: EmbeddedFile) -> &'static Path {
    let asset = file.path().strip_suffix(".meta");
    let path = Path::new(asset.unwrap_or(file.path()));
    match asset {
        Some(_) => root.insert_meta(path, file.bytes()),
        None => root.insert_asset(path, file.bytes()),
    }
    path
}

/// The files of all such sources.
#[cfg(feature = "__reload")]
#[derive(bevy_ecs::prelude::Resource, Default)]
struct Served(Vec<ServedFile>);

#[cfg(feature = "__reload")]
struct ServedFile {
    file: EmbeddedFile,
    /// What its source has for it.
    bytes: &'static [u8],
    root: Dir,
    source: AssetSourceId<'static>,
}

/// Serves the newest bytes of each file, and has Bevy load those that have changed.
#[cfg(feature = "__reload")]
pub fn refresh(world: &mut bevy_ecs::prelude::World) {
    let server = world.get_resource::<AssetServer>().cloned();
    let Some((server, mut files)) = server.zip(world.get_resource_mut::<Served>()) else {
        return;
    };
    for ServedFile {
        file,
        bytes,
        root,
        source,
    } in &mut files.0
    {
        if !std::ptr::eq(*bytes, file.bytes()) {
            *bytes = file.bytes();
            server.reload(
                bevy_asset::AssetPath::from_path(insert(root, *file)).with_source(source.clone()),
            );
        }
    }
}
