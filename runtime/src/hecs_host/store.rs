//! Puts a prefab's entities into a hecs world.
//!
//! One entity is a tuple if its set of components is a bundle, and else an `EntityBuilder`. Many
//! instances go through hecs' column batches, which fill an archetype one component type at a time,
//! and so suit both.

use hecs::{ColumnBatchBuilder, ColumnBatchType, Entity, EntityBuilder, World};

use super::Parent;
use super::bundle::Bundle;
use crate::Scene;
use crate::host::Attach;
use crate::spawn::store::{Column, Head, Store, Values};
use crate::spawn::table::{Set, StoreSet};
use crate::tape::Tape;

/// The functions of a [`Bundle`] that can be called for one part of an entity after another.
#[derive(Debug)]
pub struct Writer {
    add: fn(&mut Tape<'_>, &mut EntityBuilder),
    declare: fn(&mut ColumnBatchType),
    fill: fn(&mut World, &ColumnBatchBuilder, &mut Column<'_, Entity>),
}

#[doc(hidden)]
impl<B: Bundle> Store<B> for World {
    const WRITER: &'static Writer = &Writer {
        add: B::add,
        declare: B::declare,
        fill: B::fill,
    };

    #[inline(always)]
    fn spawn_one<'a>(
        &mut self,
        head: impl FnOnce() -> Head<'a, Entity>,
        mut values: Values<'_, Entity>,
    ) -> Entity {
        B::spawn(self, head, &mut values)
    }

    #[inline]
    fn build_one(
        &mut self,
        entity: Entity,
        head: Head<'_, Entity>,
        mut values: Values<'_, Entity>,
    ) {
        B::insert(self, entity, Some(head), &mut values);
    }

    fn spawn_column(&mut self, mut column: Column<'_, Entity>) {
        let batch = start_batch(&column, &B::declare);
        B::fill(self, &batch, &mut column);
        finish_batch(self, batch, column);
    }
}

#[doc(hidden)]
impl StoreSet for World {
    type Writer = Writer;
    type Scratch = EntityBuilder;

    fn spawn_set(
        &mut self,
        set: Set<'_, Self>,
        head: Head<'_, Entity>,
        values: Values<'_, Entity>,
    ) -> Entity {
        let builder = gather(self, set, &head, values);
        self.spawn(builder.build())
    }

    fn build_set(
        &mut self,
        set: Set<'_, Self>,
        entity: Entity,
        head: Head<'_, Entity>,
        values: Values<'_, Entity>,
    ) {
        let builder = gather(self, set, &head, values);
        self.attach(entity, builder.build());
    }

    fn spawn_set_column(&mut self, set: Set<'_, Self>, mut column: Column<'_, Entity>) {
        let declare = |types: &mut _| set.writers().for_each(|writer| (writer.declare)(types));
        let batch = start_batch(&column, &declare);
        for writer in set.writers() {
            (writer.fill)(self, &batch, &mut column);
        }
        finish_batch(self, batch, column);
    }
}

/// Fills the set's builder with one entity's head and components.
fn gather<'a>(
    world: &mut World,
    set: Set<'a, World>,
    head: &Head<'_, Entity>,
    mut values: Values<'_, Entity>,
) -> &'a mut EntityBuilder {
    let writers = set.writers();
    let builder = set.scratch;
    if let Some(scene) = head.scene {
        builder.add(scene);
    }
    if let Some(parent) = head.parent {
        builder.add(Parent(parent));
    }
    values.read(world, |tape| {
        writers.for_each(|writer| (writer.add)(tape, builder));
    });
    builder
}

/// A batch with its scenes and parents filled in. All bundles share this code.
fn start_batch(
    column: &Column<'_, Entity>,
    declare: &dyn Fn(&mut ColumnBatchType),
) -> ColumnBatchBuilder {
    let head = column.head(0);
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

/// Spawns a batch whose columns are all filled.
fn finish_batch(world: &mut World, batch: ColumnBatchBuilder, column: Column<'_, Entity>) {
    let batch = batch.build().expect("every column was filled");
    column.finish(world.spawn_column_batch(batch));
}
