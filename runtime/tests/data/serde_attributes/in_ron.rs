//! The attributes in RON, which tells apart more of serde's forms than JSON does.

use std::collections::BTreeMap;

use prebake::{FromAsset, include_data};
use serde::Deserialize;

shared! {
    struct All {
        unit: Unit,
        meters: Vec<Meters>,
        pairs: Vec<Pair>,
        id: Id,
        points: Vec<Point>,
        converted: Converted,
        tagged: Labelled,
        external: Vec<External>,
        internal: Vec<Internal>,
        adjacent: Vec<Adjacent>,
        untagged: Vec<Untagged>,
        flat: Flat,
    }

    #[serde(rename = "Nothing")]
    struct Unit;

    #[serde(rename = "M")]
    struct Meters(f32);

    #[serde(rename(deserialize = "Two"))]
    struct Pair(u8, #[serde(default)] u8);

    #[serde(transparent)]
    struct Id(Meters);

    #[serde(rename = "At", rename_all = "UPPERCASE")]
    struct Point {
        #[asset(at_most = y)]
        #[serde(alias = "left")]
        x: u8,
        #[serde(default)]
        y: u8,
    }

    #[serde(from = "Meters")]
    struct Converted { centimeters: f32 }

    #[serde(tag = "type")]
    struct Labelled { size: u8 }

    #[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
    enum External {
        UIPanel,
        #[serde(alias = "Pause")]
        Wait(u8),
        Go(Point),
        Move(u8, #[serde(default)] u8),
        Jump { #[asset(at_most = max_height)] min_height: u8, max_height: u8 },
    }

    #[serde(tag = "kind")]
    enum Internal { Stop, Go(Point), Jump { high: bool } }

    #[serde(tag = "kind", content = "data")]
    enum Adjacent { Stop, Wait(u8), Move(u8, u8), Jump { high: bool } }

    #[serde(untagged)]
    enum Untagged { Nothing, Wait(u8), Move(u8, u8), Jump { high: bool } }

    struct Flat {
        size: u8,
        #[serde(flatten)]
        at: Point,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }
}

impl From<Meters> for Converted {
    fn from(Meters(meters): Meters) -> Self {
        Self {
            centimeters: meters * 100.0,
        }
    }
}

#[test]
fn each_form_is_read_as_the_ron_crate_reads_it() {
    let expected: All = ron::from_str(include_str!("../assets/serde_attributes/all.ron")).unwrap();
    assert_eq!(
        include_data!(All = "tests/data/assets/serde_attributes/all.ron"),
        expected
    );
}
