//! Meshes: the path of a model's primitive, or one of Bevy's shapes.
//!
//! A shape has its fields, or else what its `new` takes: `{cuboid: {1 2 3}}` has those whole sizes.

use bevy_asset::{Handle, UntypedAssetId, VisitAssetDependencies};
use bevy_math::{Dir3, Vec2, Vec3};
use bevy_mesh::Mesh;
use bevy_shape::{
    Annulus, Capsule2d, Capsule3d, Circle, Cone, ConicalFrustum, Cuboid, Cylinder, Ellipse,
    Plane3d, Rectangle, RegularPolygon, Rhombus, Sphere, Tetrahedron, Torus, Triangle2d,
};
use prebake::FromAsset;

use super::mirror;
use crate::asset::inline::Inline;

#[derive(FromAsset)]
#[asset(untagged)]
pub(super) enum MeshSource {
    Path(Handle<Mesh>),
    Shape(Inline<Shape, Mesh>),
}

impl From<MeshSource> for Handle<Mesh> {
    #[inline]
    fn from(source: MeshSource) -> Self {
        match source {
            MeshSource::Path(handle) => handle,
            MeshSource::Shape(inline) => inline.0,
        }
    }
}

/// Declares the enum of these shapes, and its conversion to a mesh.
macro_rules! shapes {
    ($($(#[$attr:meta])* $shape:ident,)*) => {
        #[derive(FromAsset)]
        pub(super) enum Shape {
            $($(#[$attr])* $shape($shape),)*
        }

        impl From<Shape> for Mesh {
            fn from(shape: Shape) -> Self {
                match shape {
                    $(Shape::$shape(shape) => shape.into(),)*
                }
            }
        }
    };
}

shapes! {
    Cuboid,
    Sphere,
    Cylinder,
    #[asset(alias = "capsule_3d")]
    Capsule3d,
    Cone,
    ConicalFrustum,
    Torus,
    #[asset(alias = "plane_3d")]
    Plane3d,
    Tetrahedron,
    Circle,
    Rectangle,
    Ellipse,
    Annulus,
    #[asset(alias = "capsule_2d")]
    Capsule2d,
    RegularPolygon,
    Rhombus,
    #[asset(alias = "triangle_2d")]
    Triangle2d,
}

impl VisitAssetDependencies for Shape {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

/// A normal of no length means the default.
fn normal(vector: Vec3) -> Dir3 {
    Dir3::new(vector).unwrap_or(Dir3::Y)
}

mirror! {
    struct Cuboid { half_size: Vec3 } or Vec3 => Self::from_size;
    struct Sphere { radius: f32 } or f32 => Self::new;
    struct Cylinder { radius: f32, half_height: f32 }
        or [f32; 2] => |[radius, height]| Self::new(radius, height);
    struct Capsule3d { radius: f32, half_length: f32 }
        or [f32; 2] => |[radius, length]| Self::new(radius, length);
    struct Cone { radius: f32, height: f32 } or [f32; 2] => |[radius, height]| Self::new(radius, height);
    struct ConicalFrustum { radius_top: f32, radius_bottom: f32, height: f32 }
    struct Torus { minor_radius: f32, major_radius: f32 }
        or [f32; 2] => |[inner, outer]| Self::new(inner, outer);
    struct Plane3d {
        #[asset(with = normal)]
        normal: Dir3,
        half_size: Vec2,
    }
    struct Tetrahedron { vertices: [Vec3; 4] }

    struct Circle { radius: f32 } or f32 => Self::new;
    struct Rectangle { half_size: Vec2 } or Vec2 => Self::from_size;
    struct Ellipse { half_size: Vec2 }
    struct Annulus { inner_circle: Circle, outer_circle: Circle }
        or [f32; 2] => |[inner, outer]| Self::new(inner, outer);
    struct Capsule2d { radius: f32, half_length: f32 }
        or [f32; 2] => |[radius, length]| Self::new(radius, length);
    struct RegularPolygon {
        circumcircle: Circle,
        #[asset(range = 3..)]
        sides: u32,
    }
    struct Rhombus { half_diagonals: Vec2 }
    struct Triangle2d { vertices: [Vec2; 3] }
}
