//! Types that between them have every serde attribute that prebake mirrors.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZeroI16;
use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;
use prebake::FromAsset;
use serde::{Deserialize, Serialize};

use crate::random::{Random, any};

/// Derives both readers and serde's writer.
macro_rules! mirrored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, FromAsset)]
        #[asset(serde)]
        $item
    )*};
}

/// The same for structs whose fields are all random.
macro_rules! structs {
    ($($(#[$attr:meta])* struct $name:ident { $($(#[$field_attr:meta])* $field:ident: $ty:ty,)* })*) => {$(
        mirrored! { $(#[$attr])* pub struct $name { $($(#[$field_attr])* $field: $ty,)* } }

        impl Random for $name {
            fn random(random: &mut Rng) -> Self {
                Self { $($field: any(random),)* }
            }
        }
    )*};
}

/// A value is any one of these expressions.
macro_rules! one_of {
    ($($name:ident = |$random:ident| [$($value:expr),* $(,)?];)*) => {$(
        impl Random for $name {
            #[allow(unused_variables, reason = "some variants hold nothing")]
            fn random(random: &mut Rng) -> Self {
                let makers: &[fn(&mut Rng) -> Self] = &[$(|$random| $value),*];
                random.choice(makers).unwrap()(random)
            }
        }
    )*};
}

structs! {
    struct Everything {
        attributes: Attributes,
        enums: Enums,
        flattened: Flattened,
        standard: Standard,
    }

    #[serde(rename = "Named", rename_all = "camelCase", deny_unknown_fields)]
    struct Attributes {
        max_health: u8,
        #[serde(rename = "type")]
        kind: String,
        #[serde(rename(serialize = "old", deserialize = "new"), alias = "old")]
        aliased: i32,
        #[serde(default, skip_serializing_if = "is_odd")]
        zero_if_absent: u8,
        #[serde(default = "seven", skip_serializing_if = "is_odd")]
        seven_if_absent: u8,
        #[serde(skip)]
        skipped: u8,
        #[serde(skip_serializing, skip_deserializing, default = "seven")]
        never_read: u8,
        defaults: Defaults,
        transparent: Transparent,
        newtype: Meters,
        pair: Pair,
        converted: Doubled,
    }

    #[serde(transparent)]
    struct Transparent {
        inner: Vec<i32>,
    }

    struct Enums {
        external: Vec<External>,
        internal: Vec<Internal>,
        adjacent: Vec<Adjacent>,
        untagged: Vec<Untagged>,
        mixed: Mixed,
        by_word: BTreeMap<Word, u8>,
    }

    struct Point {
        x: i32,
        y: Option<f32>,
    }

    struct Flattened {
        own: u8,
        #[serde(flatten)]
        point: Point,
        #[serde(flatten)]
        optional: Option<Label>,
        #[serde(flatten)]
        internal: Internal,
        open: Open,
    }

    struct Label {
        label: String,
    }

    struct Open {
        #[serde(flatten)]
        point: Box<Point>,
        #[serde(flatten)]
        rest: BTreeMap<String, i32>,
        last: bool,
    }

    struct Standard {
        id: u64,
        ratio: f64,
        glyph: char,
        texts: BTreeSet<String>,
        by_number: BTreeMap<u8, String>,
        by_text: BTreeMap<String, bool>,
        health: NonZeroI16,
        cooldown: Duration,
        damage: RangeInclusive<i32>,
        address: IpAddr,
        position: [f32; 3],
        pair: (u8, String),
        maybe: Option<Meters>,
    }
}

// Inside a macro, serde cannot name the function of a struct's `default`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, FromAsset)]
#[asset(serde)]
#[serde(default = "Defaults::usual", rename_all = "SCREAMING-KEBAB-CASE")]
struct Defaults {
    #[serde(skip_serializing_if = "is_odd")]
    first_one: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_one: Option<i32>,
}

mirrored! {
    pub struct Meters(f32);
    pub struct Pair(u8, String);

    #[serde(from = "i32", into = "i32")]
    pub struct Doubled(i64);

    #[derive(Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Word { UIPanel, FireBolt }

    #[serde(rename_all_fields = "PascalCase")]
    pub enum External {
        Unit,
        #[serde(rename = "Other", alias = "Older")]
        Renamed,
        Text(String),
        Point(Point),
        Meters(Meters),
        Tuple(u8, bool),
        Struct { blast_radius: f32 },
        #[serde(rename_all = "kebab-case")]
        OwnCase { blast_radius: Option<u8> },
        #[serde(skip)]
        #[expect(dead_code, reason = "no file has it")]
        Skipped,
        Nested(Vec<External>),
    }

    #[serde(tag = "kind", rename_all = "lowercase")]
    pub enum Internal { Unit, Label(Note), Struct { size: u8, tags: Vec<String> } }

    pub struct Note { note: String }

    #[serde(tag = "t", content = "c")]
    pub enum Adjacent { Unit, Number(i32), Tuple(u8, String), Struct { size: u8 } }

    #[serde(untagged)]
    pub enum Untagged {
        Small(u8),
        Large(u64),
        Float(f64),
        Text(String),
        Point(Point),
        Struct { size: u8 },
        Map(BTreeMap<String, bool>),
        List(Vec<Untagged>),
    }

    pub enum Mixed {
        Auto,
        #[serde(untagged)]
        Exactly(i32),
    }
}

one_of! {
    Meters = |random| [Self(any(random))];
    Defaults = |random| [Self { first_one: any(random), second_one: any(random) }];
    Pair = |random| [Self(any(random), any(random))];
    Doubled = |random| [any::<i32>(random).into()];
    Word = |random| [Self::UIPanel, Self::FireBolt];
    External = |random| [
        Self::Unit,
        Self::Renamed,
        Self::Text(any(random)),
        Self::Point(any(random)),
        Self::Meters(any(random)),
        Self::Tuple(any(random), any(random)),
        Self::Struct { blast_radius: any(random) },
        Self::OwnCase { blast_radius: any(random) },
        Self::Nested(any(random)),
    ];
    Internal = |random| [
        Self::Unit,
        Self::Label(Note { note: any(random) }),
        Self::Struct { size: any(random), tags: any(random) },
    ];
    Adjacent = |random| [
        Self::Unit,
        Self::Number(any(random)),
        Self::Tuple(any(random), any(random)),
        Self::Struct { size: any(random) },
    ];
    Untagged = |random| [
        Self::Small(any(random)),
        Self::Large(any(random)),
        Self::Float(any(random)),
        Self::Text(any(random)),
        Self::Point(any(random)),
        Self::Struct { size: any(random) },
        Self::Map(any(random)),
        Self::List(any(random)),
    ];
    Mixed = |random| [Self::Auto, Self::Exactly(any(random))];
}

impl Defaults {
    fn usual() -> Self {
        Self {
            first_one: 3,
            second_one: Some(4),
        }
    }
}

impl From<i32> for Doubled {
    fn from(half: i32) -> Self {
        Self(2 * i64::from(half))
    }
}

impl From<Doubled> for i32 {
    fn from(doubled: Doubled) -> Self {
        (doubled.0 / 2).try_into().unwrap()
    }
}

fn seven() -> u8 {
    7
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn is_odd(number: &u8) -> bool {
    number % 2 == 1
}
