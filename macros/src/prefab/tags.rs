//! Tags as field names.

use std::collections::BTreeMap;

use prebake_formats::prefab::Tag;
use prebake_formats::{Diagnostic, Lint, Loader};
use proc_macro2::Ident;

use crate::names::{self, Scope};

/// The field of each tag.
///
/// A written tag that has no name of its own is reported. A model's gets one, as its author may be far away.
pub fn fields(
    tags: &[Tag],
    Loader {
        sources,
        diagnostics,
        ..
    }: &mut Loader,
) -> Vec<Ident> {
    let is_modelled = |tag: &Tag| sources[tag.name.span.file].is_model();
    let (mut owners, mut scope) = (BTreeMap::new(), Scope::new(&[]));
    let mut written = Vec::new();
    for Tag { name, .. } in tags.iter().filter(|tag| !is_modelled(tag)) {
        let field = names::snake(&name.text);
        written.push(scope.claim(field.clone()));
        let Some(field) = field else {
            let error = Diagnostic::new(
                name.span,
                format!("the tag `{}` cannot name a field", name.text),
            );
            diagnostics.push(error.help("give it a letter or a digit"));
            continue;
        };
        if let Some(owner) = owners.insert(field.clone(), name) {
            let error = Diagnostic::new(
                name.span,
                format!(
                    "the tags `{}` and `{}` would both be the field `{field}`",
                    name.text, owner.text
                ),
            );
            diagnostics.push(
                error
                    .help("rename one, or spell them alike")
                    .related(owner.span, "the other tag"),
            );
        }
    }
    let modelled: Vec<&str> = tags
        .iter()
        .filter(|tag| is_modelled(tag))
        .map(|tag| &*tag.name.text)
        .collect();
    for node in &modelled {
        if let Some((field, owner)) =
            names::snake(node).and_then(|field| owners.get_key_value(&field))
        {
            let warning = Diagnostic::new(
                owner.span,
                format!("this tag takes the field `{field}` from the model's `{node}`"),
            );
            diagnostics.push(
                warning
                    .help("rename it, or use that field with a `_` at its end")
                    .lint(Lint::ShadowedTag),
            );
        }
    }
    let (mut written, mut modelled) = (
        written.into_iter(),
        scope.claim_all(&modelled, names::snake).into_iter(),
    );
    tags.iter()
        .filter_map(|tag| {
            if is_modelled(tag) {
                modelled.next()
            } else {
                written.next()
            }
        })
        .collect()
}
