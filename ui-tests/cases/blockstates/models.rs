prebake::include_blockstates!(mod blocks = "./models");

fn main() {
    let _ = blocks::demo::all::State::default();
}
