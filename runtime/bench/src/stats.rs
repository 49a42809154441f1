//! Figures that hold up on a noisy machine.
//!
//! A benchmark runs many short rounds, in each of which every contender has one turn. It reports
//! medians, so a round that something else has slowed down does not count.

use std::time::{Duration, Instant};

/// One contender's seconds in each round.
#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Runs `work` as the next round.
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.push(start.elapsed());
        result
    }

    pub fn push(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64());
    }

    /// In seconds.
    pub fn median(&self) -> f64 {
        median(self.0.clone())
    }

    /// The median time of one operation, where a round has `count` of them.
    pub fn nanoseconds_each(&self, count: u32) -> f64 {
        self.median() * 1e9 / f64::from(count)
    }

    /// The median of the rounds' ratios, which a slow spell of the machine barely moves.
    pub fn ratio_to(&self, peer: &Self) -> f64 {
        let rounds = self.0.iter().zip(&peer.0);
        median(rounds.map(|(own, peer)| own / peer).collect())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The word that is printed after a target.
pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
