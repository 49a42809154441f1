//! One tree of ten entities, and each way to spawn it on hecs.
//!
//! `assets/tree.prefab`, `assets/tree.ron` and the hand-written code here describe the same tree,
//! which a test confirms. The components are Bevy's too, for the benchmark of that host.

use bevy_ecs::component::Component;
use prebake::hecs::{BuiltEntityClone, Entity, EntityBuilderClone, World};
use prebake::{Components, FromAsset, Matrix, Parent, Scene, include_prefab};
use serde::Deserialize;

#[derive(Component, FromAsset, Deserialize, Default, Clone, Copy, Debug, PartialEq)]
pub struct Velocity(pub [f32; 3]);

#[derive(Component, FromAsset, Deserialize, Default, Clone, Copy, Debug, PartialEq)]
pub struct Health {
    pub current: u32,
    pub max: u32,
}

#[derive(Component, FromAsset, Deserialize, Default, Clone, Copy, Debug, PartialEq)]
pub struct Team(pub u32);

#[derive(Components)]
struct Game {
    scene: Scene,
    velocity: Velocity,
    health: Health,
    team: Team,
}

include_prefab!(pub struct Tree: Game = "assets/tree.prefab");
include_prefab!(pub struct InlineTree: Game = "assets/tree.prefab", inline);

const fn scene(scale: f32, translation: [f32; 3]) -> Scene {
    Scene {
        scale: [scale; 3],
        translation,
        ..Scene::IDENTITY
    }
}

/// The hand-written spawn, which gives each entity the `extra` components too.
macro_rules! by_hand {
    ($world:ident $(, $extra:expr)*) => {{
        let e0 = $world.spawn((
            scene(1.0, [0.0, 0.0, 0.0]), Velocity([0.0, 1.0, 0.0]),
            Health { current: 90, max: 100 }, Team(0) $(, $extra)*
        ));
        let e1 = $world.spawn((
            scene(1.25, [1.0, 0.5, -1.0]), Parent(e0), Velocity([0.5, 1.0, -0.25]),
            Health { current: 91, max: 101 }, Team(1) $(, $extra)*
        ));
        let e2 = $world.spawn((
            scene(1.5, [2.0, 1.0, -2.0]), Parent(e1), Velocity([1.0, 1.0, -0.5]),
            Health { current: 92, max: 102 }, Team(2) $(, $extra)*
        ));
        let e3 = $world.spawn((
            scene(1.75, [3.0, 1.5, -3.0]), Parent(e1), Velocity([1.5, 1.0, -0.75]),
            Health { current: 93, max: 103 }, Team(0) $(, $extra)*
        ));
        let e4 = $world.spawn((
            scene(2.0, [4.0, 2.0, -4.0]), Parent(e0), Velocity([2.0, 1.0, -1.0]),
            Health { current: 94, max: 104 }, Team(1) $(, $extra)*
        ));
        let e5 = $world.spawn((
            scene(2.25, [5.0, 2.5, -5.0]), Parent(e4), Velocity([2.5, 1.0, -1.25]),
            Health { current: 95, max: 105 }, Team(2) $(, $extra)*
        ));
        let e6 = $world.spawn((
            scene(2.5, [6.0, 3.0, -6.0]), Parent(e4), Velocity([3.0, 1.0, -1.5]),
            Health { current: 96, max: 106 }, Team(0) $(, $extra)*
        ));
        let e7 = $world.spawn((
            scene(2.75, [7.0, 3.5, -7.0]), Parent(e0), Velocity([3.5, 1.0, -1.75]),
            Health { current: 97, max: 107 }, Team(1) $(, $extra)*
        ));
        let e8 = $world.spawn((
            scene(3.0, [8.0, 4.0, -8.0]), Parent(e7), Velocity([4.0, 1.0, -2.0]),
            Health { current: 98, max: 108 }, Team(2) $(, $extra)*
        ));
        let e9 = $world.spawn((
            scene(3.25, [9.0, 4.5, -9.0]), Parent(e7), Velocity([4.5, 1.0, -2.25]),
            Health { current: 99, max: 109 }, Team(0) $(, $extra)*
        ));
        [e0, e1, e2, e3, e4, e5, e6, e7, e8, e9]
    }};
}

