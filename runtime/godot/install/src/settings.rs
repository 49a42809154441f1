//! The one change to `project.godot`, which leaves the rest of its text as it is.

/// Each line with its offset, and the section that it is in.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    text.split_inclusive('\n')
        .scan((0, ""), |(offset, section), line| {
            let start = std::mem::replace(offset, *offset + line.len());
            let header = line
                .trim()
                .trim_start_matches('\u{feff}')
                .strip_prefix('[')
                .and_then(|rest| rest.split_once(']'));
            *section = header.map_or(*section, |(name, _)| name);
            Some((start, *section, line))
        })
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once('=')
        .filter(|(own, _)| own.trim().trim_start_matches('\u{feff}') == key)
        .map(|(_, value)| value)
}

pub fn is_of_godot_4(text: &str) -> bool {
    text.lines()
        .filter_map(|line| value_of(line, "config_version")?.trim().parse::<u32>().ok())
        .any(|version| version > 4)
}

/// Adds a library to `[gdnative] singletons`, unless it is there.
pub fn with_singleton(text: &str, library: &str) -> Result<String, &'static str> {
    let (quoted, newline) = (
        format!("\"{library}\""),
        if text.contains("\r\n") { "\r\n" } else { "\n" },
    );
    let own = || lines(text).filter(|&(_, section, _)| section == "gdnative");
    let insert = |at: usize, new: &str| [&text[..at], new, &text[at..]].concat();
    let setting = format!("{newline}singletons=[ {quoted} ]{newline}");
    if let Some((start, _, _)) = own().find(|(_, _, line)| value_of(line, "singletons").is_some()) {
        let list = text[start..]
            .split_once('=')
            .and_then(|(_, value)| value.trim_start().strip_prefix('['));
        let (rest, (items, _)) = list
            .and_then(|rest| Some((rest, rest.split_once(']')?)))
            .ok_or("`singletons` in project.godot is no list such as `[ \"res://a.gdnlib\" ]`")?;
        let comma = if items.trim().is_empty() { "" } else { "," };
        Ok(if items.contains(&quoted) {
            text.to_owned()
        } else {
            insert(text.len() - rest.len(), &format!(" {quoted}{comma}"))
        })
    } else if let Some((start, _, header)) = own().next() {
        Ok(insert(start + header.len(), &setting))
    } else {
        Ok(format!("{text}{newline}[gdnative]{newline}{setting}"))
    }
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
    fn the_version_tells_godot_4() {
        assert_eq!(
            ["config_version=4\n", "; x\r\nconfig_version=5\r\n", ""].map(is_of_godot_4),
            [false, true, false]
        );
    }
}
