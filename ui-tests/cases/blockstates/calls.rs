use prebake::include_blockstates;

include_blockstates!(mod configured = "./keys", config = "./configuration.toml");
include_blockstates!(mod missing = ["./keys", "./kyes"]);
include_blockstates!(mod inside = "./keys/assets");
include_blockstates!(struct Blocks = "./keys");

fn main() {}
