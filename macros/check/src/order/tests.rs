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
