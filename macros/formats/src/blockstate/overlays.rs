//! The overlays of `pack.mcmeta`: folders that replace a pack's files in some versions of the game.

use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, Lint, SpannedStr, Value};

use super::Version;
use super::context::Context;
use super::json::{Object, Reader};

/// The folders of the overlays that apply to the configured version, from the lowest up.
pub(super) fn read(context: &mut Context<'_>, root: &Path) -> Vec<PathBuf> {
    let file = root.join("pack.mcmeta");
    let Some(format) = context.settings.version.pack_format() else {
        return Vec::new();
    };
    if !context.loader.files.is_file(&file) || !is_inside(context, &file, &file) {
        return Vec::new();
    }
    let names = context.read_metadata(&file, |reader, document| reader.overlays(document, format));
    let mut folders = Vec::new();
    for SpannedStr { text, span } in names.unwrap_or_default() {
        let folder = root.join(&*text);
        if !context.loader.files.is_folder(&folder) {
            let warning = Diagnostic::new(span, format!("this pack has no folder `{text}`"));
            let warning = warning.help("put it beside `pack.mcmeta`, or remove this overlay");
            context.blame(&file, warning.lint(Lint::InvalidMetadata));
        } else if is_inside(context, &folder.join("assets"), &file) {
            folders.push(folder);
        }
    }
    folders
}

/// Whether no symbolic link takes `path` too far. If one does, that is a mistake of `file`.
fn is_inside(context: &mut Context<'_>, path: &Path, file: &Path) -> bool {
    let Err(mut warning) = context.loader.check_real_place(path) else {
        return true;
    };
    warning.message = format!("`{}`: {}", context.loader.site.show(path), warning.message);
    context.blame(file, warning.lint(Lint::InvalidMetadata));
    false
}

/// A pack format. Every release so far has the minor number 0.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Format {
    major: i64,
    minor: i64,
}

impl Format {
    fn new(major: i64) -> Self {
        Self { major, minor: 0 }
    }
}

impl Reader<'_> {
    /// The `directory` of each overlay whose range has this format.
    fn overlays(&mut self, document: &Value, format: i64) -> Option<Vec<SpannedStr>> {
        let overlays = self
            .object(document, r#"{"pack": {..}}"#)?
            .get("overlays")?;
        let object = self.object(overlays, r#"{"entries": [..]}"#)?;
        let entries = self.required(overlays, &object, "entries")?;
        let entries = self.list(entries)?.iter();
        Some(
            entries
                .filter_map(|entry| self.overlay(entry, Format::new(format)))
                .collect(),
        )
    }

    fn overlay(&mut self, value: &Value, format: Format) -> Option<SpannedStr> {
        let object = self.object(value, r#"{"directory": "newer", "formats": [32, 34]}"#)?;
        let directory = self.required_text(value, &object, "directory")?;
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        if !directory.text.bytes().all(is_plain) || matches!(&*directory.text, "" | "." | "..") {
            let message = format!("`{}` cannot be an overlay's folder", directory.text);
            let error = Diagnostic::new(directory.span, message);
            self.diagnostics
                .push(error.help("write one name, in letters, digits, `_`, `-` and `.`"));
            return None;
        }
        let [least, most] = self.formats(value, &object)?;
        (least <= format && format <= most).then_some(directory)
    }

    /// The least and the greatest format of an overlay. One for many versions has both forms.
    fn formats(&mut self, value: &Value, object: &Object<'_>) -> Option<[Format; 2]> {
        if let Some(least) = object
            .get("min_format")
            .filter(|_| self.version >= Version::MINOR_FORMATS)
        {
            let most = self.required(value, object, "max_format")?;
            return Some([self.format(least)?, self.format(most)?]);
        }
        if let (Some(least), None) = (object.entry("min_format"), object.get("formats")) {
            let error = Diagnostic::new(
                least.key.span,
                "this overlay has `min_format` in place of `formats`",
            );
            let help = self.needs(Version::MINOR_FORMATS);
            self.diagnostics.push(error.help(help));
            return None;
        }
        let range = self.required(value, object, "formats")?;
        let [least, most] = match (
            range.as_list(),
            range.get("min_inclusive"),
            range.get("max_inclusive"),
        ) {
            (Some([least, most]), ..) | (_, Some(least), Some(most)) => [least, most],
            _ => [range, range],
        };
        Some([
            Format::new(self.integer(least)?),
            Format::new(self.integer(most)?),
        ])
    }

    /// Reads `69`, `[69]` or `[69, 0]`.
    fn format(&mut self, value: &Value) -> Option<Format> {
        match value.as_list() {
            Some([major]) => self.integer(major).map(Format::new),
            Some([major, minor]) => Some(Format {
                major: self.integer(major)?,
                minor: self.integer(minor)?,
            }),
            _ => self.integer(value).map(Format::new),
        }
    }
}
