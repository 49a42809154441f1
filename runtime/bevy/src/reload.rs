//! Changing the entities of a Bevy world to follow their files.
//!
//! A reloaded component is a box of any type. All that an entity gets at once is still one insertion,
//! so hooks and observers see what they see of a compiled prefab.

use std::alloc::Layout;
use std::any::{Any, TypeId};
use std::ptr::NonNull;
use std::sync::Arc;

use bevy_ecs::bundle::{BundleScratch, BundleWriter};
use bevy_ecs::component::{ComponentId, ComponentsRegistrator};
use bevy_ecs::prelude::{Bundle, ChildOf, Component, Entity, Name, World};
use bevy_ecs::ptr::OwningPtr;
use bevy_transform::prelude::Transform;
use prebake::__private::reload::{AnyValue, BevyKind, Edit, IS_ON, Kind, Spawned, Target};
pub use prebake::__private::reload::{Boxed, Origin};
use prebake::EntityRef;

use crate::Bevy;
use crate::bundle::AnyComponent;
use crate::head::{Additions, Data};
use crate::loose::Loose;

/// An entity's [`Origin`]. It is sparse, so that adding it moves no other component.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Tracked(pub Origin);

/// A world, as the reloader takes it.
pub fn target(world: &mut World) -> &mut Bevy {
    Bevy::wrap(world)
}

/// Has Bevy load again each embedded file that has been read afresh.
#[cfg_attr(
    not(feature = "asset"),
    expect(unused_variables, reason = "there are none")
)]
pub fn refresh_files(world: &mut World) {
    #[cfg(feature = "asset")]
    crate::asset::refresh(world);
}

/// Has reloads leave the components of `B` on an entity.
#[inline]
pub fn keep<B: Bundle>(world: &mut World, entity: Entity) {
    if !IS_ON {
        return;
    }
    let ids = world.register_bundle::<B>().explicit_components().to_vec();
    let types = ids
        .iter()
        .filter_map(|&id| world.components().get_info(id)?.type_id());
    let types: Vec<TypeId> = types.collect();
    if let Some(mut tracked) = world.get_mut::<Tracked>(entity) {
        tracked.0.kept.extend(types);
    }
}

/// A box whose content is of the type that `kind` is for.
struct Erased {
    value: AnyValue,
    kind: BevyKind,
}

/// Those of some components that Bevy can store.
pub fn loose(components: Vec<Boxed>) -> Loose {
    let erase = |Boxed { kind, value }: Boxed| -> Option<Box<dyn AnyComponent>> {
        let kind = kind.bevy.filter(|_| (*value).type_id() == kind.type_id)?;
        Some(Box::new(Erased { value, kind }))
    };
    Loose(components.into_iter().filter_map(erase).collect())
}

#[expect(unsafe_code, reason = "see the trait")]
impl AnyComponent for Erased {
    fn value(&mut self) -> &mut dyn Any {
        &mut *self.value
    }

    unsafe fn push(
        self: Box<Self>,
        writer: &mut BundleWriter<'_>,
        types: &mut ComponentsRegistrator<'_>,
    ) {
        let id = (self.kind.register)(types);
        let layout = Layout::for_value(&*self.value);
        let value = NonNull::from(Box::leak(self.value)).cast::<u8>();
        // SAFETY: `id` is that of the value's type, as `loose` has checked, in the world that the caller
        // promises. The writer moves the value out, which leaves only the box's memory to be freed. A
        // box of no size has none.
        unsafe {
            writer.push_component_by_id(id, OwningPtr::new(value), layout);
            if layout.size() > 0 {
                std::alloc::dealloc(value.as_ptr(), layout);
            }
        }
    }
}

/// All of an entity's data, of which only what has changed is at hand.
struct Changed<'a> {
    edit: &'a Edit<'a, Entity>,
    written: &'a mut Loose,
    /// Stands for a `Transform` that has not changed.
    spare: Transform,
}

impl Data for Changed<'_> {
    fn find<C: Component>(&mut self) -> Option<&mut C> {
        let spare = is_own::<C>(self.edit).then_some(&mut self.spare as &mut dyn Any);
        self.written.find().or_else(|| spare?.downcast_mut())
    }

    fn has<C: Component>(&mut self) -> bool {
        is_own::<C>(self.edit)
    }
}

fn includes<C: 'static>(kinds: &[&Kind]) -> bool {
    kinds.iter().any(|kind| kind.type_id == TypeId::of::<C>())
}

