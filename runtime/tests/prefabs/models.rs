//! glTF models as prefabs. `gate.glb` holds the JSON of `gate.gltf`.

use glam::{Mat4, Vec3};
use prebake::gltf::{Animations, Material, Mesh, Node, Skin};
use prebake::hecs::{Component, Entity, World};
use prebake::{
    Components, FromAsset, Parent, Scene, Spawnable, Spawner, include_prefab, world_matrix,
};

#[derive(Components)]
struct Everything {
    scene: Scene,
    node: Node,
    mesh: Mesh,
    material: Material,
    skin: Skin,
    animations: Animations,
    lock: u8,
}

include_prefab!(struct Binary: Everything = "tests/prefabs/assets/models/gate.glb|mesh.prefab");
include_prefab!(struct Text: Everything = "tests/prefabs/assets/models/gate.gltf/mesh.prefab");
include_prefab!(struct Locked: Everything = "tests/prefabs/assets/models/locked.prefab");

fn get<T: Component + Copy>(world: &World, entity: Entity) -> Option<T> {
    world.get::<&T>(entity).ok().map(|component| *component)
}

/// A line per entity.
fn outline(prefab: impl Spawnable<World>) -> Vec<String> {
    let mut world = World::new();
    let line = |world: &World, entity: Entity| {
        let parts = [
            get::<Parent>(world, entity).map(|parent| format!("on {}", parent.0.id())),
            get::<Node>(world, entity).map(|node| format!("node {}", node.index)),
            get::<Mesh>(world, entity)
                .map(|mesh| format!("mesh {}.{}", mesh.index, mesh.primitive)),
            get::<Material>(world, entity).map(|material| format!("material {}", material.index)),
            get::<Skin>(world, entity).map(|skin| format!("skin {}", skin.index)),
            get::<u8>(world, entity).map(|lock| format!("lock {lock}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    Spawner::new(prefab, &mut world)
        .spawn()
        .entities()
        .iter()
        .map(|&entity| line(&world, entity))
        .collect()
}

const GATE: [&str; 8] = [
    "",
    "on 0, node 3",
    "on 1, node 1",
    "on 2, mesh 1.0, skin 0",
    "on 2, mesh 1.1, material 0, skin 0",
    "on 1, node 0, mesh 0.0, material 1",
    "on 0, node 4",
    "on 6, node 2",
];

#[test]
fn each_node_of_the_scene_is_an_entity_under_one_root() {
    assert_eq!(outline(Binary), GATE);
    assert_eq!(outline(Text), GATE);

    let mut world = World::new();
    let gate = Binary::spawn(&mut world);
    let BinaryTags {
        frame_001,
        door,
        door_,
        unnamed,
        ..
    } = gate.tags;
    assert_eq!(
        [frame_001, door, door_, unnamed].map(|[entity]| entity.id()),
        [1, 2, 5, 7]
    );
    assert_eq!(
        world_matrix(&world, door_[0]).unwrap()[3],
        [2.0, 0.0, 4.0, 1.0]
    );
    let turned = Mat4::from_translation(Vec3::new(7.0, 8.0, 9.0))
        * Mat4::from_rotation_z(90_f32.to_radians())
        * Mat4::from_scale(Vec3::splat(3.0));
    assert!(
        Mat4::from_cols_array_2d(&world_matrix(&world, unnamed[0]).unwrap())
            .abs_diff_eq(turned, 1e-5)
    );

    let clips = &world.get::<&Animations>(gate.roots()[0]).unwrap().clips;
    assert_eq!(
        clips
            .iter()
            .map(|clip| (clip.index, clip.name))
            .collect::<Vec<_>>(),
        [(0, Some("open")), (1, None)]
    );
    assert_eq!(clips[0].file.path(), "tests/prefabs/assets/models/gate.glb");
}

#[test]
fn a_model_is_overridden_as_any_prefab_is() {
    let mut expected = [&GATE[..], &["on 5"]].concat();
    expected[0] = "lock 1";
    expected[4] = "on 2, material 0, skin 0";
    expected[5] = "on 1, node 0, mesh 0.0, material 0, lock 2";
    assert_eq!(outline(Locked), expected);
}

#[test]
fn a_registry_takes_the_types_that_it_has_under_any_key() {
    #[derive(FromAsset)]
    struct Own(#[expect(dead_code, reason = "it is never made")] String);
    struct Handle(u32);
    fn load(mesh: Mesh) -> Handle {
        Handle(10 * mesh.index + mesh.primitive)
    }
    #[derive(Components)]
    struct Few {
        scene: Scene,
        material: Own,
        #[asset(with = load)]
        shape: Handle,
    }
    include_prefab!(struct Gate: Few = "tests/prefabs/assets/models/gate.glb");

    let mut world = World::new();
    Gate::spawn_many(&mut world, 20);
    assert_eq!(
        world
            .query_mut::<&Handle>()
            .into_iter()
            .map(|handle| handle.0)
            .sum::<u32>(),
        20 * (10 + 11)
    );
    let for_reloading = usize::from(prebake::__private::reload::IS_ON);
    assert_eq!(
        world.iter().map(|entity| entity.len()).max(),
        Some(3 + for_reloading)
    );
}

#[test]
fn a_users_own_material_goes_beside_the_models() {
    #[derive(FromAsset, Clone, Copy)]
    struct Paint {
        color: &'static str,
    }
    #[derive(Components)]
    struct Both {
        scene: Scene,
        material: Paint,
        modelled: Material,
    }
    include_prefab!(struct Painted: Both = "tests/prefabs/assets/models/painted.prefab");

    let mut world = World::new();
    let [door] = Painted::spawn(&mut world).tags.door_;
    assert_eq!(get::<Paint>(&world, door).unwrap().color, "red");
    assert_eq!(get::<Material>(&world, door).unwrap().index, 1);
}

include_prefab!(struct Cellar: Everything = "tests/prefabs/assets/extras/cellar.gltf");

#[test]
fn custom_properties_are_components_where_the_configuration_says_so() {
    let expected = [
        "lock 1",
        "on 0, node 0, lock 7",
        "on 1, node 1",
        "on 0, node 2",
        "on 0, node 3",
    ];
    assert_eq!(outline(Cellar), expected);
}

#[test]
fn two_unicode_forms_of_a_name_get_a_field_each() {
    let cellar = Cellar::spawn(&mut World::new());
    assert_eq!(cellar.tags.café, cellar.entities()[3..4]);
    assert_eq!(cellar.tags.café_, cellar.entities()[4..]);
}

#[test]
fn a_prefab_lists_the_model_that_its_components_name() {
    use prebake::Prefab;

    #[derive(Components)]
    struct Bare {
        scene: Scene,
    }
    include_prefab!(struct Frame: Bare = "tests/prefabs/assets/models/gate.glb");

    let files: Vec<_> = Binary.files().map(prebake::AssetPath::path).collect();
    assert_eq!(files, ["tests/prefabs/assets/models/gate.glb"]);
    assert_eq!(Frame.files().count(), 0);
}
