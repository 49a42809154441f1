//! The cost of the game's whole pack.

mod build;
mod select;

include!(concat!(env!("OUT_DIR"), "/vanilla.rs"));

pub fn compare() -> crate::Result {
    select::compare();
    build::compare()
}
