//! A camp of ten entities whose components have text, lists, enums and options.
//!
//! `assets/mixed/camp.prefab` and the hand-written code here describe the same camp, which a test
//! confirms.

use prebake::hecs::{Entity, World};
use prebake::{Components, FromAsset, Parent, Scene, include_prefab, include_prefabs};

#[derive(FromAsset, Debug, PartialEq)]
struct Name(String);

#[derive(FromAsset, Debug, PartialEq)]
enum Ai {
    Idle,
    Guard { radius: f32 },
    Patrol(Vec<[f32; 2]>),
}

#[derive(FromAsset, Debug, PartialEq)]
struct Stats {
    health: u32,
    shield: Option<f32>,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Stack {
    item: &'static str,
    count: u16,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Bag(Vec<Stack>);

#[derive(Components)]
struct Game {
    scene: Scene,
    name: Name,
    ai: Ai,
    stats: Stats,
    bag: Bag,
    a: u8,
    b: u16,
    c: u32,
    d: u64,
}

include_prefab!(pub struct Camp: Game = "assets/mixed/camp.prefab");
include_prefabs!(mod crowded: Game = "assets/mixed");

/// The same camp in a call whose bundles have gone to other sets of components.
pub use crowded::Camp as TabledCamp;

const fn at(x: f32, z: f32) -> Scene {
    Scene {
        translation: [x, 0.0, z],
        ..Scene::IDENTITY
    }
}

const fn stack(item: &'static str, count: u16) -> Stack {
    Stack { item, count }
}

pub fn by_hand(world: &mut World) -> [Entity; Camp::LEN] {
    let e0 = world.spawn((
        at(0.0, 0.0),
        Name("The chief of the camp".into()),
        Ai::Idle,
        Stats {
            health: 50,
            shield: None,
        },
        Bag(vec![stack("coin", 1), stack("bread", 2)]),
    ));
    let e1 = world.spawn((
        at(1.0, 1.0),
        Parent(e0),
        Name("The guard of the camp".into()),
        Ai::Guard { radius: 1.5 },
        Stats {
            health: 51,
            shield: Some(1.25),
        },
    ));
    let e2 = world.spawn((
        at(2.0, 2.0),
        Parent(e0),
        Name("The guard of the camp".into()),
        Ai::Patrol(vec![[0.0, 2.0], [4.0, 2.0], [8.0, 1.0]]),
        Stats {
            health: 52,
            shield: None,
        },
    ));
    let e3 = world.spawn((
        at(3.0, 0.0),
        Parent(e0),
        Name("The archer of the camp".into()),
        Ai::Idle,
        Stats {
            health: 53,
            shield: Some(3.25),
        },
    ));
    let e4 = world.spawn((
        at(4.0, 1.0),
        Parent(e0),
        Name("The smith of the camp".into()),
        Ai::Guard { radius: 4.5 },
        Stats {
            health: 54,
            shield: None,
        },
        Bag(vec![stack("coin", 5), stack("bread", 2)]),
    ));
    let e5 = world.spawn((
        at(5.0, 2.0),
        Parent(e4),
        Name("The anvil of the camp".into()),
        Bag(vec![stack("coin", 6), stack("bread", 2)]),
    ));
    let e6 = world.spawn((
        at(6.0, 0.0),
        Parent(e0),
        Name("The chest of the camp".into()),
        Bag(vec![stack("coin", 7), stack("bread", 2)]),
    ));
    let e7 = world.spawn((
        at(7.0, 1.0),
        Parent(e1),
        Name("The dog of the camp".into()),
        Ai::Guard { radius: 7.5 },
        Stats {
            health: 57,
            shield: Some(7.25),
        },
    ));
    let e8 = world.spawn((
        at(8.0, 2.0),
        Parent(e0),
        Name("The trader of the camp".into()),
        Ai::Patrol(vec![[0.0, 8.0], [4.0, 2.0], [8.0, 1.0]]),
        Stats {
            health: 58,
            shield: None,
        },
        Bag(vec![stack("coin", 9), stack("bread", 2)]),
    ));
    let e9 = world.spawn((
        at(9.0, 0.0),
        Parent(e8),
        Name("The cart of the camp".into()),
        Bag(vec![stack("coin", 10), stack("bread", 2)]),
    ));
    [e0, e1, e2, e3, e4, e5, e6, e7, e8, e9]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_spawns_the_same_camp() {
        type All<'a> = (
            (&'a Scene, Option<&'a Parent>, &'a Name),
            (Option<&'a Ai>, Option<&'a Stats>, Option<&'a Bag>),
        );
        let describe = |spawn: fn(&mut World) -> Vec<Entity>| {
            let mut world = World::new();
            let entities = spawn(&mut world).into_iter();
            let all =
                entities.map(|id| format!("{:?}", world.query_one_mut::<All<'_>>(id).unwrap()));
            all.collect::<Vec<_>>()
        };
        let expected = describe(|world| by_hand(world).to_vec());
        assert_eq!(
            describe(|world| Camp::spawn(world).entities().to_vec()),
            expected
        );
        assert_eq!(
            describe(|world| TabledCamp::spawn(world).entities().to_vec()),
            expected
        );
    }
}
