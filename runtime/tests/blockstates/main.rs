//! What the blockstate macros generate. `ui-tests/conformance` checks what each state selects.

mod geometry;
mod inferred;
mod states;
