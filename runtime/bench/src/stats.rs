//! Figures that hold up on a noisy machine.

use std::time::{Duration, Instant};

/// One contender's seconds in each round. Contenders take turns, so a round's times are comparable.
#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.push(start.elapsed());
        result
    }

    pub fn push(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64());
    }

    pub fn median(&self) -> f64 {
        median(self.0.clone())
    }

    /// The median of the rounds' ratios, which a slow spell of the machine barely moves.
    pub fn ratio_to(&self, peer: &Self) -> f64 {
        median(
            self.0
                .iter()
                .zip(&peer.0)
                .map(|(own, peer)| own / peer)
                .collect(),
        )
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
