//! Numbers, booleans, strings and entities: the types that hold no other value.

use alloc::string::String;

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

macro_rules! integers {
    ($($int:ty),*) => {$(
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
                is_non_zero: false,
                may_be_quoted: matches!(stringify!($int).as_bytes(), [_, b'6', b'4'] | [_, b'1', b'2', b'8']),
            });

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                read_wide::<{ Self::BITS.div_ceil(32) as usize }>(tape) as Self
            }
        }
    )*};
}

integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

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
    &str: Text = |tape| tape.text();
    String: Text = |tape| tape.text().into();
    &[u8]: Bytes = |tape| tape.blob();
    EntityRef: Entity = |tape| tape.entity();
}
