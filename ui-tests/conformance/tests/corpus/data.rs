//! Ant's materials and textures, through `include_data!`, hold what the reference parser reads in
//! them.

use std::path::Path;

use crate::expected;
use crate::prefabs::holds;

/// The path of each file, and its Rust value as JSON.
fn included() -> Vec<(&'static str, serde_json::Value)> {
    cfg_select! {
        corpus => {
            use prebake_conformance::render;
            include!(concat!(env!("OUT_DIR"), "/data.rs"))
        }
        _ => Vec::new(),
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn every_material_and_texture_holds_its_files_values() {
    let all = included();
    assert_eq!(all.len(), 38 + 20);
    for (file, held) in all {
        let written = expected(Path::new(file));
        assert!(
            holds(&held, &written, Path::new(file)),
            "{file}:\n{held}\n{written}"
        );
    }
}
