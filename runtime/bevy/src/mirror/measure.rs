//! Lengths, as CSS writes them: `12` is pixels, and `"50%"` or `"2rem"` has a unit.

use prebake::__private::{Tape, Ty};
use prebake::FromAsset;

/// A type that is a number in one of several units.
pub trait Measured: Sized {
    /// The units.
    const UNITS: &[&str];

    /// The value of `number` in the unit at this position.
    fn new(unit: usize, number: f32) -> Self;
}

/// Implements [`Measured`] for a type, given the function that makes each unit's values.
macro_rules! units {
    ($ty:ty: $($unit:literal => $make:expr),* $(,)?) => {
        impl $crate::mirror::measure::Measured for $ty {
            const UNITS: &[&str] = &[$($unit),*];

            #[inline]
            fn new(unit: usize, number: f32) -> Self {
                let makers: &[fn(f32) -> Self] = &[$($make),*];
                makers[unit](number)
            }
        }
    };
}

/// Lets assets fill an enum of units: as pixels, with a unit, or as a variant like `{percent: 50}`.
macro_rules! lengths {
    ($name:ident { $($variant:ident = $unit:literal,)* } $(or $word:ident)?) => {
        const _: () = {
            use $crate::mirror::measure::{WithUnit, units};
            use $crate::mirror::mirror;

            units!(self::$name: $($unit => Self::$variant),*);

            #[derive(prebake::FromAsset)]
            enum $name {
                $($word,)?
                $($variant(f32),)*
            }

            #[derive(prebake::FromAsset)]
            #[asset(untagged)]
            enum Length {
                Pixels(f32),
                WithUnit(WithUnit<self::$name>),
                Variant($name),
            }

            mirror!(type self::$name = Length => |length| match length {
                Length::Pixels(pixels) => Self::Px(pixels),
                Length::WithUnit(WithUnit(length)) => length,
                $(Length::Variant($name::$word) => Self::$word,)?
                $(Length::Variant($name::$variant(number)) => Self::$variant(number),)*
            };);
        };
    };
}

pub(super) use {lengths, units};

/// A `T` that is written with its unit. The checker has parsed it.
pub struct WithUnit<T>(pub T);

impl<T: Measured> FromAsset for WithUnit<T> {
    const TY: Ty = Ty::Measure(T::UNITS);

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        let unit = u32::read(tape) as usize;
        Self(T::new(unit, f32::read(tape)))
    }
}
