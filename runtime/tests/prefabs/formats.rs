//! One scene in three formats, with overrides and mounts by tag; and data files.

use std::collections::BTreeMap;

use prebake::hecs::{Entity, World};
use prebake::{
    AssetPath, Components, FromAsset, Parent, Scene, Spawnable, Spawner, include_data,
    include_prefab,
};

#[derive(Components)]
struct Game {
    scene: Scene,
    light: Light,
    shape: Shape,
    sign: Sign,
    watch: Watch,
    visible: Visible,
    stock: BTreeMap<String, u8>,
}

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Light {
    color: [f32; 3],
    power: u32,
    range: Option<f32>,
}

#[derive(FromAsset, Clone, Debug, PartialEq)]
enum Shape {
    Flat,
    Ball(f32),
}

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Sign {
    text: String,
    file: AssetPath,
    price: String,
}

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Watch {
    target: Entity,
}

#[derive(FromAsset)]
struct Visible;

include_prefab!(struct InDataList: Game = "tests/prefabs/assets/formats/yard.prefab");
include_prefab!(struct InToml: Game = "tests/prefabs/assets/formats/yard.toml");
include_prefab!(struct InJson: Game = "tests/prefabs/assets/formats/yard.json");

/// All that an entity was spawned with.
#[derive(Debug, PartialEq)]
struct Seen {
    entity: Entity,
    tags: Vec<&'static str>,
    scene: Option<Scene>,
    parent: Option<Parent>,
    light: Option<Light>,
    shape: Option<Shape>,
    sign: Option<Sign>,
    watch: Option<Watch>,
    is_visible: bool,
}

fn spawn(prefab: impl Spawnable<World>) -> Vec<Seen> {
    let mut world = World::new();
    let instance = Spawner::new(prefab, &mut world).spawn();
    let see = |&entity: &Entity| {
        let tags = ["yard", "outdoors", "left", "post", "bulb", "red"];
        let own = world.entity(entity).unwrap();
        Seen {
            entity,
            tags: tags
                .into_iter()
                .filter(|tag| instance.tag(tag).contains(&entity))
                .collect(),
            scene: own.get::<&Scene>().as_deref().copied(),
            parent: own.get::<&Parent>().as_deref().copied(),
            light: own.get::<&Light>().as_deref().cloned(),
            shape: own.get::<&Shape>().as_deref().cloned(),
            sign: own.get::<&Sign>().as_deref().cloned(),
            watch: own.get::<&Watch>().as_deref().cloned(),
            is_visible: own.has::<Visible>(),
        }
    };
    instance.entities().iter().map(see).collect()
}

#[test]
fn the_three_formats_spawn_equal_worlds() {
    assert_eq!(spawn(InToml), spawn(InDataList));
    assert_eq!(spawn(InJson), spawn(InDataList));
    let sign = spawn(InToml).remove(0).sign.unwrap();
    assert_eq!(&*sign.text, "hello");
    assert_eq!(sign.file.label(), Some("top"));
    assert_eq!(&*sign.price, "$path 5");
}

#[test]
fn an_override_changes_only_what_it_names_and_only_its_own_copy() {
    let [yard, left, white, right, red, moth] = spawn(InDataList).try_into().unwrap();
    assert_eq!(
        white.light,
        Some(Light {
            color: [1.0; 3],
            power: 800,
            range: Some(5.0)
        })
    );
    assert_eq!(&white.shape, &Some(Shape::Ball(1.0)));
    assert!(white.is_visible);
    assert_eq!(&left.tags, &vec!["left", "post"]);

    assert_eq!(right.scene.unwrap().translation, [4.0, 0.0, 0.0]);
    assert_eq!(right.parent, Some(Parent(yard.entity)));
    let expected = Seen {
        tags: vec!["bulb", "red"],
        scene: Some(Scene {
            scale: [3.0; 3],
            translation: [0.0, 2.0, 0.0],
            ..Scene::IDENTITY
        }),
        parent: Some(Parent(right.entity)),
        light: Some(Light {
            color: [1.0, 0.0, 0.0],
            power: 800,
            range: None,
        }),
        shape: Some(Shape::Flat),
        sign: None,
        watch: Some(Watch {
            target: white.entity,
        }),
        is_visible: false,
        entity: red.entity,
    };
    assert_eq!(red, expected);
    assert_eq!(moth.parent, Some(Parent(red.entity)));
    assert_eq!(
        moth.watch,
        Some(Watch {
            target: left.entity
        })
    );
}

#[test]
fn an_overrides_mount_prefers_its_own_instance_and_an_empty_table_replaces() {
    include_prefab!(struct Emptied: Game = "tests/prefabs/assets/formats/emptied.toml");
    let mut world = World::new();
    let &[_, _, post, bulb, moth] = Emptied::spawn(&mut world).entities() else {
        unreachable!()
    };
    assert_eq!(
        [bulb, moth].map(|entity| world.get::<&Watch>(entity).unwrap().target),
        [post; 2]
    );
    assert_eq!(world.get::<&BTreeMap<String, u8>>(bulb).unwrap().len(), 0);
}

#[test]
fn a_data_file_of_any_format_is_any_type() {
    type Lights = BTreeMap<String, Light>;
    let expected = Lights::from([
        (
            "dim".into(),
            Light {
                color: [1.0; 3],
                power: 2,
                range: None,
            },
        ),
        (
            "far".into(),
            Light {
                color: [0.0, 0.0, 1.0],
                power: 9,
                range: Some(40.0),
            },
        ),
    ]);
    assert_eq!(
        include_data!(Lights = "tests/prefabs/assets/formats/lights"),
        expected
    );
    assert_eq!(
        include_data!(Lights = "tests/prefabs/assets/formats/lights.toml"),
        expected
    );
    assert_eq!(
        include_data!(BTreeMap<String, Light> = "./assets/formats/lights.json",),
        expected
    );
}
