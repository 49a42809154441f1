//! The standard library's types hold what serde reads from the same file.

#![expect(
    clippy::type_complexity,
    reason = "a tuple lists the types of one family"
)]

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock, atomic};
use std::time::{Duration, SystemTime};

use prebake::{FromAsset, include_data};
use serde::Deserialize;

/// Compares by `Debug`, as locks, atomics and heaps have no `PartialEq`.
macro_rules! assert_as_serde {
    ($ty:ty = $path:literal, $parse:path) => {
        let expected: $ty = $parse(include_str!($path)).unwrap();
        let baked = include_data!($ty = $path);
        assert_eq!(format!("{baked:?}"), format!("{expected:?}"));
    };
}

#[derive(FromAsset, Deserialize, Debug)]
#[expect(dead_code, reason = "`Debug` reads the fields")]
struct Scalars {
    glyphs: Vec<char>,
    unit: (),
    phantom: PhantomData<std::fs::File>,
    unsigned: (
        NonZero<u8>,
        NonZero<u16>,
        NonZero<u32>,
        NonZero<u64>,
        NonZero<u128>,
        NonZero<usize>,
    ),
    signed: (
        NonZero<i8>,
        NonZero<i16>,
        NonZero<i32>,
        NonZero<i64>,
        NonZero<i128>,
        NonZero<isize>,
    ),
    addresses: (
        IpAddr,
        Ipv4Addr,
        Ipv6Addr,
        SocketAddr,
        SocketAddrV4,
        SocketAddrV6,
    ),
}

#[test]
fn scalars() {
    assert_as_serde!(
        Scalars = "./assets/standard_types/scalars.json",
        serde_json::from_str
    );
}

#[derive(FromAsset, Deserialize, Debug)]
#[expect(dead_code, reason = "`Debug` reads the fields")]
struct Records {
    cooldown: Duration,
    release: SystemTime,
    frames: Range<usize>,
    letters: RangeInclusive<char>,
    pause: Range<Duration>,
    above: RangeFrom<f32>,
    below: RangeTo<u8>,
    bounds: Vec<Bound<u8>>,
    results: Vec<Result<(), String>>,
}

#[test]
fn times_ranges_and_enums() {
    assert_as_serde!(
        Records = "./assets/standard_types/records.json",
        serde_json::from_str
    );
}

