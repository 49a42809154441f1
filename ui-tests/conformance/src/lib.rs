//! Tests prebake against references: other projects' files, and a naive evaluator of random
//! blockstates. This library holds what the tests share.
//!
//! Those files, the corpus, are not part of this project. `PREBAKE_CORPUS` names their folder, and
//! without it their tests are ignored.

/// Derives what the types of Ant's files need.
macro_rules! assets {
    ($($item:item)*) => {$(
        #[derive(FromAsset, Serialize)]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

pub mod ant;
pub mod corpus;
pub mod games;
pub mod native;
pub mod random;
pub mod render;
pub mod selection;

/// The prefabs that must not compile. `tests/corpus/faults.rs` turns this on to read the errors.
#[cfg(faults)]
mod faulty {
    use crate::ant::Ant;
    include!(concat!(env!("OUT_DIR"), "/faulty.rs"));
}
