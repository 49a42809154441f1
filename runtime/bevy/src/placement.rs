//! Where to put an instance.
//!
//! This is a trait of its own because a `Transform` may scale each axis differently, which
//! prebake's [`Placement`] cannot.

use bevy_math::Vec3;
use bevy_transform::prelude::Transform;
use prebake::{Placement, Scene};

/// A `Transform`, a position or a [`Placement`]. It is applied to a root as
/// `Transform::mul_transform` is.
pub trait IntoPlacement {
    #[doc(hidden)]
    fn into_scene(self) -> Scene;
}

impl IntoPlacement for Transform {
    fn into_scene(self) -> Scene {
        Scene {
            scale: self.scale.into(),
            rotation: self.rotation.into(),
            translation: self.translation.into(),
            up: None,
        }
    }
}

impl IntoPlacement for Placement {
    fn into_scene(self) -> Scene {
        self.into()
    }
}

impl IntoPlacement for [f32; 3] {
    fn into_scene(self) -> Scene {
        Placement::at(self).into()
    }
}

impl IntoPlacement for Vec3 {
    fn into_scene(self) -> Scene {
        self.to_array().into_scene()
    }
}
