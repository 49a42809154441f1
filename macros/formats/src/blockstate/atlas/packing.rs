//! Gives each picture a place in an image that is about square, and copies it there.

use std::cmp::Reverse;

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use prebake_check::tables::FrameRow;
use prebake_syntax::limits::ATLAS_SIDE;
use prebake_syntax::sort;

use super::image::Image;
use super::load::{Frame, Loaded, Texture};
use super::{Atlas, Placed};

/// Every picture starts at a multiple of this, so that mipmaps keep ordinary textures apart.
const GRID: u32 = 16;

/// A picture's top left corner.
#[derive(Clone, Copy, Default)]
struct Corner {
    x: u32,
    y: u32,
}

/// Gives `None` if the pictures do not fit into the largest atlas.
pub(super) fn pack(Loaded { pictures, textures }: &Loaded) -> Option<Atlas> {
    let area: u64 = pictures.iter().map(|picture| picture.size.area()).sum();
    let widths = (GRID.ilog2()..=ATLAS_SIDE.ilog2()).map(|power| 1 << power);
    let mut widths = widths.filter(|&width| u64::from(width).pow(2) >= area);
    let (width, corners) = widths.find_map(|width| Some((width, place(pictures, width)?)))?;
    // The rows that stay empty would only make the program larger.
    let bottoms = pictures
        .iter()
        .zip(&corners)
        .map(|(picture, corner)| corner.y + picture.size.height);
    let height = bottoms.fold(GRID, u32::max).next_multiple_of(GRID);

    let mut pixels = vec![0; 4 * width as usize * height as usize];
    for (picture, corner) in pictures.iter().zip(&corners) {
        for (y, row) in (corner.y..).zip(picture.rows()) {
            let start = 4 * (y * width + corner.x) as usize;
            pixels[start..start + row.len()].copy_from_slice(row);
        }
    }
    let row = |&Frame { picture, ticks }: &Frame| FrameRow {
        x: corners[picture].x,
        y: corners[picture].y,
        width: pictures[picture].size.width,
        height: pictures[picture].size.height,
        ticks,
    };
    let placed = |texture: &Texture| Placed {
        frames: texture.frames.iter().map(row).collect(),
        opacity: texture.opacity,
        interpolates: texture.interpolates,
    };
    Some(Atlas {
        width,
        height,
        pixels,
        sprites: textures.iter().map(placed).collect(),
    })
}

/// Where each picture goes in a square of this length, if all fit. The tallest go first.
fn place(pictures: &[Image], length: u32) -> Option<Vec<Corner>> {
    let size = |width: u32, height: u32| size2(width.cast_signed(), height.cast_signed());
    let options = AllocatorOptions {
        alignment: size(GRID, GRID),
        ..AllocatorOptions::default()
    };
    let mut allocator = AtlasAllocator::with_options(size(length, length), &options);
    let mut order: Vec<usize> = (0..pictures.len()).collect();
    sort::by_key(&mut order, |&picture| {
        Reverse((pictures[picture].size.height, pictures[picture].size.width))
    });
    let mut corners = vec![Corner::default(); pictures.len()];
    for picture in order {
        let wanted = pictures[picture].size;
        let least = allocator
            .allocate(size(wanted.width, wanted.height))?
            .rectangle
            .min;
        corners[picture] = Corner {
            x: least.x.cast_unsigned(),
            y: least.y.cast_unsigned(),
        };
    }
    Some(corners)
}
