//! The four forms of enum, and their mixtures.

use prebake::{FromAsset, include_data};
use serde::Deserialize;

/// Declares an enum with a variant of each kind, in the form that the attributes give.
macro_rules! spell {
    ($name:ident: $($form:tt)*) => {
        shared! {
            #[serde(rename_all_fields = "camelCase", $($form)*)]
            enum $name {
                #[serde(skip)]
                #[expect(dead_code)]
                Hidden(u8),
                #[serde(alias = "Cure")]
                Heal,
                #[serde(rename = "bolt")]
                FireBolt { max_range: u8 },
                #[serde(rename_all = "UPPERCASE")]
                Wall { min_width: u8 },
                Summon(Minion),
                Cached(#[serde(skip)] u8),
            }
        }
    };
}

shared! {
    struct Minion { level: u8 }
}

#[test]
fn all_four_forms() {
    spell!(External:);
    spell!(Internal: tag = "kind");
    spell!(Adjacent: tag = "kind", content = "data", rename_all = "snake_case");
    spell!(Untagged: untagged);
    assert_as_serde!(
        (Vec<External>, Vec<Internal>, Vec<Adjacent>, Vec<Untagged>),
        "tests/data/assets/serde_attributes/enums.json"
    );
}

#[test]
fn untagged_variants_follow_the_tagged_ones() {
    shared! {
        enum Color {
            Red,
            Gray(u8),
            Pair(u8, #[serde(default)] u8),
            #[serde(untagged)]
            Named(String),
            #[serde(untagged)]
            Rgb(u8, u8, u8),
            #[serde(untagged)]
            Other { #[serde(rename = "Gray")] gray: String },
            #[serde(untagged)]
            Nothing,
        }

        #[serde(tag = "op")]
        enum Expr<T> {
            Not { of: Box<Expr<T>> },
            #[serde(untagged)]
            Leaf(T),
        }

        #[serde(untagged)]
        enum Word { Absent, Text(String) }

        #[serde(untagged, deny_unknown_fields)]
        enum Strict { One { a: u8 }, Two { a: u8, b: u8 } }
    }
    assert_as_serde!(
        (Vec<Color>, Expr<bool>, Vec<Word>, Vec<Strict>),
        "tests/data/assets/serde_attributes/untagged.json"
    );
}
