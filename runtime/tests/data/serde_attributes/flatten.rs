//! `#[serde(flatten)]` on each kind of type.

use std::collections::BTreeMap;

use prebake::{FromAsset, include_data};
use serde::Deserialize;

type Rest = BTreeMap<String, u8>;

shared! {
    struct Flat<T> {
        #[serde(default)]
        before: u8,
        #[serde(flatten)]
        inner: T,
        #[serde(default)]
        after: u8,
    }

    struct Both<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }

    #[derive(Default)]
    struct Point {
        #[serde(alias = "left")]
        x: u8,
        #[serde(default)]
        y: u8,
    }
}

#[test]
fn structs_and_maps() {
    shared! {
        struct All {
            plain: Vec<Flat<Point>>,
            boxed: Flat<Box<Point>>,
            newtype: Flat<Newtype>,
            unit: Flat<()>,
            optional: Vec<Flat<Option<Point>>>,
            map: Vec<Flat<Rest>>,
            struct_then_map: Both<Point, Rest>,
            map_then_struct: Both<Rest, Point>,
            two_maps: Both<Rest, Rest>,
            nested_then_map: Both<Flat<Point>, Rest>,
            based: Based,
            tagged: Tagged,
            chain: Chain<u8>,
        }
        struct Newtype(Point);

        #[derive(Default)]
        #[serde(default)]
        struct Based {
            size: u8,
            #[serde(flatten, default)]
            at: Point,
            #[serde(flatten, skip)]
            unread: Rest,
        }

        #[serde(tag = "type")]
        struct Tagged {
            #[serde(flatten)]
            #[asset(len = 2)]
            rest: BTreeMap<String, String>,
            size: u8,
        }

        struct Chain<T> {
            next: Option<Box<Self>>,
            #[serde(flatten)]
            rest: BTreeMap<String, T>,
        }
    }
    assert_as_serde!(All, "tests/data/assets/serde_attributes/flat_structs.json");
}

#[test]
fn enums() {
    shared! {
        struct All {
            external: Vec<Flat<External>>,
            internal: Vec<Flat<Internal>>,
            adjacent: Vec<Flat<Adjacent>>,
            untagged: Vec<Flat<Untagged>>,
            mixed: Vec<Flat<Mixed>>,
            optional: Vec<Flat<Option<Internal>>>,
            external_then_map: Both<External, Rest>,
            untagged_then_map: Both<Untagged, Rest>,
            in_variants: (External, Internal, Adjacent, Untagged),
        }
        enum External { Stop, Wait(u8), Go(Point), Jump { #[serde(flatten)] to: Point } }

        #[serde(tag = "do")]
        enum Internal { Stop, Go(Point), Jump { high: bool, #[serde(flatten)] to: Point } }

        #[serde(tag = "do", content = "with")]
        enum Adjacent { Stop, Wait(u8), Jump { #[serde(flatten)] to: Point } }

        #[serde(untagged)]
        enum Untagged {
            Wait { time: u8 },
            Jump { high: bool, #[serde(flatten)] to: Point },
            Go(Point),
        }

        #[serde(tag = "do")]
        enum Mixed { Stop, #[serde(untagged)] Go(Point) }
    }
    assert_as_serde!(All, "tests/data/assets/serde_attributes/flat_enums.json");
}
