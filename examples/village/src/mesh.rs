//! Blocks as textured quads. The village's models need no tint, rescale, uvlock or turned texture.

use prebake::blockstate::{Choice, Element, Face, Side, Texture};

use crate::terrain::{Position, Terrain};

/// A point, in sixteenths of a block.
pub type Point = [f32; 3];

pub struct Quad {
    /// Its top left, top right and bottom left, as seen from its front.
    pub corners: [Point; 3],
    pub texture: Texture,
    pub uv: [f32; 4],
    pub shade: bool,
}

pub fn quads(terrain: &Terrain) -> Vec<Quad> {
    let mut quads = Vec::new();
    for (&position @ [x, y, z], state) in &terrain.0 {
        for choice in state.models_at(x, y, z) {
            let Some(geometry) = choice.model().geometry() else {
                continue;
            };
            // A model without elements leaves the drawing to code. Here that is only water.
            if let Some(texture) = geometry.particle().filter(|_| geometry.is_empty()) {
                let corners = corners(Side::Up, [0.0; 3], [16.0, 13.0, 16.0])
                    .map(|point| place(point, choice, position));
                quads.push(Quad {
                    corners,
                    texture,
                    uv: [0.0, 0.0, 16.0, 16.0],
                    shade: true,
                });
            }
            for element in geometry.elements() {
                quads.extend(
                    element
                        .faces()
                        .map(|face| quad(&element, &face, choice, position)),
                );
            }
        }
    }
    quads
}

fn quad(element: &Element, face: &Face, choice: Choice, position: Position) -> Quad {
    let corners = corners(face.side, element.from, element.to).map(|point| {
        let point = element.rotation.map_or(point, |rotation| {
            turn(point, rotation.origin, rotation.degrees)
        });
        place(point, choice, position)
    });
    Quad {
        corners,
        texture: face.texture,
        uv: face.uv,
        shade: element.shade,
    }
}

fn corners(side: Side, [x1, y1, z1]: Point, [x2, y2, z2]: Point) -> [Point; 3] {
    match side {
        Side::Down => [[x1, y1, z2], [x2, y1, z2], [x1, y1, z1]],
        Side::Up => [[x1, y2, z1], [x2, y2, z1], [x1, y2, z2]],
        Side::North => [[x2, y2, z1], [x1, y2, z1], [x2, y1, z1]],
        Side::South => [[x1, y2, z2], [x2, y2, z2], [x1, y1, z2]],
        Side::West => [[x1, y2, z1], [x1, y2, z2], [x1, y1, z1]],
        Side::East => [[x2, y2, z2], [x2, y2, z1], [x2, y1, z2]],
    }
}

/// From a model's space to the world's. A choice turns clockwise.
#[expect(clippy::cast_precision_loss, reason = "the village is small")]
fn place(point: Point, choice: Choice, position: Position) -> Point {
    let point = turn(
        point,
        [8.0; 3],
        [choice.x(), choice.y(), choice.z()].map(|degrees| -f32::from(degrees)),
    );
    std::array::from_fn(|axis| point[axis] + 16.0 * position[axis] as f32)
}

/// Turns a point anticlockwise about x, then y, then z.
fn turn(mut point: Point, origin: Point, degrees: [f32; 3]) -> Point {
    for (axis, degrees) in degrees.into_iter().enumerate() {
        let ((sin, cos), [u, v]) = (
            degrees.to_radians().sin_cos(),
            [(axis + 1) % 3, (axis + 2) % 3],
        );
        let (along, across) = (point[u] - origin[u], point[v] - origin[v]);
        point[u] = origin[u] + along * cos - across * sin;
        point[v] = origin[v] + along * sin + across * cos;
    }
    point
}
