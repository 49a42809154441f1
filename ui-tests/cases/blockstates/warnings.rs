#![deny(deprecated)]

prebake::include_blockstates!(mod blocks = "./warnings");

fn main() {
    let _ = blocks::demo::fence::State::default();
}
