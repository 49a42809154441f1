use std::time::Duration;

#[derive(prebake::FromAsset)]
struct Timer {
    period: Duration,
}

fn main() {}
