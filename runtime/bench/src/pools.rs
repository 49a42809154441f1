//! The cost of a pool: trees that come from one and go back, against trees that are not pooled.
//!
//! A pool's work grows with the entities that have something to keep. So the trees are measured as
//! the file has them, and with a component attached to some of their entities. That component is
//! plain data, which leaves out all that a pool saves on a costly one.

use std::hint::black_box;

use prebake::World;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::tree::Tree;

const TREES: u32 = 1000;
const ROUNDS: usize = 101;

/// A component that the file does not have.
struct Attached(#[expect(dead_code, reason = "it is only stored")] u64);

/// One way to create trees.
#[derive(Clone, Copy)]
struct Contender {
    is_pooled: bool,
    /// How many entities of each tree need an [`Attached`].
    attached: usize,
}

impl Contender {
    /// Takes a batch of trees through their whole life cycle.
    fn come_and_go(self, world: &mut World) {
        for _ in 0..TREES {
            let mut creation = world.create_instance(Tree);
            if self.is_pooled {
                creation = creation.pooled();
            }
            creation.spawn();
        }
        world.step();
        for first in (0..world.created().len()).step_by(Tree::LEN) {
            for position in first..first + self.attached {
                let entity = world.created()[position];
                if !world.ecs().satisfies::<&Attached>(entity) {
                    world.ecs_mut().insert_one(entity, Attached(0)).unwrap();
                }
            }
        }
        world.remove_group(0);
        world.step();
        world.step();
    }
}

pub fn compare() {
    println!("A pooled tree, created and removed, against one that is not pooled\n");
    for attached in [0, 1, Tree::LEN] {
        let mut worlds = [World::new(), World::new()];
        let mut samples = [Samples::default(), Samples::default()];
        for _ in 0..ROUNDS {
            for (side, is_pooled) in [false, true].into_iter().enumerate() {
                let contender = Contender {
                    is_pooled,
                    attached,
                };
                samples[side].time(|| contender.come_and_go(&mut worlds[side]));
            }
        }
        let [plain, pooled] = &samples;
        let ratio = pooled.ratio_to(plain);
        print!("with a component attached to {attached:>2} of its entities: {ratio:.2} times");
        if attached == 0 {
            print!(" (at most 1.5: {})", verdict(ratio <= 1.5));
        }
        println!();
    }
    println!();
}

/// Creates and removes one batch of `pooled` or `plain` trees, for a profiler. That work is inside
/// `measured`.
pub fn run_alone(kind: &str, attached: usize) -> Result {
    #[inline(never)]
    fn measured(contender: Contender, world: &mut World) {
        contender.come_and_go(black_box(world));
    }
    let is_pooled = match kind {
        "pooled" => true,
        "plain" => false,
        _ => return Err("a tree is `pooled` or `plain`".into()),
    };
    let contender = Contender {
        is_pooled,
        attached: attached.min(Tree::LEN),
    };
    let mut world = World::new();
    contender.come_and_go(&mut world);
    contender.come_and_go(&mut world);
    measured(contender, &mut world);
    Ok(())
}
