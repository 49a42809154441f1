use prebake::FromAsset;
use serde::{Deserialize, Deserializer};

fn millis<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    Ok(u64::deserialize(from)? * 1000)
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
struct Bomb {
    #[serde(deserialize_with = "millis")]
    fuse: u64,
    #[serde(flatten)]
    #[asset(default)]
    rest: std::collections::BTreeMap<String, u8>,
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
enum Trigger {
    #[serde(deserialize_with = "millis")]
    Timer(u64),
}

#[derive(Deserialize, FromAsset)]
#[asset(serde)]
#[serde(try_from = "u8")]
struct Level(u8);

impl From<u8> for Level {
    fn from(level: u8) -> Self {
        Self(level)
    }
}

fn main() {}
