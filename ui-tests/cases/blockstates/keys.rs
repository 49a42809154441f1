prebake::include_blockstates!(mod blocks = "./keys");

fn main() {
    let _ = blocks::demo::lamp::State::default();
}
