//! The `.gdnlib` file, which names a library for each platform that a game is exported to.
//!
//! The platforms are built one at a time, perhaps on other machines. So an existing file only gains or
//! changes the lines of the one that is installed.

use crate::settings::with_setting;
use crate::{FOLDER, Platform};

const NEW: &str = "[general]

singleton=true
load_once=true
symbol_prefix=\"godot_\"
reloadable=false
";

/// The file's text once it names `library` for a platform.
pub fn with_library(existing: Option<&str>, platform: &Platform, library: &str) -> String {
    let mut text = existing.unwrap_or(NEW).to_owned();
    let path = format!("\"res://{FOLDER}/{library}\"");
    for key in &platform.keys {
        text = with_setting(&text, "entry", key, |_| &path);
        text = with_setting(&text, "dependencies", key, |old| old.unwrap_or("[  ]"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(existing: Option<&str>, target: &str, library: &str) -> String {
        with_library(existing, &Platform::of(target).unwrap(), library)
    }

    #[test]
    fn the_other_platforms_stay() {
        let windows = install(None, "x86_64-pc-windows-gnu", "old.dll");
        let windows = windows.replace("[  ]", "[ \"res://own.dll\" ]") + "; mine\r\n";
        let both = install(Some(&windows), "x86_64-unknown-linux-gnu", "a.so");
        let both = install(Some(&both), "x86_64-pc-windows-msvc", "a.dll");
        let lines: Vec<&str> = both
            .lines()
            .filter(|line| !line.is_empty())
            .skip(5)
            .collect();
        let expected = [
            "[entry]",
            "Windows.64=\"res://addons/prebake/a.dll\"",
            "X11.64=\"res://addons/prebake/a.so\"",
            "Server.64=\"res://addons/prebake/a.so\"",
            "[dependencies]",
            "Windows.64=[ \"res://own.dll\" ]",
            "; mine",
            "X11.64=[  ]",
            "Server.64=[  ]",
        ];
        assert_eq!(lines, expected);
        assert_eq!(
            install(Some(&both), "x86_64-pc-windows-msvc", "a.dll"),
            both
        );
    }
}
