//! The textures in use, as one image.
//!
//! | step | module |
//! |---|---|
//! | decode a file, and cut or recolour it | `image` |
//! | split it into frames, by its `.mcmeta` | `animation` |
//! | both, for each texture | `load` |
//! | give each frame a place | `packing` |

#[cfg(feature = "atlas")]
mod animation;
#[cfg(feature = "atlas")]
mod image;
#[cfg(feature = "atlas")]
mod load;
#[cfg(feature = "atlas")]
mod packing;

use prebake_check::tables::{FrameRow, Opacity};

use super::context::Context;
use super::sprites::Sprites;
use crate::block::location::Mention;

/// An image, and where each of a pack's textures is in it.
#[derive(Debug)]
pub struct Atlas {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
    /// One for each of [`Pack::textures`](super::Pack::textures).
    pub sprites: Vec<Placed>,
}

/// A texture in an [`Atlas`].
#[derive(Debug)]
pub struct Placed {
    /// At least one.
    pub frames: Vec<FrameRow>,
    /// What shows through any of them.
    pub opacity: Opacity,
    /// Whether each fades into the next.
    pub interpolates: bool,
}

/// A texture that is to be packed.
#[cfg_attr(
    not(feature = "atlas"),
    expect(dead_code, reason = "nothing is packed")
)]
pub(super) struct Wanted<'a> {
    /// A place that names it, or `None` for the placeholder.
    pub mention: Option<&'a Mention>,
    /// Whether only leftovers have it, so that the game never misses it.
    pub is_spare: bool,
}

/// Packs textures.
#[cfg(feature = "atlas")]
pub(super) fn build(
    context: &mut Context<'_>,
    sprites: &Sprites,
    textures: &[Wanted<'_>],
) -> Option<Atlas> {
    let loaded = load::all(context, sprites, textures);
    let atlas = loaded.and_then(|loaded| packing::pack(&loaded));
    if atlas.is_none() {
        let side = prebake_syntax::limits::ATLAS_SIDE;
        let message = format!(
            "the textures are over the limit of {side} by {side} pixels and 65,000 frames for an atlas"
        );
        let error = prebake_syntax::Diagnostic::unplaced(message);
        context
            .loader
            .diagnostics
            .push(error.help("bake fewer blocks, with `only` or `exclude`"));
    }
    atlas
}

#[cfg(not(feature = "atlas"))]
pub(super) fn build(context: &mut Context<'_>, _: &Sprites, _: &[Wanted<'_>]) -> Option<Atlas> {
    let error = prebake_syntax::Diagnostic::unplaced("the option `atlas` has to read PNG files");
    context
        .loader
        .diagnostics
        .push(error.help("turn on prebake's `atlas` feature"));
    None
}
