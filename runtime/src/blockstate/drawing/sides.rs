//! Which sides of its block a state fills. The macro has worked that out from the quads.

use prebake_check::tables::SidesRow;

use crate::blockstate::{AnyState, Pack, Side};

/// Three sets of sides, in each of which a side is the bit `1 << side as u8`.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    covered: u8,
    pub hidden: u8,
    /// The `cullface`s of the state's quads. Bit 6 is set if a quad has none.
    pub cullfaces: u8,
}

impl<P: Pack> AnyState<P> {
    /// Whether its quads fill the whole square of that side, whichever choices are drawn.
    ///
    /// A slab covers its bottom, and stairs their back too. It takes the macro's `quads` option.
    #[inline]
    #[must_use]
    pub const fn covers(self, side: Side) -> bool {
        self.sides().covered & 1 << side as u8 != 0
    }

    /// Whether it [covers](Self::covers) that side with quads that cannot be seen through, and so
    /// hides what its neighbour has there.
    ///
    /// Only with the `atlas` option are the textures' pixels known. Without it, leaves hide what is
    /// behind them, unless their model has a `render_type` or `force_translucent`.
    #[inline]
    #[must_use]
    pub const fn hides(self, side: Side) -> bool {
        self.sides().hidden & 1 << side as u8 != 0
    }

    #[inline]
    pub(super) const fn sides(self) -> Sides {
        const {
            assert!(
                P::TABLES.quads.sides.len() == P::TABLES.states.len(),
                "this needs the blocks' quads: add the option `quads` to their macro call"
            );
        }
        let row = &P::TABLES.quads.sides[(self.id() - P::TABLES.first_id) as usize];
        let [covered, hidden, cullfaces, _] = SidesRow::read(row).sets.to_le_bytes();
        Sides {
            covered,
            hidden,
            cullfaces,
        }
    }
}
