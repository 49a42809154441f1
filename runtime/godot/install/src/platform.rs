//! What Godot calls the platform of one of Rust's targets, and what its library is called.

use std::env::consts::{ARCH, OS};

use crate::Result;

/// A platform that the library can be built for.
pub struct Platform {
    /// Its keys in a `.gdnlib` file.
    pub(crate) keys: Vec<String>,
    /// The extension of its libraries.
    pub(crate) extension: &'static str,
    /// What tells its library from another platform's with that extension. It may be empty.
    pub(crate) suffix: &'static str,
}

impl Platform {
    /// That of the system which this program runs on.
    ///
    /// # Errors
    /// As [`Platform::of`].
    pub fn native() -> Result<Self> {
        Self::of(&format!("{ARCH}-{OS}"))
    }

    /// That of a target such as `x86_64-pc-windows-gnu`.
    ///
    /// # Errors
    /// If the library does not work there.
    pub fn of(target: &str) -> Result<Self> {
        let is = |system: &str| target.split('-').any(|part| part == system);
        let is_arm = is("aarch64");
        if !is_arm && !is("x86_64") {
            return Err(format!(
                "Lua for Godot needs a 64-bit target, and `{target}` is none that it knows"
            )
            .into());
        }
        let (systems, extension): (&[&str], _) = if is("android") {
            (&["Android"], "so")
        } else if is("windows") {
            (&["Windows"], "dll")
        } else if is("darwin") || is("macos") {
            (&["OSX"], "dylib")
        } else if is("linux") || target.ends_with("bsd") {
            (&["X11", "Server"], "so")
        } else {
            return Err(format!("Godot 3 loads no such library on `{target}`").into());
        };
        // Only on Android do the keys tell one processor from another.
        let (processor, suffix) = match (is("android"), is_arm) {
            (true, true) => ("arm64-v8a", ".android-arm64"),
            (true, false) => ("x86_64", ".android-x86_64"),
            (false, _) => ("64", ""),
        };
        Ok(Self {
            keys: systems
                .iter()
                .map(|system| format!("{system}.{processor}"))
                .collect(),
            extension,
            suffix,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_has_godots_keys_or_is_refused() {
        let keys = |target| Platform::of(target).map(|platform| platform.keys).ok();
        assert_eq!(
            keys("aarch64-linux-android").unwrap(),
            ["Android.arm64-v8a"]
        );
        assert_eq!(keys("aarch64-apple-darwin").unwrap(), ["OSX.64"]);
        assert_eq!(keys("i686-pc-windows-msvc"), None);
        assert_eq!(keys("aarch64-apple-ios"), None);
    }
}
