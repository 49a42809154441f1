//! Each test edits a copy of `assets` that the build script has made for it, and waits for the change.
//! Most of them watch a world of hecs, of prebake and of Bevy at once, and those must agree.

mod bevy;
mod data;
mod instances;
mod playtest;
mod random;
mod refusals;
mod saving;
mod spawns;
mod worlds;

use bevy_ecs::prelude::Component;
use prebake::{Components, EntityRef, FromAsset, Scene};

#[derive(Component, FromAsset, Clone)]
struct Label(&'static str);

#[derive(Component, FromAsset, Clone)]
struct Light(u32);

#[derive(Component, FromAsset, Clone)]
struct Health(u32);

#[derive(Component, FromAsset, Clone)]
struct Chase {
    target: EntityRef,
}

#[derive(Components)]
struct Game {
    scene: Scene,
    label: Label,
    light: Light,
    health: Health,
    chase: Chase,
}

const TORCH: &str = "prefabs/torch.prefab";
const CAMP_FILE: &str = "prefabs/camp.prefab";
/// The outline of `camp.prefab` before any edit.
const CAMP: &str = "camp[moth y3 health5 >camp, torch x2 light800 health10]";
