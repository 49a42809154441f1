//! The standard types that are written as another type: pointers, cells, collections and paths.
//!
//! Each shares that type's schema, and converts what its reader gives. So it costs the checker no
//! step, and a type can hold itself through it wherever it could through the other.
//!
//! rustc lists a few implementors when a type lacks the trait. `do_not_recommend` keeps the types
//! without parameters off that list. On a generic one it would make rustc blame `Rc<Item>` where
//! `Item` lacks the trait.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::cmp::Reverse;
use core::num::{Saturating, Wrapping};
#[cfg(feature = "std")]
use std::{
    collections::HashSet,
    hash::{BuildHasher, Hash},
    path::{Path, PathBuf},
    sync::{Mutex, RwLock},
};

use prebake_check::schema::{Schema, Ty};

use crate::FromAsset;
use crate::tape::Tape;

/// Each row is `[generics] Type = Source => function;`, where the function takes a `Source`.
macro_rules! read_as {
    ($($(#[$attr:meta])* [$($generics:tt)*] $ty:ty = $source:ty => $convert:path;)*) => {$(
        read_as!(@impl $(#[$attr])* [Via, $($generics)*] [Via] $ty = $source => $convert);
    )*};
    (
        @impl $(#[$attr:meta])* [$($generics:tt)*] [$($via:ty)?]
        $ty:ty = $source:ty => $convert:path
    ) => {
        $(#[$attr])*
        impl<$($generics)*> FromAsset<$($via)?> for $ty {
            const TY: Ty = Ty::Same(<$source as FromAsset<$($via)?>>::SCHEMA);
            const SCHEMA: Schema = <$source as FromAsset<$($via)?>>::SCHEMA;

            #[inline]
            fn read(tape: &mut Tape<'_>) -> Self {
                $convert(<$source as FromAsset<$($via)?>>::read(tape))
            }
        }
    };
}

/// As `read_as`, for types without parameters.
macro_rules! plain_read_as {
    ($($(#[$attr:meta])* $ty:ty = $source:ty => $convert:path;)*) => {
        $(read_as!(@impl $(#[$attr])* #[diagnostic::do_not_recommend] [] [] $ty = $source => $convert);)*
    };
}

read_as! {
    [T: FromAsset<Via>] Box<T> = T => Self::new;
    [T: FromAsset<Via>] Rc<T> = T => Self::new;
    [T: FromAsset<Via>] Cell<T> = T => Self::new;
    [T: FromAsset<Via>] RefCell<T> = T => Self::new;
    [T: FromAsset<Via>] Wrapping<T> = T => Self;
    [T: FromAsset<Via>] Saturating<T> = T => Self;
    [T: FromAsset<Via>] Reverse<T> = T => Self;
    [T: FromAsset<Via> + Clone] Cow<'_, T> = T => Self::Owned;

    [T: FromAsset<Via>] Box<[T]> = Vec<T> => Self::from;
    [T: FromAsset<Via>] Rc<[T]> = Vec<T> => Self::from;
    [T: FromAsset<Via> + Clone] Cow<'_, [T]> = Vec<T> => Self::Owned;
    [T: FromAsset<Via>] VecDeque<T> = Vec<T> => Self::from;
    [T: FromAsset<Via>] LinkedList<T> = Vec<T> => Self::from_iter;
    [T: FromAsset<Via> + Ord] BinaryHeap<T> = Vec<T> => Self::from;
    [T: FromAsset<Via> + Ord] BTreeSet<T> = Vec<T> => Self::from_iter;
}

plain_read_as! {
    Box<str> = &str => Self::from;
    Rc<str> = &str => Self::from;
    Cow<'_, str> = &str => Self::Borrowed;
    #[cfg(target_has_atomic = "ptr")]
    Arc<str> = &str => Self::from;
}

#[cfg(target_has_atomic = "ptr")]
read_as! {
    [T: FromAsset<Via>] Arc<T> = T => Self::new;
    [T: FromAsset<Via>] Arc<[T]> = Vec<T> => Self::from;
}

#[cfg(feature = "std")]
read_as! {
    [T: FromAsset<Via>] Mutex<T> = T => Self::new;
    [T: FromAsset<Via>] RwLock<T> = T => Self::new;
    [T: FromAsset<Via> + Eq + Hash, S: BuildHasher + Default] HashSet<T, S> = Vec<T> => Self::from_iter;
}

#[cfg(feature = "std")]
plain_read_as! {
    &Path = &str => Path::new;
    PathBuf = &str => Self::from;
    Box<Path> = &Path => Self::from;
    Rc<Path> = &Path => Self::from;
    Cow<'_, Path> = &Path => Self::Borrowed;
    #[cfg(target_has_atomic = "ptr")]
    Arc<Path> = &Path => Self::from;
}

/// Each row is a width, and the atomics that a target has if it supports that width.
macro_rules! atomics {
    ($($width:literal: $($atomic:ident = $source:ty),*;)*) => {$(
        #[cfg(target_has_atomic = $width)]
        plain_read_as! { $(core::sync::atomic::$atomic = $source => Self::new;)* }
    )*};
}

atomics! {
    "8": AtomicBool = bool, AtomicU8 = u8, AtomicI8 = i8;
    "16": AtomicU16 = u16, AtomicI16 = i16;
    "32": AtomicU32 = u32, AtomicI32 = i32;
    "64": AtomicU64 = u64, AtomicI64 = i64;
    "ptr": AtomicUsize = usize, AtomicIsize = isize;
}
