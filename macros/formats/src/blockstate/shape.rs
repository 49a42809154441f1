//! From a face of an element to the corners of its quad, in space and in its texture.
//!
//! A face is first laid on its box and turned with its element. The choice's [`Pose`] then turns the
//! whole model. Lengths are in sixteenths of a block, as in the files.

use super::elements::{Element, Face, Rotation};
use super::side::Side;

type Point = [f64; 3];

const CENTRE: Point = [8.0; 3];

/// How a choice turns its model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    /// Quarter turns about x, y and z. Each is clockwise when seen from the axis's positive end.
    pub turns: [u8; 3],
    pub uvlock: bool,
}

impl Pose {
    /// Turns a vector. That only swaps and negates, so neighbouring blocks meet exactly.
    fn turn(self, [mut x, mut y, mut z]: Point) -> Point {
        let [about_x, about_y, about_z] = self.turns;
        for _ in 0..about_x {
            (y, z) = (z, -y);
        }
        for _ in 0..about_y {
            (z, x) = (x, -z);
        }
        for _ in 0..about_z {
            (x, y) = (y, -x);
        }
        [x, y, z]
    }

    fn turn_side(self, side: Side) -> Side {
        Side::nearest(self.turn(side.vector(1.0))).unwrap_or(side)
    }
}

/// A quad without its texture.
pub(super) struct Shape {
    /// Anticlockwise when seen from its front.
    pub corners: [Point; 4],
    pub uvs: [[f64; 2]; 4],
    pub cullface: Option<Side>,
    /// The side of its box that it is on.
    side: Side,
}

impl Shape {
    /// A face as its model has it.
    pub fn new(element: &Element, face: &Face) -> Self {
        let from = element.from.map(f64::from);
        let to = element.to.map(f64::from);
        let mut shape = Self::on_box(face.side, from, to, face.uv.map(f64::from));
        shape.cullface = face.cullface;
        shape.uvs.rotate_left(face.turns.into());
        if let Some(rotation) = &element.rotation {
            shape.corners = rotate(shape.corners, rotation);
        }
        shape
    }

    /// A side of a whole block.
    pub fn of_cube(side: Side) -> Self {
        Self {
            cullface: Some(side),
            ..Self::on_box(side, [0.0; 3], [16.0; 3], [0.0, 0.0, 16.0, 16.0])
        }
    }

    /// `from` and `to` count as they are written, so a box that has them swapped faces inwards.
    fn on_box(side: Side, from: Point, to: Point, [left, top, right, bottom]: [f64; 4]) -> Self {
        let [rightwards, downwards] = side.texture_axes();
        let corner = |is_right, is_bottom| {
            let mut corner = from;
            for (towards, goes) in [(side, true), (rightwards, is_right), (downwards, is_bottom)] {
                if towards.is_positive() == goes {
                    corner[towards.axis()] = to[towards.axis()];
                }
            }
            corner
        };
        Self {
            corners: [
                corner(false, false),
                corner(false, true),
                corner(true, true),
                corner(true, false),
            ],
            uvs: [[left, top], [left, bottom], [right, bottom], [right, top]],
            cullface: None,
            side,
        }
    }

    /// The same face once its model is turned.
    pub fn posed(self, pose: Pose) -> Self {
        let side = pose.turn_side(self.side);
        let [rightwards, downwards] = self.side.texture_axes();
        // With `uvlock`, a uv is a point of the side. It turns with the model, and is read where it lands.
        let lock = |[u, v]: [f64; 2]| {
            let point = pose.turn(plus(rightwards.vector(u - 8.0), downwards.vector(v - 8.0)));
            side.texture_axes().map(|axis| axis.along(point) + 8.0)
        };
        Self {
            corners: self
                .corners
                .map(|corner| plus(pose.turn(minus(corner, CENTRE)), CENTRE)),
            uvs: if pose.uvlock {
                self.uvs.map(lock)
            } else {
                self.uvs
            },
            cullface: self.cullface.map(|side| pose.turn_side(side)),
            side,
        }
    }

    /// The side that is nearest to its normal. One without an area has none, and keeps its own.
    pub fn facing(&self) -> Side {
        let [first, second, third, fourth] = self.corners;
        let [ax, ay, az] = minus(third, first);
        let [bx, by, bz] = minus(fourth, second);
        let normal = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
        Side::nearest(normal).unwrap_or(self.side)
    }
}

/// Turns the corners of an element's face.
fn rotate(corners: [Point; 4], rotation: &Rotation) -> [Point; 4] {
    // Where the unit vector of each axis goes.
    let mut axes = [Side::EAST, Side::UP, Side::SOUTH].map(|side| side.vector(1.0));
    for (about, &degrees) in rotation.degrees.iter().enumerate() {
        let (sin, cos) = sin_cos(degrees.into());
        let first = (about + 1) % 3;
        let second = (about + 2) % 3;
        for axis in &mut axes {
            let before = *axis;
            axis[first] = before[first] * cos - before[second] * sin;
            axis[second] = before[first] * sin + before[second] * cos;
        }
    }
    if rotation.rescale {
        for axis in &mut axes {
            let longest = axis
                .iter()
                .fold(0.0, |longest, length| length.abs().max(longest));
            *axis = axis.map(|length| length / longest);
        }
    }
    let origin = rotation.origin.map(f64::from);
    corners.map(|corner| {
        let steps = axes.iter().zip(minus(corner, origin));
        steps.fold(origin, |at, (axis, length)| {
            plus(at, axis.map(|unit| unit * length))
        })
    })
}

/// As `f64::sin_cos`, of degrees, and exact for right angles.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    if degrees % 90.0 == 0.0 {
        (sin.round(), cos.round())
    } else {
        (sin, cos)
    }
}

fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}
