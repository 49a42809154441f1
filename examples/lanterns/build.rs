//! Rebuilds when an asset is added, so that the program has it.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
