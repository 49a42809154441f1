//! What the generated code of a prefab's struct of tags calls.

use alloc::boxed::Box;
use core::fmt::{self, Debug};

/// The entities at `positions`, of which there is at least one.
#[inline(always)]
pub fn pick<E: Copy, const N: usize>(entities: &[E], positions: &[u32; N]) -> [E; N] {
    // Unlike `map`, this has no further copies of the array on the stack of a debug build.
    let mut picked = [entities[0]; N];
    for (entity, &position) in picked.iter_mut().zip(positions) {
        *entity = entities[position as usize];
    }
    picked
}

/// The same, for more than a stack should hold.
pub fn pick_many<E: Copy>(entities: &[E], positions: &[u32]) -> Box<[E]> {
    let positions = positions.iter();
    positions
        .map(|&position| entities[position as usize])
        .collect()
}

/// A struct with too many tags for rustc to check code that names each of them more than once.
pub trait ManyTags<E> {
    /// The entities of the tag at this position.
    fn field(&self, position: usize) -> &[E];
}

/// The entities of the tag `name`, given the sorted names of all.
pub fn find_field<'a, E>(tags: &'a impl ManyTags<E>, name: &str, names: &[&str]) -> &'a [E] {
    names
        .binary_search(&name)
        .map_or(&[], |position| tags.field(position))
}

/// Writes what a derived `Debug` would.
///
/// # Errors
/// If `out` fails.
pub fn debug_fields<E: Debug>(
    tags: &impl ManyTags<E>,
    out: &mut fmt::Formatter<'_>,
    name: &str,
    fields: &[&str],
) -> fmt::Result {
    let mut out = out.debug_struct(name);
    for (position, field) in fields.iter().enumerate() {
        out.field(field, &tags.field(position));
    }
    out.finish()
}
