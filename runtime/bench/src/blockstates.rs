//! The cost of the game's whole pack, at run time and in the build. It needs the corpus.

mod build;
mod select;

include!(concat!(env!("OUT_DIR"), "/vanilla.rs"));

pub fn compare() -> crate::Result {
    select::compare();
    build::compare()
}
