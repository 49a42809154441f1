//! The prefabs of a folder or the rows of a table, which an asset can name.

use super::Index;
use crate::name::Nearest;

/// The names that an `AnyPrefab` or the id of a table has.
pub struct NameList {
    /// What messages call it: the folder's path, or the name of the table's enum.
    pub title: &'static str,
    /// Each name.
    pub names: &'static [&'static str],
    /// Finds each by its name, and a prefab by its run-time paths too.
    pub index: Index,
}

impl NameList {
    /// The name that `written` most likely means: without its leading folders, or with a typo.
    pub(crate) const fn suggest(&self, written: &str) -> Option<&'static str> {
        let mut nearest = Nearest::to(written);
        let mut from = 0;
        while let Some(likely) = nearest.next_likely(self.index.letters, from) {
            nearest.consider(self.names[likely]);
            from = likely + 1;
        }
        if let Some(name) = nearest.name
            && name.eq_ignore_ascii_case(written)
        {
            return nearest.name;
        }

        let wanted = nearest.letters;
        let mut position = 0;
        while position < self.names.len() {
            let name = self.names[position];
            if self.index.letters[position] & wanted == wanted && ends_with_path(name, written) {
                return Some(name);
            }
            position += 1;
        }
        nearest.name
    }
}

/// Whether `path` ends with a `/` and then `tail`, in any letter case.
const fn ends_with_path(path: &str, tail: &str) -> bool {
    let Some((folder, end)) = path.split_at_checked(path.len().saturating_sub(tail.len())) else {
        return false;
    };
    matches!(folder.as_bytes(), [.., b'/']) && end.eq_ignore_ascii_case(tail)
}
