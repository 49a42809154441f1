//! Types that hold other values: options, lists and maps.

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

impl<Via, T: FromAsset<Via>> FromAsset<Via> for Option<T> {
    const TY: Ty = Ty::Option(T::SCHEMA);

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        read_option(tape, T::read)
    }
}

impl<Via, T: FromAsset<Via>> FromAsset<Via> for Vec<T> {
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

impl<Via, T: FromAsset<Via>, const N: usize> FromAsset<Via> for [T; N] {
    const TY: Ty = Ty::Array(T::SCHEMA, N);

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        T::read_array(tape)
    }
}

impl<Via, K: FromAsset + Ord, V: FromAsset<Via>> FromAsset<Via> for BTreeMap<K, V> {
    const TY: Ty = Ty::Map {
        key: K::SCHEMA,
        value: V::SCHEMA,
    };

    fn read(tape: &mut Tape<'_>) -> Self {
        read_items(tape, |tape| (K::read(tape), V::read(tape)))
    }
}

#[cfg(feature = "std")]
impl<Via, K, V, S> FromAsset<Via> for std::collections::HashMap<K, V, S>
where
    K: FromAsset + Eq + core::hash::Hash,
    V: FromAsset<Via>,
    S: core::hash::BuildHasher + Default,
{
    const TY: Ty = Ty::Map {
        key: K::SCHEMA,
        value: V::SCHEMA,
    };

    fn read(tape: &mut Tape<'_>) -> Self {
        read_items(tape, |tape| (K::read(tape), V::read(tape)))
    }
}
