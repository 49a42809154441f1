//! What a 3D mesh is drawn with: the path of a model's material, or one that is written out.

use bevy_asset::Handle;
use bevy_color::{Color, LinearRgba};
use bevy_image::Image;
use bevy_material::{AlphaMode, OpaqueRendererMethod};
use bevy_math::Affine2;
use bevy_mesh::{Mesh3d, UvChannel};
use bevy_pbr::{MeshMaterial3d, ParallaxMappingMethod, StandardMaterial};
use bevy_render::render_resource::Face;
use prebake::FromAsset;

use super::mirror;
use super::shape::MeshSource;
use crate::asset::inline::Inline;

#[derive(FromAsset)]
#[asset(untagged)]
enum MaterialSource {
    Path(Handle<StandardMaterial>),
    Inline(Inline<StandardMaterial>),
}

/// An `Option<Face>` whose default is not `None`, so that needs a word.
#[derive(FromAsset, Clone, Copy)]
enum CullMode {
    Front,
    Back,
    None,
}

fn cull_mode(mode: CullMode) -> Option<Face> {
    match mode {
        CullMode::Front => Some(Face::Front),
        CullMode::Back => Some(Face::Back),
        CullMode::None => None,
    }
}

mirror! {
    type Mesh3d = MeshSource => |source| Self(source.into());
    type MeshMaterial3d<StandardMaterial> = MaterialSource => |source| match source {
        MaterialSource::Path(handle) => Self(handle),
        MaterialSource::Inline(inline) => Self(inline.0),
    };

    struct StandardMaterial {
        base_color: Color,
        base_color_channel: UvChannel,
        base_color_texture: Option<Handle<Image>>,
        emissive: LinearRgba,
        emissive_exposure_weight: f32,
        emissive_channel: UvChannel,
        emissive_texture: Option<Handle<Image>>,
        #[asset(range = 0.0..=1.0)]
        perceptual_roughness: f32,
        #[asset(range = 0.0..=1.0)]
        metallic: f32,
        metallic_roughness_channel: UvChannel,
        metallic_roughness_texture: Option<Handle<Image>>,
        #[asset(range = 0.0..)]
        reflectance: f32,
        specular_tint: Color,
        #[asset(range = 0.0..=1.0)]
        diffuse_transmission: f32,
        #[asset(range = 0.0..=1.0)]
        specular_transmission: f32,
        thickness: f32,
        ior: f32,
        attenuation_distance: f32,
        attenuation_color: Color,
        normal_map_channel: UvChannel,
        normal_map_texture: Option<Handle<Image>>,
        flip_normal_map_y: bool,
        occlusion_channel: UvChannel,
        occlusion_texture: Option<Handle<Image>>,
        #[asset(range = 0.0..=1.0)]
        clearcoat: f32,
        #[asset(range = 0.0..=1.0)]
        clearcoat_perceptual_roughness: f32,
        #[asset(range = 0.0..=1.0)]
        anisotropy_strength: f32,
        anisotropy_rotation: f32,
        double_sided: bool,
        #[asset(with = cull_mode)]
        cull_mode: Option<Face>,
        unlit: bool,
        fog_enabled: bool,
        alpha_mode: AlphaMode,
        depth_bias: f32,
        depth_map: Option<Handle<Image>>,
        parallax_depth_scale: f32,
        parallax_mapping_method: ParallaxMappingMethod,
        max_parallax_layer_count: f32,
        lightmap_exposure: f32,
        opaque_render_method: OpaqueRendererMethod,
        deferred_lighting_pass_id: u8,
        uv_transform: Affine2,
    }
    enum UvChannel { Uv0, Uv1 }
    enum AlphaMode { Opaque, Mask(cutoff: f32), Blend, Premultiplied, AlphaToCoverage, Add, Multiply }
    enum ParallaxMappingMethod { Occlusion, Relief { max_steps: u32 } }
    enum OpaqueRendererMethod { Forward, Deferred, Auto }
}
