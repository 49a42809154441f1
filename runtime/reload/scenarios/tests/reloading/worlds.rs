//! The three kinds of world, behind one interface.

use bevy_ecs::prelude as bevy;
use bevy_transform::prelude::Transform;
use prebake::{EntityRef, Parent, Scene, hecs};
use prebake_reload::{Change, Reloader};

use crate::{Chase, Health, Label, Light};

#[derive(Default)]
pub struct Worlds {
    pub plain: hecs::World,
    pub managed: prebake::World,
    pub bevy: bevy::World,
}

/// Spawns a prefab in each of the [`Worlds`], and gives the three instances.
macro_rules! spawn {
    ($worlds:expr, $prefab:expr) => {{
        let worlds: &mut $crate::worlds::Worlds = &mut $worlds;
        let managed = worlds.managed.create_instance($prefab).spawn();
        worlds.managed.step();
        let plain = prebake::Spawner::new($prefab, &mut worlds.plain).spawn();
        let bevy = prebake_bevy::SpawnPrefab::spawn_prefab(&mut worlds.bevy, $prefab);
        (plain, managed, bevy)
    }};
}
pub(crate) use spawn;

impl Worlds {
    pub fn poll(&mut self, reloader: &mut Reloader) -> Vec<Change> {
        let changes = [
            reloader.poll(&mut self.plain),
            reloader.poll(&mut self.managed),
            reloader.poll(&mut self.bevy),
        ];
        // One that has come in between has not reached the first worlds.
        let mut changes = changes.concat();
        if !changes.is_empty() {
            changes.extend(self.poll(reloader));
        }
        self.managed.step();
        self.managed.step();
        changes
    }

    /// The trees of entities, which must be the same in each world.
    #[track_caller]
    pub fn outline(&mut self) -> String {
        let plain = outline(&hecs_rows(&self.plain));
        assert_eq!(
            outline(&hecs_rows(self.managed.ecs())),
            plain,
            "prebake::World"
        );
        assert_eq!(outline(&bevy_rows(&mut self.bevy)), plain, "Bevy");
        plain
    }

    /// Gives each entity with this label a component, as the game's code would.
    pub fn give<T: bevy::Component + Clone>(&mut self, label: &str, component: &T) {
        let [plain, managed, bevy] = self.find(label);
        for id in plain {
            self.plain.insert_one(id.into(), component.clone()).unwrap();
        }
        for id in managed {
            self.managed.insert(id.into(), (component.clone(),));
        }
        self.managed.step();
        for id in bevy {
            self.bevy
                .entity_mut(prebake_bevy::entity(id))
                .insert(component.clone());
        }
    }

    /// Despawns each entity with this label, which has no children.
    pub fn despawn(&mut self, label: &str) {
        let [plain, managed, bevy] = self.find(label);
        for id in plain {
            self.plain.despawn(id.into()).unwrap();
        }
        for id in managed {
            self.managed.remove_entity(id.into());
        }
        self.managed.step();
        self.managed.step();
        for id in bevy {
            self.bevy.despawn(prebake_bevy::entity(id));
        }
    }

    /// The entities with this label, in each world.
    pub fn find(&mut self, label: &str) -> [Vec<EntityRef>; 3] {
        let rows = [
            hecs_rows(&self.plain),
            hecs_rows(self.managed.ecs()),
            bevy_rows(&mut self.bevy),
        ];
        rows.map(|rows| {
            rows.iter()
                .filter(|row| row.label == label)
                .map(|row| row.id)
                .collect()
        })
    }
}

/// What the tests look at in an entity.
#[derive(Clone)]
pub struct Row {
    pub id: EntityRef,
    pub label: String,
    pub parent: Option<EntityRef>,
    pub translation: [f32; 3],
    pub light: Option<u32>,
    pub health: Option<u32>,
    pub target: Option<EntityRef>,
}

pub fn hecs_rows(world: &hecs::World) -> Vec<Row> {
    let row = |entity: hecs::EntityRef<'_>| Row {
        id: entity.entity().into(),
        label: entity
            .get::<&Label>()
            .map_or("?", |label| label.0)
            .to_owned(),
        parent: entity.get::<&Parent>().map(|parent| parent.0.into()),
        translation: entity
            .get::<&Scene>()
            .map_or([0.0; 3], |scene| scene.translation),
        light: entity.get::<&Light>().map(|light| light.0),
        health: entity.get::<&Health>().map(|health| health.0),
        target: entity.get::<&Chase>().map(|chase| chase.target),
    };
    world.iter().map(row).collect()
}

pub fn bevy_rows(world: &mut bevy::World) -> Vec<Row> {
    let id = |entity: bevy::Entity| EntityRef::from_bits(entity.to_bits());
    let row = |entity: bevy::EntityRef<'_>| Row {
        id: id(entity.id()),
        label: entity
            .get::<Label>()
            .map_or("?", |label| label.0)
            .to_owned(),
        parent: entity.get::<bevy::ChildOf>().map(|parent| id(parent.0)),
        translation: entity
            .get::<Transform>()
            .map_or([0.0; 3], |at| at.translation.into()),
        light: entity.get::<Light>().map(|light| light.0),
        health: entity.get::<Health>().map(|health| health.0),
        target: entity.get::<Chase>().map(|chase| chase.target),
    };
    // Bevy has entities of its own.
    let mut ours = world.query_filtered::<bevy::EntityRef<'_>, bevy::Or<(bevy::With<Label>, bevy::With<Transform>)>>();
    ours.iter(world).map(row).collect()
}

/// Such as `camp[moth y3 >camp, torch light800]`, whatever the ids and the order.
pub fn outline(rows: &[Row]) -> String {
    let is_root = |row: &&Row| !rows.iter().any(|other| Some(other.id) == row.parent);
    trees(rows, &mut rows.iter().filter(is_root))
}

fn trees(rows: &[Row], roots: &mut dyn Iterator<Item = &Row>) -> String {
    let tree = |row: &Row| {
        let mut words = vec![row.label.clone()];
        let moved = ["x", "y", "z"]
            .into_iter()
            .zip(row.translation)
            .filter(|(_, at)| *at != 0.0);
        words.extend(moved.map(|(axis, at)| format!("{axis}{at}")));
        words.extend(row.light.map(|light| format!("light{light}")));
        words.extend(row.health.map(|health| format!("health{health}")));
        words.extend(row.target.map(|target| {
            let target = rows.iter().find(|other| other.id == target);
            format!(">{}", target.map_or("nobody", |target| &target.label))
        }));
        let children = trees(
            rows,
            &mut rows.iter().filter(|child| child.parent == Some(row.id)),
        );
        format!("{}[{children}]", words.join(" ")).replace("[]", "")
    };
    let mut trees: Vec<String> = roots.map(tree).collect();
    trees.sort();
    trees.join(", ")
}
