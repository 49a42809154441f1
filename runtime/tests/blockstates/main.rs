//! What the blockstate macros generate. `ui-tests/conformance` checks what each state selects.

mod drawing;
mod geometry;
mod inferred;
mod states;
