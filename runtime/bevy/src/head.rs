//! The components that Bevy has for an entity's scene, mounts and first tag.
//!
//! A [`Head`] says at run time which of `Transform`, `ChildOf`, `Children` and `Name` an entity
//! gets, but a bundle is a type. [`with_head`] bridges the two, so that an entity is still one
//! `spawn`.

use bevy_ecs::prelude::{ChildOf, Children, Entity, Name, World};
use bevy_ecs::relationship::RelationshipTarget;
use bevy_math::Quat;
use bevy_transform::prelude::Transform;
use prebake::__private::Head;
use prebake::Scene;

use crate::bundle::Slots;

/// The scene, without its up vector.
#[inline(always)]
pub fn transform(head: &Head<Entity>) -> Transform {
    let Scene {
        scale,
        rotation,
        translation,
        ..
    } = head.scene.unwrap_or_default();
    Transform {
        translation: translation.into(),
        rotation: Quat::from_array(rotation),
        scale: scale.into(),
    }
}

/// The mount. It is called only for a head that has one.
#[inline(always)]
pub fn child_of(head: &Head<Entity>) -> ChildOf {
    ChildOf(head.parent.unwrap_or(Entity::PLACEHOLDER))
}

/// A parent starts with an empty list, as with `children!`. That saves a move to another archetype.
#[inline(always)]
pub fn children(head: &Head<Entity>) -> Children {
    Children::with_capacity(head.children)
}

/// The first tag. It is called only for a head that has one.
#[inline(always)]
pub fn name(head: &Head<Entity>) -> Name {
    Name::new(head.tags.first().copied().unwrap_or_default())
}

/// Whether an entity's `data` has a component that its scene would add. Bevy refuses a bundle with
/// both.
#[inline(always)]
pub fn clashes<S: Slots>() -> bool {
    S::has::<Transform>() || S::has::<ChildOf>() || S::has::<Children>()
}

/// Adds what [`with_head`] has left out because of a [clash](clashes).
#[cold]
pub fn complete(world: &mut World, entity: Entity, head: &Head<Entity>) {
    if head.scene.is_none() {
        return;
    }
    let Ok(mut entity) = world.get_entity_mut(entity) else {
        return;
    };
    if head.parent.is_some() {
        entity.insert_if_new((transform(head), child_of(head)));
    } else {
        entity.insert_if_new(transform(head));
    }
}

/// Evaluates `$body` with a function `$extend(head, bundle)`, which adds the components that
/// `$head` has.
///
/// A bundle is a type, so each combination of them is a branch of its own. For a tagged child
/// without children, `$extend` gives `(transform(head), child_of(head), name(head), bundle)`.
///
/// `|$extend| $body` only looks like a closure. A real one has a single parameter type, and
/// `$extend` has another in each branch, so `$body` is copied into each.
///
/// The rules run in order, and pass on a list of this module's functions: the first rule chooses
/// those for the hierarchy, `@named` may add [`name`], and `@run` calls them.
macro_rules! with_head {
    ($slots:ty, $head:ident, |$extend:ident| $body:expr) => {{
        let is_named = !$head.tags.is_empty() && !<$slots>::has::<bevy_ecs::name::Name>();
        let is_placed = $head.scene.is_some() && !$crate::head::clashes::<$slots>();
        if is_placed {
            match ($head.parent, $head.children) {
                (None, 0) => with_head!(@named is_named, $extend, $body, transform),
                (None, _) => with_head!(@named is_named, $extend, $body, transform children),
                (Some(_), 0) => with_head!(@named is_named, $extend, $body, transform child_of),
                (Some(_), _) => {
                    with_head!(@named is_named, $extend, $body, transform child_of children)
                }
            }
        } else {
            with_head!(@named is_named, $extend, $body,)
        }
    }};
    (@named $is_named:ident, $extend:ident, $body:expr, $($make:ident)*) => {
        if $is_named {
            with_head!(@run $extend, $body, $($make)* name)
        } else {
            with_head!(@run $extend, $body, $($make)*)
        }
    };
    (@run $extend:ident, $body:expr, $($make:ident)*) => {{
        let $extend = |_head: &Head<Entity>, own| ($($crate::head::$make(_head),)* own,);
        $body
    }};
}

pub(crate) use with_head;
