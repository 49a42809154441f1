//! Stands in for a renderer: an isometric view from the south-west, with a depth buffer.

#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss
)]

use glam::{Mat2, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use prebake::blockstate::drawing::{Atlas, Quad};

/// How bright a face is, by its side.
const LIGHT: [f32; 6] = [0.5, 1.0, 0.82, 0.82, 0.64, 0.64];
/// The game tints by the biome. Here all that is tinted is green.
const TINT: Vec4 = vec4(0.5, 0.75, 0.35, 1.0);

/// Draws quads to a PNG that is just large enough.
///
/// # Errors
/// If the file cannot be written.
pub fn save(quads: &[Quad], atlas: Atlas, path: &std::path::Path) -> crate::Result<()> {
    // A point's column, its row, and how near it is.
    let project = |[x, y, z]: [f32; 3]| vec3(24.0 * (x + z), 12.0 * (z - x) - 28.0 * y, z - x + y);
    let all = quads.iter().flat_map(|quad| quad.positions.map(project));
    let least = all.clone().reduce(Vec3::min).unwrap_or_default().floor();
    let size = all.fold(Vec3::ONE, |size, at| size.max(at - least)).ceil();
    let mut pixels = vec![[0; 4]; size.x as usize * size.y as usize];
    let mut nearness = vec![f32::MIN; pixels.len()];

    for quad in quads {
        let corners = quad.positions.map(|corner| project(corner) - least);
        // A quad is a parallelogram. Its area is negative if it is seen from behind.
        let [right, down] = [3, 1].map(|corner| corners[corner] - corners[0]);
        let edges = Mat2::from_cols(right.truncate(), down.truncate());
        let from = corners.into_iter().fold(size, Vec3::min).as_uvec3();
        let to = corners
            .into_iter()
            .fold(Vec3::ZERO, Vec3::max)
            .ceil()
            .as_uvec3();
        for row in (from.y..to.y).filter(|_| edges.determinant() > 0.01) {
            for column in from.x..to.x {
                // This is a little off the pixel's centre, which can lie just on a block's edge.
                let point = vec2(column as f32 + 0.53, row as f32 + 0.47);
                let at = edges.inverse() * (point - corners[0].truncate());
                let near = corners[0].z + at.x * right.z + at.y * down.z;
                let index = (row * size.x as u32 + column) as usize;
                let is_seen = at.floor() == Vec2::ZERO && near >= nearness[index];
                if is_seen && let color @ [.., 128..=255] = color(quad, at, atlas) {
                    (pixels[index], nearness[index]) = (color, near);
                }
            }
        }
    }
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder
        .write_header()?
        .write_image_data(pixels.as_flattened())?)
}

/// The colour at a point of a quad, which runs from 0 to 1 along both of its edges.
fn color(quad: &Quad, at: Vec2, atlas: Atlas) -> [u8; 4] {
    let [first, below, _, beside] = quad.uvs.map(Vec2::from);
    let uv = first + at.x * (beside - first) + at.y * (below - first);
    let rect = atlas.sprite(quad.texture).rect();
    let x = rect.x + ((uv.x * rect.width as f32) as u32).min(rect.width - 1);
    let y = rect.y + ((uv.y * rect.height as f32) as u32).min(rect.height - 1);
    let texel: [u8; 4] = atlas.pixels().as_chunks().0[(y * atlas.width() + x) as usize];
    let light = Vec3::splat(if quad.shade {
        LIGHT[quad.facing as usize]
    } else {
        1.0
    })
    .extend(1.0);
    let color = Vec4::from(texel.map(f32::from)) * light * quad.tint.map_or(Vec4::ONE, |_| TINT);
    color.to_array().map(|channel| channel as u8)
}