pub fn by_hand(world: &mut World) -> [Entity; Tree::LEN] {
    by_hand!(world)
}

/// Where hand-written code keeps an entity's world transform.
pub struct Global(pub Matrix);

pub fn by_hand_with_globals(world: &mut World) -> [Entity; Tree::LEN] {
    by_hand!(world, Global([[0.0; 4]; 4]))
}

/// An entity of `tree.ron`.
#[derive(Deserialize)]
struct Node {
    /// The position of an earlier node.
    parent: Option<usize>,
    scale: f32,
    translation: [f32; 3],
    velocity: Velocity,
    health: Health,
    team: Team,
}

fn parse_ron() -> Vec<Node> {
    ron::from_str(std::hint::black_box(include_str!("../assets/tree.ron")))
        .expect("tree.ron is valid")
}

/// Parses the file again for each spawn.
pub fn from_ron(world: &mut World) -> [Entity; Tree::LEN] {
    let mut entities = [Entity::DANGLING; Tree::LEN];
    for (position, node) in parse_ron().into_iter().enumerate() {
        let Node {
            parent,
            scale,
            translation,
            velocity,
            health,
            team,
        } = node;
        let scene = scene(scale, translation);
        entities[position] = match parent {
            Some(parent) => world.spawn((scene, Parent(entities[parent]), velocity, health, team)),
            None => world.spawn((scene, velocity, health, team)),
        };
    }
    entities
}

/// The tree built once, and cloned for each spawn. Each entity has its parent's position beside it.
pub struct Template(Vec<(BuiltEntityClone, Option<usize>)>);

impl Template {
    pub fn new() -> Self {
        let build = |node: Node| {
            let mut builder = EntityBuilderClone::new();
            builder.add_bundle((
                scene(node.scale, node.translation),
                node.velocity,
                node.health,
                node.team,
            ));
            if node.parent.is_some() {
                builder.add(Parent(Entity::DANGLING));
            }
            (builder.build(), node.parent)
        };
        Self(parse_ron().into_iter().map(build).collect())
    }

    pub fn spawn(&self, world: &mut World) -> [Entity; Tree::LEN] {
        let mut entities = [Entity::DANGLING; Tree::LEN];
        for (position, (built, parent)) in self.0.iter().enumerate() {
            entities[position] = world.spawn(built);
            if let Some(parent) = *parent {
                let link = world
                    .query_one_mut::<&mut Parent>(entities[position])
                    .expect("the template has a parent");
                link.0 = entities[parent];
            }
        }
        entities
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The components of a tree, with each parent as a position.
    fn snapshot(
        spawn: impl FnOnce(&mut World) -> Vec<Entity>,
    ) -> Vec<(Scene, Velocity, Health, Team, Option<usize>)> {
        let mut world = World::new();
        let entities = spawn(&mut world);
        let position = |entity| entities.iter().position(|&other| other == entity).unwrap();
        let row = |&entity: &Entity| {
            let (scene, velocity, health, team, parent) = world
                .query_one_mut::<(&Scene, &Velocity, &Health, &Team, Option<&Parent>)>(entity)
                .unwrap();
            let parent = parent.map(|parent| position(parent.0));
            (*scene, *velocity, *health, *team, parent)
        };
        entities.iter().map(row).collect()
    }

    #[test]
    fn every_contender_spawns_the_same_tree() {
        let expected = snapshot(|world| by_hand(world).to_vec());
        assert_eq!(
            snapshot(|world| Tree::spawn(world).entities().to_vec()),
            expected
        );
        assert_eq!(
            snapshot(|world| InlineTree::spawn(world).entities().to_vec()),
            expected
        );
        assert_eq!(
            snapshot(|world| Tree::spawn_many(world, 100)[57].entities().to_vec()),
            expected
        );
        assert_eq!(snapshot(|world| from_ron(world).to_vec()), expected);
        assert_eq!(
            snapshot(|world| Template::new().spawn(world).to_vec()),
            expected
        );
    }
}
