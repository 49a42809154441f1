//! Numbers, booleans, text, entities and units: the types that hold no other value.

use alloc::string::String;
use core::marker::PhantomData;

use prebake_check::schema::{Int, Ty};

use crate::tape::Tape;
use crate::{EntityRef, FromAsset};

/// Reads an integer of `WORDS` words, lowest first: `[1, 2]` is `0x2_0000_0001`.
#[inline(always)]
fn read_wide<const WORDS: usize>(tape: &mut Tape<'_>) -> u128 {
    tape.words::<WORDS>()
        .iter()
        .rfold(0, |high, &low| high << 32 | u128::from(low))
}

/// The non-zero type of the integer type `plain`.
const fn non_zero(name: &'static str, plain: &Ty) -> Int {
    let Ty::Int(plain) = *plain else {
        unreachable!()
    };
    Int {
        name,
        min: if plain.min == 0 { 1 } else { plain.min },
        plain_below: 0,
        is_non_zero: true,
        ..*plain
    }
}

/// Implements `FromAsset` for each integer type and for its non-zero type.
macro_rules! integers {
    (may_be_quoted: $may_be_quoted:literal, $($int:ident $non_zero:ident),* $(,)?) => {$(
        #[allow(
            clippy::cast_lossless,
            clippy::cast_possible_truncation,
            clippy::cast_possible_wrap,
            clippy::cast_sign_loss,
            reason = "the checker has seen that the value fits"
        )]
        impl FromAsset for $int {
            const TY: Ty = Ty::Int(&Int {
                name: stringify!($int),
                min: Self::MIN as i128,
                max: Self::MAX as u128,
                words: Self::BITS.div_ceil(32),
                plain_below: if Self::BITS <= 32 { Self::MAX as u64 + 1 } else { 0 },
                is_non_zero: false,
                may_be_quoted: $may_be_quoted,
            });

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                read_wide::<{ Self::BITS.div_ceil(32) as usize }>(tape) as Self
            }
        }

        #[diagnostic::do_not_recommend]
        impl FromAsset for core::num::$non_zero {
            const TY: Ty = Ty::Int(&non_zero(stringify!($non_zero), &$int::TY));

            #[inline]
            fn read(tape: &mut Tape<'_>) -> Self {
                let Some(int) = Self::new($int::read(tape)) else { Tape::mismatch() };
                int
            }
        }
    )*};
}

// `usize` and `isize` are here whatever their width, so that a file suits every target.
integers! {
    may_be_quoted: false,
    u8 NonZeroU8, u16 NonZeroU16, u32 NonZeroU32, usize NonZeroUsize,
    i8 NonZeroI8, i16 NonZeroI16, i32 NonZeroI32, isize NonZeroIsize,
}

integers! {
    may_be_quoted: true,
    u64 NonZeroU64, u128 NonZeroU128, i64 NonZeroI64, i128 NonZeroI128,
}

impl FromAsset for f32 {
    const TY: Ty = Ty::F32;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self::from_bits(tape.word())
    }

    #[inline(always)]
    fn read_array<const N: usize>(tape: &mut Tape<'_>) -> [Self; N] {
        tape.words().map(Self::from_bits)
    }
}

macro_rules! scalars {
    ($($scalar:ty: $ty:ident = |$tape:ident| $read:expr;)*) => {$(
        impl FromAsset for $scalar {
            const TY: Ty = Ty::$ty;

            #[inline(always)]
            fn read($tape: &mut Tape<'_>) -> Self {
                $read
            }
        }
    )*};
}

scalars! {
    f64: F64 = |tape| Self::from_bits(u64::read(tape));
    bool: Bool = |tape| tape.word() != 0;
    char: Char = |tape| Self::from_u32(tape.word()).unwrap_or_else(|| Tape::mismatch());
    &str: Text = |tape| tape.text();
    String: Text = |tape| tape.text().into();
    &[u8]: Bytes = |tape| tape.blob();
    EntityRef: Entity = |tape| tape.entity();
}

#[diagnostic::do_not_recommend]
impl FromAsset for () {
    const TY: Ty = Ty::Unit;

    #[inline]
    fn read(_: &mut Tape<'_>) -> Self {}
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> FromAsset for PhantomData<T> {
    const TY: Ty = Ty::Marker {
        name: "PhantomData",
        takes_null: true,
    };

    #[inline]
    fn read(_: &mut Tape<'_>) -> Self {
        Self
    }
}
