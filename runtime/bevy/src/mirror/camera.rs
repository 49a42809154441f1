//! Cameras, their projections, and what they see.

use std::ops::Range;

use bevy_camera::visibility::{
    DynamicSkinnedMeshBounds, NoFrustumCulling, RenderLayers, Visibility, VisibilityRange,
};
use bevy_camera::{
    Camera, Camera2d, Camera3d, Camera3dDepthLoadOp, ClearColorConfig, Exposure, Hdr,
    MsaaWriteback, PerspectiveProjection, ScalingMode, SubCameraView, Viewport,
};
use bevy_color::Color;
use bevy_math::{UVec2, Vec2, Vec4};
use prebake::FromAsset;

use super::mirror;

mirror! {
    enum Visibility { Inherited, Hidden, Visible }
    struct VisibilityRange { start_margin: Range<f32>, end_margin: Range<f32>, use_aabb: bool }
    type RenderLayers = Vec<u16> => |layers| layers.into_iter().map(usize::from).collect();
    struct NoFrustumCulling;
    struct DynamicSkinnedMeshBounds;

    struct Camera {
        viewport: Option<Viewport>,
        order: isize,
        is_active: bool,
        msaa_writeback: MsaaWriteback,
        clear_color: ClearColorConfig,
        invert_culling: bool,
        sub_camera_view: Option<SubCameraView>,
    }
    struct Viewport { physical_position: UVec2, physical_size: UVec2, depth: Range<f32> }
    struct SubCameraView { full_size: UVec2, offset: Vec2, size: UVec2 }
    enum MsaaWriteback { Off, Auto, Always }
    struct Camera2d;
    struct Camera3d { depth_load_op: Camera3dDepthLoadOp }
    enum Camera3dDepthLoadOp { Clear(depth: f32), Load }
    struct Exposure { ev100: f32 }
    struct Hdr;

    struct PerspectiveProjection {
        // A field of view in degrees is the likely mistake.
        #[asset(range = 0.0..=3.15)]
        fov: f32,
        aspect_ratio: f32,
        #[asset(at_most = far)]
        near: f32,
        far: f32,
        near_clip_plane: Vec4,
    }
    enum ScalingMode {
        WindowSize,
        Fixed { width: f32, height: f32 },
        AutoMin { min_width: f32, min_height: f32 },
        AutoMax { max_width: f32, max_height: f32 },
        FixedVertical { viewport_height: f32 },
        FixedHorizontal { viewport_width: f32 },
    }
}

#[derive(FromAsset)]
#[asset(untagged)]
enum ClearColor {
    Default,
    None,
    Custom(Color),
}

/// Bevy has two sets of defaults for an orthographic projection.
#[derive(FromAsset)]
enum Projection {
    Perspective(PerspectiveProjection),
    Orthographic(OrthographicProjection),
    #[asset(alias = "orthographic_2d")]
    Orthographic2d(OrthographicProjection),
}

#[derive(FromAsset)]
struct OrthographicProjection {
    near: Option<f32>,
    far: Option<f32>,
    viewport_origin: Option<Vec2>,
    scaling_mode: Option<ScalingMode>,
    scale: Option<f32>,
}

impl OrthographicProjection {
    fn or(self, defaults: &bevy_camera::OrthographicProjection) -> bevy_camera::Projection {
        bevy_camera::Projection::Orthographic(bevy_camera::OrthographicProjection {
            near: self.near.unwrap_or(defaults.near),
            far: self.far.unwrap_or(defaults.far),
            viewport_origin: self.viewport_origin.unwrap_or(defaults.viewport_origin),
            scaling_mode: self.scaling_mode.unwrap_or(defaults.scaling_mode),
            scale: self.scale.unwrap_or(defaults.scale),
            area: defaults.area,
        })
    }
}

mirror! {
    type ClearColorConfig = ClearColor => |mirror| match mirror {
        ClearColor::Default => Self::Default,
        ClearColor::None => Self::None,
        ClearColor::Custom(color) => Self::Custom(color),
    };
    type bevy_camera::Projection = Projection => |mirror| {
        use bevy_camera::OrthographicProjection as Defaults;
        match mirror {
            Projection::Perspective(lens) => Self::Perspective(lens),
            Projection::Orthographic(lens) => lens.or(&Defaults::default_3d()),
            Projection::Orthographic2d(lens) => lens.or(&Defaults::default_2d()),
        }
    };
}
