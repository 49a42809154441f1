//! A call's `exclude`: patterns for the files of a folder that are not to be read.

use glob::{MatchOptions, Pattern};
use prebake_syntax::{Diagnostic, Sources};

/// Letter case counts, as it does in every path, and a `*` stays within one name.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// Glob patterns, each matched against a whole path from the folder.
#[derive(Debug, Default)]
pub struct Exclude(Vec<Pattern>);

impl Exclude {
    /// Adds a pattern.
    ///
    /// # Errors
    /// If it is malformed, or has syntax of other tools that would silently match nothing here.
    pub fn add(&mut self, written: &str) -> Result<(), Diagnostic> {
        let refuse =
            |help: &str| Diagnostic::unplaced(format!("`{written}` is no pattern")).help(help);
        let pattern = written.trim_start_matches("./").trim_start_matches('/');
        if pattern.is_empty() || pattern.split('/').any(|part| matches!(part, "." | "..")) {
            return Err(refuse("write a path inside the folder, as in `drafts/**`"));
        }
        if pattern.contains('\\') {
            return Err(refuse("write `/` between names, and `[*]` for a plain `*`"));
        }
        if pattern.starts_with('!') {
            return Err(refuse("list only what is left out, and no exceptions"));
        }
        let after_brace = pattern.split_once('{').map_or("", |(_, after)| after);
        if after_brace.contains(',') && after_brace.contains('}') {
            return Err(refuse("write a pattern for each choice in the `{}`"));
        }
        let pattern = Pattern::new(pattern).map_err(|error| refuse(error.msg))?;
        self.0.push(pattern);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the file or the folder that has this path from the top is left out.
    pub(super) fn matches(&self, path: &str, is_folder: bool) -> bool {
        let matches = |path: &str| self.0.iter().any(|glob| glob.matches_with(path, OPTIONS));
        // With its slash, the folder `drafts` matches `drafts/**`, and so is not even listed.
        matches(path) || (is_folder && matches(&format!("{path}/")))
    }
}

/// The words for leaving out the file that has this path from the folder.
pub(crate) fn advice(path: &str) -> String {
    format!(
        "leave it out with `exclude = [{:?}]`",
        Pattern::escape(path)
    )
}

/// Adds that advice to the error of a file which may not be meant for the call at all.
pub(crate) fn with_advice(error: Diagnostic, path: &str, sources: &Sources) -> Diagnostic {
    let advice = format!("if the file is a stray one, {}", advice(path));
    match error.help_text(sources) {
        Some(help) => error.help(format!("{help}; {advice}")),
        None => error.help(advice),
    }
}
