use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};
use std::time::{Duration, SystemTime};

#[derive(prebake::FromAsset)]
pub struct Monster {
    pub glyph: char,
    pub health: NonZeroU32,
    pub gold: RangeInclusive<u32>,
    pub cooldown: Duration,
    pub awake: Range<SystemTime>,
    pub added: SystemTime,
    pub server: SocketAddr,
}

fn main() {
    let _ = prebake::include_data!(Monster = "./standard_types.json");
}
