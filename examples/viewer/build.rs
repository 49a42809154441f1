//! Rebuilds when a file is added to the pack.

fn main() {
    println!("cargo::rerun-if-changed=../village/pack");
}
