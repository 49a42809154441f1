//! The standard structs and enums: times, ranges, `Bound` and `Result`.
//!
//! Each schema is what the derive would write for the type as serde sees it, with serde's names for
//! the type, its fields and its variants. Rules keep out the values that a constructor would panic
//! on, and the ranges that run backwards.

use core::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo};
use core::time::Duration;

use prebake_check::name::Name;
use prebake_check::schema::{self, Member, Number, Record, Rule, Schema, Ty, UnknownKeys};

use crate::FromAsset;
use crate::tape::Tape;

/// A field without a default, or a variant.
const fn member(name: &'static str, schema: Schema) -> Member {
    Member::new(Name::new(name), schema)
}

/// A record that refuses an unknown key, as serde does for each of these types.
const fn record(name: &'static str, members: &'static [Member]) -> Record {
    Record {
        unknown_keys: UnknownKeys::Deny,
        ..Record::new(name, members)
    }
}

/// The rule that an unsigned number is at most `max`. `text` is that range, for messages.
#[expect(clippy::cast_precision_loss, reason = "each bound is below 2^53")]
const fn up_to(max: i128, text: &'static str) -> Rule {
    Rule::Range(schema::Range {
        text,
        start: Bound::Unbounded,
        end: Bound::Included(Number {
            int: max,
            float: max as f64,
        }),
    })
}

/// Less than a second, so that nothing is carried into the seconds, which could overflow.
const NANOS: Schema = Schema::new(&Ty::Checked(
    u32::SCHEMA,
    &up_to(999_999_999, "0..=999999999"),
));

impl FromAsset for Duration {
    const TY: Ty = Ty::Struct(&record(
        "Duration",
        &[member("secs", u64::SCHEMA), member("nanos", NANOS)],
    ));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self::new(u64::read(tape), u32::read(tape))
    }
}

/// How late a `SystemTime` may be depends on the platform. Each reaches the end of the year 9999.
#[cfg(feature = "std")]
const SECS_SINCE_EPOCH: Schema = Schema::new(&Ty::Checked(
    u64::SCHEMA,
    &up_to(253_402_300_799, "0..=253402300799"),
));

#[cfg(feature = "std")]
impl FromAsset for std::time::SystemTime {
    const TY: Ty = Ty::Struct(&record(
        "SystemTime",
        &[
            member("secs_since_epoch", SECS_SINCE_EPOCH),
            member("nanos_since_epoch", NANOS),
        ],
    ));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self::UNIX_EPOCH + Duration::read(tape)
    }
}

const FORWARDS: &Rule = &Rule::AtMost {
    lesser: Name::new("start"),
    greater: Name::new("end"),
    takes_any_type: true,
};

impl<Via, T: FromAsset<Via>> FromAsset<Via> for Range<T> {
    const TY: Ty = Ty::Checked(
        Schema::new(&Ty::Struct(&record(
            "Range",
            &[member("start", T::SCHEMA), member("end", T::SCHEMA)],
        ))),
        FORWARDS,
    );

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        T::read(tape)..T::read(tape)
    }
}

impl<Via, T: FromAsset<Via>> FromAsset<Via> for RangeInclusive<T> {
    const TY: Ty = Ty::Checked(
        Schema::new(&Ty::Struct(&record(
            "RangeInclusive",
            &[member("start", T::SCHEMA), member("end", T::SCHEMA)],
        ))),
        FORWARDS,
    );

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        T::read(tape)..=T::read(tape)
    }
}

impl<Via, T: FromAsset<Via>> FromAsset<Via> for RangeFrom<T> {
    const TY: Ty = Ty::Struct(&record("RangeFrom", &[member("start", T::SCHEMA)]));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        T::read(tape)..
    }
}

impl<Via, T: FromAsset<Via>> FromAsset<Via> for RangeTo<T> {
    const TY: Ty = Ty::Struct(&record("RangeTo", &[member("end", T::SCHEMA)]));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        ..T::read(tape)
    }
}

impl<Via, T: FromAsset<Via>> FromAsset<Via> for Bound<T> {
    const TY: Ty = Ty::Enum(&record(
        "Bound",
        &[
            member("Unbounded", <()>::SCHEMA),
            member("Included", Schema::new(&Ty::Newtype("", T::SCHEMA))),
            member("Excluded", Schema::new(&Ty::Newtype("", T::SCHEMA))),
        ],
    ));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        match tape.word() {
            0 => Self::Unbounded,
            1 => Self::Included(T::read(tape)),
            _ => Self::Excluded(T::read(tape)),
        }
    }
}

impl<T: FromAsset, E: FromAsset> FromAsset for Result<T, E> {
    const TY: Ty = Ty::Enum(&record(
        "Result",
        &[
            member("Ok", Schema::new(&Ty::Newtype("", T::SCHEMA))),
            member("Err", Schema::new(&Ty::Newtype("", E::SCHEMA))),
        ],
    ));

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        match tape.word() {
            0 => Ok(T::read(tape)),
            _ => Err(E::read(tape)),
        }
    }
}
