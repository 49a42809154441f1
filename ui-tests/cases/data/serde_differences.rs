#![deny(deprecated)]
#![allow(dead_code)]

use prebake::FromAsset;
use serde::{Deserialize, Deserializer};

fn millis<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    Ok(u64::deserialize(from)? * 1000)
}

fn one() -> Option<u8> {
    Some(1)
}

#[derive(Deserialize, FromAsset)]
struct Bomb {
    #[serde(deserialize_with = "millis")]
    fuse: u64,
    #[serde(default = "one")]
    charges: Option<u8>,
    #[serde(default = "one")]
    #[asset(default = one)]
    lives: Option<u8>,
}

#[derive(Default, Deserialize, FromAsset)]
#[serde(default)]
struct Aura {
    color: Option<u8>,
}

#[derive(Deserialize, FromAsset)]
enum Side {
    #[serde(rename = "right")]
    Left,
    Right,
}

#[derive(Deserialize, FromAsset)]
#[serde(from = "u8")]
struct Percent(f32);

impl From<u8> for Percent {
    fn from(percent: u8) -> Self {
        Self(f32::from(percent) / 100.0)
    }
}

#[derive(Deserialize, FromAsset)]
#[allow(deprecated)]
struct Intended(#[serde(deserialize_with = "millis")] u64);

fn main() {}
