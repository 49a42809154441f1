//! One image that has all of a pack's textures, and where each is in it.

use core::fmt;

use prebake_check::tables::{FrameRow, Opacity, SpriteRow};

use crate::blockstate::Texture;
use crate::blockstate::tables::{AtlasTables, run};

/// The textures that a pack's states use, in one image. The macro's module has it as `atlas()`.
///
/// Every frame of an animation has a rectangle of its own, so the image never changes. Rectangles
/// start at multiples of 16 pixels: if their sizes are such multiples too, four levels of mipmaps
/// do not mix them. There is no border between them, so sample the nearest pixel.
#[derive(Clone, Copy)]
pub struct Atlas(&'static AtlasTables);

impl AtlasTables {
    /// These, as the user sees them.
    #[must_use]
    pub const fn atlas(&'static self) -> Atlas {
        Atlas(self)
    }
}

impl Atlas {
    /// Its width in pixels.
    #[must_use]
    pub const fn width(self) -> u32 {
        self.0.width
    }

    /// Its height in pixels.
    #[must_use]
    pub const fn height(self) -> u32 {
        self.0.height
    }

    /// Its pixels, row by row from the top. Each is four bytes: red, green, blue and alpha, as in the
    /// files, and so in sRGB and not premultiplied.
    #[must_use]
    pub const fn pixels(self) -> &'static [u8] {
        self.0.pixels
    }

    /// Where a texture is in it.
    ///
    /// # Panics
    /// If the texture is of another macro call.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn sprite(self, texture: Texture) -> Sprite {
        assert!(
            core::ptr::eq(texture.tables, self.0.pack),
            "the texture {texture:?} is of another pack than this atlas"
        );
        Sprite {
            atlas: self.0,
            row: SpriteRow::read(&self.0.sprites[texture.id()]),
        }
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Atlas")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}

/// A texture in an [`Atlas`].
#[derive(Clone, Copy)]
pub struct Sprite {
    atlas: &'static AtlasTables,
    row: SpriteRow,
}

impl Sprite {
    /// Where it is. For an animation, that is its first frame.
    #[inline]
    #[must_use]
    pub fn rect(self) -> Rect {
        Frame::new(FrameRow::read(&self.atlas.frames[self.row.first as usize])).rect
    }

    /// Turns one of a quad's `uvs` into the same point of [`rect`](Self::rect), from 0 to 1 across
    /// the whole atlas.
    #[inline]
    #[must_use]
    #[expect(
        clippy::cast_precision_loss,
        reason = "an atlas is far smaller than that"
    )]
    pub fn uv(self, [u, v]: [f32; 2]) -> [f32; 2] {
        let rect = self.rect();
        [
            (rect.x as f32 + u * rect.width as f32) / self.atlas.width as f32,
            (rect.y as f32 + v * rect.height as f32) / self.atlas.height as f32,
        ]
    }

    /// What its pixels let through, over all its frames.
    #[inline]
    #[must_use]
    pub const fn opacity(self) -> Opacity {
        let [opacity, ..] = self.row.look.to_le_bytes();
        [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent][opacity as usize]
    }

    /// Its frames, in the order in which they are played and then repeated. A still texture has one.
    #[must_use]
    pub fn frames(self) -> impl ExactSizeIterator<Item = Frame> + Clone {
        let rows = run(self.atlas.frames, self.row.first, self.row.len);
        rows.iter().map(|row| Frame::new(FrameRow::read(row)))
    }

    /// Whether each frame fades into the next during its time.
    #[must_use]
    pub const fn interpolates(self) -> bool {
        self.row.look.to_le_bytes()[1] != 0
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sprite")
            .field("rect", &self.rect())
            .field("opacity", &self.opacity())
            .field("frames", &self.row.len)
            .field("interpolates", &self.interpolates())
            .finish_non_exhaustive()
    }
}

/// One step of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Where its picture is. All frames of a sprite have the same size.
    pub rect: Rect,
    /// How long it is shown, in ticks of 50 ms.
    pub ticks: u32,
}

impl Frame {
    #[inline]
    const fn new(row: FrameRow) -> Self {
        let FrameRow {
            x,
            y,
            width,
            height,
            ticks,
        } = row;
        Self {
            rect: Rect {
                x,
                y,
                width,
                height,
            },
            ticks,
        }
    }
}

/// A part of an [`Atlas`], in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its left edge.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}
