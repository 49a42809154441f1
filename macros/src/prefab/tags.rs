//! Tags as field names.

use std::collections::BTreeMap;

use prebake_formats::prefab::Tag;
use prebake_formats::{Diagnostic, Diagnostics};
use proc_macro2::Ident;

use crate::names;

/// The field of each tag. One that has no name of its own is reported and left out.
pub fn fields(tags: &[Tag], diagnostics: &mut Diagnostics) -> Vec<Ident> {
    let mut owners = BTreeMap::new();
    let mut fields = Vec::new();
    for Tag { name, .. } in tags {
        let Some(field) = names::snake(&name.text) else {
            let error = Diagnostic::new(name.span, format!("the tag `{}` cannot name a field", name.text));
            diagnostics.push(error.help("give it a letter or a digit"));
            continue;
        };
        if let Some(owner) = owners.insert(field.clone(), name) {
            let error = Diagnostic::new(
                name.span,
                format!("the tags `{}` and `{}` would both be the field `{field}`", name.text, owner.text),
            );
            diagnostics.push(error.help("rename one, or spell them alike").related(owner.span, "the other tag"));
        }
        fields.push(names::ident(&field));
    }
    fields
}
