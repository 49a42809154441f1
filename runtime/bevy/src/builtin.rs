//! Bevy's own components, as a list that a game flattens into its own.
//!
//! A key like `gltf::Joints` is one that only a model gives. It is in the same list as the key that
//! a file writes for that type, because that is how the checker knows that the two are one type.

#[cfg(feature = "__camera")]
use bevy_camera::visibility;
use prebake::Components;

#[cfg(all(feature = "gltf", feature = "pbr"))]
use crate::model;

/// Bevy's own components, for whichever features are on.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// #[derive(Component, prebake::FromAsset)]
/// struct Health(u32);
///
/// #[derive(prebake::Components)]
/// struct Game {
///     scene: prebake::Scene,
///     #[asset(flatten)]
///     bevy: prebake_bevy::Builtin,
///     health: Health,
/// }
/// ```
///
/// A key is the component's name in `snake_case`, and a field that is left out has Bevy's default.
/// The crate's manual lists them. A key of the game's own wins over one of these.
#[derive(Components)]
#[expect(missing_debug_implementations, reason = "it is never made")]
pub struct Builtin {
    transform: bevy_transform::prelude::Transform,
    name: bevy_ecs::name::Name,

    #[cfg(feature = "__camera")]
    visibility: visibility::Visibility,
    #[cfg(feature = "__camera")]
    visibility_range: visibility::VisibilityRange,
    #[cfg(feature = "__camera")]
    render_layers: visibility::RenderLayers,
    #[cfg(feature = "__camera")]
    no_frustum_culling: visibility::NoFrustumCulling,
    #[cfg(feature = "__camera")]
    camera: bevy_camera::Camera,
    #[cfg(feature = "__camera")]
    #[asset(alias = "camera_2d")]
    camera2d: bevy_camera::Camera2d,
    #[cfg(feature = "__camera")]
    #[asset(alias = "camera_3d")]
    camera3d: bevy_camera::Camera3d,
    #[cfg(feature = "__camera")]
    projection: bevy_camera::Projection,
    #[cfg(feature = "__camera")]
    exposure: bevy_camera::Exposure,
    #[cfg(feature = "__camera")]
    hdr: bevy_camera::Hdr,

    #[cfg(feature = "pbr")]
    #[asset(alias = "mesh_3d")]
    mesh3d: bevy_mesh::Mesh3d,
    #[cfg(feature = "pbr")]
    #[asset(alias = "mesh_material_3d")]
    mesh_material3d: bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>,
    #[cfg(feature = "pbr")]
    point_light: bevy_light::PointLight,
    #[cfg(feature = "pbr")]
    spot_light: bevy_light::SpotLight,
    #[cfg(feature = "pbr")]
    directional_light: bevy_light::DirectionalLight,
    #[cfg(feature = "pbr")]
    rect_light: bevy_light::RectLight,
    #[cfg(feature = "pbr")]
    ambient_light: bevy_light::AmbientLight,
    #[cfg(feature = "pbr")]
    environment_map_light: bevy_light::EnvironmentMapLight,
    #[cfg(feature = "pbr")]
    skybox: bevy_light::Skybox,
    #[cfg(feature = "pbr")]
    not_shadow_caster: bevy_light::NotShadowCaster,
    #[cfg(feature = "pbr")]
    not_shadow_receiver: bevy_light::NotShadowReceiver,
    #[cfg(feature = "pbr")]
    distance_fog: bevy_pbr::DistanceFog,

    #[cfg(feature = "animation")]
    play: crate::Play,

    #[cfg(feature = "sprite")]
    sprite: bevy_sprite::Sprite,
    #[cfg(feature = "sprite")]
    anchor: bevy_sprite::Anchor,
    #[cfg(feature = "sprite")]
    #[asset(alias = "text_2d")]
    text2d: bevy_sprite::Text2d,
    #[cfg(feature = "mesh2d")]
    #[asset(alias = "mesh_2d")]
    mesh2d: bevy_mesh::Mesh2d,
    #[cfg(feature = "mesh2d")]
    #[asset(alias = "mesh_material_2d")]
    mesh_material2d: bevy_sprite_render::MeshMaterial2d<bevy_sprite_render::ColorMaterial>,

