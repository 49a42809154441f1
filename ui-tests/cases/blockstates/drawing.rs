#![deny(deprecated)]

use prebake::include_blockstates;

include_blockstates!(mod lossy = "./drawing", quads);
include_blockstates!(mod theirs = ["./models", "./drawing"], only = ["demo:all"], config = "./third_party.toml");
include_blockstates!(mod misspelt = "./drawing", only = ["demo:lmap"]);
include_blockstates!(mod without_feature = "./drawing", atlas, only = ["demo:dial"]);

fn main() {}
