//! Reads and edits Godot's files of settings. They are the user's, so a change leaves the rest of the
//! text as it is. In `project.godot`, the one change is this:
//!
//! ```text
//! [gdnative]
//!
//! singletons=[ "res://addons/prebake/prebake.gdnlib" ]
//! ```

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A line with its line break, and its offset in the file.
struct Line<'a> {
    start: usize,
    text: &'a str,
}

/// The lines of a section, starting with its header.
fn section_lines<'a>(text: &'a str, section: &str) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut is_inside = false;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(name) = header_name(line) {
            is_inside = name == section;
        }
        if is_inside {
            lines.push(Line { start, text: line });
        }
        start += line.len();
    }
    lines
}

/// The name in a line `[name]`.
fn header_name(line: &str) -> Option<&str> {
    let line = line.trim().trim_start_matches(BYTE_ORDER_MARK);
    let (name, _) = line.strip_prefix('[')?.split_once(']')?;
    Some(name)
}

/// The value in a line `key=value`, if it has this key.
fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (found, value) = line.split_once('=')?;
    (found.trim().trim_start_matches(BYTE_ORDER_MARK) == key).then_some(value)
}

/// Godot 3 writes `config_version=4`, and Godot 4 writes 5.
pub fn is_of_godot_4(text: &str) -> bool {
    text.lines()
        .filter_map(|line| value_of(line, "config_version")?.trim().parse::<u32>().ok())
        .any(|version| version > 4)
}

/// Whether the editor has switched a library off, under Project Settings and then `GDNative`.
pub fn is_disabled(text: &str, library: &str) -> bool {
    let section = section_lines(text, "gdnative");
    let setting = section
        .iter()
        .find(|line| value_of(line.text, "singletons_disabled").is_some());
    let list = setting.and_then(|line| text[line.start..].split(']').next());
    list.is_some_and(|list| list.contains(&format!("\"{library}\"")))
}

/// Gives a key of a section the value that `new` makes of the one that it has.
pub fn with_setting<'a>(
    text: &'a str,
    section: &str,
    key: &str,
    new: impl Fn(Option<&'a str>) -> &'a str,
) -> String {
    let lines = section_lines(text, section);
    if let Some((line, old)) = lines
        .iter()
        .find_map(|line| Some((line, value_of(line.text, key)?)))
    {
        let start = line.start + line.text.len() - old.len();
        let old = old.trim_end();
        return [&text[..start], new(Some(old)), &text[start + old.len()..]].concat();
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let setting = format!("{newline}{key}={}", new(None));
    match lines.iter().rfind(|line| !line.text.trim().is_empty()) {
        Some(last) => insert(text, last.start + last.text.trim_end().len(), &setting),
        None => format!("{text}{newline}[{section}]{newline}{setting}{newline}"),
    }
}

/// Adds a library to `[gdnative] singletons`, unless it is there.
pub fn with_singleton(text: &str, library: &str) -> Result<String, &'static str> {
    let quoted = format!("\"{library}\"");
    let section = section_lines(text, "gdnative");
    let is_setting = |line: &&Line<'_>| value_of(line.text, "singletons").is_some();
    if let Some(line) = section.iter().find(is_setting) {
        return add_to_list(text, line.start, &quoted)
            .ok_or("`singletons` in project.godot is no list such as `[ \"res://a.gdnlib\" ]`");
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let setting = format!("{newline}singletons=[ {quoted} ]{newline}");
    Ok(match section.first() {
        Some(header) => insert(text, header.start + header.text.len(), &setting),
        None => format!("{text}{newline}[gdnative]{newline}{setting}"),
    })
}

/// Puts `item` first in the list of the setting at `start`, unless it is there. The list may span
/// lines. Gives nothing if the value is no list.
fn add_to_list(text: &str, start: usize, item: &str) -> Option<String> {
    let (_key, value) = text[start..].split_once('=')?;
    let after_bracket = value.trim_start().strip_prefix('[')?;
    let (items, _) = after_bracket.split_once(']')?;
    if items.contains(item) {
        return Some(text.to_owned());
    }
    let comma = if items.trim().is_empty() { "" } else { "," };
    let at = text.len() - after_bracket.len();
    Some(insert(text, at, &format!(" {item}{comma}")))
}

fn insert(text: &str, at: usize, new: &str) -> String {
    [&text[..at], new, &text[at..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_is_listed_once_and_the_rest_stays() {
        for (before, after) in [
            (
                "config_version=4\n",
                "config_version=4\n\n[gdnative]\n\nsingletons=[ \"a\" ]\n",
            ),
            (
                "[x]\r\nsingletons=1",
                "[x]\r\nsingletons=1\r\n[gdnative]\r\n\r\nsingletons=[ \"a\" ]\r\n",
            ),
            (
                "[gdnative]\nsingletons_disabled=[]\n",
                "[gdnative]\n\nsingletons=[ \"a\" ]\nsingletons_disabled=[]\n",
            ),
            (
                "[gdnative]\nsingletons=[  ]\n[x]\n",
                "[gdnative]\nsingletons=[ \"a\"  ]\n[x]\n",
            ),
            (
                "\u{feff}[gdnative]\nsingletons = [\n\"b\" ]",
                "\u{feff}[gdnative]\nsingletons = [ \"a\",\n\"b\" ]",
            ),
        ] {
            assert_eq!(with_singleton(before, "a").as_deref(), Ok(after));
            assert_eq!(with_singleton(after, "a").as_deref(), Ok(after));
        }
        assert!(with_singleton("[gdnative]\nsingletons=null\n[x]", "a").is_err());
    }

    #[test]
    fn a_library_is_disabled_only_by_that_list() {
        let settings =
            |list| format!("[gdnative]\nsingletons_disabled={list}\nsingletons=[ \"a\" ]");
        assert!(is_disabled(&settings("[ \"b\",\r\n\"a\" ]"), "a"));
        assert!(!is_disabled(&settings("[ \"b\" ]"), "a"));
    }

    #[test]
    fn the_version_tells_godot_4() {
        assert_eq!(
            ["config_version=4\n", "; x\r\nconfig_version=5\r\n", ""].map(is_of_godot_4),
            [false, true, false]
        );
    }
}
