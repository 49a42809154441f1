//! Types that hold other values: options, lists, maps and tuples.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use prebake_check::schema::Ty;

use crate::FromAsset;
use crate::tape::Tape;

/// Reads 0 for `None`, or 1 and a value.
#[inline(always)]
pub(super) fn read_option<T>(
    tape: &mut Tape<'_>,
    read: impl FnOnce(&mut Tape<'_>) -> T,
) -> Option<T> {
    if tape.word() == 0 {
        None
    } else {
        Some(read(tape))
    }
}

/// Reads a length, and that many items.
#[inline(always)]
pub(super) fn read_items<T, C: FromIterator<T>>(
    tape: &mut Tape<'_>,
    mut read: impl FnMut(&mut Tape<'_>) -> T,
) -> C {
    (0..tape.index()).map(|_| read(tape)).collect()
}

impl<T: FromAsset> FromAsset for Option<T> {
    const TY: Ty = Ty::Option(T::SCHEMA);

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        read_option(tape, T::read)
    }
}

impl<T: FromAsset> FromAsset for Vec<T> {
    const TY: Ty = Ty::List(T::SCHEMA);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(tape: &mut Tape<'_>) -> Self {
        // `collect` is not inlined, which would move the tape out of registers for the whole entity.
        let len = tape.index();
        let mut items = Self::with_capacity(len);
        for _ in 0..len {
            items.push(T::read(tape));
        }
        items
    }
}

impl<T: FromAsset, const N: usize> FromAsset for [T; N] {
    const TY: Ty = Ty::Array(T::SCHEMA, N);

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        T::read_array(tape)
    }
}

impl<K: FromAsset + Ord, V: FromAsset> FromAsset for BTreeMap<K, V> {
    const TY: Ty = Ty::Map {
        key: K::SCHEMA,
        value: V::SCHEMA,
    };

    fn read(tape: &mut Tape<'_>) -> Self {
        read_items(tape, <(K, V)>::read)
    }
}

#[cfg(feature = "std")]
impl<K, V, S> FromAsset for std::collections::HashMap<K, V, S>
where
    K: FromAsset + Eq + core::hash::Hash,
    V: FromAsset,
    S: core::hash::BuildHasher + Default,
{
    const TY: Ty = Ty::Map {
        key: K::SCHEMA,
        value: V::SCHEMA,
    };

    fn read(tape: &mut Tape<'_>) -> Self {
        read_items(tape, <(K, V)>::read)
    }
}

/// Implements `FromAsset` for the tuple of these parameters, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$first: FromAsset, $($rest: FromAsset),*> FromAsset for ($first, $($rest),*) {
            const TY: Ty = Ty::Tuple(&[$first::SCHEMA, $($rest::SCHEMA),*]);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                ($first::read(tape), $($rest::read(tape)),*)
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
