prebake::include_blockstates!(mod blocks = "./choices");

fn main() {
    let _ = blocks::demo::log::State::default();
}
