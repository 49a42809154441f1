//! The cost of the game's whole pack, at run time and in the build. It needs the corpus.

mod build;
mod drawing;
pub mod mesh;
mod select;

include!(concat!(env!("OUT_DIR"), "/vanilla.rs"));
include!(concat!(env!("OUT_DIR"), "/drawn.rs"));

pub fn compare() -> crate::Result {
    select::compare();
    mesh::compare()?;
    build::compare()?;
    drawing::compare()
}
