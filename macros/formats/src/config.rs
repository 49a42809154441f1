//! Reads `prebake.toml`: packages, paths, policies, lint levels, glTF, blockstates and Lua.
//!
//! The file is read by hand rather than deserialized, so that each mistake has its place and a
//! suggestion, and hides no other. A setting with a mistake keeps its default. Paths are relative
//! to the file's own folder.

mod blockstates;
mod cargo;
mod search;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use blockstates::BlockSettings;
use prebake_check::suggest::suggest;
use prebake_syntax::format::toml;
use prebake_syntax::value::{Entry, Kind};
use prebake_syntax::{
    Diagnostic, Diagnostics, FileId, Level, Lint, Sources, Span, SpannedStr, Value, sort,
};
pub(crate) use search::Search;

use crate::files::Files;
use crate::paths;

/// The name of the configuration file.
pub const FILE_NAME: &str = "prebake.toml";

/// The top-level key by which a file tells an editor its schema.
pub(crate) const SCHEMA_KEY: &str = "$schema";

/// The key of `[lints]` that sets every lint.
const ALL_LINTS: &str = "all";

const SECTIONS: [&str; 7] = [
    "packages",
    "paths",
    "policies",
    "gltf",
    "blockstates",
    "lua",
    "lints",
];

/// A project's settings, apart from its lint levels, which [`Diagnostics`] holds.
#[derive(Debug, Default)]
pub struct Config {
    /// Where they are from, unless they are the defaults.
    pub file: Option<PathBuf>,
    /// The folder that `/pkg/NAME/` stands for, by name.
    pub packages: BTreeMap<Arc<str>, PathBuf>,
    /// Where a path such as `art/sky.png` starts.
    pub relative_to: RelativeTo,
    /// Whether the loss of a file that an asset only names may go unnoticed, to spare reading it.
    pub ignores_named_files: bool,
    /// The policies, by name.
    pub policies: BTreeMap<Arc<str>, Policy>,
    /// Whether the custom properties of a model's nodes are components.
    pub extras_are_components: bool,
    /// `[blockstates]`.
    pub blockstates: BlockSettings,
    /// The folder that `res://` stands for in scripts.
    pub lua_root: Option<PathBuf>,
}

/// Where an asset's path starts, if it begins with neither a `/` nor a `./` or a `../`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RelativeTo {
    /// At the folder of the file that it is written in.
    #[default]
    File,
    /// At the top of that file's package.
    Package,
}

/// A named set of components that an entity can sign up to.
#[derive(Debug)]
pub struct Policy {
    /// Where its name is declared.
    pub name: Span,
    /// The components that the file must give.
    pub required: Vec<SpannedStr>,
    /// The components that get their default when the file leaves them out.
    pub optional: Vec<SpannedStr>,
    /// The policies that come with this one.
    pub includes: Vec<SpannedStr>,
}

impl Config {
    /// Reads a configuration file, and sets the lint levels of `diagnostics`.
    pub fn parse(
        files: &dyn Files,
        sources: &Sources,
        file: FileId,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut reader = Reader {
            config: Self {
                file: Some(sources[file].path.clone()),
                ..Self::default()
            },
            files,
            base: paths::folder_of(&sources[file].path),
            diagnostics,
        };
        match toml::parse(sources.input(file)) {
            Ok(document) => reader.document(&document),
            Err(error) => reader.diagnostics.push(error),
        }
        reader.config
    }

    /// The name and the folder of the innermost package that holds a file.
    pub(crate) fn package_of(&self, file: &Path) -> Option<(&str, &Path)> {
        let packages = self.packages.iter();
        let holding = packages.filter(|(_, folder)| file.starts_with(folder));
        let (name, folder) = holding.min_by_key(|(_, folder)| Reverse(folder.as_os_str().len()))?;
        Some((name, folder))
    }
}

/// Fills in a [`Config`]. The method of a section takes one of its settings.
struct Reader<'a> {
    config: Config,
    files: &'a dyn Files,
    /// The folder of the file.
    base: &'a Path,
    diagnostics: &'a mut Diagnostics,
}

