//! Prefabs that are larger than a tuple, a constant or the const evaluator's stack.

use prebake::hecs::World;
use prebake::{Components, FromAsset, Parent, include_prefab};

use crate::{baked, get};

#[derive(FromAsset, Debug, PartialEq)]
struct Link {
    next: Option<Box<Link>>,
}

type Cell = Vec<[u128; 10]>;

#[derive(FromAsset, Debug, PartialEq)]
struct Bulk {
    name: &'static str,
    rows: Vec<Vec<Cell>>,
    row: Option<Vec<Cell>>,
    cell: Option<Cell>,
}

#[derive(Components)]
struct Game {
    scene: prebake::Scene,
    link: Link,
    bulk: Bulk,
}

include_prefab!(struct Deep: Game = "./assets/values/deep.prefab");
include_prefab!(struct Large: Game = "./assets/values/bulk.prefab");

#[test]
fn a_value_may_nest_64_levels() {
    let links = baked::<Link>(Deep);
    assert_eq!(
        std::iter::successors(links.first(), |link| link.next.as_deref()).count(),
        64
    );
}

/// Each `u128` also takes more words than the macro guesses, so this is lowered twice.
#[test]
fn a_prefab_of_several_parts_keeps_its_values_and_mounts() {
    let bulks = baked::<Bulk>(Large);
    assert_eq!(
        bulks.iter().map(|bulk| bulk.name).collect::<Vec<_>>(),
        ["first", "second", "third"]
    );
    assert_eq!(
        bulks[1].rows,
        vec![vec![vec![[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]; 8]; 10]; 12]
    );

    let mut world = World::new();
    let large = Large::spawn(&mut world);
    assert_eq!(
        get::<Parent>(&world, large.tags.last[0]),
        Parent(large.entities()[0])
    );
}

#[derive(FromAsset, Debug, PartialEq)]
struct Numbered<const N: u8>(u8);

#[derive(FromAsset, Debug, PartialEq)]
struct On;

#[derive(FromAsset, Debug, PartialEq)]
struct Off;

macro_rules! crowd {
    ($($key:ident $number:literal)*) => {
        #[derive(Components)]
        struct Many { scene: prebake::Scene, on: On, off: Off, $($key: Numbered<$number>),* }

        #[test]
        fn an_entity_may_have_more_than_15_components() {
            $(
                let second = ($number < 13).then_some(Numbered($number + 100));
                let expected: Vec<_> = [Numbered($number)].into_iter().chain(second).collect();
                assert_eq!(baked::<Numbered<$number>>(Crowd), expected);
            )*
            assert_eq!(baked::<On>(Crowd), [On]);
            assert_eq!(baked::<Off>(Crowd), []);
        }
    };
}

crowd! {
    c00 0 c01 1 c02 2 c03 3 c04 4 c05 5 c06 6 c07 7 c08 8 c09 9 c10 10 c11 11 c12 12 c13 13 c14 14
    c15 15 c16 16 c17 17 c18 18 c19 19 c20 20 c21 21 c22 22 c23 23 c24 24 c25 25 c26 26 c27 27
    c28 28 c29 29
}

include_prefab!(struct Crowd: Many = "./assets/values/crowd.prefab");
