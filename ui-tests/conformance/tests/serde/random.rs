//! Random values of the standard types, with more than their share of awkward ones.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZeroI16;
use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;

pub trait Random {
    fn random(random: &mut Rng) -> Self;
}

pub fn any<T: Random>(random: &mut Rng) -> T {
    T::random(random)
}

/// Texts that some format must quote or escape, or that look like another kind of value.
const TEXTS: [&str; 24] = [
    "",
    "imp",
    "two words",
    "no",
    "null",
    "~",
    "true",
    "1.10",
    "007",
    "0x1f",
    "1e3",
    "None",
    "a|b",
    "it's \"so\"",
    "back\\slash",
    "two\nlines\n",
    " padded ",
    "key: value",
    "# hash",
    "- dash",
    "!Tag",
    "$5 off",
    "灯 é 🔥",
    "tab\there",
];

macro_rules! random {
    ($($ty:ty = |$random:ident| $value:expr;)*) => {$(
        impl Random for $ty {
            fn random($random: &mut Rng) -> Self {
                $value
            }
        }
    )*};
}

random! {
    bool = |random| random.bool();
    u8 = |random| random.u8(..);
    i32 = |random| random.i32(..) >> random.u32(..32);
    u64 = |random| random.u64(..) >> (random.u32(..3) * 30);
    // Each is exact in both widths. serde rounds twice where a format goes through `f64`.
    f32 = |random| f32::from(random.i16(..)) / 64.0;
    f64 = |random| (random.f64() - 0.5) * 10_f64.powi(random.i32(-30..30));
    char = |random| random.choice("a7 '\"\\\n灯🔥~".chars().collect::<Vec<_>>()).unwrap();
    String = |random| random.choice(TEXTS).unwrap().to_owned();
    NonZeroI16 = |random| Self::new(random.i16(..) | 1).unwrap();
    Duration = |random| Self::new(random.u64(..1 << 40), random.u32(..1_000_000_000));
    RangeInclusive<i32> = |random| random.i32(-9..=0)..=random.i32(0..9);
    IpAddr = |random| if random.bool() { random.u32(..).to_be_bytes().into() } else { random.u128(..).to_be_bytes().into() };
}

fn several<T: Random, C: FromIterator<T>>(random: &mut Rng) -> C {
    (0..random.usize(..3)).map(|_| any(random)).collect()
}

impl<T: Random> Random for Option<T> {
    fn random(random: &mut Rng) -> Self {
        (random.u8(..4) > 0).then(|| any(random))
    }
}

impl<T: Random> Random for Box<T> {
    fn random(random: &mut Rng) -> Self {
        Self::new(any(random))
    }
}

impl<T: Random> Random for Vec<T> {
    fn random(random: &mut Rng) -> Self {
        several::<T, _>(random)
    }
}

impl<T: Random + Ord> Random for BTreeSet<T> {
    fn random(random: &mut Rng) -> Self {
        several::<T, _>(random)
    }
}

impl<K: Random + Ord, V: Random> Random for BTreeMap<K, V> {
    fn random(random: &mut Rng) -> Self {
        several::<(K, V), _>(random)
    }
}

impl<A: Random, B: Random> Random for (A, B) {
    fn random(random: &mut Rng) -> Self {
        (any(random), any(random))
    }
}

impl<T: Random, const N: usize> Random for [T; N] {
    fn random(random: &mut Rng) -> Self {
        std::array::from_fn(|_| any(random))
    }
}
