//! Where a macro is called, and which files its output depends on.
//!
//! Cargo's variables and the span of the path argument give the [`Site`] that paths are resolved
//! from. In the other direction, the output names each file that was read in an `include_bytes!`,
//! which is the only way for a macro on stable Rust to have Cargo watch it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs};

use prebake_formats::Loader;
use prebake_formats::files::Disk;
use prebake_formats::loader::{Anchored, Site};
use prebake_syntax::{FileId, Format, Source};
use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

/// A loader of the disk, for the call whose path argument is `path`.
pub fn loader(path: &LitStr) -> Loader {
    Loader::new(Arc::new(Disk), site(path))
}

/// Where the call whose path argument is `path` is.
pub fn site(path: &LitStr) -> Site {
    let working_dir = env::current_dir().unwrap_or_default();
    let folder = |variable| env::var_os(variable).map(|folder| working_dir.join(folder));
    let package = folder("CARGO_MANIFEST_DIR").unwrap_or_else(|| working_dir.clone());
    let caller = match path.span().unwrap().local_file() {
        Some(file) => Some(working_dir.join(file)),
        None if is_relative_in_editor(path) => find_caller(&package, path),
        None => None,
    };
    Site {
        package,
        out_dir: folder("OUT_DIR"),
        caller,
        working_dir,
    }
}

/// Whether the path is relative to the calling file, and the macro runs in rust-analyzer, which
/// does not say what file that is.
fn is_relative_in_editor(path: &LitStr) -> bool {
    let is_editor = |exe: PathBuf| {
        exe.file_name()
            .is_some_and(|name| name.to_string_lossy().contains("rust-analyzer"))
    };
    path.value().starts_with("./") && env::current_exe().is_ok_and(is_editor)
}

/// Guesses the calling file: a source in or below `folder` that has the path in its text, and from
/// which the path leads somewhere.
fn find_caller(folder: &Path, path: &LitStr) -> Option<PathBuf> {
    let literal = path.token().to_string();
    let leads_somewhere = folder.join(path.value()).exists();
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| {
        let candidate = entry.path();
        if entry.file_type().ok()?.is_dir() {
            let name = entry.file_name();
            if name == "target" || name.to_string_lossy().starts_with('.') {
                return None;
            }
            return find_caller(&candidate, path);
        }
        if !leads_somewhere || candidate.extension()? != "rs" {
            return None;
        }
        let text = fs::read_to_string(&candidate).ok()?;
        text.contains(&literal).then_some(candidate)
    })
}

/// Whether the path is relative to a calling file that is not saved yet.
///
/// That is no mistake of the user's, so the macro emits a stub instead of an error.
pub fn is_hidden_by_editor(site: &Site, path: &LitStr) -> bool {
    site.caller.is_none() && is_relative_in_editor(path)
}

/// Opens the one file that a call names. There is none after a mistake, or where an editor hides
/// the calling file.
pub fn open(
    path: &LitStr,
    config: Option<&str>,
    format: Option<&'static Format>,
) -> (Loader, Option<FileId>) {
    let mut loader = loader(path);
    let file = if is_hidden_by_editor(&loader.site, path) {
        None
    } else {
        loader.open_as(&path.value(), config, format)
    };
    (loader, file)
}

/// An item that rebuilds the crate after an edit to one of these sources, or after the loss of a
/// file that an asset names.
pub fn watch<'a>(loader: &Loader, sources: impl IntoIterator<Item = &'a Source>) -> TokenStream {
    let named = loader.named_files();
    let read = sources.into_iter().map(|source| &source.path);
    let read = read.filter(|file| !loader.is_in_archive(file));
    let mut files: Vec<_> = read.map(|file| include_path(loader, file)).collect();
    files.extend(named.iter().map(|file| include_path(loader, file)));
    if files.is_empty() {
        return TokenStream::new();
    }
    // rustc makes no code of a function that is never called, so the bytes reach none of its output.
    let includes = quote!(#(let _ = ::core::include_bytes!(#files);)*);
    quote!(const _: () = { fn _watch() { #includes } };)
}

/// Warns if the call lists a folder and the package has no build script, once for each crate.
pub fn warn_of_unwatched_folder(loader: &mut Loader) {
    // rustc loads the macros anew for each crate.
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    if let Some(warning) = loader.unwatched_folder()
        && !loader.diagnostics.has_errors()
        && !HAS_WARNED.swap(true, Ordering::Relaxed)
    {
        loader.diagnostics.push(warning);
    }
}

/// The argument for `include_bytes!`, which also makes Cargo rebuild when the file changes.
pub fn include_path(loader: &Loader, file: &Path) -> TokenStream {
    let Anchored { variable, relative } = loader.anchor(file);
    if Path::new(&relative).is_absolute() {
        // On another drive, nothing relative leads there.
        return quote!(#relative);
    }
    quote!(::core::concat!(::core::env!(#variable), "/", #relative))
}