/// Whether the entity's data or its spawn gives it a `C`, so that its head does not.
fn is_own<C: 'static>(edit: &Edit<'_, Entity>) -> bool {
    includes::<C>(edit.kinds) || edit.keeps::<C>()
}

/// The components to write and to remove, for one entity.
struct Changes {
    written: Loose,
    removed: Vec<ComponentId>,
}

impl Changes {
    /// Adds the `C` that the head gives, if that has changed or one of the data no longer hides it.
    fn follow<C: Component>(
        &mut self,
        world: &mut World,
        edit: &Edit<'_, Entity>,
        has_changed: bool,
        value: Option<C>,
    ) {
        if is_own::<C>(edit) || !(has_changed || includes::<C>(&edit.removed)) {
            return;
        }
        let id = world.register_component::<C>();
        self.removed.retain(|&removed| removed != id);
        match value {
            Some(value) => self.written.0.push(Box::new(value)),
            None => self.removed.push(id),
        }
    }
}

impl Target for Bevy {
    type Host = Self;

    fn host(&mut self) -> &mut Self {
        self
    }

    fn entity(id: EntityRef) -> Entity {
        crate::entity(id)
    }

    fn each_origin(&mut self, mut visit: impl FnMut(Entity, &Origin)) {
        // Unlike a query, this sees disabled entities too.
        let Some(id) = self.0.component_id::<Tracked>() else {
            return;
        };
        let archetypes = self
            .0
            .archetypes()
            .iter()
            .filter(|archetype| archetype.contains(id));
        for entity in archetypes.flat_map(bevy_ecs::archetype::Archetype::entities) {
            if let Some(Tracked(origin)) = self.0.get(entity.id()) {
                visit(entity.id(), origin);
            }
        }
    }

    fn is_of(&self, entity: Entity, instance: &Arc<Spawned>) -> bool {
        self.0
            .get(entity)
            .is_some_and(|Tracked(origin)| Arc::ptr_eq(&origin.instance, instance))
    }

    fn edit(&mut self, entity: Entity, mut edit: Edit<'_, Entity>) {
        let world = &mut self.0;
        let scratch = &mut BundleScratch::default();
        let mut written = loose(std::mem::take(&mut edit.written));
        if edit.is_new {
            return written.insert(world, entity, &edit.head, scratch);
        }
        let mut data = Changed {
            edit: &edit,
            written: &mut written,
            spare: Transform::IDENTITY,
        };
        let mut additions = Additions::new(&edit.head, &mut data);
        let removed = edit
            .removed
            .iter()
            .filter_map(|kind| id_of(world, kind))
            .collect();
        let mut changes = Changes { written, removed };
        changes.follow(
            world,
            &edit,
            edit.changed.scene,
            additions.scene.map(|_| additions.transform()),
        );
        changes.follow(
            world,
            &edit,
            edit.changed.parent,
            additions.parent.map(ChildOf),
        );
        changes.follow(
            world,
            &edit,
            edit.changed.tags,
            additions.name.map(Name::new),
        );

        // A hook may despawn the entity at any step.
        if !changes.written.0.is_empty() && world.get_entity(entity).is_ok() {
            changes.written.write(world, entity, scratch);
        }
        for id in changes.removed {
            remove(world, entity, id, edit.kinds);
        }
        additions.lacks_group |= additions.children > 0;
        if edit.changed.children || !edit.removed.is_empty() {
            additions.complete(world, entity);
        }
    }

    fn despawn(&mut self, entity: Entity) {
        _ = self.0.try_despawn(entity);
    }
}

fn id_of(world: &mut World, kind: &Kind) -> Option<ComponentId> {
    Some((kind.bevy?.register)(&mut world.components_registrator()))
}

/// Removes a component. If one of the `others` requires it, it gets its default, as in a new spawn.
fn remove(world: &mut World, entity: Entity, id: ComponentId, others: &[&Kind]) {
    let requiring = others.iter().find(|kind| {
        let info = id_of(world, kind).and_then(|own| world.components().get_info(own));
        info.is_some_and(|info| {
            info.required_components()
                .iter_ids()
                .any(|required| required == id)
        })
    });
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.remove_by_id(id);
    }
    if let Some(requiring) = requiring.and_then(|kind| kind.bevy)
        && let Ok(mut entity) = world.get_entity_mut(entity)
    {
        (requiring.reinsert)(&mut entity);
    }
}
