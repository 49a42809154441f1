//! Rebuilds when an asset is added or removed.
//!
//! Cargo notices an edit of any file that a macro has read. It notices a new file only in a folder
//! that is named here.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=pack");
}
