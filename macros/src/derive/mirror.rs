//! `#[asset(serde)]`: turns an item's serde attributes into ours.
//!
//! Each function takes the [`Attrs`] that `#[asset(..)]` has given, and fills in what they leave
//! open. So `#[asset(..)]` wins, and the rest of the derive needs to know little of serde.

use syn::Type;

use super::Errors;
use super::attr::{Attrs, Convert, Fallback, UnknownKeys};
use super::case::Case;
use super::serde::SerdeAttrs;
use crate::args::ungroup;

/// Fills in the attributes of a struct or an enum.
pub fn container(attrs: &mut Attrs, is_enum: bool, errors: &mut Errors) {
    let serde = &attrs.serde;
    attrs.rename = serde.text("rename");
    if attrs.convert.is_some() {
        return;
    }
    if !attrs.flags {
        refuse_custom_reader(serde, "the type", errors);
        if let Some(source) = serde.code("from") {
            attrs.convert = Some(Convert::From(source));
            let unused = ["rename_all", "tag", "untagged", "ignore_unknown"];
            return refuse_beside("from", &unused, attrs, errors);
        }
        if serde.has("transparent") {
            attrs.transparent = true;
            let unused = ["rename_all", "default", "ignore_unknown"];
            return refuse_beside("transparent", &unused, attrs, errors);
        }
        attrs.default = attrs.default.take().or_else(|| fallback(serde));
    }

    let case = if is_enum {
        variant_case(serde)
    } else {
        field_case(serde, "rename_all")
    };
    attrs.rename_all = attrs.rename_all.or(case);
    if !attrs.untagged {
        attrs.untagged = attrs.tag.is_none() && serde.has("untagged");
        attrs.tag = attrs.tag.take().or_else(|| serde.text("tag"));
        attrs.content = serde.text("content");
    }
    if attrs.unknown_keys == UnknownKeys::Lint {
        attrs.unknown_keys = if serde.has("deny_unknown_fields") {
            UnknownKeys::Deny
        } else {
            UnknownKeys::Serde
        };
    }
}

/// Fills in the attributes of a variant of the enum that has the attributes `container`.
pub fn variant(attrs: &mut Attrs, container: &Attrs) {
    attrs.is_serde = true;
    names_and_skip(attrs);
    attrs.rename_all = attrs
        .rename_all
        .or_else(|| field_case(&attrs.serde, "rename_all"))
        .or_else(|| field_case(&container.serde, "rename_all_fields"));
    // With `#[asset(untagged)]`, a variant without data is its word, and with serde's it is a null.
    let is_enum_untagged = container.untagged && container.given("untagged").is_none();
    attrs.untagged = is_enum_untagged || attrs.serde.has("untagged");
}

/// Fills in the attributes of a field of the struct or variant that has the attributes `container`.
pub fn field(attrs: &mut Attrs, ty: &Type, container: &Attrs, errors: &mut Errors) {
    names_and_skip(attrs);
    if container.transparent && (is_named(ty, "PhantomData") || attrs.serde.has("default")) {
        attrs.skip = true;
    }
    if !attrs.skip && attrs.convert.is_none() {
        refuse_custom_reader(&attrs.serde, "the field", errors);
    }
    attrs.flatten = attrs.serde.has("flatten") && !attrs.skip;
    if attrs.flatten {
        let unused = ["rename", "alias", "default", "at_most"];
        refuse_beside("flatten", &unused, attrs, errors);
    } else {
        attrs.default = attrs.default.take().or_else(|| fallback(&attrs.serde));
    }
}

/// Reports a serde attribute that names code. `place` is where its replacement goes.
pub fn refuse_custom_reader(serde: &SerdeAttrs, place: &str, errors: &mut Errors) {
    if let Some(attr) = serde.custom_reader() {
        let name = &attr.name;
        let message = format!(
            "an asset cannot be read through serde's `{name}`; give {place} \
             `#[asset(with = ..)]`, with a function from what the file holds"
        );
        errors.at(name, message);
    }
}

/// Whether the last segment of the type's path is `name`.
pub fn is_named(ty: &Type, name: &str) -> bool {
    let Type::Path(ty) = ungroup(ty) else {
        return false;
    };
    let last = ty.path.segments.last();
    last.is_some_and(|segment| segment.ident == name)
}

fn names_and_skip(attrs: &mut Attrs) {
    // An attribute of ours that says how to read the item overrules serde's skipping it.
    attrs.skip |= attrs.serde.skip().is_some() && attrs.first_given_except("default").is_none();
    // `rename(deserialize = ..)` may be repeated, and then gives aliases.
    let mut renames = attrs.serde.texts("rename").cloned();
    attrs.rename = attrs.rename.take().or(renames.next());
    attrs.aliases.extend(renames);
    attrs.aliases.extend(attrs.serde.texts("alias").cloned());
}

fn fallback(serde: &SerdeAttrs) -> Option<Fallback> {
    let function = serde.code("default");
    serde
        .has("default")
        .then(|| function.map_or(Fallback::Trait, Fallback::Function))
}

fn field_case(serde: &SerdeAttrs, attr: &str) -> Option<Case> {
    Case::of_serde_fields(&serde.text(attr)?.value())
}

fn variant_case(serde: &SerdeAttrs) -> Option<Case> {
    Case::of_serde_variants(&serde.text("rename_all")?.value())
}

/// Reports each of our attributes `unused`, which would have no effect beside serde's `cause`.
fn refuse_beside(cause: &str, unused: &[&str], attrs: &Attrs, errors: &mut Errors) {
    for name in unused.iter().filter_map(|name| attrs.given(name)) {
        let message = format!("`{name}` cannot be used with `#[serde({cause})]`");
        errors.at(name, message);
    }
}
