//! The corpus suite: prebake on the Ant engine's own files, which are not part of this project.
//!
//! `PREBAKE_CORPUS` names their folder. Without it the tests are ignored.

pub mod ant;
pub mod corpus;

#[cfg(faults)]
mod faulty {
    use crate::ant::Ant;
    include!(concat!(env!("OUT_DIR"), "/faulty.rs"));
}
