//! The weighted draw of one choice per part.
//!
//! A draw is a number below the part's total weight: with the weights 2 and 1, the numbers 0 and 1
//! fall on the first choice and 2 on the second. For a block position, the number comes from Java's
//! generator, seeded as the game seeds it, so that a world looks the same here as there.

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

/// What the draws are made from.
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
    #[inline]
    fn draw(&self, part: Part) -> u32 {
        let total = part.choices().map(Choice::weight).sum();
        match self.source {
            Source::Number(number) => (number % u64::from(total)) as u32,
            Source::Position([x, y, z]) => draw_at(
                x,
                y,
                z,
                total,
                part.is_of_multipart(),
                self.parts.tables.draw,
            ),
        }
    }
}

/// The game's draw at a position. Inlined, its seed would be worked out for blocks that have no choice
/// to make too, and an array would not be passed in registers.
#[inline(never)]
fn draw_at(x: i32, y: i32, z: i32, total: u32, is_of_multipart: bool, draw: Draw) -> u32 {
    let mut random = JavaRandom::new(position_seed([x, y, z]));
    if is_of_multipart {
        random = JavaRandom::new(random.next_long());
    }
    random.below(total, draw)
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
        let draw = self.draw(part);
        let mut sum = 0;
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

/// The seed that the game derives from a block position.
fn position_seed([x, y, z]: [i32; 3]) -> i64 {
    // Only x is multiplied in 32 bits.
    let hash = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781) ^ i64::from(y);
    let square = hash.wrapping_mul(hash).wrapping_mul(42_317_861);
    square.wrapping_add(hash.wrapping_mul(11)) >> 16
}

/// The generator of `java.util.Random`. Only the low 48 bits of its state count.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_deec_e66d;

    fn new(seed: i64) -> Self {
        Self(seed.cast_unsigned() ^ Self::MULTIPLIER)
    }

    /// Java's `next(32)`.
    fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11);
        (self.0 >> 16) as u32
    }

    /// Java's `nextLong()`.
    fn next_long(&mut self) -> i64 {
        let high = i64::from(self.next_u32().cast_signed()) << 32;
        high.wrapping_add(self.next_u32().cast_signed().into())
    }

    /// A number below `total`, by the method of the pack's version of the game.
    fn below(&mut self, total: u32, draw: Draw) -> u32 {
        match draw {
            Draw::LongModulo => self.long_modulo(total),
            Draw::BoundedInt => self.bounded_int(total),
        }
    }

    /// Java's `Math.abs((int) nextLong()) % total`.
    fn long_modulo(&mut self, total: u32) -> u32 {
        let low = self.next_long() as i32;
        // The least `i32` has no absolute value. It stays negative, which picks the first choice.
        low.checked_abs()
            .map_or(0, |abs| abs.cast_unsigned() % total)
    }

    /// Java's `nextInt(total)`.
    fn bounded_int(&mut self, total: u32) -> u32 {
        if total.is_power_of_two() {
            let bits = self.next_u32() >> 1;
            return ((u64::from(bits) * u64::from(total)) >> 31) as u32;
        }
        loop {
            let bits = self.next_u32() >> 1;
            // The last, incomplete run of `total` numbers would favour the low ones.
            if bits - bits % total + (total - 1) < 1 << 31 {
                return bits % total;
            }
        }
    }
}
