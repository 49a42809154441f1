//! Handles from checked paths. Each function is for `#[asset(with = ..)]`.

use std::path::Path;

use bevy_asset::{Asset, AssetServer, Handle};
use bevy_ecs::prelude::World;
use prebake::AssetPath;
#[cfg(feature = "gltf")]
use prebake::gltf;

/// The folder of Bevy's default source, unless the app says otherwise.
const DEFAULT_FOLDER: &str = "assets/";

/// Loads a checked path, with its label, through the world's `AssetServer`.
///
/// ```
/// # use bevy_asset::prelude::*;
/// # use bevy_ecs::prelude::*;
/// # #[derive(Asset, bevy_reflect::TypePath)] struct Image;
/// #[derive(Component, prebake::FromAsset)]
/// struct Banner {
///     #[asset(with = prebake_bevy::load)]
///     frames: Vec<Handle<Image>>,
/// }
/// ```
///
/// | the file is | Bevy loads |
/// |---|---|
/// | `assets/x.png`, in no package | `x.png` |
/// | `/pkg/ui/x.png`, and the app has an asset source named `ui` | `ui://x.png` |
/// | `/pkg/game/x.png` otherwise | `x.png`, so that package must be the default source's folder |
///
/// # Panics
///
/// If the world has no `AssetServer`.
pub fn load<A: Asset>(path: AssetPath, world: &mut World) -> Handle<A> {
    load_labelled(path, path.label().map(String::from), world)
}

/// [Loads](load) a primitive of a model: the `Mesh` that Bevy labels `Mesh0/Primitive0`.
#[cfg(feature = "gltf")]
pub fn load_mesh<A: Asset>(mesh: gltf::Mesh, world: &mut World) -> Handle<A> {
    let label = format!("Mesh{}/Primitive{}", mesh.index, mesh.primitive);
    load_labelled(mesh.file, Some(label), world)
}

/// [Loads](load) a material of a model: the `GltfMaterial` that Bevy labels `Material0`.
#[cfg(feature = "gltf")]
pub fn load_material<A: Asset>(material: gltf::Material, world: &mut World) -> Handle<A> {
    let label = format!("Material{}", material.index);
    load_labelled(material.file, Some(label), world)
}

/// [Loads](load) an animation of a model: the `AnimationClip` that Bevy labels `Animation0`.
#[cfg(feature = "gltf")]
pub fn load_animation<A: Asset>(animation: gltf::Animation, world: &mut World) -> Handle<A> {
    let label = format!("Animation{}", animation.index);
    load_labelled(animation.file, Some(label), world)
}

/// Loads a file with `label` in place of its own, by the rules in [`load`]'s table.
fn load_labelled<A: Asset>(file: AssetPath, label: Option<String>, world: &World) -> Handle<A> {
    let server = world.resource::<AssetServer>();
    let mut relative = file.path();
    if file.package().is_none() {
        relative = relative.strip_prefix(DEFAULT_FOLDER).unwrap_or(relative);
    }
    // Not parsed, as a file's name may hold a `#`.
    let mut path = bevy_asset::AssetPath::from_path(Path::new(relative));
    if let Some(package) = file.package()
        && server.get_source(package).is_ok()
    {
        path = path.with_source(package);
    }
    if let Some(label) = label {
        path = path.with_label(label);
    }
    server.load(path)
}
