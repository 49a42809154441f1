//! The values that the standard types refuse, and the words for each.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::ops::{Bound, Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use prebake::__private::Data;
use prebake::{Components, FromAsset};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::typecheck;

/// Each message with its help, for a JSON list that holds `json` as a `T`.
fn mistakes<T: FromAsset>(json: &str) -> Vec<String> {
    let mut memory = Memory::default();
    memory.write("/game/x.json", format!("[{json}]"));
    let mut loader = Loader::new(Arc::new(memory), Site::new("/game"));
    let file = loader.open("x.json", None).unwrap();
    let model = Encoded::new(&[&Prefab::read_data(&mut loader, file)], &mut loader);
    typecheck(&mut loader, &model, Data::<Vec<T>>::REGISTRY.unwrap());
    let found = loader.diagnostics.sorted().into_iter().map(|diagnostic| {
        let help = diagnostic.help_text(&loader.sources).unwrap();
        format!("{}; {help}", diagnostic.message)
    });
    found.collect()
}

#[test]
fn a_non_zero_refuses_zero() {
    assert_eq!(
        mistakes::<NonZero<u8>>("0"),
        ["`0` does not fit `NonZeroU8`; write a value in 1..=255"]
    );
    assert_eq!(
        mistakes::<NonZero<i8>>("0"),
        ["`0` does not fit `NonZeroI8`; write a value in -128..=127, other than 0"]
    );
    assert_eq!(mistakes::<NonZero<u64>>(r#"0, "0", "-0", "0x0""#).len(), 4);
    assert_eq!(
        mistakes::<BTreeMap<NonZero<u8>, u8>>(r#"{"0": 1}"#).len(),
        1
    );
}

#[test]
fn a_wide_integer_has_its_limits() {
    assert_eq!(
        mistakes::<u64>("18446744073709551616"),
        ["`18446744073709551616` does not fit `u64`; write a value in 0..=18446744073709551615"]
    );
    assert_eq!(mistakes::<u64>(r#""18446744073709551616", "-1""#).len(), 2);
    assert_eq!(mistakes::<usize>(r#""1""#).len(), 1);
}

#[test]
fn a_char_is_one_character() {
    assert_eq!(
        mistakes::<char>(r#""ab""#),
        [r#"expected one character, found the text `"ab"`; write exactly one"#]
    );
    assert_eq!(mistakes::<char>(r#""", "e\u0301", "éé""#).len(), 3);
    assert_eq!(mistakes::<BTreeMap<char, u8>>(r#"{"ab": 1}"#).len(), 1);
}

#[test]
fn a_range_does_not_run_backwards() {
    let backwards = |start: &str| {
        [format!(
            "`{start}` is more than `end`; `start` must be at most `end`"
        )]
    };
    assert_eq!(
        mistakes::<RangeInclusive<u32>>(r#"{"start": 50, "end": 5}"#),
        backwards("50")
    );
    assert_eq!(
        mistakes::<Range<f32>>(r#"{"end": 0.25, "start": 0.5}"#),
        backwards("0.5")
    );
    assert_eq!(
        mistakes::<Range<char>>(r#"{"start": "z", "end": "a"}"#),
        backwards(r#""z""#)
    );
    assert_eq!(
        mistakes::<Range<u64>>(r#"{"start": 18446744073709551615, "end": "18446744073709551614"}"#),
        backwards("18446744073709551615")
    );
    assert_eq!(
        mistakes::<Range<u128>>(&format!(
            r#"{{"start": {}, "end": {}}}"#,
            u128::MAX,
            u128::MAX - 1
        )),
        backwards(&u128::MAX.to_string())
    );
    assert_eq!(
        mistakes::<Range<Duration>>(
            r#"{"start": {"secs": 1, "nanos": 2}, "end": {"secs": 1, "nanos": 1}}"#
        ),
        backwards(r#"{"secs": 1, "nanos": 2}"#)
    );
}

#[test]
fn a_duration_has_less_than_a_second_of_nanos() {
    assert_eq!(
        mistakes::<Duration>(r#"{"secs": 1, "nanos": 1000000000}"#),
        ["`1000000000` is out of range; write a value in 0..=999999999"]
    );
    assert_eq!(
        mistakes::<Duration>("1.5"),
        [
            r#"expected a table of `Duration`'s fields, found the number `1.5`; write `{"key": value}` for `secs` or `nanos`"#
        ]
    );
}

#[test]
fn an_address_is_of_its_own_kind() {
    assert_eq!(
        mistakes::<SocketAddr>(r#""192.0.2.1""#),
        [r#"`"192.0.2.1"` is not an address of this kind; write it like `192.0.2.1:7777`"#]
    );
    assert_eq!(
        mistakes::<Ipv4Addr>(r#""::1", "192.0.2.256", "", "localhost", 1"#).len(),
        5
    );
    assert_eq!(
        mistakes::<BTreeMap<IpAddr, u8>>(r#"{"localhost": 1, "192.0.2.1:80": 2}"#).len(),
        2
    );
}

#[test]
fn a_variant_is_spelt_as_serde_spells_it() {
    assert_eq!(
        mistakes::<Bound<u8>>(r#"{"included": 1}"#),
        ["`Bound` has no variant `included`; did you mean `Included`?"]
    );
}
