//! An image in memory. Its errors say what is wrong with it, and leave naming it to the caller.

use std::collections::HashMap;
use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};
use prebake_check::tables::Opacity;
use prebake_syntax::limits;

/// Red, green, blue and alpha.
pub(super) type Pixel = [u8; 4];

/// A width and a height, in pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} by {} pixels", self.width, self.height)
    }
}

#[derive(Clone)]
pub(super) struct Image {
    pub size: Size,
    /// Row by row, four to a pixel.
    pub bytes: Vec<u8>,
}

impl Image {
    /// Reads a PNG of any colour type and depth. The game does not look at its checksums.
    pub fn decode(file: &[u8], ignores_checksums: bool) -> Result<Self, String> {
        let broken = |error: DecodingError| format!("is no valid PNG: {error}");
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder
            .set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        if ignores_checksums {
            decoder.ignore_checksums(true);
        }
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        let size = Size { width, height };
        if size.area() > limits::IMAGE_PIXELS {
            return Err(format!(
                "has {size}, which is over the limit of {} in all",
                limits::IMAGE_PIXELS
            ));
        }

        let mut reader = decoder.read_info().map_err(broken)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        if (frame.width, frame.height) != (width, height) {
            return Err("is no valid PNG: its first frame is not of its own size".to_owned());
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            let greys = bytes.as_chunks().0.iter();
            bytes = greys
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        Ok(Self { size, bytes })
    }

    /// What the game shows for a missing texture: a magenta and black check.
    pub fn placeholder() -> Self {
        let pixel = |at: u32| {
            if (at % 16 < 8) == (at / 16 < 8) {
                [0, 0, 0, 255]
            } else {
                [248, 0, 248, 255]
            }
        };
        Self {
            size: Size {
                width: 16,
                height: 16,
            },
            bytes: (0..16 * 16).flat_map(pixel).collect(),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(4 * self.size.width as usize)
    }

    fn pixels(&self) -> &[Pixel] {
        self.bytes.as_chunks().0
    }

    /// The part that has this top left corner and size, if that is inside the image and not empty.
    pub fn crop(&self, [x, y]: [u32; 2], size: Size) -> Option<Self> {
        let right = x
            .checked_add(size.width)
            .filter(|&right| right <= self.size.width)?;
        y.checked_add(size.height)
            .filter(|&bottom| bottom <= self.size.height)?;
        let mut bytes = Vec::new();
        for row in self.rows().skip(y as usize).take(size.height as usize) {
            bytes.extend_from_slice(&row[4 * x as usize..4 * right as usize]);
        }
        (size.area() > 0).then_some(Self { size, bytes })
    }

    /// Replaces each colour that `key` has by the one at the same place in `palette`.
    pub fn recolor(mut self, key: &Self, palette: &Self) -> Result<Self, String> {
        if key.size.area() != palette.size.area() {
            return Err(format!(
                "has a palette of {}, and a key of {}",
                palette.size, key.size
            ));
        }
        let pairs = key.pixels().iter().zip(palette.pixels());
        let colors: HashMap<&[u8], &Pixel> = pairs
            .filter(|(key, _)| key[3] != 0)
            .map(|(key, new)| (&key[..3], new))
            .collect();
        for pixel in self.bytes.as_chunks_mut::<4>().0 {
            if let Some(&&[red, green, blue, alpha]) =
                colors.get(&pixel[..3]).filter(|_| pixel[3] != 0)
            {
                let alpha = u16::from(pixel[3]) * u16::from(alpha) / 255;
                *pixel = [red, green, blue, alpha.to_le_bytes()[0]];
            }
        }
        Ok(self)
    }

    pub fn opacity(&self) -> Opacity {
        let mut opacity = Opacity::Opaque;
        // Macros are built without optimisation, and there a pattern is far faster than an iterator.
        let mut rest = &self.bytes[..];
        while let [_, _, _, alpha, after @ ..] = rest {
            match alpha {
                255 => {}
                0 => opacity = Opacity::Cutout,
                _ => return Opacity::Translucent,
            }
            rest = after;
        }
        opacity
    }
}
