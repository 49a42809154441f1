//! The readers and the checker on ten times the usual input.
//!
//! Each shape of input grows in one way, such as more entities or more keys. If the work is linear,
//! ten times the input takes about ten times as long.

use prebake_fuzz::SHAPES;

use crate::stats::Samples;

const ROUNDS: usize = 9;

pub fn compare() {
    println!(
        "Reading and checking, outside rustc\n\n{:<32}{:>10}{:>10}{:>14}",
        "more of", "usual", "ms", "10x as many"
    );
    for shape in &SHAPES {
        let projects = [1, 10].map(|factor| shape.project(factor * shape.usual));
        let mut times = <[Samples; 2]>::default();
        for _ in 0..ROUNDS {
            for (project, times) in projects.iter().zip(&mut times) {
                assert_eq!(
                    times.time(|| shape.read.run(project.path())).is_ok(),
                    shape.is_correct,
                    "{}",
                    shape.name
                );
            }
        }
        let [usual, large] = times;
        println!(
            "{:<32}{:>10}{:>10.1}{:>13.1}x",
            shape.name,
            shape.usual,
            usual.median() * 1e3,
            large.ratio_to(&usual)
        );
    }
    println!();
}
