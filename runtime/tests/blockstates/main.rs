//! What the blockstate macros generate. `examples/conformance` checks what each state selects.

mod geometry;
mod inferred;
mod states;
