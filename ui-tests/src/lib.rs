//! Types and a system for the cases and the tests to use from another crate.

#![allow(
    missing_docs,
    reason = "the messages in `cases` are what describes them"
)]

use std::collections::BTreeMap;

use prebake::{AssetPath, Components, EntityRef, FromAsset, Scene};

#[derive(Components)]
pub struct Game {
    scene: Scene,
    name: String,
    light: Light,
    #[asset(alias = "shown")]
    visible: Visible,
    material: AssetPath,
    masks: Masks,
    shape: Shape,
    collider: Collider,
    sky: Sky,
    loot: BTreeMap<u8, u16>,
    follow: Follow,
    icon: &'static [u8],
    socket: Socket,
}

#[derive(FromAsset)]
pub struct Light {
    #[asset(rename = "type")]
    pub kind: LightKind,
    #[asset(default, alias = "colour")]
    pub color: [f32; 4],
    #[asset(range = 0.0..)]
    pub intensity: f32,
    #[asset(default)]
    pub bounces: u8,
}

#[derive(FromAsset)]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(FromAsset)]
pub struct Visible;

#[derive(FromAsset)]
#[asset(flags)]
pub struct Masks {
    pub main_view: bool,
    pub cast_shadow: bool,
}

#[derive(FromAsset)]
pub enum Shape {
    Point,
    Ball(f32),
}

#[derive(FromAsset)]
#[asset(tag = "kind")]
pub enum Collider {
    None,
    Capsule { radius: f32 },
}

#[derive(FromAsset)]
#[asset(untagged)]
pub enum Sky {
    #[asset(rename = "false")]
    None,
    Cube {
        facesize: u16,
    },
}

#[derive(FromAsset)]
pub struct Follow {
    pub target: EntityRef,
}

#[derive(FromAsset)]
pub struct Socket(pub Scene);

/// An event of another crate.
#[prebake::register_event]
pub struct Tick;

/// A system of another crate.
#[prebake::system]
pub fn tick(mut ticks: prebake::EventWriter<Tick>, mut runs: prebake::Local<usize>) {
    *runs += 1;
    ticks.write_batch((0..*runs).map(|_| Tick));
}

/// Runs the programs of those pages of the manual that are the README of no crate.
#[cfg(doctest)]
#[doc = include_str!("../../docs/configuration.md")]
#[doc = include_str!("../../docs/entities.md")]
#[doc = include_str!("../../docs/events.md")]
#[doc = include_str!("../../docs/files.md")]
#[doc = include_str!("../../docs/tables.md")]
struct Manual;
