//! Instances: their order, tags and mounts, and each way to spawn them.

use prebake::hecs::{Entity, World};
use prebake::{
    Components, EntityRef, FromAsset, Instance, Parent, Prefab, Scene, Spawnable, Spawner,
    include_prefab,
};

use crate::get;

#[derive(Components)]
struct Game {
    scene: Scene,
    name: &'static str,
    visible: Visible,
    leash: Leash,
    owner: Entity,
}

#[derive(FromAsset)]
struct Visible;

#[derive(FromAsset, Clone, Debug, PartialEq)]
struct Leash {
    length: u8,
    to: EntityRef,
    knots: Vec<Entity>,
}

include_prefab!(struct Yard: Game = "./assets/spawning/yard.prefab");
include_prefab!(
    /// The same, from the package's root.
    struct InlineYard: Game = "tests/prefabs/assets/spawning/yard.prefab",
    inline,
);

// A call that is switched off reads no file.
include_prefab!(#[cfg(false)] struct Yard: Game = "./missing.prefab");
include_prefab!(
    #[cfg(true)]
    #[deprecated]
    struct Fence: Game = "./assets/spawning/fence.prefab"
);
#[expect(deprecated)]
const _: () = assert!(Fence::LEN == 3);

const _: () = assert!(Yard::LEN == 9);

/// Checks all that `yard.prefab` says. Its roots are mounted on `outer`.
#[track_caller]
fn assert_is_yard<P: Prefab>(world: &World, yard: &Instance<P>, outer: Option<Entity>) {
    let all = yard.entities();
    let names: Vec<&str> = all.iter().map(|&entity| get(world, entity)).collect();
    assert_eq!(
        names,
        [
            "clock", "ground", "left", "right", "rail", "dog", "left", "right", "rail"
        ]
    );
    assert_eq!(yard.roots(), [all[1], all[6], all[7]]);

    let parents: Vec<_> = all
        .iter()
        .map(|&entity| world.get::<&Parent>(entity).ok().map(|parent| parent.0))
        .collect();
    let on = |position: usize| Some(all[position]);
    assert_eq!(
        parents,
        [None, outer, on(1), on(1), on(3), on(1), outer, outer, on(7)]
    );

    assert_eq!(
        get::<Leash>(world, all[5]),
        Leash {
            length: 2,
            to: all[0].into(),
            knots: vec![all[1]]
        }
    );
    assert_eq!(
        [4, 5, 8].map(|position| get::<Entity>(world, all[position])),
        [all[2], all[1], all[6]]
    );
    assert!(world.satisfies::<&Visible>(all[1]) && !world.satisfies::<&Visible>(all[5]));
    assert!(!world.satisfies::<&Scene>(all[0]));
}

#[test]
fn tags_are_typed_and_can_be_looked_up() {
    let yard = Yard::spawn(&mut World::new());
    let all = yard.entities();
    let posts: [Entity; 4] = yard.tags.post;
    assert_eq!(posts, [all[2], all[3], all[6], all[7]]);
    let odd = [
        yard.tags.r#type,
        yard.tags.plane_001,
        yard.tags.灯,
        yard.tags._3d,
    ];
    assert_eq!(odd, [[all[0]], [all[0]], [all[1]], [all[5]]]);
    assert_eq!(yard.tag("post"), &posts[..]);
    assert_eq!(yard.tag("Plane.001"), &all[..1]);
    assert_eq!(yard.tag("*"), all);
    assert_eq!(yard.tag("plane_001"), []);
}

fn assert_every_way_agrees<P: Spawnable<World>>(prefab: P) {
    let mut world = World::new();
    let single = Spawner::new(prefab, &mut world).spawn();
    assert_is_yard(&world, &single, None);

    // A loop, one batch, and full batches with a few left over.
    for count in [0, 1, 3, 100, 1030, 2100] {
        // Freed ids are reused, so a batch's are not adjacent.
        let fillers: Vec<_> = (0..20).map(|_| world.spawn(())).collect();
        for &entity in fillers.iter().step_by(3) {
            world.despawn(entity).unwrap();
        }

        let before = world.len() as usize;
        let many = Spawner::new(prefab, &mut world)
            .parent(single.roots()[0])
            .spawn_many(count);
        assert_eq!(many.len(), count);
        assert_eq!(
            world.len() as usize - before,
            count * single.entities().len()
        );
        for yard in &many {
            assert_is_yard(&world, yard, Some(single.roots()[0]));
        }
    }
}

#[test]
fn one_or_many_hold_the_same() {
    assert_every_way_agrees(Yard);
}

#[test]
fn an_inline_prefab_holds_the_same() {
    assert_every_way_agrees(InlineYard);
}

#[test]
fn each_instance_of_a_batch_gets_its_own_placement() {
    for count in [2, 1030_u16] {
        let mut world = World::new();
        let yards =
            Yard::spawner(&mut world).spawn_each((0..count).map(|x| [f32::from(x), 0.0, 0.0]));
        assert_eq!(yards.len(), usize::from(count));
        for (x, yard) in (0..count).map(f32::from).zip(yards) {
            let moves = [1, 2, 7]
                .map(|position| get::<Scene>(&world, yard.entities()[position]).translation);
            assert_eq!(moves, [[x, 1.0, 0.0], [0.0; 3], [x, 0.0, 0.0]]);
        }
    }
}

#[test]
fn extras_go_to_the_first_root_and_replace_the_files() {
    let mut world = World::new();
    let mut yards = Yard::spawner(&mut world)
        .with((7_u32, "lawn"))
        .spawn_many(20);
    yards.push(Yard::spawner(&mut world).with((7_u32, "lawn")).spawn());
    for yard in &yards {
        assert_eq!(get::<u32>(&world, yard.roots()[0]), 7);
        assert_eq!(get::<&str>(&world, yard.roots()[0]), "lawn");
    }
    assert_eq!(world.query::<&u32>().iter().count(), 21);
}
