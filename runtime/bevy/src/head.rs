//! The components that Bevy has for an entity's scene, mounts and first tag.
//!
//! [`Additions`] says at run time which of `Transform`, `ChildOf`, `Children` and `Name` an entity
//! gets, but a bundle is a type. [`with_additions`] bridges the two, so that an entity is still one
//! `spawn`.

use bevy_ecs::prelude::{ChildOf, Children, Component, Entity, Name, World};
use bevy_ecs::relationship::RelationshipTarget;
use bevy_math::Quat;
use bevy_transform::prelude::Transform;
use prebake::__private::Head;
use prebake::Scene;

use crate::IntoPlacement;

/// The components in an entity's `data`.
pub trait Data {
    /// The one of this type.
    fn find<C: Component>(&mut self) -> Option<&mut C>;

    /// Whether there is one of this type.
    #[inline(always)]
    fn has<C: Component>(&mut self) -> bool {
        self.find::<C>().is_some()
    }
}

/// Marks a parent, so that hiding it or anything above it hides its children.
///
/// Requiring `Visibility`, and not adding it, lets the entity have one of its own.
#[cfg(feature = "__camera")]
#[derive(Component)]
#[require(bevy_camera::visibility::Visibility)]
pub struct Group;
#[cfg(feature = "__camera")]
const GROUP: Group = Group;

/// Nothing is drawn, so a parent needs nothing more.
#[cfg(not(feature = "__camera"))]
pub type Group = ();
#[cfg(not(feature = "__camera"))]
const GROUP: Group = ();

/// What an entity gets from its [`Head`]. Bevy refuses a bundle that has a type twice, so this
/// leaves out what its data has.
#[derive(Clone, Copy)]
pub struct Additions {
    pub scene: Option<Scene>,
    pub parent: Option<Entity>,
    /// How many children to make room for. It is 0 without a scene, which keeps the branches few.
    pub children: usize,
    pub name: Option<&'static str>,
    /// Whether it is a parent in space whose bundle has no [`Group`].
    pub lacks_group: bool,
}

impl Additions {
    /// Also places a root's own `Transform` as its scene would be.
    #[inline(always)]
    pub fn new(head: &Head<'_, Entity>, data: &mut impl Data) -> Self {
        let mut scene = head.scene;
        let mut parent = head.parent;
        let mut is_in_space = scene.is_some();
        if let Some(own) = data.find::<Transform>() {
            scene = None;
            is_in_space = true;
            if let Some(caller) = head.caller {
                *own = to_transform(caller.place(own.into_scene()));
                parent = caller.parent();
            }
        }
        let makes_room = scene.is_some() && !data.has::<Children>();
        Self {
            scene,
            parent: parent.filter(|_| !data.has::<ChildOf>()),
            children: if makes_room { head.children } else { 0 },
            name: head.tags.first().copied().filter(|_| !data.has::<Name>()),
            lacks_group: cfg!(feature = "__camera")
                && is_in_space
                && !makes_room
                && head.children > 0,
        }
    }

    /// It is called only if there is a scene.
    #[inline(always)]
    pub fn transform(&self) -> Transform {
        to_transform(self.scene.unwrap_or_default())
    }

    /// It is called only if there is a parent.
    #[inline(always)]
    pub fn child_of(&self) -> ChildOf {
        ChildOf(self.parent.unwrap_or(Entity::PLACEHOLDER))
    }

    /// A parent starts with an empty list, as with `children!`. That saves a move to another
    /// archetype.
    #[inline(always)]
    pub fn children(&self) -> (Children, Group) {
        (Children::with_capacity(self.children), GROUP)
    }

    /// It is called only if there is a name.
    #[inline(always)]
    pub fn name(&self) -> Name {
        Name::new(self.name.unwrap_or_default())
    }

    /// Adds what the bundle had no branch for.
    #[inline(always)]
    pub fn complete(&self, world: &mut World, entity: Entity) {
        if self.lacks_group {
            make_group(world, entity);
        }
    }
}

#[cold]
fn make_group(world: &mut World, entity: Entity) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(GROUP);
    }
}

/// The scene, without its up vector.
#[inline(always)]
fn to_transform(scene: Scene) -> Transform {
    Transform {
        translation: scene.translation.into(),
        rotation: Quat::from_array(scene.rotation),
        scale: scene.scale.into(),
    }
}

/// Evaluates `$body` with a function `$extend(additions, bundle)`, which adds the components that
/// `$additions` has.
///
/// A bundle is a type, so each combination of them is a branch of its own. For a tagged child
/// without children, `$extend` gives `(transform, child_of, name, bundle)`.
///
/// `|$extend| $body` only looks like a closure. A real one has a single parameter type, and
/// `$extend` has another in each branch, so `$body` is copied into each.
///
/// The rules run in order, and pass on a list of the methods of [`Additions`]: the first rule
/// chooses those for the hierarchy, `@named` may add `name`, and `@run` calls them.
macro_rules! with_additions {
    ($additions:ident, |$extend:ident| $body:expr) => {{
        let is_named = $additions.name.is_some();
        match ($additions.scene.is_some(), $additions.parent.is_some(), $additions.children) {
            (true, false, 0) => with_additions!(@named is_named, $extend, $body, transform),
            (true, true, 0) => with_additions!(@named is_named, $extend, $body, transform child_of),
            (true, false, _) => with_additions!(@named is_named, $extend, $body, transform children),
            (true, true, _) => {
                with_additions!(@named is_named, $extend, $body, transform child_of children)
            }
            (false, true, _) => with_additions!(@named is_named, $extend, $body, child_of),
            (false, false, _) => with_additions!(@named is_named, $extend, $body,),
        }
    }};
    (@named $is_named:ident, $extend:ident, $body:expr, $($make:ident)*) => {
        if $is_named {
            with_additions!(@run $extend, $body, $($make)* name)
        } else {
            with_additions!(@run $extend, $body, $($make)*)
        }
    };
    (@run $extend:ident, $body:expr, $($make:ident)*) => {{
        let $extend = |_additions: &Additions, own| ($(_additions.$make(),)* own,);
        $body
    }};
}

pub(crate) use with_additions;
