//! Handles from checked paths.

mod embedded;
#[cfg(feature = "__camera")]
pub(crate) mod inline;
mod preload;
pub(crate) mod shared;

use std::any::type_name;
use std::path::Path;

use bevy_asset::{Asset, AssetServer, Handle};
use bevy_ecs::prelude::World;
pub use embedded::EmbeddedAssets;
#[cfg(feature = "__reload")]
pub use embedded::refresh;
use prebake::__private::{Foreign, Tape, Ty};
#[cfg(feature = "gltf")]
use prebake::gltf;
use prebake::{AssetPath, FromAsset};
pub use preload::Preload;

use crate::Bevy;

/// The folder of Bevy's default source, unless the app says otherwise.
const DEFAULT_FOLDER: &str = "assets/";

impl<A: Asset> FromAsset<Foreign<Bevy>> for Handle<A> {
    const TY: Ty = Ty::Handle(None);

    fn read(tape: &mut Tape<'_>) -> Self {
        shared::by_place(tape, |tape| {
            let path = AssetPath::read(tape);
            load(path, tape.world(type_name::<Self>()))
        })
    }
}

/// Loads a checked path, with its label, through the world's `AssetServer`.
///
/// A field of the type `Handle` is loaded in this way, and needs no attribute.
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
///
/// That only describes it. The `StandardMaterial` that [`Builtin`](crate::Builtin) draws with is
/// `Material0/std`.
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

fn load_labelled<A: Asset>(file: AssetPath, label: Option<String>, world: &World) -> Handle<A> {
    let server = world.resource::<AssetServer>();
    let path = locate(file, server);
    server.load(match label {
        Some(label) => path.with_label(label),
        None => path,
    })
}

/// Bevy's path of a file without its label, by the rules in [`load`]'s table.
pub(crate) fn locate(file: AssetPath, server: &AssetServer) -> bevy_asset::AssetPath<'static> {
    let mut relative = file.path();
    if file.package().is_none() {
        relative = relative.strip_prefix(DEFAULT_FOLDER).unwrap_or(relative);
    }
    // Not parsed, as a file's name may hold a `#`.
    let path = bevy_asset::AssetPath::from_path(Path::new(relative));
    match file.package() {
        Some(package) if server.get_source(package).is_ok() => path.with_source(package),
        _ => path,
    }
}
