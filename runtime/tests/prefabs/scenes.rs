//! Transforms, against glam's arithmetic.

use glam::{EulerRot, Mat4, Quat, Vec3};
use prebake::hecs::World;
use prebake::{
    Components, FromAsset, Matrix, Parent, Placement, Scene, include_prefab, world_matrix,
};

use crate::baked;

#[derive(Components)]
struct Game {
    scene: Scene,
    sockets: Sockets,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Sockets(Vec<Scene>);

include_prefab!(struct Shapes: Game = "./assets/spawning/scenes.prefab");

#[track_caller]
fn assert_near(actual: Option<Matrix>, expected: Mat4) {
    let actual = Mat4::from_cols_array_2d(&actual.unwrap());
    assert!(
        actual.abs_diff_eq(expected, 1e-4),
        "{actual} is not {expected}"
    );
}

/// The local matrices of the file's chain of three.
fn locals() -> [Mat4; 3] {
    let matrix =
        |s: [f32; 3], r, t: [f32; 3]| Mat4::from_scale_rotation_translation(s.into(), r, t.into());
    [
        matrix(
            [2.0; 3],
            Quat::from_xyzw(0.0, 0.6, 0.0, 0.8),
            [1.0, 2.0, 3.0],
        ),
        matrix(
            [1.0, 2.0, 3.0],
            Quat::from_euler(EulerRot::ZYX, 0.3, 0.2, 0.1),
            [4.0, 5.0, 6.0],
        ),
        matrix(
            [3.0, 2.0, 1.0],
            Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.5),
            [0.0; 3],
        ),
    ]
}

#[test]
fn every_shape_of_s_r_and_t_is_read() {
    let scenes = baked::<Scene>(Shapes);
    for (scene, expected) in scenes.iter().zip(locals()) {
        assert_near(Some(scene.matrix()), expected);
    }
    assert_eq!(
        scenes.iter().map(|scene| scene.up).collect::<Vec<_>>(),
        [None, None, Some([0.0, 0.0, 1.0]), None]
    );
    assert_eq!(scenes[3], Scene::IDENTITY);
}

#[test]
fn a_field_may_be_a_scene() {
    let moved = Scene {
        scale: [2.0; 3],
        translation: [0.0, 1.0, 0.0],
        ..Scene::IDENTITY
    };
    assert_eq!(
        baked::<Sockets>(Shapes),
        [Sockets(vec![moved, Scene::IDENTITY])]
    );
}

#[test]
fn a_world_matrix_is_the_product_down_from_the_placement() {
    let turn = Quat::from_euler(EulerRot::XYZ, 0.4, -1.0, 2.0);
    let mut world = World::new();
    let placement = Placement::at([7.0, 8.0, 9.0])
        .with_rotation(turn.to_array())
        .with_scale(0.5);
    let placed =
        Mat4::from_scale_rotation_translation(Vec3::splat(0.5), turn, Vec3::new(7.0, 8.0, 9.0));
    let [a, b, c] = locals();

    let single = Shapes::spawner(&mut world).at(placement).spawn();
    assert_near(
        world_matrix(&world, single.entities()[2]),
        placed * a * b * c,
    );
    assert_near(world_matrix(&world, single.entities()[3]), placed);

    let row = (0..30_u8).map(|x| [f32::from(x), 0.0, 0.0]);
    let last = Shapes::spawner(&mut world).at(placement).spawn_each(row)[29];
    assert_near(
        world_matrix(&world, last.entities()[2]),
        placed * Mat4::from_translation(Vec3::X * 29.0) * a * b * c,
    );
}

#[test]
fn a_broken_hierarchy_neither_hangs_nor_panics() {
    let mut world = World::new();
    let &[root, middle, leaf, _] = Shapes::spawn(&mut world).entities() else {
        panic!()
    };
    world.insert_one(root, Parent(leaf)).unwrap();
    assert_eq!(world_matrix(&world, leaf), None);
    world.despawn(middle).unwrap();
    assert_near(world_matrix(&world, leaf), locals()[2]);
    assert_eq!(world_matrix(&world, middle), None);
}
