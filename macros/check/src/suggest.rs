//! Words the help for a misspelt name, for code that can allocate: the macros and the readers.
//!
//! It measures with [`typo_distance`], as the const checker does, so both agree on what a typo is.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::name::typo_distance;

/// How many choices a message lists.
const MAX_LISTED: usize = 12;

/// The candidate that `written` is most likely a typo for. Of two as near, the lesser name wins.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let near = candidates
        .into_iter()
        .filter_map(|name| Some((typo_distance(written, name)?, name)));
    near.min().map(|(_, name)| name)
}

/// The help for a name that is none of `candidates`: the one that was meant, or else a list.
pub fn suggest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(meant) = closest(written, candidates.iter().copied()) {
        return format!("did you mean `{meant}`?");
    }
    let mut names: Vec<String> = candidates
        .iter()
        .take(MAX_LISTED)
        .map(|name| format!("`{name}`"))
        .collect();
    if candidates.len() > MAX_LISTED {
        names.push(format!("one of {} more", candidates.len() - MAX_LISTED));
    }
    match names.as_slice() {
        [] => "remove it".to_owned(),
        [only] => format!("expected {only}"),
        [others @ .., last] => format!("expected {} or {last}", others.join(", ")),
    }
}
