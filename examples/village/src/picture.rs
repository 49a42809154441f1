//! Draws quads as an isometric picture, seen from the south-west, and saves it as a PNG.
//!
//! This stands in for a renderer. There is no perspective, so each quad is a parallelogram on the
//! screen, and a depth buffer decides which of them a pixel shows.

#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "pixels"
)]

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::ops::Range;
use std::path::Path;

use crate::blocks;
use crate::mesh::{Point, Quad};

const WIDTH: usize = 800;
const HEIGHT: usize = 520;
const TEXTURE_SIZE: usize = 16;

/// Red, green, blue and alpha.
type Pixel = [u8; 4];

pub fn save(quads: &[Quad], path: &Path) -> Result<(), Box<dyn Error>> {
    // Texture ids are dense, so a list will do.
    let textures: Vec<Vec<Pixel>> = blocks::textures()
        .map(|texture| load_texture(texture.name()))
        .collect::<Result<_, _>>()?;
    let mut canvas = Canvas::new();
    for quad in quads {
        canvas.draw(quad, &textures[quad.texture.id()]);
    }

    let file = BufWriter::new(File::create(path)?);
    let mut encoder = png::Encoder::new(file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// The texture `village:block/stone` is the file `pack/assets/village/textures/block/stone.png`.
fn load_texture(name: &str) -> Result<Vec<Pixel>, Box<dyn Error>> {
    let file = name.replace(':', "/textures/");
    let path = format!("{}/pack/assets/{file}.png", env!("CARGO_MANIFEST_DIR"));
    let mut reader = png::Decoder::new(BufReader::new(File::open(&path)?)).read_info()?;
    let info = reader.info();
    let side = TEXTURE_SIZE as u32;
    if info.size() != (side, side) || info.color_type != png::ColorType::Rgba {
        return Err(format!("{path} must be {side} by {side} RGBA pixels").into());
    }
    let mut pixels = vec![[0; 4]; TEXTURE_SIZE * TEXTURE_SIZE];
    reader.next_frame(pixels.as_flattened_mut())?;
    Ok(pixels)
}

/// The picture so far, row by row.
struct Canvas {
    pixels: Vec<Pixel>,
    /// The depth buffer: how near to the viewer the surface is that each pixel shows.
    nearness: Vec<f32>,
}

impl Canvas {
    fn new() -> Self {
        Self {
            pixels: vec![[0; 4]; WIDTH * HEIGHT],
            nearness: vec![f32::MIN; WIDTH * HEIGHT],
        }
    }

    fn draw(&mut self, quad: &Quad, texture: &[Pixel]) {
        let shape = Parallelogram::new(quad.corners.map(project));
        // It is seen from behind, or edge on.
        if shape.area() < 0.01 {
            return;
        }
        let brightness = brightness(quad);
        for row in shape.bounds(1, HEIGHT) {
            for column in shape.bounds(0, WIDTH) {
                let Some(hit) = shape.hit(column, row) else {
                    continue;
                };
                let index = row * WIDTH + column;
                let [red, green, blue, alpha] = sample(texture, quad.uv, &hit);
                if alpha < 128 || hit.nearness <= self.nearness[index] {
                    continue;
                }
                let dim = |channel: u8| (f32::from(channel) * brightness) as u8;
                self.pixels[index] = [dim(red), dim(green), dim(blue), 255];
                self.nearness[index] = hit.nearness;
            }
        }
    }
}

/// A point's column, its row, and how near it is.
fn project([x, y, z]: Point) -> Point {
    let column = 244.0 + 1.5 * (x + z);
    let row = 306.0 + 0.75 * (z - x) - 1.75 * y;
    [column, row, z - x + y]
}

/// A quad as its top left corner and the two edges that start there.
struct Parallelogram {
    origin: Point,
    right: Point,
    down: Point,
}

/// The point of a quad that lies under a pixel.
struct Hit {
    /// From 0 at the quad's left edge to 1 at its right one.
    across: f32,
    /// From 0 at the quad's top edge to 1 at its bottom one.
    down: f32,
    nearness: f32,
}

impl Parallelogram {
    fn new([top_left, top_right, bottom_left]: [Point; 3]) -> Self {
        Self {
            origin: top_left,
            right: minus(top_right, top_left),
            down: minus(bottom_left, top_left),
        }
    }

    /// The area on the screen, which is negative if the quad faces away.
    fn area(&self) -> f32 {
        cross(self.right, self.down)
    }

    /// The columns (axis 0) or the rows (axis 1) that it may cover, on a screen of that `size`.
    fn bounds(&self, axis: usize, size: usize) -> Range<usize> {
        let low = self.origin[axis] + self.right[axis].min(0.0) + self.down[axis].min(0.0);
        let high = low + self.right[axis].abs() + self.down[axis].abs();
        low as usize..size.min(high as usize + 1)
    }

    fn hit(&self, column: usize, row: usize) -> Option<Hit> {
        // This is a little off the pixel's centre, which can lie just on the edge of a block.
        // Rounding would open a seam there.
        let point = [column as f32 + 0.53, row as f32 + 0.47, 0.0];
        let offset = minus(point, self.origin);
        let across = cross(offset, self.down) / self.area();
        let down = cross(self.right, offset) / self.area();
        let nearness = self.origin[2] + across * self.right[2] + down * self.down[2];
        let is_inside = (0.0..1.0).contains(&across) && (0.0..1.0).contains(&down);
        is_inside.then_some(Hit {
            across,
            down,
            nearness,
        })
    }
}

/// The pixel of a texture at a point of the quad that shows the area `uv` of it.
fn sample(texture: &[Pixel], uv: [f32; 4], hit: &Hit) -> Pixel {
    let [left, top, right, bottom] = uv;
    let nearest = |coordinate: f32| (coordinate as usize).min(TEXTURE_SIZE - 1);
    let column = nearest(left + hit.across * (right - left));
    let row = nearest(top + hit.down * (bottom - top));
    texture[row * TEXTURE_SIZE + column]
}

/// Tops are the brightest, and then the faces that look south.
fn brightness(quad: &Quad) -> f32 {
    let Parallelogram { right, down, .. } = Parallelogram::new(quad.corners);
    let is_level = down[1].abs() < 0.01;
    let faces_south = right[0].abs() > right[2].abs();
    if is_level || !quad.shade {
        1.0
    } else if faces_south {
        0.82
    } else {
        0.64
    }
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The cross product in the plane of the screen.
fn cross(a: Point, b: Point) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}
