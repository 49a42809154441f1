//! Finds a name among many, which in const code is too slow by going through them all.

/// The names of a large enum, registry or folder, as the macro that knows them has sorted them.
pub struct Index {
    /// The hash of each spelling, with the position of what it names, sorted.
    pub hashes: &'static [(u64, u32)],
    /// The [`letters`](crate::name::letters) of the name at each position.
    pub letters: &'static [u128],
}

impl Index {
    /// The position of what has a spelling with this hash.
    pub(crate) const fn find(&self, hash: u64) -> Option<usize> {
        let mut low = 0;
        let mut high = self.hashes.len();
        while low < high {
            let middle = low + (high - low) / 2;
            match self.hashes[middle] {
                (other, position) if other == hash => return Some(position as usize),
                (other, _) if other < hash => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }
}
