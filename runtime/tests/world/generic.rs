//! What generic code needs: `Debug` without bounds, and a name for every bound.

use prebake::generic::{Attach, CreationIds, EntityId, OfBuilder, OfBundle, OfPrefab};
use prebake::hecs::{self, EntityBuilder};
use prebake::{Creation, Instance, Model, Prefab, Spawnable, Spawner, World};

use crate::{Fangs, Predator, Rabbit, has};

// `Fangs` is not `Debug`, and neither is `hecs::World`.
#[test]
fn builders_and_queries_are_debug_whatever_their_parameters() {
    let mut world = World::new();
    let hutch = world.create_entity(()).spawn();
    world.step();

    let spawner = Rabbit::spawner(world.ecs_mut())
        .parent(hutch)
        .with((Fangs,));
    let shown = format!("{spawner:?}");
    assert!(shown.contains("Rabbit") && shown.contains(&format!("parent: Some({hutch:?})")));
    assert_eq!(
        format!("{:?}", world.create_entity((Fangs,)).group(3)),
        "Creation { placement: None, parent: None, group: 3, .. }"
    );
    assert_eq!(
        format!("{:?}", world.query_created::<Option<&Fangs>>()),
        format!("Listed {{ entities: [{hutch:?}], .. }}")
    );
}

#[test]
fn a_spawn_can_be_generic_over_the_host() {
    fn arm<P: Spawnable<H>, H: Attach<(Fangs,)>>(prefab: P, host: &mut H) -> H::Entity {
        first_root(&Spawner::new(prefab, host).with((Fangs,)).spawn())
    }
    fn first_root<P: Prefab, E: EntityId>(instance: &Instance<P, E>) -> E {
        instance.roots()[0]
    }
    let mut ecs = hecs::World::new();
    let root = arm(Rabbit, &mut ecs);
    assert!(ecs.satisfies::<&Fangs>(root));
}

#[test]
fn a_creation_can_be_generic_over_what_it_gives() {
    fn arm<T: CreationIds>(creation: Creation<'_, T>) -> T {
        creation.model((Fangs,)).spawn()
    }
    let mut world = World::new();
    let entity = arm(world.create_entity(()));
    let rabbit = arm(world.create_instance(Rabbit));
    world.step();
    assert!(has::<Fangs>(&world, entity) && has::<Fangs>(&world, rabbit.roots()[0]));
}

#[test]
fn each_kind_of_model_has_a_name() {
    fn is_model<Kind>(_: impl Model<Kind>) {}
    is_model::<OfBundle>((Fangs,));
    is_model::<OfBuilder>(EntityBuilder::new());
    is_model::<OfPrefab>(Predator);
}

/// A name that both globs brought in would be ambiguous, and this would not compile.
#[allow(clippy::wildcard_imports, reason = "they are what is tested")]
mod glob_imports {
    mod game {
        pub struct Attach;
        pub struct EntityId;
        pub struct Store;
    }

    use game::*;
    use prebake::*;

    #[test]
    fn the_root_leaves_these_names_to_the_game() {
        let _ = (Attach, EntityId, Store, Placement::IDENTITY);
    }
}
