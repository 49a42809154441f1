//! Rebuilds when an asset is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=pack");
}
