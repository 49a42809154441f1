//! Handles to the parts of a model, for which its file is read once.
//!
//! Asking Bevy for `ship.glb#Mesh3/Primitive0` reads and converts the whole file, and does so again
//! for each further label. The inverted copy of a material cannot be asked for at all. And only a
//! loader can make a label's handle without loading it.
//!
//! So until the file has loaded, a part is a *stand-in*: a handle that has the part's path and no
//! asset. [`replace_stand_ins`] then puts Bevy's own handles in their place.

use std::fmt;

use bevy_app::{First, SpawnScene};
use bevy_asset::saver::{SavedAsset, SavedAssetBuilder};
use bevy_asset::{Asset, AssetServer, Handle, LoadedUntypedAsset, RenderAssetUsages};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_gltf::GltfAssetLabel;
use bevy_mesh::morph::MorphWeights;
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};
use bevy_pbr::{MeshMaterial3d, StandardMaterial};
use bevy_platform::collections::HashMap;
use prebake::AssetPath;

use crate::asset::locate;
use crate::asset::shared::WeakHandle;

/// Which part of a model. It is displayed as Bevy's label.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Primitive { mesh: u32, primitive: u32 },
    Material { index: u32, is_mirrored: bool },
    DefaultMaterial,
    BindPoses(u32),
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match *self {
            Self::Primitive { mesh, primitive } => GltfAssetLabel::Primitive {
                mesh: mesh as usize,
                primitive: primitive as usize,
            },
            Self::Material { index, is_mirrored } => GltfAssetLabel::Material {
                index: index as usize,
                is_scale_inverted: is_mirrored,
            },
            Self::DefaultMaterial => GltfAssetLabel::DefaultMaterial,
            Self::BindPoses(skin) => GltfAssetLabel::InverseBindMatrices(skin as usize),
        };
        let is_material = matches!(self, Self::Material { .. } | Self::DefaultMaterial);
        write!(out, "{label}{}", if is_material { "/std" } else { "" })
    }
}

/// An asset that a model holds.
pub trait Part: Asset {
    /// Any value. Bevy wants to see one before it gives out a handle with a path.
    fn blank() -> Self;
}

impl Part for Mesh {
    fn blank() -> Self {
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::empty())
    }
}

impl Part for StandardMaterial {
    fn blank() -> Self {
        Self::default()
    }
}

impl Part for SkinnedMeshInverseBindposes {
    fn blank() -> Self {
        Vec::new().into()
    }
}

#[derive(Resource)]
struct Models {
    /// The handle or the stand-in that each part was last given.
    parts: HashMap<(AssetPath, Label), WeakHandle>,
    /// The files whose parts have stand-ins.
    loading: HashMap<bevy_asset::AssetPath<'static>, Handle<LoadedUntypedAsset>>,
}

/// Adds the system too, which is why there is no plugin.
impl FromWorld for Models {
    fn from_world(world: &mut World) -> Self {
        let system = replace_stand_ins.run_if(|models: Res<Self>| !models.loading.is_empty());
        let mut schedules = world.get_resource_or_init::<Schedules>();
        // A schedule is taken out of the world while it runs, and may be what is spawning.
        if schedules.contains(SpawnScene) {
            schedules.add_systems(SpawnScene, system);
        } else {
            schedules.add_systems(First, system);
        }
        Self {
            parts: HashMap::new(),
            loading: HashMap::new(),
        }
    }
}

/// The handle of a part, or a stand-in for it. `A` must be the type that `label` has.
#[inline]
pub fn part<A: Part>(file: AssetPath, label: Label, world: &mut World) -> Handle<A> {
    let models = world.get_resource::<Models>();
    let known = models.and_then(|models| models.parts.get(&(file, label))?.upgrade());
    known.unwrap_or_else(|| request(file, label, world))
}

#[cold]
fn request<A: Part>(file: AssetPath, label: Label, world: &mut World) -> Handle<A> {
    let server = world.resource::<AssetServer>().clone();
    let mut models = world.get_resource_or_init::<Models>();
    let whole = locate(file, &server);
    let own = server.get_handle(whole.clone().with_label(label.to_string()));
    let handle = own.filter(|own| server.is_loaded(own)).unwrap_or_else(|| {
        let load = || server.load_builder().load_untyped(whole.clone());
        models.loading.entry(whole.clone()).or_insert_with(load);
        let blank = A::blank();
        SavedAssetBuilder::new(server.clone(), whole)
            .add_labeled_asset_with_new_handle(label.to_string(), SavedAsset::from_asset(&blank))
    });
    models.parts.insert((file, label), WeakHandle::new(&handle));
    handle
}

/// A query that also finds the entities that are disabled.
type All<'w, 's, C> = Query<'w, 's, &'static mut C, Allow<Disabled>>;

/// Gives each entity Bevy's handles, in the frame in which its model has loaded.
#[expect(clippy::needless_pass_by_value, reason = "it is a system")]
fn replace_stand_ins(
    server: Res<AssetServer>,
    mut models: ResMut<Models>,
    mut meshes: All<Mesh3d>,
    mut materials: All<MeshMaterial3d<StandardMaterial>>,
    mut skins: All<SkinnedMesh>,
    mut morphs: All<MorphWeights>,
) {
    // An untyped handle's one dependency is its file. That does not wait for the model's images.
    let is_over = |_: &_, file: &mut Handle<_>| {
        let state = server.dependency_load_state(&*file);
        state.is_loaded() || state.is_failed()
    };
    let files = models.loading.extract_if(is_over).collect();
    let arrived = Arrived {
        server: &server,
        files,
    };
    if arrived.files.is_empty() {
        return;
    }
    models.parts.clear();
    for mut mesh in &mut meshes {
        if let Some(own) = arrived.own(&mesh.0) {
            mesh.0 = own;
        }
    }
    for mut material in &mut materials {
        if let Some(own) = arrived.own(&material.0) {
            material.0 = own;
        }
    }
    for mut skin in &mut skins {
        if let Some(own) = arrived.own(&skin.inverse_bindposes) {
            skin.inverse_bindposes = own;
        }
    }
    for mut morphs in &mut morphs {
        if let Some(own) = morphs.first_mesh().and_then(|mesh| arrived.own(mesh))
            && let Ok(renewed) = MorphWeights::new(morphs.weights().to_vec(), Some(own))
        {
            *morphs = renewed;
        }
    }
}

/// The files that have just loaded, or failed to.
struct Arrived<'a> {
    server: &'a AssetServer,
    files: HashMap<bevy_asset::AssetPath<'static>, Handle<LoadedUntypedAsset>>,
}

impl Arrived<'_> {
    /// Bevy's handle, if `handle` stands in for a part of a file that has loaded.
    fn own<A: Asset>(&self, handle: &Handle<A>) -> Option<Handle<A>> {
        let path = handle.path()?;
        let file = self.files.get(&path.without_label().into_owned())?;
        let is_due =
            !self.server.is_managed(handle) && self.server.is_loaded_with_direct_dependencies(file);
        // This reads the file again only for a part that none of its scenes has kept.
        is_due.then(|| self.server.load(path.clone()))
    }
}
