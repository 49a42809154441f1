extern crate std;

use std::vec::Vec;

use super::*;

const STAGES: [Name; 2] = [Name::new("early"), Name::new("late")];
const A: Name = Name::new("a");
const B: Name = Name::new("b");
const C: Name = Name::new("c");
const D: Name = Name::new("d");

fn system(id: Name, stage: usize, before: &'static [Name], after: &'static [Name]) -> System {
    System {
        id,
        stage: STAGES[stage],
        before,
        after,
    }
}

#[test]
fn the_listed_order_holds_where_nothing_else_does() {
    let systems = [
        system(A, 1, &[], &[D, B]),
        system(B, 0, &[], &[]),
        system(C, 1, &[], &[]),
        system(D, 1, &[A], &[]),
    ];
    assert_eq!(constraint_count(&systems), 3);
    let sorted = Sorted::new::<3>(&systems, &STAGES);
    let order = sorted.order();
    assert_eq!((order.stage(0), order.stage(1)), (&[1][..], &[2, 3, 0][..]));
    assert_eq!(sorted.mistakes(), "");
}

#[test]
fn a_cycle_names_only_its_members() {
    let systems = [
        system(A, 0, &[], &[B]),
        system(B, 0, &[C], &[C]),
        system(C, 0, &[], &[]),
        system(D, 1, &[D], &[]),
    ];
    assert_eq!(
        Sorted::new::<4>(&systems, &STAGES).mistakes(),
        "these systems form a cycle: `b` runs after `c`, which runs after `b`\n\
         these systems form a cycle: `d` runs after `d`"
    );
}

/// The order, found by searching the whole list for each next system.
fn by_search(systems: &[System]) -> Vec<usize> {
    let has = |names: &[Name], system: &System| names.iter().any(|id| id.hash == system.id.hash);
    let waits_for =
        |late: &System, early: &System| has(late.after, early) || has(early.before, late);
    let mut order = Vec::new();
    for stage in STAGES {
        let mut left: Vec<usize> = (0..systems.len()).collect();
        left.retain(|&system| systems[system].stage.hash == stage.hash);
        while let Some(free) = left.iter().position(|&late| {
            left.iter()
                .all(|&early| !waits_for(&systems[late], &systems[early]))
        }) {
            order.push(left.remove(free));
        }
    }
    order
}

#[test]
fn a_tangle_is_sorted_as_a_plain_search_sorts_it() {
    const N: usize = 101;
    let id = |rank: usize| Name::new(std::format!("s{rank}").leak());
    for stride in 1..N {
        // Constraints follow the ranks, which are a shuffle of the positions since `N` is prime.
        let systems: [System; N] = core::array::from_fn(|position| {
            let rank = position * stride % N;
            let before = (rank + 1..N).skip(position % 40).step_by(47).map(id);
            let after = (0..rank).rev().skip(position % 70).step_by(53).map(id);
            let stage = usize::from(rank > 60);
            system(
                id(rank),
                stage,
                before.collect::<Vec<_>>().leak(),
                after.collect::<Vec<_>>().leak(),
            )
        });
        let sorted = Sorted::new::<{ 5 * N }>(&systems, &STAGES);
        assert_eq!(sorted.mistakes(), "");
        assert_eq!(sorted.order().sequence[..], by_search(&systems));
    }
}
