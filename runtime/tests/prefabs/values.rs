//! The types that need no derive.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, IVec3, Mat2, Quat, Vec3};
use prebake::{Components, FromAsset, Value, include_prefab};

use crate::baked;

#[derive(Components)]
struct Game {
    unsigned: (u8, u16, u32, u64, u128, usize),
    signed: (i8, i16, i32, i64, i128, isize),
    floats: Vec<f32>,
    doubles: Vec<f64>,
    texts: (String, &'static str, &'static str),
    switch: bool,
    holes: Vec<Option<Box<u8>>>,
    grid: [[i8; 2]; 2],
    by_name: HashMap<String, Vec<u8>>,
    by_number: BTreeMap<i16, bool>,
    by_word: BTreeMap<Side, u8>,
    vectors: (Vec3, DVec2, IVec3, Quat, Mat2),
    free: Value,
}

#[derive(FromAsset, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Left,
    Right,
}

include_prefab!(struct Values: Game = "./assets/values/builtin.prefab");

#[test]
fn integers_of_every_width_hold_their_extremes() {
    assert_eq!(
        baked::<(u8, u16, u32, u64, u128, usize)>(Values),
        [(255, 65_535, u32::MAX, u64::MAX, u128::MAX, 7)]
    );
    assert_eq!(
        baked::<(i8, i16, i32, i64, i128, isize)>(Values),
        [
            (i8::MIN, i16::MIN, i32::MIN, i64::MIN, i128::MIN, -7),
            (127, 32_767, i32::MAX, i64::MAX, -1, 0)
        ]
    );
}

#[test]
fn floats_are_rounded_once_and_integers_fill_them() {
    // Through an `f64`, the last would be rounded twice and come out as 1.0.
    assert_eq!(
        baked::<Vec<f32>>(Values),
        [[1.0, -0.1, 1e30, f32::NEG_INFINITY, 1.0 + f32::EPSILON]]
    );
    assert_eq!(baked::<Vec<f64>>(Values), [[3.0, 0.1, 1e300]]);
}

#[test]
fn text_stays_text() {
    assert_eq!(
        baked::<(String, &str, &str)>(Values),
        [("灯".to_owned(), "\"{}\" ```\n\\", "")]
    );
}

#[test]
fn false_is_a_value_for_what_is_no_marker() {
    assert_eq!(baked::<bool>(Values), [true, false]);
}

#[test]
fn containers_nest() {
    assert_eq!(
        baked::<Vec<Option<Box<u8>>>>(Values),
        [[Some(Box::new(1)), None, Some(Box::new(3))]]
    );
    assert_eq!(baked::<[[i8; 2]; 2]>(Values), [[[1, 2], [3, -4]]]);
}

#[test]
fn map_keys_are_text_integers_or_words() {
    assert_eq!(
        baked::<HashMap<String, Vec<u8>>>(Values),
        [
            HashMap::from([("a".to_owned(), vec![1]), ("b".to_owned(), vec![])]),
            HashMap::new()
        ]
    );
    assert_eq!(
        baked::<BTreeMap<i16, bool>>(Values),
        [BTreeMap::from([(-3, false), (10, true)])]
    );
    assert_eq!(
        baked::<BTreeMap<Side, u8>>(Values),
        [BTreeMap::from([(Side::Left, 1), (Side::Right, 2)])]
    );
}

#[test]
fn glam_types_are_lists() {
    let matrix = Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]);
    assert_eq!(
        baked::<(Vec3, DVec2, IVec3, Quat, Mat2)>(Values),
        [(
            Vec3::new(1.0, 2.0, 3.5),
            DVec2::new(0.1, 2.0),
            IVec3::new(-1, 0, 1),
            Quat::IDENTITY,
            matrix
        )]
    );
}

#[test]
fn a_value_takes_anything() {
    let list = vec![
        Value::Int(-1),
        Value::Nil,
        Value::Float(0.5),
        Value::Bool(true),
        Value::List(vec![]),
    ];
    let free = baked::<Value>(Values);
    assert_eq!(
        free,
        [Value::Map(
            [
                ("list", Value::List(list)),
                ("name", Value::Text("x")),
                ("n", Value::Int(2))
            ]
            .into()
        )]
    );
    assert_eq!(free[0].get("n").and_then(Value::as_f64), Some(2.0));
}
