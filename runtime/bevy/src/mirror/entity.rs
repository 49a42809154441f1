//! An entity's id, its name and its place.

use bevy_ecs::prelude::{Entity, Name};
use bevy_math::{Quat, Vec3};
use prebake::{EntityRef, FromAsset};

use super::mirror;

#[derive(FromAsset)]
struct Transform {
    #[asset(default)]
    translation: Vec3,
    #[asset(default)]
    rotation: Quat,
    scale: Option<Vec3>,
    /// A point to face, with +Y up. It takes the place of `rotation`.
    looking_at: Option<Vec3>,
}

mirror! {
    type Entity = EntityRef => crate::entity;
    type Name = &'static str => Self::new;
    type bevy_transform::prelude::Transform = Transform => |mirror| {
        let transform = Self {
            translation: mirror.translation,
            rotation: mirror.rotation,
            scale: mirror.scale.unwrap_or(Vec3::ONE),
        };
        mirror.looking_at.map_or(transform, |point| transform.looking_at(point, Vec3::Y))
    };
}
