//! Tags as field names.

use std::collections::BTreeMap;

use heck::ToSnakeCase;
use prebake_formats::prefab::Tag;
use prebake_formats::{Diagnostic, Diagnostics};
use proc_macro2::{Ident, Span};

/// The field of each tag. One that has no name of its own is reported and left out.
pub fn fields(tags: &[Tag], diagnostics: &mut Diagnostics) -> Vec<Ident> {
    let mut owners = BTreeMap::new();
    let mut fields = Vec::new();
    for Tag { name, .. } in tags {
        let Some(field) = field(&name.text) else {
            let error = Diagnostic::new(name.span, format!("the tag `{}` cannot name a field", name.text));
            diagnostics.push(error.help("give it a letter or a digit"));
            continue;
        };
        if let Some(owner) = owners.insert(field.to_string(), name) {
            let error = Diagnostic::new(
                name.span,
                format!("the tags `{}` and `{}` would both be the field `{field}`", name.text, owner.text),
            );
            diagnostics.push(error.help("rename one, or spell them alike").related(owner.span, "the other tag"));
        }
        fields.push(field);
    }
    fields
}

/// `Plane.001` is `plane_001`, `3d` is `_3d`, `type` is `r#type` and `self` is `self_`.
fn field(tag: &str) -> Option<Ident> {
    let mut name = tag.replace(|char| !unicode_ident::is_xid_continue(char), "_").to_snake_case();
    if !unicode_ident::is_xid_start(name.chars().next()?) {
        name.insert(0, '_');
    }
    if matches!(name.as_str(), "self" | "super" | "crate") {
        name.push('_');
    }
    // syn does not count `gen` as a keyword, though edition 2024 does.
    let is_keyword = name == "gen"
        || syn::parse2::<Ident>(proc_macro2::TokenTree::from(Ident::new(&name, Span::call_site())).into()).is_err();
    Some(if is_keyword { Ident::new_raw(&name, Span::call_site()) } else { Ident::new(&name, Span::call_site()) })
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_tag_with_a_letter_or_digit_names_a_field() {
        let field = |tag| super::field(tag).map(|field| field.to_string());
        for (tag, expected) in [
            ("Plane.001", "plane_001"),
            ("leftHand", "left_hand"),
            ("3d", "_3d"),
            ("type", "r#type"),
            ("gen", "r#gen"),
            ("Self", "self_"),
            ("灯", "灯"),
            ("a²`{}\"", "a"),
        ] {
            assert_eq!(field(tag).as_deref(), Some(expected));
        }
        assert_eq!(field("_"), None);
        assert_eq!(field("🔥"), None);
    }
}
