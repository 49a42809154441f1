//! The values that stand in for statics, by the addresses of those.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use core::any::Any;
use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use super::{IS_ON, epoch};

/// See [`epoch`]. It is 0 until something has been reloaded.
pub(super) static EPOCH: AtomicUsize = AtomicUsize::new(0);

static REPLACED: RwLock<BTreeMap<usize, Box<dyn Any + Send + Sync>>> = RwLock::new(BTreeMap::new());

/// Says that some world or script may be out of date.
pub(super) fn advance_epoch() {
    EPOCH.fetch_add(1, Ordering::AcqRel);
}

/// Makes [`latest`](super::latest) give `value` for this static.
pub fn replace<T: Copy + Send + Sync>(place: &'static T, value: T) {
    let mut replaced = REPLACED.write().unwrap_or_else(PoisonError::into_inner);
    replaced.insert(ptr::from_ref(place).addr(), Box::new(value));
    advance_epoch();
}

/// What has been read in place of a static, if anything has.
#[inline(always)]
pub fn replacement<T: Copy + Send + Sync>(place: &'static T) -> Option<T> {
    if !IS_ON || epoch() == 0 {
        return None;
    }
    let replaced = REPLACED.read().unwrap_or_else(PoisonError::into_inner);
    replaced
        .get(&ptr::from_ref(place).addr())?
        .downcast_ref()
        .copied()
}
