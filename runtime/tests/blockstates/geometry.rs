//! Resolved models.

use prebake::blockstate::{Geometry, Side};

prebake::include_blockstates!(mod blocks = "./models", geometry);

fn geometry(name: &str) -> Option<Geometry> {
    blocks::models()
        .find(|model| model.name() == name)
        .unwrap()
        .geometry()
}

#[test]
fn parents_are_flattened_and_slots_resolved() {
    let child = geometry("demo:child").unwrap();
    assert!(!child.ambient_occlusion());
    assert_eq!(child.particle().unwrap().name(), "minecraft:block/oak");
    let [post, sheet] = child.elements().collect::<Vec<_>>()[..] else {
        panic!("{child:?}")
    };

    assert_eq!(post.from, [1.0, 2.0, 3.0]);
    assert_eq!(post.to, [4.0, 6.0, 8.5]);
    assert_eq!(post.rotation, None);
    assert!(post.shade);
    assert_eq!(post.light_emission, 0);
    let faces: Vec<_> = post
        .faces()
        .map(|face| (face.side, face.uv, face.texture.name()))
        .collect();
    assert_eq!(
        faces,
        [
            (Side::Down, [1.0, 7.5, 4.0, 13.0], "minecraft:block/oak"),
            (Side::Up, [1.0, 3.0, 4.0, 8.5], "minecraft:block/glass"),
            (Side::North, [12.0, 10.0, 15.0, 14.0], "minecraft:block/oak"),
            (Side::South, [1.0, 10.0, 4.0, 14.0], "minecraft:block/oak"),
            (Side::West, [3.0, 10.0, 8.5, 14.0], "minecraft:block/oak"),
            (Side::East, [7.5, 10.0, 13.0, 14.0], "minecraft:block/oak"),
        ]
    );

    let rotation = sheet.rotation.unwrap();
    let face = sheet.faces().next().unwrap();
    assert_eq!(rotation.origin, [8.0, 0.0, 8.0]);
    assert_eq!(rotation.degrees, [0.0, -22.5, 0.0]);
    assert!(rotation.rescale);
    assert!(!sheet.shade);
    assert_eq!(sheet.light_emission, 7);
    assert_eq!(face.uv, [16.0, 0.0, 0.0, 8.0]);
    assert_eq!(face.rotation, 270);
    assert_eq!(face.cullface, Some(Side::West));
    assert_eq!(face.tintindex, Some(1));
    assert!(face.force_translucent);
    assert_eq!(
        blocks::textures().nth(face.texture.id()),
        Some(face.texture)
    );
}

#[test]
fn a_model_without_elements_differs_from_one_whose_elements_are_unknown() {
    assert!(geometry("demo:water").unwrap().is_empty());
    assert!(geometry("demo:inherits").is_none() && geometry("minecraft:block/stone").is_none());
}
