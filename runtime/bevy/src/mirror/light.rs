//! Lights, shadows and fog.

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_image::Image;
use bevy_light::{
    AmbientLight, DirectionalLight, EnvironmentMapLight, NotShadowCaster, NotShadowReceiver,
    PointLight, RectLight, Skybox, SpotLight,
};
use bevy_math::{Quat, Vec3};
use bevy_pbr::{DistanceFog, FogFalloff};

use super::mirror;

mirror! {
    struct PointLight {
        color: Color,
        #[asset(range = 0.0..)]
        intensity: f32,
        #[asset(range = 0.0..)]
        range: f32,
        #[asset(range = 0.0..)]
        radius: f32,
        shadow_maps_enabled: bool,
        contact_shadows_enabled: bool,
        affects_lightmapped_mesh_diffuse: bool,
        shadow_depth_bias: f32,
        shadow_normal_bias: f32,
        shadow_map_near_z: f32,
    }
    struct SpotLight {
        color: Color,
        #[asset(range = 0.0..)]
        intensity: f32,
        #[asset(range = 0.0..)]
        range: f32,
        #[asset(range = 0.0..)]
        radius: f32,
        shadow_maps_enabled: bool,
        contact_shadows_enabled: bool,
        affects_lightmapped_mesh_diffuse: bool,
        shadow_depth_bias: f32,
        shadow_normal_bias: f32,
        shadow_map_near_z: f32,
        // Up to a right angle. One in degrees is the likely mistake.
        #[asset(range = 0.0..=1.58)]
        outer_angle: f32,
        #[asset(range = 0.0..=1.58)]
        inner_angle: f32,
    }
    struct DirectionalLight {
        color: Color,
        #[asset(range = 0.0..)]
        illuminance: f32,
        shadow_maps_enabled: bool,
        contact_shadows_enabled: bool,
        affects_lightmapped_mesh_diffuse: bool,
        shadow_depth_bias: f32,
        shadow_normal_bias: f32,
    }
    struct RectLight {
        color: Color,
        #[asset(range = 0.0..)]
        intensity: f32,
        #[asset(range = 0.0..)]
        range: f32,
        #[asset(range = 0.0..)]
        width: f32,
        #[asset(range = 0.0..)]
        height: f32,
    }
    struct AmbientLight {
        color: Color,
        #[asset(range = 0.0..)]
        brightness: f32,
        affects_lightmapped_meshes: bool,
    }
    struct EnvironmentMapLight {
        diffuse_map: Handle<Image>,
        specular_map: Handle<Image>,
        intensity: f32,
        rotation: Quat,
        affects_lightmapped_mesh_diffuse: bool,
    }
    struct Skybox { image: Option<Handle<Image>>, brightness: f32, rotation: Quat }
    struct NotShadowCaster;
    struct NotShadowReceiver;

    struct DistanceFog {
        color: Color,
        directional_light_color: Color,
        directional_light_exponent: f32,
        falloff: FogFalloff,
    }
    enum FogFalloff {
        Linear { start: f32, end: f32 },
        Exponential { density: f32 },
        ExponentialSquared { density: f32 },
        Atmospheric { extinction: Vec3, inscattering: Vec3 },
    }
}
