//! The components that Bevy has for an entity's scene, mounts and first tag.

use bevy_ecs::prelude::{ChildOf, Children, Entity, Name, World};
use bevy_ecs::relationship::RelationshipTarget;
use bevy_math::Quat;
use bevy_transform::prelude::Transform;
use prebake::__private::Head;
use prebake::Scene;

use crate::bundle::Slots;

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

#[inline(always)]
pub fn child_of(head: &Head<Entity>) -> ChildOf {
    ChildOf(head.parent.unwrap_or(Entity::PLACEHOLDER))
}

/// A parent starts with an empty list, as with `children!`. That saves a move to another archetype.
#[inline(always)]
pub fn children(head: &Head<Entity>) -> Children {
    Children::with_capacity(head.children)
}

#[inline(always)]
pub fn name(head: &Head<Entity>) -> Name {
    Name::new(head.tags.first().copied().unwrap_or_default())
}

/// Whether an entity's `data` has a component that its scene would add. Bevy refuses a bundle with both.
#[inline(always)]
pub fn clashes<S: Slots>() -> bool {
    S::has::<Transform>() || S::has::<ChildOf>() || S::has::<Children>()
}

/// Adds what [`with_head`] has left out because of a [clash](clashes).
#[cold]
pub fn complete(world: &mut World, entity: Entity, head: &Head<Entity>) {
    let (Ok(mut entity), Some(_)) = (world.get_entity_mut(entity), head.scene) else {
        return;
    };
    if head.parent.is_some() {
        entity.insert_if_new((transform(head), child_of(head)));
    } else {
        entity.insert_if_new(transform(head));
    }
}

/// Evaluates `$body` with a function `$extend(head, bundle)`, which adds the components that `$head` has.
///
/// A bundle is a type, so each combination of them is a branch of its own.
macro_rules! with_head {
    ($slots:ty, $head:ident, |$extend:ident| $body:expr) => {{
        let is_named = !$head.tags.is_empty() && !<$slots>::has::<bevy_ecs::name::Name>();
        let is_placed = $head.scene.is_some() && !$crate::head::clashes::<$slots>();
        match (is_placed, $head.parent.is_some(), $head.children > 0) {
            (false, ..) => with_head!(@named is_named, $extend, $body,),
            (true, false, false) => with_head!(@named is_named, $extend, $body, transform),
            (true, false, true) => with_head!(@named is_named, $extend, $body, transform children),
            (true, true, false) => with_head!(@named is_named, $extend, $body, transform child_of),
            (true, true, true) => with_head!(@named is_named, $extend, $body, transform child_of children),
        }
    }};
    (@named $is_named:ident, $extend:ident, $body:expr, $($make:ident)*) => {
        if $is_named { with_head!(@run $extend, $body, $($make)* name) } else { with_head!(@run $extend, $body, $($make)*) }
    };
    (@run $extend:ident, $body:expr, $($make:ident)*) => {{
        let $extend = |_head: &Head<Entity>, own| ($($crate::head::$make(_head),)* own,);
        $body
    }};
}

pub(crate) use with_head;
