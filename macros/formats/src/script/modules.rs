//! The files that a script needs, found as its runtime will look for them.
//!
//! They are embedded in the program, so each is parsed in turn for the files that it needs.
//! `require("lib.dice")` means `res://lib/dice.lua`, or else `res://lib/dice/init.lua`.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, FileId, Lint, SpannedStr};

use super::survey::{self, Request};
use super::syntax;
use crate::{Loader, paths};

const RES: &str = "res://";
/// The modules that one Lua or another has built in, which need no file.
const LIBRARIES: [&str; 14] = [
    "_G",
    "bit",
    "bit32",
    "coroutine",
    "debug",
    "ffi",
    "io",
    "jit",
    "math",
    "os",
    "package",
    "string",
    "table",
    "utf8",
];

/// A file to embed.
#[derive(Debug)]
pub struct Module {
    /// What scripts and errors call it: `res://...`.
    pub path: String,
    /// Its source.
    pub file: FileId,
}

/// `script`, and all that it and they request.
pub(super) fn collect(loader: &mut Loader, script: FileId, requests: Vec<Request>) -> Vec<Module> {
    let root = root(loader, script);
    loader.reach(&root);
    let module = |loader: &Loader, file: FileId| {
        let path = &loader.sources[file].path;
        let inside = if path.starts_with(&root) {
            paths::relative(&root, path)
        } else {
            loader.runtime_path(path)
        };
        Module {
            path: format!("{RES}{inside}"),
            file,
        }
    };
    let mut modules = vec![module(loader, script)];
    let mut pending = VecDeque::from(requests);
    while let Some(request) = pending.pop_front() {
        let found = find(loader, &root, &request);
        let Some(path) = loader.diagnostics.take(found).flatten() else {
            continue;
        };
        if modules
            .iter()
            .any(|known| loader.sources[known.file].path == path)
        {
            continue;
        }
        let file = loader.read(&path);
        let Some(file) = loader.diagnostics.take(file) else {
            continue;
        };
        modules.push(module(loader, file));
        if let Some(chunk) = syntax::parse(loader, file) {
            pending.extend(survey::of(&chunk, &mut loader.diagnostics).requests);
        }
    }
    modules
}

/// The folder of `res://`: the configured one, else the Godot project's, else the package's.
fn root(loader: &Loader, script: FileId) -> PathBuf {
    let project = || {
        loader.sources[script]
            .path
            .ancestors()
            .find(|folder| loader.files.is_file(&folder.join("project.godot")))
    };
    loader
        .config
        .lua_root
        .as_deref()
        .or_else(project)
        .unwrap_or(&loader.site.package)
        .to_owned()
}

/// The paths below `root` that a request may mean, in the order that they are tried.
fn candidates(loader: &Loader, root: &Path, request: &Request) -> Vec<String> {
    let text = &request.name().text;
    let is_file = matches!(request, Request::File(_));
    let as_module = |stem: &str| vec![format!("{stem}.lua"), format!("{stem}/init.lua")];
    if let Some(path) = text.strip_prefix(RES) {
        if is_file || paths::extension(Path::new(path)) == "lua" {
            return vec![path.to_owned()];
        }
        return as_module(path);
    }
    if is_file || text.contains("://") {
        return Vec::new();
    }
    let stem = text.replace('.', "/");
    let is_library = LIBRARIES.contains(&text.split('.').next().unwrap_or_default());
    if is_library && !loader.files.is_file(&root.join(format!("{stem}.lua"))) {
        return Vec::new();
    }
    as_module(&stem)
}

/// The file that a request means, or `None` if there is nothing to embed and nothing wrong.
fn find(loader: &Loader, root: &Path, request: &Request) -> Result<Option<PathBuf>, Diagnostic> {
    let SpannedStr { text, span } = request.name();
    let mut first_fault = None;
    for candidate in candidates(loader, root, request) {
        let path = paths::normalize(&root.join(candidate));
        if !path.starts_with(root) {
            return Err(Diagnostic::new(*span, "this path leaves `res://`")
                .help("set `root` under `[lua]` in prebake.toml"));
        }
        match loader.check(root, &path) {
            Ok(()) => return Ok(Some(path)),
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    match (request, first_fault) {
        (Request::Module(_), Some(mut fault)) => {
            fault.message = format!("there is no module `{text}`: {}", fault.message);
            Err(fault.at(*span).lint(Lint::MissingModule))
        }
        _ => Ok(None),
    }
}
