//! A set of components that is spawned from a table gives the world that its bundle would.
//!
//! One random level is included twice: `inline`, so with a bundle for each set, and in a folder
//! whose bundles have gone to other sets. Both then go through the same random spawns.

use std::cell::RefCell;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::Transform;
use prebake::{
    Components, EntityRef, FromAsset, Parent, Scene, Spawnable, Spawner, hecs, include_prefab,
    include_prefabs,
};
use prebake_bevy::{Bevy, SpawnPrefab};

thread_local! {
    /// What has been made, hooked and dropped, in order.
    static LOG: RefCell<Vec<String>> = RefCell::default();
    /// How many more `Sparse` components can be made before one panics.
    static FUSE: RefCell<Option<usize>> = RefCell::default();
}

fn log(line: String) {
    LOG.with_borrow_mut(|log| log.push(line));
}

#[derive(Component, Debug)]
#[component(on_add = look_around, on_insert = look_around, on_remove = look_around)]
#[require(Needed)]
struct Counted(u8);

fn counted(number: u8) -> Counted {
    log(format!("made {number}"));
    Counted(number)
}

impl Drop for Counted {
    fn drop(&mut self) {
        log(format!("dropped {}", self.0));
    }
}

#[derive(Component, Default, Debug)]
#[component(on_add = look_around)]
struct Needed;

