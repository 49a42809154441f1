//! Turns blocks into textured quads.
//!
//! A block's state selects models, a model is a list of boxes called elements, and each face of an
//! element becomes one quad. A full renderer would also tint, rescale, lock and turn textures. The
//! village's models need none of that.

use prebake::blockstate::{Choice, Element, Face, Side, Texture};

use crate::terrain::{Position, Terrain};

/// A point, in sixteenths of a block.
pub type Point = [f32; 3];

/// A textured rectangle in the world.
pub struct Quad {
    /// Its top left, top right and bottom left, as seen from its front.
    pub corners: [Point; 3],
    pub texture: Texture,
    /// The left, top, right and bottom of the area of the texture that it shows.
    pub uv: [f32; 4],
    /// Whether its brightness depends on the way that it faces.
    pub shade: bool,
}

/// Every face of every block, hidden ones too.
pub fn quads(terrain: &Terrain) -> Vec<Quad> {
    let mut quads = Vec::new();
    for (&position, state) in &terrain.blocks {
        // Where a state has several models to choose from, the position seeds the draw.
        let [x, y, z] = position;
        for choice in state.models_at(x, y, z) {
            add_model(&mut quads, choice, position);
        }
    }
    quads
}

fn add_model(quads: &mut Vec<Quad>, choice: Choice, position: Position) {
    let Some(geometry) = choice.model().geometry() else {
        return;
    };
    // A model without elements leaves the drawing to code. Here that is only water.
    if geometry.is_empty()
        && let Some(texture) = geometry.particle()
    {
        quads.push(water_quad(texture, choice, position));
    }
    for element in geometry.elements() {
        for face in element.faces() {
            quads.push(face_quad(&element, &face, choice, position));
        }
    }
}

/// A level surface, a little below the top of its block.
fn water_quad(texture: Texture, choice: Choice, position: Position) -> Quad {
    let corners = corners(Side::Up, [0.0; 3], [16.0, 13.0, 16.0]);
    Quad {
        corners: corners.map(|corner| to_world(corner, choice, position)),
        texture,
        uv: [0.0, 0.0, 16.0, 16.0],
        shade: true,
    }
}

fn face_quad(element: &Element, face: &Face, choice: Choice, position: Position) -> Quad {
    let mut corners = corners(face.side, element.from, element.to);
    if let Some(rotation) = element.rotation {
        corners = corners.map(|corner| rotate(corner, rotation.origin, rotation.degrees));
    }
    Quad {
        corners: corners.map(|corner| to_world(corner, choice, position)),
        texture: face.texture,
        uv: face.uv,
        shade: element.shade,
    }
}

/// The [`Quad::corners`] of one side of the box between two points.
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

/// From a model's space to the world's. A choice turns its model clockwise about the centre.
#[expect(clippy::cast_precision_loss, reason = "the village is small")]
fn to_world(point: Point, choice: Choice, position: Position) -> Point {
    let degrees = [choice.x(), choice.y(), choice.z()].map(|clockwise| -f32::from(clockwise));
    let point = rotate(point, [8.0; 3], degrees);
    std::array::from_fn(|axis| point[axis] + 16.0 * position[axis] as f32)
}

/// Rotates a point anticlockwise about x, then y, then z.
fn rotate(mut point: Point, origin: Point, degrees: [f32; 3]) -> Point {
    for (axis, degrees) in degrees.into_iter().enumerate() {
        let (sin, cos) = degrees.to_radians().sin_cos();
        // The other two axes span the plane of the rotation.
        let u = (axis + 1) % 3;
        let v = (axis + 2) % 3;
        let along = point[u] - origin[u];
        let across = point[v] - origin[v];
        point[u] = origin[u] + along * cos - across * sin;
        point[v] = origin[v] + along * sin + across * cos;
    }
    point
}
