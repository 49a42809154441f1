//! The calls of hecs that need the types of an entity's components.
//!
//! hecs takes a flat tuple, so each entity is one `spawn` of its scene, its parent and its bundle.

use hecs::{
    BatchWriter, ColumnBatchBuilder, ColumnBatchType, Component, Entity, EntityBuilder, World,
};

use super::Parent;
use crate::host::Attach;
use crate::registry::{More, Slot};
use crate::spawn::store::{Column, Head, Values};
use crate::tape::Tape;

/// A bundle of slots whose components hecs can store.
pub trait Bundle {
    /// Reads the components, and spawns an entity of them and the head.
    fn spawn<'a>(
        world: &mut World,
        head: impl FnOnce() -> Head<'a, Entity>,
        values: &mut Values<'_, Entity>,
    ) -> Entity;

    /// Reads the components, and adds them and any head to an entity.
    fn insert(
        world: &mut World,
        entity: Entity,
        head: Option<Head<'_, Entity>>,
        values: &mut Values<'_, Entity>,
    );

    /// Reads the components into a builder.
    fn add(tape: &mut Tape<'_>, builder: &mut EntityBuilder);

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

/// Mounts an entity that has no scene. That is too rare to compile another `spawn` for each bundle.
#[cold]
fn mount(world: &mut World, entity: Entity, parent: Entity) {
    world.attach(entity, (Parent(parent),));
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
            fn spawn<'a>(
                world: &mut World,
                head: impl FnOnce() -> Head<'a, Entity>,
                values: &mut Values<'_, Entity>,
            ) -> Entity {
                let ($($slot,)*) =
                    values.read(world, #[inline(always)] |tape| ($($slot::read(tape),)*));
                let head = head();
                match (head.scene, head.parent) {
                    (Some(scene), Some(parent)) => world.spawn((scene, Parent(parent), $($slot,)*)),
                    (Some(scene), None) => world.spawn((scene, $($slot,)*)),
                    (None, parent) => {
                        let entity = world.spawn(($($slot,)*));
                        if let Some(parent) = parent {
                            mount(world, entity, parent);
                        }
                        entity
                    }
                }
            }

            #[inline]
            fn insert(
                world: &mut World,
                entity: Entity,
                head: Option<Head<'_, Entity>>,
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
                    _ => {
                        world.attach(entity, ($($slot,)*));
                        if let Some(Head { parent: Some(parent), .. }) = head {
                            mount(world, entity, parent);
                        }
                    }
                }
            }

            fn add(tape: &mut Tape<'_>, builder: &mut EntityBuilder) {
                $(builder.add($slot::read(tape));)*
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
    fn spawn<'a>(
        world: &mut World,
        head: impl FnOnce() -> Head<'a, Entity>,
        values: &mut Values<'_, Entity>,
    ) -> Entity {
        let entity = Slots::spawn(world, head, values);
        Rest::insert(world, entity, None, values);
        entity
    }

    #[inline]
    fn insert(
        world: &mut World,
        entity: Entity,
        head: Option<Head<'_, Entity>>,
        values: &mut Values<'_, Entity>,
    ) {
        Slots::insert(world, entity, head, values);
        Rest::insert(world, entity, None, values);
    }

    fn add(tape: &mut Tape<'_>, builder: &mut EntityBuilder) {
        Slots::add(tape, builder);
        Rest::add(tape, builder);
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
