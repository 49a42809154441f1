//! prebake against references: other projects' files, and a naive evaluator of random blockstates.
//!
//! Those files, the corpus, are not part of this project. `PREBAKE_CORPUS` names their folder, and
//! without it their tests are ignored.

pub mod ant;
pub mod corpus;
pub mod random;
pub mod selection;

#[cfg(faults)]
mod faulty {
    use crate::ant::Ant;
    include!(concat!(env!("OUT_DIR"), "/faulty.rs"));
}
