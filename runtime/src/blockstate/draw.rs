//! The weighted draw of one choice per part.

#![allow(
    clippy::cast_possible_truncation,
    reason = "this is Java's wrapping arithmetic"
)]

use core::iter::FusedIterator;

use prebake_check::tables::Draw;

use super::{Choice, Part, Parts};

/// One choice for each part of a state.
#[derive(Clone, Debug)]
pub struct Drawn {
    parts: Parts,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Position([i32; 3]),
    Number(u64),
}

impl Drawn {
    #[inline]
    pub(super) const fn at(parts: Parts, position: [i32; 3]) -> Self {
        Self {
            parts,
            source: Source::Position(position),
        }
    }

    #[inline]
    pub(super) const fn with(parts: Parts, number: u64) -> Self {
        Self {
            parts,
            source: Source::Number(number),
        }
    }

    /// A number below the part's total weight.
    fn draw(&self, part: Part) -> u32 {
        let total = part.choices().map(Choice::weight).sum();
        match self.source {
            Source::Number(number) => (number % u64::from(total)) as u32,
            Source::Position(position) => {
                let mut random = JavaRandom::new(position_seed(position));
                if part.is_of_multipart() {
                    random = JavaRandom::new(random.long());
                }
                random.below(total, self.parts.tables.draw)
            }
        }
    }
}

impl Iterator for Drawn {
    type Item = Choice;

    #[inline]
    fn next(&mut self) -> Option<Choice> {
        let part = self.parts.next()?;
        let mut choices = part.choices();
        if choices.len() == 1 {
            return choices.next();
        }
        let (draw, mut sum) = (self.draw(part), 0);
        choices.find(|choice| {
            sum += choice.weight();
            sum > draw
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.parts.size_hint()
    }
}

impl ExactSizeIterator for Drawn {}
impl FusedIterator for Drawn {}

fn position_seed([x, y, z]: [i32; 3]) -> i64 {
    // Only x is multiplied in 32 bits.
    let hash = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781) ^ i64::from(y);
    hash.wrapping_mul(hash)
        .wrapping_mul(42_317_861)
        .wrapping_add(hash.wrapping_mul(11))
        >> 16
}

/// The generator of `java.util.Random`. Only the low 48 bits of its state count.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_deec_e66d;

    fn new(seed: i64) -> Self {
        Self(seed.cast_unsigned() ^ Self::MULTIPLIER)
    }

    fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11);
        (self.0 >> 16) as u32
    }

    fn long(&mut self) -> i64 {
        let high = i64::from(self.word().cast_signed()) << 32;
        high.wrapping_add(self.word().cast_signed().into())
    }

    fn below(&mut self, total: u32, draw: Draw) -> u32 {
        match draw {
            // The least `i32` has no absolute value. It stays negative, which picks the first choice.
            Draw::LongModulo => (self.long() as i32)
                .checked_abs()
                .map_or(0, |abs| abs.cast_unsigned() % total),
            Draw::BoundedInt if total.is_power_of_two() => {
                ((u64::from(self.word() >> 1) * u64::from(total)) >> 31) as u32
            }
            Draw::BoundedInt => loop {
                let bits = self.word() >> 1;
                // The last, incomplete run of `total` numbers would favour the low ones.
                if bits - bits % total + (total - 1) < 1 << 31 {
                    break bits % total;
                }
            },
        }
    }
}
