//! hecs as a host.
//!
//! A head becomes the components [`Scene`] and [`Parent`], and tags are not stored. hecs takes a
//! flat tuple, so each entity is one `spawn` of those two and its bundle. Many instances go through
//! hecs' column batches, which fill an archetype one component type at a time.

use core::any::Any;
use core::ops::Range;

use hecs::{
    BatchWriter, ColumnBatchBuilder, ColumnBatchType, Component, DynamicBundle, Entity, World,
};
use prebake_check::schema::Ty;

use crate::host::{Attach, WorldOf};
use crate::registry::{More, Reserved, Slot};
use crate::scene::product;
use crate::spawn::store::{Column, Head, Store, Values};
use crate::tape::Tape;
use crate::{EntityRef, FromAsset, Host, Matrix, Scene};

/// The entity that this one is mounted on. Its [`Scene`] is relative to that entity's.
///
/// With the feature `serde`, it is saved as that entity's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Parent(pub Entity);

impl Reserved<Parent> {
    /// The host adds it.
    pub const IS: bool = true;
}

/// The matrix from an entity's own space to the world's: its ancestors' matrices times its own.
///
/// An ancestor that has no [`Scene`], or no longer exists, counts as the identity. Gives `None` if
/// the entity itself has no `Scene`, or if its parents form a cycle.
#[must_use]
pub fn world_matrix(world: &World, mut entity: Entity) -> Option<Matrix> {
    let mut matrix = world.get::<&Scene>(entity).ok()?.matrix();
    // A chain that is longer than the world has entities is a cycle.
    for _ in 0..=world.len() {
        let Ok(parent) = world.get::<&Parent>(entity) else {
            return Some(matrix);
        };
        entity = parent.0;
        if let Ok(scene) = world.get::<&Scene>(entity) {
            matrix = product(&scene.matrix(), &matrix);
        }
    }
    None
}

impl Host for World {
    type Entity = Entity;
    const BATCH: Range<usize> = 12..1024;
    const PLACEHOLDER: Entity = Entity::DANGLING;

    #[inline]
    fn to_ref(entity: Entity) -> EntityRef {
        entity.into()
    }

    fn world(&mut self) -> &mut dyn Any {
        self
    }
}

impl WorldOf<Self> for World {}

impl From<Entity> for EntityRef {
    #[inline]
    fn from(entity: Entity) -> Self {
        Self::from_bits(entity.to_bits().get())
    }
}

/// Bits that are no hecs id give [`Entity::DANGLING`].
impl From<EntityRef> for Entity {
    #[inline]
    fn from(entity: EntityRef) -> Self {
        Self::from_bits(entity.to_bits()).unwrap_or(Self::DANGLING)
    }
}

impl FromAsset for Entity {
    const TY: Ty = Ty::Entity;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        tape.entity().into()
    }
}

impl<Extras: DynamicBundle> Attach<Extras> for World {
    fn attach(&mut self, entity: Entity, extras: Extras) {
        // This fails only if the entity has been despawned meanwhile, and then it needs nothing.
        _ = self.insert(entity, extras);
    }
}

#[doc(hidden)]
impl<B: Bundle> Store<B> for World {
    #[inline(always)]
    fn spawn_one(&mut self, head: Head<Entity>, mut values: Values<'_, Entity>) -> Entity {
        B::spawn(self, head, &mut values)
    }

    #[inline]
    fn build_one(&mut self, entity: Entity, head: Head<Entity>, mut values: Values<'_, Entity>) {
        B::insert(self, entity, Some(head), &mut values);
    }

    fn spawn_column(&mut self, mut column: Column<'_, Entity>) {
        let batch = start_batch(&column, B::declare);
        B::fill(self, &batch, &mut column);
        let batch = batch.build().expect("every column was filled");
        column.finish(self.spawn_column_batch(batch));
    }
}

/// A batch with its scenes and parents filled in. All bundles share this code.
fn start_batch(
    column: &Column<'_, Entity>,
    declare: fn(&mut ColumnBatchType),
) -> ColumnBatchBuilder {
    let head = column.head();
    let mut types = ColumnBatchType::new();
    if head.scene.is_some() {
        types.add::<Scene>();
    }
    if head.parent.is_some() {
        types.add::<Parent>();
    }
    declare(&mut types);

    let batch = types.into_batch(column.instances().try_into().expect("a batch is small"));
    if let Some(mut scenes) = batch.writer() {
        column.each_scene(|scene| _ = scenes.push(scene));
    }
    if let Some(mut parents) = batch.writer() {
        column.each_parent(|parent| _ = parents.push(Parent(parent)));
    }
    batch
}

