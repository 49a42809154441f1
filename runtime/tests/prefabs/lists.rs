//! Lists of components that flatten others, and keys that share a type.

use prebake::hecs::World;
use prebake::{Components, FromAsset, Scene, include_prefab};

use crate::get;

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Mass(f32);

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Bounce(f32);

#[derive(Clone, Debug, PartialEq)]
struct Area(f32);

fn ball(radius: f32) -> Area {
    Area(3.0 * radius * radius)
}

fn slab([width, depth]: [f32; 2]) -> Area {
    Area(width * depth)
}

#[derive(Components)]
struct Contact {
    bounce: Bounce,
    #[asset(with = ball)]
    ball: Area,
}

#[derive(Components)]
struct Physics {
    #[asset(alias = "weight")]
    mass: Mass,
    #[asset(flatten)]
    contact: Contact,
    label: u8,
}

#[derive(Components)]
struct Game {
    scene: Scene,
    #[asset(flatten)]
    physics: Physics,
    label: String,
    #[asset(with = slab)]
    slab: Area,
}

include_prefab!(struct Yard: Game = "tests/prefabs/assets/lists/yard.prefab");

#[test]
fn keys_come_from_each_list_and_the_outermost_wins() {
    let mut world = World::new();
    let tags = Yard::spawn(&mut world).tags;
    let [wooden] = tags.wooden;
    let [plank] = tags.plank;
    assert_eq!(get::<Mass>(&world, wooden), Mass(4.0));
    assert_eq!(get::<Mass>(&world, plank), Mass(1.0));
    assert_eq!(get::<Bounce>(&world, wooden), Bounce(0.5));
    assert_eq!(get::<String>(&world, wooden), "wood");
    assert_eq!(get::<Area>(&world, wooden), Area(12.0));
    assert_eq!(get::<Area>(&world, plank), Area(2.0));
}
