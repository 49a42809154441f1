//! The type that names one prefab of a folder.

use crate::name::typo_distance;

/// The prefabs of an `include_prefabs!`.
pub struct Folder {
    /// Its path, as messages show it.
    pub path: &'static str,
    /// Each prefab's name.
    pub names: &'static [&'static str],
    /// The hash of each name and each run-time path, with its prefab's position, sorted by hash.
    pub spellings: &'static [(u64, u32)],
}

impl Folder {
    /// The position of the prefab whose name or path has this hash, by binary search.
    pub(crate) const fn find(&self, hash: u64) -> Option<u32> {
        let mut low = 0;
        let mut high = self.spellings.len();
        while low < high {
            let middle = low.midpoint(high);
            match self.spellings[middle] {
                (other, position) if other == hash => return Some(position),
                (other, _) if other < hash => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }

    /// The name that `written` most likely means: with a typo, or without its leading folders.
    pub(crate) const fn suggest(&self, written: &str) -> Option<&'static str> {
        let mut names = self.names;
        let mut best = None;
        let mut least = usize::MAX;
        while let [name, rest @ ..] = names {
            let distance = if ends_with_path(name, written) {
                Some(0)
            } else {
                typo_distance(written, name)
            };
            if let Some(distance) = distance
                && distance < least
            {
                best = Some(*name);
                least = distance;
            }
            names = rest;
        }
        best
    }
}

/// Whether `path` ends with a `/` and then `tail`, in any letter case.
const fn ends_with_path(path: &str, tail: &str) -> bool {
    let Some((folder, end)) = path.split_at_checked(path.len().saturating_sub(tail.len())) else {
        return false;
    };
    matches!(folder.as_bytes(), [.., b'/']) && end.eq_ignore_ascii_case(tail)
}