/// A bundle of slots whose components hecs can store.
pub trait Bundle {
    /// Reads the components, and spawns an entity of them and the head.
    fn spawn(world: &mut World, head: Head<Entity>, values: &mut Values<'_, Entity>) -> Entity;

    /// Reads the components, and adds them and any head to an entity.
    fn insert(
        world: &mut World,
        entity: Entity,
        head: Option<Head<Entity>>,
        values: &mut Values<'_, Entity>,
    );

    /// Adds the components' types to those of a batch.
    fn declare(types: &mut ColumnBatchType);

    /// Reads each component once per instance, into a batch that has its type.
    fn fill(world: &mut World, batch: &ColumnBatchBuilder, column: &mut Column<'_, Entity>);
}

/// [`Bundle::fill`] for one slot.
fn fill_slot<S: Slot<Component: Component>>(
    world: &mut World,
    batch: &ColumnBatchBuilder,
    column: &mut Column<'_, Entity>,
) {
    let mut writer: BatchWriter<'_, S::Component> = batch.writer().expect("the type was declared");
    column.read_each(world, |tape| _ = writer.push(S::read(tape)));
}

/// Implements [`Bundle`] for the tuple of these slots, and for each shorter one.
macro_rules! bundles {
    (@impl $($slot:ident)*) => {
        #[allow(
            non_snake_case,
            unused_variables,
            clippy::unused_unit,
            reason = "one body serves every length"
        )]
        impl<$($slot: Slot<Component: Component>),*> Bundle for ($($slot,)*) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn spawn(
                world: &mut World,
                head: Head<Entity>,
                values: &mut Values<'_, Entity>,
            ) -> Entity {
                let ($($slot,)*) =
                    values.read(world, #[inline(always)] |tape| ($($slot::read(tape),)*));
                match (head.scene, head.parent) {
                    (Some(scene), Some(parent)) => world.spawn((scene, Parent(parent), $($slot,)*)),
                    (Some(scene), None) => world.spawn((scene, $($slot,)*)),
                    (None, _) => world.spawn(($($slot,)*)),
                }
            }

            #[inline]
            fn insert(
                world: &mut World,
                entity: Entity,
                head: Option<Head<Entity>>,
                values: &mut Values<'_, Entity>,
            ) {
                let ($($slot,)*) = values.read(world, |tape| ($($slot::read(tape),)*));
                match head {
                    Some(Head { scene: Some(scene), parent: Some(parent), .. }) => {
                        world.attach(entity, (scene, Parent(parent), $($slot,)*));
                    }
                    Some(Head { scene: Some(scene), .. }) => {
                        world.attach(entity, (scene, $($slot,)*));
                    }
                    _ => world.attach(entity, ($($slot,)*)),
                }
            }

            fn declare(types: &mut ColumnBatchType) {
                $(types.add::<$slot::Component>();)*
            }

            fn fill(
                world: &mut World,
                batch: &ColumnBatchBuilder,
                column: &mut Column<'_, Entity>,
            ) {
                $(fill_slot::<$slot>(world, batch, column);)*
            }
        }
    };
    ($($first:ident $($rest:ident)*)?) => {
        bundles!(@impl $($first $($rest)*)?);
        $(bundles!($($rest)*);)?
    };
}

bundles!(A B C D E F G H I J K L M);

/// hecs would store a nested tuple as one component, so the rest is inserted afterwards.
impl<Slots: Bundle, Rest: Bundle> Bundle for More<Slots, Rest> {
    #[inline]
    fn spawn(world: &mut World, head: Head<Entity>, values: &mut Values<'_, Entity>) -> Entity {
        let entity = Slots::spawn(world, head, values);
        Rest::insert(world, entity, None, values);
        entity
    }

    #[inline]
    fn insert(
        world: &mut World,
        entity: Entity,
        head: Option<Head<Entity>>,
        values: &mut Values<'_, Entity>,
    ) {
        Slots::insert(world, entity, head, values);
        Rest::insert(world, entity, None, values);
    }

    fn declare(types: &mut ColumnBatchType) {
        Slots::declare(types);
        Rest::declare(types);
    }

    fn fill(world: &mut World, batch: &ColumnBatchBuilder, column: &mut Column<'_, Entity>) {
        Slots::fill(world, batch, column);
        Rest::fill(world, batch, column);
    }
}
