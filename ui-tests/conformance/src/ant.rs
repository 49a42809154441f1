//! Rust types for the components that Ant's prefabs use, in both dialects.
//!
//! They serialise under the files' own keys, so that a test can compare the two.

#![allow(missing_docs, reason = "each mirrors the Ant component of its name")]

use std::collections::BTreeMap;

use prebake::hecs::EntityRef;
use prebake::{AssetPath, Components, FromAsset, Scene};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// An entity, which serialises as a map of its components apart from its scene.
pub struct Data<'a>(pub EntityRef<'a>);

/// Declares the registry and the serialiser of [`Data`] from one list, so that they agree.
macro_rules! registry {
    ($($key:ident: $type:ty,)*) => {
        #[derive(Components)]
        pub struct Ant { scene: Scene, $($key: $type),* }

        impl Serialize for Data<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(None)?;
                $(if let Some(component) = self.0.get::<&$type>() {
                    map.serialize_entry(stringify!($key), &*component)?;
                })*
                map.end()
            }
        }
    };
}

registry! {
    anim_ctrl: AnimCtrl,
    animation: Animation,
    bounding: Bounding,
    camera: Camera,
    daynight: DayNight,
    decal: Decal,
    direct_specular: DirectSpecular,
    exposure: Exposure,
    feature_set: FeatureSet,
    filter_material: FilterMaterial,
    ibl: Ibl,
    ibl_changed: IblChanged,
    light: Light,
    make_shadow: MakeShadow,
    material: Material,
    mesh: Mesh,
    mesh_result: MeshResult,
    outline_info: OutlineInfo,
    point_light: PointLight,
    postprocess_obj: PostprocessObj,
    render_layer: RenderLayer,
    render_object: RenderObject,
    simplemesh: SimpleMesh,
    skinning: Skinning,
    skybox: Skybox,
    texturequad: TextureQuad,
    viewrect2d: ViewRect,
    visible: Visible,
    visible_masks: Masks,
    visible_state: VisibleState,
    water: Water,
}

assets! {
    pub struct File(#[serde(serialize_with = "as_text")] AssetPath);
    pub struct Material(File);
    pub struct Mesh(File);
    pub struct Animation(BTreeMap<String, File>);

    pub struct IblChanged;
    pub struct MakeShadow;
    pub struct PointLight;
    pub struct PostprocessObj;
    pub struct Visible;

    // What the engine's systems fill in.
    pub struct AnimCtrl {}
    pub struct Bounding {}
    pub struct FeatureSet {}
    pub struct FilterMaterial {}
    pub struct RenderObject {}
    pub struct TextureQuad {}
    #[derive(Default)] pub struct MeshResult(bool);
    pub struct SimpleMesh(bool);
    pub struct Skinning(bool);

    #[asset(tag = "type")]
    #[serde(tag = "type")]
    pub enum Light {
        Directional { color: [f32; 4], intensity: f32, intensity_unit: Unit },
        Point { color: [f32; 4], intensity: f32, intensity_unit: Unit, range: f32 },
        Spot {
            color: [f32; 4],
            intensity: f32,
            intensity_unit: Unit,
            range: f32,
            inner_radian: f32,
            outter_radian: f32,
        },
    }
    pub enum Unit { Lux, Candela }

    #[derive(Default)]
    pub enum RenderLayer { #[default] Opacity, Background, Decal, Translucent, TranslucentPlane }

    #[derive(Default)]
    #[asset(flags)]
    #[expect(clippy::struct_excessive_bools, reason = "a flag set")]
    pub struct Masks {
        main_view: bool,
        main_queue: bool,
        selectable: bool,
        cast_shadow: bool,
        outline: bool,
    }
    pub struct VisibleState(Masks);

    #[asset(untagged)]
    #[serde(untagged)]
    pub enum Skybox { Switch(bool), Sized { facesize: u16 } }

    pub struct Ibl {
        #[asset(rename = "LUT")]
        #[serde(rename = "LUT")]
        lut: Size,
        #[asset(range = 0.0..)]
        intensity: f32,
        irradiance: Option<Size>,
        prefilter: Size,
        source: Option<IblSource>,
    }
    pub struct Size { size: u16 }
    pub struct IblSource { tex_name: File, facesize: u16, value: Option<f32> }
    pub struct DirectSpecular { sample_size: SampleSize, material: File }
    pub struct SampleSize { dot: u16, roughness: u16 }

    #[asset(untagged)]
    #[serde(untagged)]
    pub enum DayNight {
        Keyframes {
            ambient: Vec<Keyframe<3>>,
            direct: Vec<Keyframe<4>>,
            rotator: Vec<Keyframe<3>>,
        },
        Images { day: Phase, night: Phase },
    }
    #[serde(bound = "[f32; N]: Serialize")]
    pub struct Keyframe<const N: usize> { time: f32, value: [f32; N] }
    pub struct Phase {
        resources: BTreeMap<String, File>,
        start_rotator: [f32; 3],
        rotate_axis: [f32; 3],
        rotate_range: f32,
    }

    pub struct Camera { frustum: Frustum }
    pub struct Frustum { aspect: f32, fov: f32, n: f32, f: f32 }
    pub struct Exposure {
        r#type: String,
        aperture: f32,
        shutter_speed: f32,
        #[asset(rename = "ISO")]
        #[serde(rename = "ISO")]
        iso: u16,
    }

    pub struct Decal { w: f32, h: f32 }
    pub struct OutlineInfo { outline_scale: f32, outline_color: [f32; 4] }
    #[derive(Default)] pub struct ViewRect { x: i32, y: i32, w: u32, h: u32 }
    pub struct Water { grid_width: u32, grid_height: u32, unit: f32 }
}

fn as_text<S: Serializer>(path: &AssetPath, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(path)
}
