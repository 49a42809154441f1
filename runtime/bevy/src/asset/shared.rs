//! Gives every instance the same handle for the same value.
//!
//! A value's place on its tape is static, so from its second spawn on a handle costs one lookup and
//! no reading. The handles are kept weakly: an asset goes with the last entity that has it.

use std::any::{TypeId, type_name};
use std::sync::{Arc, Weak};

use bevy_asset::{Asset, Handle, StrongHandle};
use bevy_ecs::prelude::{Resource, World};
use bevy_platform::collections::HashMap;
use prebake::__private::Tape;

/// A handle that does not keep its asset.
#[derive(Default)]
pub struct WeakHandle(Weak<StrongHandle>);

impl WeakHandle {
    pub fn new<A: Asset>(handle: &Handle<A>) -> Self {
        match handle {
            Handle::Strong(strong) => Self(Arc::downgrade(strong)),
            Handle::Uuid(..) => Self::default(),
        }
    }

    /// The handle, if something else has kept it. `A` must be the type that it was made with.
    #[inline]
    pub fn upgrade<A: Asset>(&self) -> Option<Handle<A>> {
        self.0.upgrade().map(Handle::Strong)
    }

    #[cfg(feature = "__camera")]
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// The handle that was last made of each value, by the asset's type and the value's address.
#[derive(Resource, Default)]
struct Places(HashMap<(TypeId, [usize; 2]), Known>);

struct Known {
    handle: WeakHandle,
    /// How many words the value has.
    words: usize,
}

/// Passes over the next value if its handle is still there, and else calls `read`.
#[inline]
pub fn by_place<A: Asset>(
    tape: &mut Tape<'_>,
    read: impl FnOnce(&mut Tape<'_>) -> Handle<A>,
) -> Handle<A> {
    let place = (TypeId::of::<A>(), tape.address());
    if let Some(Places(places)) = world::<A>(tape).get_resource()
        && let Some(&Known { ref handle, words }) = places.get(&place)
        && let Some(handle) = handle.upgrade()
    {
        tape.skip(words);
        return handle;
    }
    let before = tape.rest().len();
    let handle = read(tape);
    let known = Known {
        handle: WeakHandle::new(&handle),
        words: before - tape.rest().len(),
    };
    let mut places = world::<A>(tape).get_resource_or_init::<Places>();
    places.0.insert(place, known);
    handle
}

/// The world that a handle to an `A` is made in.
#[inline]
pub fn world<'a, A: Asset>(tape: &'a mut Tape<'_>) -> &'a mut World {
    tape.world(type_name::<Handle<A>>())
}
