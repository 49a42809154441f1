prebake::include_blockstates!(mod blocks = "./json");

fn main() {
    let _ = blocks::demo::comment::State::default();
}
