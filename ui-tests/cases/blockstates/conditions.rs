prebake::include_blockstates!(mod blocks = "./conditions");

fn main() {
    let _ = blocks::demo::fence::State::default();
}