#[derive(FromAsset, Deserialize, Debug)]
#[expect(dead_code, reason = "`Debug` reads the fields")]
#[expect(clippy::linkedlist, reason = "it is among the types under test")]
struct Wrappers {
    texts: (Box<str>, Rc<str>, Arc<str>, Cow<'static, str>),
    paths: (PathBuf, Box<Path>, Rc<Path>, Arc<Path>, Cow<'static, Path>),
    slices: (Box<[u8]>, Rc<[u8]>, Arc<[u8]>, Cow<'static, [u8]>),
    pointers: (Box<u8>, Rc<u8>, Arc<u8>, Cow<'static, u8>),
    cells: (Cell<u8>, RefCell<u8>, Mutex<u8>, RwLock<u8>),
    numbers: (Wrapping<u8>, Saturating<u8>, Reverse<u8>),
    atomics: (
        atomic::AtomicBool,
        atomic::AtomicU8,
        atomic::AtomicU16,
        atomic::AtomicU32,
        atomic::AtomicU64,
        atomic::AtomicUsize,
        atomic::AtomicI8,
        atomic::AtomicI16,
        atomic::AtomicI32,
        atomic::AtomicI64,
        atomic::AtomicIsize,
    ),
    lists: (VecDeque<u8>, LinkedList<u8>, BTreeSet<u8>, HashSet<u8>),
    heap: BinaryHeap<u8>,
}

#[test]
fn pointers_cells_and_collections() {
    assert_as_serde!(
        Wrappers = "./assets/standard_types/wrappers.json",
        serde_json::from_str
    );
}

#[test]
fn a_cow_borrows_its_text() {
    let cows = include_data!((Cow<str>, Cow<Path>) = "./assets/standard_types/borrowed.json");
    assert!(matches!(cows, (Cow::Borrowed("bat"), Cow::Borrowed(_))));
}

#[derive(FromAsset, Deserialize, Debug)]
#[expect(dead_code, reason = "`Debug` reads the fields")]
struct Keys {
    glyphs: BTreeMap<char, u8>,
    levels: BTreeMap<NonZero<u8>, u8>,
    ids: BTreeMap<u64, u8>,
    wide: BTreeMap<u128, u8>,
    names: BTreeMap<Arc<str>, u8>,
    paths: BTreeMap<PathBuf, u8>,
    hosts: BTreeMap<IpAddr, u8>,
    servers: BTreeMap<SocketAddr, u8>,
    reversed: BTreeMap<Reverse<i8>, u8>,
}

#[test]
fn keys_of_maps() {
    assert_as_serde!(
        Keys = "./assets/standard_types/keys.json",
        serde_json::from_str
    );
}

#[derive(FromAsset, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tree {
    value: u8,
    slice: Arc<[Tree]>,
    set: BTreeSet<Tree>,
    result: Result<Rc<Tree>, u8>,
}

#[derive(FromAsset, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct GenericTree<T: Ord> {
    value: T,
    slice: Box<[GenericTree<T>]>,
    set: BTreeSet<GenericTree<T>>,
    result: Result<Rc<GenericTree<T>>, T>,
}

#[derive(FromAsset, Deserialize, Debug)]
#[expect(dead_code, reason = "`Debug` reads the field")]
struct Nested {
    span: Option<Box<Range<Nested>>>,
}

#[test]
fn types_that_hold_themselves() {
    assert_as_serde!(
        Tree = "./assets/standard_types/tree.json",
        serde_json::from_str
    );
    assert_as_serde!(GenericTree<u8> = "./assets/standard_types/tree.json", serde_json::from_str);
    assert_as_serde!(
        Nested = "./assets/standard_types/nested_range.json",
        serde_json::from_str
    );
}

#[derive(FromAsset, Deserialize, Debug)]
#[asset(untagged)]
#[serde(untagged)]
#[expect(dead_code, reason = "`Debug` reads the fields")]
enum Key {
    Id(u64),
    Offset(i64),
    Weight(f64),
    V4(Ipv4Addr),
    V6(Ipv6Addr),
    Name(String),
}

#[test]
fn an_untagged_enum_chooses_as_serde_does() {
    assert_as_serde!(Vec<Key> = "./assets/standard_types/untagged.json", serde_json::from_str);
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(untagged)]
enum Owner {
    Id(u64),
    Anyone(bool),
}

#[test]
fn a_wide_integer_is_exact_plain_or_quoted() {
    assert_eq!(
        include_data!(Vec<u64> = "./assets/standard_types/ids.json"),
        [12, 12, 255, (1 << 53) + 1, u64::MAX, u64::MAX]
    );
    assert_eq!(
        include_data!(Vec<u128> = "./assets/standard_types/wide_ids.json"),
        [u128::MAX - 1, u128::MAX, 7]
    );
    assert_eq!(
        include_data!(Vec<Owner> = "./assets/standard_types/untagged_ids.json"),
        [
            Owner::Id(u64::MAX),
            Owner::Id(u64::MAX - 1),
            Owner::Id(7),
            Owner::Anyone(true)
        ]
    );
}

#[derive(FromAsset, Debug, PartialEq)]
struct Server {
    address: SocketAddr,
    pause: Duration,
    bounds: [Bound<u8>; 2],
    nothing: (),
}

#[test]
fn datalist_has_the_same_forms() {
    let expected = Server {
        address: SocketAddr::from(([192, 0, 2, 1], 7777)),
        pause: Duration::new(1, 5),
        bounds: [Bound::Unbounded, Bound::Included(2)],
        nothing: (),
    };
    assert_eq!(
        include_data!(Server = "./assets/standard_types/server.list"),
        expected
    );
}

#[test]
fn ron_may_name_each_type_as_serde_does() {
    assert_as_serde!(
        Scalars = "./assets/standard_types/scalars.ron",
        ron::from_str
    );
    assert_as_serde!(
        Records = "./assets/standard_types/records.ron",
        ron::from_str
    );
    assert_as_serde!(
        Wrappers = "./assets/standard_types/wrappers.ron",
        ron::from_str
    );
    assert_as_serde!(Keys = "./assets/standard_types/keys.ron", ron::from_str);
    assert_eq!(
        include_data!(Vec<glam::Vec3> = "./assets/standard_types/vectors.ron"),
        [glam::vec3(1.0, 2.0, 3.0), glam::vec3(4.0, 5.0, 6.0)]
    );
}
