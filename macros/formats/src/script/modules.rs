//! The files that a script needs, found as its runtime will look for them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, FileId, Lint, SpannedStr};

use super::survey::{self, Request};
use super::syntax;
use crate::{Loader, paths};

const RES: &str = "res://";
/// What some Lua has built in.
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
    let (mut modules, mut pending) = (vec![module(loader, script)], VecDeque::from(requests));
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

/// The folder of `res://`.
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

fn find(loader: &Loader, root: &Path, request: &Request) -> Result<Option<PathBuf>, Diagnostic> {
    let (Request::Module(SpannedStr { text, span })
    | Request::OptionalModule(SpannedStr { text, span })
    | Request::File(SpannedStr { text, span })) = request;
    let candidates = match (request, text.strip_prefix(RES)) {
        (Request::File(_), Some(path)) => vec![path.to_owned()],
        (_, Some(path)) if paths::extension(Path::new(path)) == "lua" => vec![path.to_owned()],
        (Request::File(_), None) => return Ok(None),
        (_, None)
            if text.contains("://")
                || LIBRARIES.contains(&text.split('.').next().unwrap_or_default())
                    && !loader
                        .files
                        .is_file(&root.join(text.replace('.', "/") + ".lua")) =>
        {
            return Ok(None);
        }
        (_, path) => {
            let stem = path.map_or_else(|| text.replace('.', "/"), str::to_owned);
            vec![format!("{stem}.lua"), format!("{stem}/init.lua")]
        }
    };
    let mut first_fault = None;
    for candidate in candidates {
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
