//! What a file writes, beside the same in Rust.

use std::fmt::Debug;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::ui::{MaxTrackSizingFunction, MinTrackSizingFunction};
use prebake::include_prefab;
use prebake_bevy::prelude::*;
use prebake_bevy_engine_tests::Game;

use crate::app;

include_prefab!(struct Showroom: Game = "assets/showroom.prefab");
include_prefab!(struct Shelf: Game = "assets/shelf.prefab");

/// Most of Bevy's types have no `PartialEq`.
#[track_caller]
fn assert_alike<T: Debug>(found: Option<&T>, expected: T) {
    assert_eq!(format!("{:?}", found.unwrap()), format!("{expected:?}"));
}

#[test]
fn a_light_and_a_shape_have_bevys_defaults_for_the_rest() {
    let mut app = app();
    let world = app.world_mut();
    let [lamp] = world.spawn_prefab(Showroom).tags.lamp;
    let light = PointLight {
        intensity: 800.0,
        color: Color::srgb(1.0, 0.0, 0.0),
        ..default()
    };
    assert_alike(world.get(lamp), light);
    let mesh = world
        .resource::<Assets<Mesh>>()
        .get(world.get::<Mesh3d>(lamp).unwrap());
    assert_eq!(mesh, Some(&Cuboid::new(1.0, 2.0, 3.0).into()));
    let material = StandardMaterial {
        base_color: Color::srgb(0.0, 0.5, 1.0),
        emissive: LinearRgba::rgb(4.0, 2.0, 0.0),
        cull_mode: None,
        alpha_mode: AlphaMode::Mask(0.25),
        ..default()
    };
    let handle = world.get::<MeshMaterial3d<StandardMaterial>>(lamp).unwrap();
    assert_alike(
        world.resource::<Assets<StandardMaterial>>().get(handle),
        material,
    );
}

#[test]
fn cameras_have_the_projection_of_their_kind() {
    let mut app = app();
    let world = app.world_mut();
    let tags = world.spawn_prefab(Showroom).tags;
    let eye = world.entity(tags.eye[0]);
    assert_alike(
        eye.get(),
        Transform::from_xyz(0.0, 2.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y),
    );
    let clear_color = Color::srgba_u8(0, 0, 0, 0x88).into();
    assert_alike(
        eye.get(),
        Camera {
            order: 2,
            clear_color,
            ..default()
        },
    );
    assert_alike(
        eye.get(),
        Projection::from(PerspectiveProjection {
            fov: 1.0,
            ..default()
        }),
    );
    assert_alike(eye.get(), RenderLayers::from_layers(&[0, 3]));
    assert!(eye.contains::<Camera3d>());

    let flat = OrthographicProjection {
        scale: 0.5,
        ..OrthographicProjection::default_2d()
    };
    assert_alike(world.get(tags.flat_eye[0]), Projection::from(flat));
}

#[test]
fn a_sprite_has_its_image_and_its_atlas() {
    let mut app = app();
    let world = app.world_mut();
    let [hero] = world.spawn_prefab(Showroom).tags.hero;
    let sprite = world.get::<Sprite>(hero).unwrap();
    assert_eq!(sprite.image, world.load_asset("tiles.png"));
    let tile = sprite
        .texture_atlas
        .as_ref()
        .unwrap()
        .texture_rect(world.resource());
    assert_eq!(tile, Some(URect::new(8, 0, 16, 8)));
    assert_eq!(world.get(hero), Some(&Anchor::BOTTOM_CENTER));
    let handle = world.get::<MeshMaterial2d<ColorMaterial>>(hero).unwrap();
    let material = world
        .resource::<Assets<ColorMaterial>>()
        .get(handle)
        .unwrap();
    assert_eq!(
        material.color,
        Hsla {
            hue: 30.0,
            ..default()
        }
        .into()
    );
}

#[test]
fn ui_is_written_as_in_css_and_needs_no_transform() {
    let mut app = app();
    let world = app.world_mut();
    let tags = world.spawn_prefab(Showroom).tags;
    let least = MinTrackSizingFunction::Px(80.0);
    let node = Node {
        display: Display::Grid,
        width: percent(33.3),
        left: px(12),
        top: percent(5),
        padding: UiRect::all(Val::Rem(2.0)),
        margin: UiRect::left(px(4)),
        border_radius: BorderRadius::all(px(6)),
        grid_template_columns: vec![
            GridTrack::px(120.0),
            GridTrack::fr(1.0),
            RepeatedGridTrack::minmax(3, least, MaxTrackSizingFunction::Fraction(2.0)),
        ],
        grid_row: GridPlacement::start_span(2, 3),
        ..default()
    };
    assert_eq!(world.get(tags.panel[0]), Some(&node));
    assert_eq!(
        world.get(tags.panel[0]),
        Some(&BorderColor::all(Srgba::WHITE))
    );

    let label = world.entity(tags.label[0]);
    assert_eq!(label.get(), Some(&Text::new("Hello")));
    assert_eq!(label.get(), Some(&Name::new("Greeting")));
    let font = TextFont {
        font_size: FontSize::Px(30.0),
        weight: FontWeight::BOLD,
        ..default()
    };
    assert_eq!(label.get(), Some(&font));
    assert_eq!(label.get(), Some(&ChildOf(tags.panel[0])));
    assert!(!label.contains::<Transform>());
}

#[test]
fn hiding_a_root_hides_what_is_below_its_empty_parents() {
    let mut app = app();
    let mut shelves = app.world_mut().prefab(Shelf).spawn_many(10);
    shelves.push(app.world_mut().spawn_prefab(Shelf));
    shelves.push(app.world_mut().commands().spawn_prefab(Shelf));
    app.world_mut().flush();
    for shelf in shelves {
        let mut shown = |visibility| {
            *app.world_mut()
                .get_mut::<Visibility>(shelf.tags.shelf[0])
                .unwrap() = visibility;
            app.update();
            [shelf.tags.ball, shelf.tags.bead]
                .map(|[mesh]| app.world().get::<InheritedVisibility>(mesh).unwrap().get())
        };
        assert_eq!(shown(Visibility::Inherited), [true, false]);
        assert_eq!(shown(Visibility::Hidden), [false, false]);
    }
}