    #[cfg(feature = "__2d")]
    text_font: bevy_text::TextFont,
    #[cfg(feature = "__2d")]
    text_color: bevy_text::TextColor,
    #[cfg(feature = "__2d")]
    text_layout: bevy_text::TextLayout,
    #[cfg(feature = "__2d")]
    text_span: bevy_text::TextSpan,
    #[cfg(feature = "__2d")]
    text_bounds: bevy_text::TextBounds,
    #[cfg(feature = "__2d")]
    line_height: bevy_text::LineHeight,
    #[cfg(feature = "__2d")]
    letter_spacing: bevy_text::LetterSpacing,

    #[cfg(feature = "ui")]
    node: bevy_ui::Node,
    #[cfg(feature = "ui")]
    text: bevy_ui::widget::Text,
    #[cfg(feature = "ui")]
    text_shadow: bevy_ui::widget::TextShadow,
    #[cfg(feature = "ui")]
    image_node: bevy_ui::widget::ImageNode,
    #[cfg(feature = "ui")]
    background_color: bevy_ui::BackgroundColor,
    #[cfg(feature = "ui")]
    border_color: bevy_ui::BorderColor,
    #[cfg(feature = "ui")]
    outline: bevy_ui::Outline,
    #[cfg(feature = "ui")]
    box_shadow: bevy_ui::BoxShadow,
    #[cfg(feature = "ui")]
    ui_transform: bevy_ui::UiTransform,
    #[cfg(feature = "ui")]
    z_index: bevy_ui::ZIndex,
    #[cfg(feature = "ui")]
    global_z_index: bevy_ui::GlobalZIndex,
    #[cfg(feature = "ui")]
    ui_target_camera: bevy_ui::UiTargetCamera,
    #[cfg(feature = "ui")]
    is_default_ui_camera: bevy_ui::IsDefaultUiCamera,

    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Node", with = model::node)]
    model_node: model::ModelNode,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Name")]
    model_name: bevy_ecs::name::Name,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Mesh", with = model::mesh)]
    model_mesh: bevy_mesh::Mesh3d,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::MeshName", with = bevy_gltf::GltfMeshName)]
    model_mesh_name: bevy_gltf::GltfMeshName,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Material", with = model::material)]
    model_material: bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::DefaultMaterial", with = model::default_material)]
    model_default_material: bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::MaterialName", with = bevy_gltf::GltfMaterialName)]
    model_material_name: bevy_gltf::GltfMaterialName,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Joints", with = model::skin)]
    model_joints: bevy_mesh::skinning::SkinnedMesh,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::SkinBounds")]
    model_skin_bounds: visibility::DynamicSkinnedMeshBounds,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::MorphWeights", with = model::morphs)]
    model_morph_weights: bevy_mesh::morph::MorphWeights,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::MorphTarget", with = bevy_mesh::morph::MeshMorphWeights::Reference)]
    model_morph_target: bevy_mesh::morph::MeshMorphWeights,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::PointLight")]
    model_point_light: bevy_light::PointLight,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::SpotLight")]
    model_spot_light: bevy_light::SpotLight,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::DirectionalLight")]
    model_directional_light: bevy_light::DirectionalLight,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Unculled")]
    model_unculled: visibility::NoFrustumCulling,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Camera")]
    model_camera: bevy_camera::Camera,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Camera3d")]
    model_camera3d: bevy_camera::Camera3d,
    #[cfg(all(feature = "gltf", feature = "pbr"))]
    #[asset(rename = "gltf::Projection")]
    model_projection: bevy_camera::Projection,
    #[cfg(feature = "animation")]
    #[asset(rename = "gltf::Player")]
    model_player: crate::play::ModelPlayer,
    #[cfg(feature = "animation")]
    #[asset(rename = "gltf::AnimationTarget", with = crate::play::target)]
    model_animation_target: bevy_animation::AnimationTargetId,
    #[cfg(feature = "animation")]
    #[asset(rename = "gltf::AnimatedBy", with = bevy_animation::AnimatedBy)]
    model_animated_by: bevy_animation::AnimatedBy,
}