#[derive(Component, Debug)]
#[component(storage = "SparseSet", on_add = look_around)]
struct Sparse(#[expect(dead_code, reason = "it is only printed")] u8);

fn sparse(number: u8) -> Sparse {
    if let Some(left) = FUSE.take() {
        assert!(left > 0, "the fuse has blown");
        FUSE.set(Some(left - 1));
    }
    Sparse(number)
}

#[derive(Component, FromAsset, Debug)]
struct Bag(#[expect(dead_code, reason = "it is only printed")] Vec<String>);

#[derive(Component, FromAsset, Debug)]
enum Mood {
    Calm,
    Angry(#[expect(dead_code, reason = "it is only printed")] u8),
}

#[derive(Component, FromAsset, Debug)]
struct Marker;

#[derive(Component, FromAsset, Debug)]
struct Flag(#[expect(dead_code, reason = "it is only printed")] bool);

#[derive(Component, FromAsset, Debug, Default)]
struct Ammo(#[expect(dead_code, reason = "it is only printed")] u8);

#[derive(Component, FromAsset, Debug)]
struct Follow(#[expect(dead_code, reason = "it is only printed")] EntityRef);

#[derive(Component, FromAsset)]
struct Filler<const N: u8>(#[expect(dead_code, reason = "none is spawned")] u8);

fn label(text: &'static str) -> Name {
    Name::new(text)
}

fn place(x: f32) -> Transform {
    Transform::from_xyz(x, 7.0, 7.0)
}

#[derive(Components)]
struct Game {
    scene: Scene,
    #[asset(with = counted)]
    counted: Counted,
    #[asset(with = sparse)]
    sparse: Sparse,
    #[asset(with = label)]
    label: Name,
    #[asset(with = place)]
    place: Transform,
    bag: Bag,
    mood: Mood,
    marker: Marker,
    flag: Flag,
    ammo: Ammo,
    follow: Follow,
    a: Filler<0>,
    b: Filler<1>,
    c: Filler<2>,
    d: Filler<3>,
}

include_prefab!(struct Typed: Game = "$OUT_DIR/scale/sets/level.prefab", inline);
include_prefabs!(mod tabled: Game = "$OUT_DIR/scale/sets");

/// Each component that an entity has of these types. `$get` is the host's way to borrow one.
macro_rules! describe {
    ($entity:expr, $($ty:ty),*) => {{
        let entity = $entity;
        let all: &[&dyn Debug] = &[$(&entity.get::<$ty>().map(|one| format!("{:?}", &*one))),*];
        format!("{all:?}")
    }};
}

fn describe_in_hecs(entity: hecs::EntityRef<'_>) -> String {
    let own = describe!(
        entity, &Counted, &Sparse, &Name, &Transform, &Bag, &Mood, &Marker
    );
    let more = describe!(entity, &Flag, &Ammo, &Follow, &Scene, &Parent);
    format!("{:?} {} {own} {more}", entity.entity(), entity.len())
}

fn describe_in_bevy(entity: bevy_ecs::world::EntityRef<'_>) -> String {
    let own = describe!(entity, Counted, Sparse, Name, Transform, Bag, Mood, Marker);
    let more = describe!(entity, Flag, Ammo, Follow, Needed, ChildOf, Children);
    let len = entity.archetype().component_count();
    format!("{} {len} {own} {more}", entity.id())
}

/// A hook that logs all that it can see of its entity.
#[expect(
    clippy::needless_pass_by_value,
    reason = "Bevy gives hooks this signature"
)]
fn look_around(world: DeferredWorld<'_>, context: HookContext) {
    let name = world.components().get_info(context.component_id).unwrap();
    let size = name.layout().size();
    let storage = name.storage_type();
    log(format!(
        "hook of {size} {storage:?}: {}",
        describe_in_bevy(world.entity(context.entity))
    ));
}

/// Spawns in every way, and gives the log, with the entities that were left.
fn play_in_hecs(prefab: impl Spawnable<hecs::World>, seed: u64) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut world = prebake::World::new();
    let anchor = world.spawn_now(|world| world.create_entity((Scene::IDENTITY,)).spawn());
    for _ in 0..8 {
        let at = [random.f32(), 2.0, 3.0];
        let spawner = Spawner::new(prefab, world.ecs_mut());
        match random.u8(..6) {
            0 => _ = spawner.spawn(),
            1 => _ = spawner.at(at).parent(anchor).with((counted(1),)).spawn(),
            2 => _ = spawner.spawn_many(random.usize(..20)),
            3 => _ = spawner.at(at).spawn_each([at; 13]),
            4 => _ = world.create_instance(prefab).at(at).parent(anchor).spawn(),
            _ => {
                // The values of an entity that is gone before it is built are dropped.
                let instance = world.create_instance(prefab).spawn();
                let gone = instance.entities()[random.usize(..30)];
                world.ecs_mut().despawn(gone).unwrap();
            }
        }
        world.step();
    }
    let mut entities: Vec<String> = world.ecs().iter().map(describe_in_hecs).collect();
    entities.sort();
    let mut lines = LOG.take();
    lines.append(&mut entities);
    drop(world);
    lines.append(&mut sorted(LOG.take()));
    lines
}

fn play_in_bevy(prefab: impl Spawnable<Bevy>, seed: u64) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut world = World::new();
    world.add_observer(|added: On<Add<Transform>>| log(format!("placed {}", added.entity)));
    world.add_observer(|added: On<Add<Name>>| log(format!("named {}", added.entity)));
    let anchor = world.spawn_empty().id();
    let mut entities = Vec::new();
    for _ in 0..8 {
        let at = Transform::from_xyz(random.f32(), 2.0, 3.0);
        let mut instances = Vec::new();
        match random.u8(..6) {
            0 => instances.push(world.spawn_prefab(prefab)),
            1 => instances.push(
                world
                    .prefab(prefab)
                    .at(at)
                    .parent(anchor)
                    .with(counted(1))
                    .spawn(),
            ),
            2 => instances = world.prefab(prefab).spawn_many(random.usize(..8)),
            3 => instances = world.commands().prefab(prefab).at(at).spawn_each([at; 2]),
            4 => instances.push(world.commands().prefab(prefab).parent(anchor).spawn()),
            _ => instances = world.prefab(prefab).at(at).spawn_each([at; 9]),
        }
        world.flush();
        entities.extend(
            instances
                .iter()
                .flat_map(|instance| instance.entities().to_vec()),
        );
    }
    let mut lines = LOG.take();
    lines.extend(
        entities
            .iter()
            .map(|&id| describe_in_bevy(world.entity(id))),
    );
    world.despawn(anchor);
    drop(world);
    lines.append(&mut sorted(LOG.take()));
    lines
}

/// A world drops its components in the order of its archetypes, which is its own affair.
fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

#[track_caller]
fn assert_same(typed: &[String], tabled: &[String], seed: u64) {
    assert!(typed.iter().any(|line| line.starts_with("dropped")));
    for (line, (typed, tabled)) in typed.iter().zip(tabled).enumerate() {
        assert_eq!(typed, tabled, "line {line} of the seed {seed}");
    }
    assert_eq!(typed.len(), tabled.len());
}

#[test]
fn hecs_gets_the_same_world() {
    for seed in 0..20 {
        assert_same(
            &play_in_hecs(Typed, seed),
            &play_in_hecs(tabled::Level, seed),
            seed,
        );
    }
}

#[test]
fn bevy_gets_the_same_world_and_runs_the_same_hooks() {
    for seed in 0..20 {
        assert_same(
            &play_in_bevy(Typed, seed),
            &play_in_bevy(tabled::Level, seed),
            seed,
        );
    }
}

#[test]
fn a_panic_in_the_middle_of_a_set_leaks_nothing() {
    let spawns: [fn(); 2] = [
        || _ = tabled::Level::spawn(&mut hecs::World::new()),
        || _ = World::new().spawn_prefab(tabled::Level),
    ];
    for (spawn, fuse) in spawns
        .into_iter()
        .flat_map(|spawn| (0..5).map(move |at| (spawn, at)))
    {
        FUSE.set(Some(fuse));
        assert!(catch_unwind(AssertUnwindSafe(spawn)).is_err());
        let lines = LOG.take();
        let count = |word| lines.iter().filter(|line| line.starts_with(word)).count();
        assert_eq!(count("made"), count("dropped"));
    }
}
