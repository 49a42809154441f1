use std::time::Instant;

#[derive(prebake::FromAsset)]
struct Timer {
    started: Instant,
}

fn main() {}
