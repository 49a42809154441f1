//! The game's own pack, some mods' files and reported faults, against independent evaluators.

mod diagnostics;
#[cfg(corpus)]
mod drawing;
#[cfg(corpus)]
mod generated;

/// Stands in for the tests that cannot even compile without the corpus.
#[cfg(not(corpus))]
#[test]
#[ignore = "PREBAKE_CORPUS is not set"]
fn generated() {
    panic!("there is no corpus");
}
