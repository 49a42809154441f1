//! A long list of scalars is packed into runs, and must come out as if it were not.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::num::NonZeroI16;

use prebake::{FromAsset, Value};
use prebake_syntax::{Diagnostic, Sources};
use serde::Deserialize;

use crate::{read, read_with};

/// Too few items for a run.
const SHORT: usize = 10;
const ROUNDS: usize = 90;

fn with_line(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let Some(span) = diagnostic.span else {
        return diagnostic.message.clone();
    };
    let text = String::from_utf8_lossy(sources.input(span.file).slice(span));
    let line = sources[span.file].line_number(span.start);
    format!("{line}: {text}: {}", diagnostic.message)
}

/// Mostly scalars of one family, and a few odd items.
fn items(random: &mut fastrand::Rng, null: &str) -> Vec<String> {
    const ODD: [&str; 12] = [
        "0",
        "-1",
        "256",
        "70000",
        "2147483648",
        "-2147483649",
        "9007199254740993",
        "18446744073709551615",
        "0.1",
        "1e39",
        "true",
        "\"7\"",
    ];
    let family = random.u8(..9);
    let mut items: Vec<String> = (0..random.usize(32..600))
        .map(|_| match family {
            0 | 1 => random.u8(1..=9).to_string(),
            2 => (random.i8(..) | 1).to_string(),
            3 => random.u32(..).to_string(),
            4 => random.i64(-1 << 50..1 << 50).to_string(),
            5 => random.bool().to_string(),
            6 => ["\"grass\"", "\"water\"", "\"7\""][random.usize(..3)].to_owned(),
            7 if random.u8(..8) == 0 => null.to_owned(),
            7 => random.u8(..40).to_string(),
            _ => (f64::from(random.i16(..)) / 10.0).to_string(),
        })
        .collect();
    for _ in 0..random.usize(..3) {
        let at = random.usize(..items.len());
        ODD[random.usize(..ODD.len())].clone_into(&mut items[at]);
    }
    items
}

/// Reads lists of `T` as one long row and as many short ones, with each item on the same line in
/// both. Gives how many of the lists were right.
fn compare<T: FromAsset + Debug>() -> usize {
    let mut random = fastrand::Rng::with_seed(7);
    let mut right = 0;
    for round in 0..ROUNDS {
        let extension = ["json", "yaml", "ron"][round % 3];
        let items = items(
            &mut random,
            if extension == "ron" { "None" } else { "null" },
        );
        let [long, short] = [items.len(), SHORT].map(|len| {
            let rows: Vec<String> = items.chunks(len).map(|row| row.join(",\n ")).collect();
            let text = format!("[[{}]]", rows.join("],\n ["));
            read_with::<Vec<Vec<T>>>(extension, &text, "", with_line)
        });
        if short.len() > 40 {
            // Which of so many mistakes are found first may differ.
            assert_eq!(long.len(), short.len(), "{items:?}");
        } else if short[0].starts_with('[') {
            assert_eq!(long, [short[0].replace("], [", ", ")], "{items:?}");
            right += 1;
        } else {
            assert_eq!(long, short, "{items:?}");
        }
    }
    assert!(right < ROUNDS || std::any::type_name::<T>().ends_with("Value"));
    right
}

#[derive(FromAsset, Debug)]
struct Tile(u16);

#[derive(FromAsset, Debug)]
enum Ground {
    Grass,
    Water,
    #[asset(rename = "7")]
    Seven,
}

#[derive(FromAsset, Debug)]
struct Word(#[asset(len = ..6)] Option<String>);

#[derive(FromAsset, Debug)]
struct Digit(#[asset(range = 1..=9)] i32);

#[derive(FromAsset, Debug)]
#[asset(untagged)]
enum Cell {
    Small(u8),
    Real(f32),
    Word(String),
}

#[test]
fn every_type_reads_a_long_list_as_it_reads_short_ones() {
    for right in [
        compare::<u8>(),
        compare::<i32>(),
        compare::<u32>(),
        compare::<i64>(),
        compare::<u64>(),
        compare::<i128>(),
        compare::<NonZeroI16>(),
        compare::<f32>(),
        compare::<f64>(),
        compare::<Value>(),
        compare::<Option<i16>>(),
        compare::<String>(),
        compare::<char>(),
        compare::<Tile>(),
        compare::<Digit>(),
        compare::<Cell>(),
        compare::<bool>(),
        compare::<Ground>(),
        compare::<Word>(),
    ] {
        assert!(right > 0);
    }
}

/// The numbers from 1 to 40, with `odd` in place of the 35th.
fn forty(odd: &str) -> String {
    let item = |number: u8| {
        if number == 35 {
            odd.to_owned()
        } else {
            number.to_string()
        }
    };
    (1..=40).map(item).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_rule_on_the_list_finds_each_item_that_breaks_it() {
    #[derive(FromAsset, Debug)]
    struct Map {
        #[asset(range = 3..40, len = 40..=40)]
        tiles: Vec<u8>,
    }
    let said = read::<Map>("json", &format!(r#"{{"tiles": [{}]}}"#, forty("99")), "");
    assert_eq!(
        said,
        ["1", "2", "99", "40"].map(|tile| format!("`{tile}` is out of range"))
    );
}

#[test]
fn an_untagged_enum_sees_one_odd_item() {
    #[derive(FromAsset, Debug)]
    #[asset(untagged)]
    enum Layer {
        Bytes(Vec<u8>),
        Ints(Vec<i32>),
        Sparse(Vec<Option<u8>>),
        Floats(Vec<f32>),
    }
    for (odd, variant) in [
        ("35", "Bytes"),
        ("-1", "Ints"),
        ("null", "Sparse"),
        ("3.5", "Floats"),
    ] {
        let said = read::<Layer>("json", &format!("[{}]", forty(odd)), "");
        assert!(said[0].starts_with(variant), "{said:?}");
    }
}

macro_rules! wide_structs {
    ($($field:ident)*) => {
        #[derive(Deserialize, FromAsset, Debug)]
        #[asset(serde)]
        struct Named { $($field: u8,)* #[asset(at_most = last)] low: f32, last: f32 }

        #[derive(FromAsset, Debug)]
        struct Numbered($(wide_structs!(@byte $field),)* f32, i64);
    };
    (@byte $field:ident) => { u8 };
}

wide_structs! {
    a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
    c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7
}

#[test]
fn a_long_list_fills_fields_of_different_types() {
    let list = format!("[{}]", forty("200"));
    assert!(read::<Numbered>("json", &list, "")[0].ends_with("34, 200, 36, 37, 38, 39.0, 40)"));
    let named = &read::<Named>("json", &list, "")[0];
    assert!(named.ends_with("d4: 200, d5: 36, d6: 37, d7: 38, low: 39.0, last: 40.0 }"));
    let said = read::<Named>("json", &list.replace("39", "41"), "");
    assert_eq!(said, ["`41` is more than `last`"]);
    let said = read::<[u8; 41]>("json", &list, "");
    assert_eq!(said, ["expected 41 values, found 40"]);
}

#[test]
fn two_flattened_maps_may_share_a_long_list() {
    #[derive(Deserialize, FromAsset, Debug)]
    #[asset(serde)]
    struct Both {
        #[serde(flatten)]
        bytes: BTreeMap<String, Vec<u8>>,
        #[serde(flatten)]
        floats: BTreeMap<String, Vec<f32>>,
    }
    let said = read::<Both>("json", &format!(r#"{{"a": [{}]}}"#, forty("35")), "");
    assert!(
        said[0].contains("39, 40]") && said[0].contains("39.0, 40.0]"),
        "{said:?}"
    );
}
