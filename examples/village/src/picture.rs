//! Quads as an isometric picture, seen from the south-west.

#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "pixels"
)]

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use crate::blocks;
use crate::mesh::{Point, Quad};

const WIDTH: usize = 800;
const HEIGHT: usize = 520;
const TEXTURE_SIZE: usize = 16;

type Pixel = [u8; 4];

pub fn save(quads: &[Quad], path: &Path) -> Result<(), Box<dyn Error>> {
    // Texture ids are dense, so a list will do.
    let textures: Vec<Vec<Pixel>> = blocks::textures()
        .map(|texture| load(texture.name()))
        .collect::<Result<_, _>>()?;
    let mut canvas = Canvas {
        pixels: vec![[0; 4]; WIDTH * HEIGHT],
        nearness: vec![f32::MIN; WIDTH * HEIGHT],
    };
    for quad in quads {
        canvas.draw(quad, &textures[quad.texture.id()]);
    }

    let mut encoder = png::Encoder::new(
        BufWriter::new(File::create(path)?),
        WIDTH as u32,
        HEIGHT as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

fn load(name: &str) -> Result<Vec<Pixel>, Box<dyn Error>> {
    let path = format!(
        "{}/pack/assets/{}.png",
        env!("CARGO_MANIFEST_DIR"),
        name.replace(':', "/textures/")
    );
    let mut reader = png::Decoder::new(BufReader::new(File::open(&path)?)).read_info()?;
    if reader.info().size() != (TEXTURE_SIZE as u32, TEXTURE_SIZE as u32)
        || reader.info().color_type != png::ColorType::Rgba
    {
        return Err(format!("{path} must be {TEXTURE_SIZE} by {TEXTURE_SIZE} RGBA pixels").into());
    }
    let mut pixels = vec![[0; 4]; TEXTURE_SIZE * TEXTURE_SIZE];
    reader.next_frame(pixels.as_flattened_mut())?;
    Ok(pixels)
}

struct Canvas {
    pixels: Vec<Pixel>,
    nearness: Vec<f32>,
}

/// A point's column, its row, and how near it is.
fn project([x, y, z]: Point) -> Point {
    [
        244.0 + 1.5 * (x + z),
        306.0 + 0.75 * (z - x) - 1.75 * y,
        z - x + y,
    ]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

impl Canvas {
    fn draw(&mut self, quad: &Quad, texture: &[Pixel]) {
        let [origin, right, down] = quad.corners.map(project);
        let (right, down) = (minus(right, origin), minus(down, origin));
        let area = right[0] * down[1] - right[1] * down[0];
        if area < 0.01 {
            return;
        }
        let span = |axis: usize, size: usize| {
            let low = origin[axis] + right[axis].min(0.0) + down[axis].min(0.0);
            low as usize..size.min((low + right[axis].abs() + down[axis].abs()) as usize + 1)
        };
        let ([left_u, top_v, right_u, bottom_v], light) = (quad.uv, light(quad));
        for (row, column) in
            span(1, HEIGHT).flat_map(|row| span(0, WIDTH).map(move |column| (row, column)))
        {
            // The offsets keep pixel centres off the edges of blocks, where rounding would open seams.
            let [dx, dy, _] = minus([column as f32 + 0.53, row as f32 + 0.47, 0.0], origin);
            let (across, along) = (
                (dx * down[1] - dy * down[0]) / area,
                (dy * right[0] - dx * right[1]) / area,
            );
            let (nearness, at) = (
                origin[2] + across * right[2] + along * down[2],
                row * WIDTH + column,
            );
            if (0.0..1.0).contains(&across)
                && (0.0..1.0).contains(&along)
                && nearness > self.nearness[at]
            {
                let uv = [
                    left_u + across * (right_u - left_u),
                    top_v + along * (bottom_v - top_v),
                ];
                let [u, v] = uv.map(|part| (part as usize).min(TEXTURE_SIZE - 1));
                if let [red, green, blue, 128..=255] = texture[v * TEXTURE_SIZE + u] {
                    let [red, green, blue] =
                        [red, green, blue].map(|part| (f32::from(part) * light) as u8);
                    (self.pixels[at], self.nearness[at]) = ([red, green, blue, 255], nearness);
                }
            }
        }
    }
}

/// Tops are the brightest, and then the faces that look south.
fn light(
    Quad {
        corners: [origin, right, down],
        shade,
        ..
    }: &Quad,
) -> f32 {
    let (right, down) = (minus(*right, *origin), minus(*down, *origin));
    match (
        !shade || down[1].abs() < 0.01,
        right[0].abs() > right[2].abs(),
    ) {
        (true, _) => 1.0,
        (false, true) => 0.82,
        (false, false) => 0.64,
    }
}
