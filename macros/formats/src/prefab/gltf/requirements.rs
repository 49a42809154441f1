//! Warns of what a model asks of its reader and does not get: files, a version and extensions.

use percent_encoding::percent_decode_str;
use prebake_syntax::{Diagnostic, Lint, SpannedStr, Value};

use super::LIGHTS;
use crate::{Loader, paths};

/// The extensions that add, hide or replace nodes, wherever the file has them.
const CHANGING_NODES: [&str; 3] = ["EXT_mesh_gpu_instancing", "KHR_node_visibility", "MSFT_lod"];

pub(super) fn check(document: &Value, loader: &mut Loader) {
    let min_version = document
        .get("asset")
        .and_then(|asset| asset.get("minVersion"));
    if let Some(version) = min_version.and_then(Value::as_str)
        && *version.text != *"2.0"
    {
        let message = format!("this model needs glTF {}, and is read as 2.0", version.text);
        let warning = Diagnostic::new(version.span, message).help("export it as glTF 2.0");
        loader
            .diagnostics
            .push(warning.lint(Lint::UnsupportedModel));
    }

    for name in items(document, "extensionsRequired").filter_map(Value::as_str) {
        if changes_nodes(&name.text, document) {
            let message = format!("this model's nodes are spawned without `{}`", name.text);
            let help = "the model requires that extension; export it again without";
            let warning = Diagnostic::new(name.span, message).help(help);
            loader
                .diagnostics
                .push(warning.lint(Lint::UnsupportedModel));
        }
    }

    for resource in items(document, "images").chain(items(document, "buffers")) {
        if let Some(uri) = resource.get("uri").and_then(Value::as_str)
            && let Err(fault) = check_uri(&uri, loader)
        {
            loader
                .diagnostics
                .push(fault.at(uri.span).lint(Lint::MissingResource));
        }
    }
}

fn items<'a>(document: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let list = document.get(key).and_then(Value::as_list);
    list.unwrap_or_default().iter()
}

/// Whether an extension is known to change the tree, or is one that a node or a scene has.
fn changes_nodes(extension: &str, document: &Value) -> bool {
    let mut objects = items(document, "nodes").chain(items(document, "scenes"));
    let has_it = |object: &Value| {
        object
            .get("extensions")
            .and_then(|all| all.get(extension))
            .is_some()
    };
    CHANGING_NODES.contains(&extension) || (extension != LIGHTS && objects.any(has_it))
}

/// Checks that a URI leads to a file, unless it has a scheme such as `data:` and so names none.
fn check_uri(uri: &SpannedStr, loader: &mut Loader) -> Result<(), Diagnostic> {
    // A single letter is a drive of Windows.
    let has_scheme = uri.text.split_once(':').is_some_and(|(scheme, _)| {
        scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    if has_scheme {
        return Ok(());
    }
    let written = percent_decode_str(&uri.text).decode_utf8_lossy();
    paths::refuse_backslash(&written)?;
    let folder = paths::folder_of(&loader.sources[uri.span.file].path);
    let file = paths::normalize(&folder.join(&*written));
    loader.check(folder, &file)?;
    loader.warn_of_pointer(&file, Some(uri.span));
    Ok(())
}
