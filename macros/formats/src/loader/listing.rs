//! What is in a folder, in the same order on every system.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, Lint, limits, sort};

use super::text::unreadable;
use super::{Exclude, Loader};
use crate::config;
use crate::files::EntryKind;

/// A file or a folder that a listing has found.
pub(crate) struct Entry {
    /// Its path from the folder that was listed, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// A folder's entries by name, without hidden ones. A symbolic link that leads too far is reported.
pub(crate) fn entries(loader: &mut Loader, folder: &Path) -> Vec<Entry> {
    entries_except(loader, folder, "", &Exclude::default())
}

/// Likewise, without those that are excluded. `prefix` goes before each name.
fn entries_except(
    loader: &mut Loader,
    folder: &Path,
    prefix: &str,
    exclude: &Exclude,
) -> Vec<Entry> {
    let listing = loader.files.read_dir(folder).unwrap_or_else(|error| {
        // Callers look for folders that need not be there.
        if loader.files.is_folder(folder) {
            loader
                .diagnostics
                .push(unreadable(&loader.site.show(folder), &error));
        }
        Vec::new()
    });

    let mut entries = Vec::new();
    for entry in listing {
        let own_name = entry.name.to_string_lossy();
        let name = format!("{prefix}{own_name}");
        let path = folder.join(&entry.name);
        let is_folder = match entry.kind {
            EntryKind::Folder => true,
            EntryKind::Link => loader.files.is_folder(&path),
            EntryKind::File => false,
        };
        if own_name.starts_with('.') || exclude.matches(&name, is_folder) {
            continue;
        }
        if entry.kind == EntryKind::Link
            && let Err(mut error) = loader.check_real_place(&path)
        {
            error.message = format!("`{}`: {}", loader.site.show(&path), error.message);
            loader.diagnostics.push(error);
            continue;
        }
        entries.push(Entry {
            name,
            path,
            is_folder,
        });
    }
    sort::by(&mut entries, |a, b| a.name.cmp(&b.name));
    entries
}

/// A folder that is still to be listed.
struct Pending {
    /// What the names of its entries start with.
    prefix: String,
    folder: PathBuf,
    /// The real paths of the folders that lead to it.
    ancestors: Vec<PathBuf>,
}

/// The files in and below a folder. Each is named by its path from there.
pub(crate) fn files(loader: &mut Loader, top: PathBuf) -> Vec<Entry> {
    files_except(loader, top, &Exclude::default())
}

/// Likewise, without configurations and what is excluded. `config` is the one that the call names.
pub(crate) fn assets(
    loader: &mut Loader,
    top: PathBuf,
    exclude: &Exclude,
    config: Option<&str>,
) -> Vec<Entry> {
    let mut files = files_except(loader, top, exclude);
    for file in files.extract_if(.., |file| file.path.ends_with(config::FILE_NAME)) {
        let is_in_subfolder = file.name.contains('/');
        if config.is_none() && is_in_subfolder {
            let name = loader.site.show(&file.path);
            let message = format!("`{name}` is skipped, as a folder has one configuration");
            let warning =
                Diagnostic::unplaced(message).help("merge it into that of the whole folder");
            loader.diagnostics.push(warning.lint(Lint::SkippedFile));
        }
    }
    files
}

fn files_except(loader: &mut Loader, top: PathBuf, exclude: &Exclude) -> Vec<Entry> {
    let mut files = Vec::new();
    let mut pending = vec![Pending {
        prefix: String::new(),
        folder: top,
        ancestors: Vec::new(),
    }];
    let mut visits = HashMap::new();
    while let Some(Pending {
        prefix,
        folder,
        mut ancestors,
    }) = pending.pop()
    {
        // Symbolic links may form a loop, or multiply the ways to a folder.
        let real = loader.files.real_path(&folder);
        if ancestors.contains(&real) {
            continue;
        }
        let count = visits.entry(real.clone()).or_insert(0);
        *count += 1;
        if *count > limits::FOLDER_ALIASES {
            loader
                .diagnostics
                .push(too_many_ways(&loader.site.show(&real)));
            break;
        }

        ancestors.push(real);
        for entry in entries_except(loader, &folder, &prefix, exclude) {
            if entry.is_folder {
                pending.push(Pending {
                    prefix: entry.name + "/",
                    folder: entry.path,
                    ancestors: ancestors.clone(),
                });
            } else {
                files.push(entry);
            }
        }
    }
    files
}

fn too_many_ways(folder: &str) -> Diagnostic {
    let limit = limits::FOLDER_ALIASES;
    Diagnostic::unplaced(format!(
        "symbolic links lead to `{folder}` in more than the limit of {limit} ways"
    ))
}