impl Reader<'_> {
    fn document(&mut self, document: &Value) {
        let mut sections: Vec<&Entry> = self.table(document).iter().collect();
        // The levels apply to the rest of this file too.
        sort::by_key(&mut sections, |section| &*section.key.text != "lints");
        for Entry { key, value } in sections {
            let read: fn(&mut Self, &Entry) = match &*key.text {
                "packages" => Self::package,
                "paths" => Self::paths,
                "policies" => Self::policy,
                "gltf" => Self::gltf,
                "blockstates" => Self::blockstates,
                "lua" => Self::lua,
                "lints" => Self::lint,
                SCHEMA_KEY => continue,
                _ => {
                    self.unknown("section", key, SECTIONS);
                    continue;
                }
            };
            for setting in self.table(value) {
                read(self, setting);
            }
        }
    }

    fn lint(&mut self, Entry { key, value }: &Entry) {
        let lint = Lint::named(&key.text);
        if lint.is_none() && *key.text != *ALL_LINTS {
            return self.unknown("lint", key, Lint::all().map(Lint::name).chain([ALL_LINTS]));
        }
        let Some(written) = self.text(value, r#"write "allow", "warn" or "deny""#) else {
            return;
        };
        let level = match &*written.text {
            "allow" => Level::Allow,
            "warn" => Level::Warn,
            "deny" => Level::Deny,
            _ => return self.unknown("lint level", &written, ["allow", "warn", "deny"]),
        };
        match lint {
            Some(lint) => self.diagnostics.lints.set(lint, level),
            None => self.diagnostics.lints.all = Some(level),
        }
    }

    fn paths(&mut self, Entry { key, value }: &Entry) {
        match (&*key.text, &value.kind) {
            ("relative-to", _) => {}
            ("watch-named", Kind::Bool(is_on)) => return self.config.ignores_named_files = !is_on,
            ("watch-named", _) => {
                return self.diagnostics.push(value.mismatch("`true` or `false`"));
            }
            _ => return self.unknown("path setting", key, ["relative-to", "watch-named"]),
        }
        let Some(written) = self.text(value, r#"write "file" or "package""#) else {
            return;
        };
        self.config.relative_to = match &*written.text {
            "file" => RelativeTo::File,
            "package" => RelativeTo::Package,
            _ => return self.unknown("start of paths", &written, ["file", "package"]),
        };
    }

    fn gltf(&mut self, Entry { key, value }: &Entry) {
        if *key.text != *"extras" {
            return self.unknown("glTF setting", key, ["extras"]);
        }
        let Some(written) = self.text(value, r#"write "components" or "ignore""#) else {
            return;
        };
        self.config.extras_are_components = match &*written.text {
            "components" => true,
            "ignore" => false,
            _ => return self.unknown("use of extras", &written, ["components", "ignore"]),
        };
    }

    fn package(&mut self, Entry { key, value }: &Entry) {
        let help =
            "write the package's folder, relative to this file; a name with a dot goes in quotes";
        let Some(written) = self.text(value, help) else {
            return;
        };
        if matches!(&*key.text, "" | "." | "..") || key.text.contains(['/', '\\']) {
            let error = Diagnostic::new(key.span, format!("`{}` cannot name a package", key.text));
            return self
                .diagnostics
                .push(error.help("it must be one part of a path, as in `/pkg/NAME/x`"));
        }
        if let Some(folder) = self.folder(&written) {
            self.config.packages.insert(key.text.clone(), folder);
        }
    }

    fn lua(&mut self, Entry { key, value }: &Entry) {
        if *key.text != *"root" {
            return self.unknown("Lua setting", key, ["root"]);
        }
        let written = self.text(value, "write the folder of `res://`, relative to this file");
        self.config.lua_root = written.and_then(|written| self.folder(&written));
    }

    /// Resolves the path of a folder. A missing one is reported but kept, as its lint may be
    /// allowed.
    fn folder(&mut self, written: &SpannedStr) -> Option<PathBuf> {
        if let Err(error) = paths::refuse_backslash(&written.text) {
            self.diagnostics.push(error.at(written.span));
            return None;
        }
        let folder = paths::normalize(&self.base.join(&*written.text));
        if !self.files.is_folder(&folder) || !self.files.is_spelt_as_stored(self.base, &folder) {
            let error = Diagnostic::new(
                written.span,
                format!("there is no folder `{}`", written.text),
            );
            self.diagnostics.push(
                error
                    .help("write a path relative to this file")
                    .lint(Lint::MissingFile),
            );
        }
        Some(folder)
    }

    fn policy(&mut self, Entry { key: name, value }: &Entry) {
        let mut policy = Policy {
            name: name.span,
            required: Vec::new(),
            optional: Vec::new(),
            includes: Vec::new(),
        };
        for Entry { key, value } in self.table(value) {
            match &*key.text {
                "required" => policy.required = self.names(value),
                "optional" => policy.optional = self.names(value),
                "includes" => policy.includes = self.names(value),
                _ => self.unknown("policy setting", key, ["required", "optional", "includes"]),
            }
        }
        self.config.policies.insert(name.text.clone(), policy);
    }

    /// The entries of a table. Anything else is reported, and has none.
    fn table<'v>(&mut self, value: &'v Value) -> &'v [Entry] {
        value.as_map().unwrap_or_else(|| {
            self.mismatch(
                "a table",
                value,
                "write it as a `[section]` with `key = value` lines",
            );
            &[]
        })
    }

    fn names(&mut self, value: &Value) -> Vec<SpannedStr> {
        const HELP: &str = r#"write it like ["a", "b"]"#;
        if let Some(items) = value.as_list() {
            return items
                .iter()
                .filter_map(|item| self.text(item, HELP))
                .collect();
        }
        self.mismatch("a list of names", value, HELP);
        Vec::new()
    }

    fn text(&mut self, value: &Value, help: &str) -> Option<SpannedStr> {
        let written = value.as_str();
        if written.is_none() {
            self.mismatch("text", value, help);
        }
        written
    }

    fn mismatch(&mut self, expected: &str, value: &Value, help: &str) {
        self.diagnostics.push(value.mismatch(expected).help(help));
    }

    /// Reports a name that is none of the `known` ones. `what` says what it should name.
    fn unknown(
        &mut self,
        what: &str,
        written: &SpannedStr,
        known: impl IntoIterator<Item = &'static str>,
    ) {
        let error = Diagnostic::new(written.span, format!("unknown {what} `{}`", written.text));
        self.diagnostics
            .push(error.help(suggest(&written.text, known)));
    }
}
