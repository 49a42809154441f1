//! The words for what only a prefab can have wrong: components, policies and overrides.

use super::phrases::suggest;
use crate::mistake::PrefabProblem;
use crate::name::hash;
use crate::notation::Notation;
use crate::report::text::Text;

pub(super) const fn title<'t>(
    text: &'t mut Text,
    problem: &PrefabProblem<'_>,
    written: &[u8],
) -> &'t mut Text {
    match *problem {
        PrefabProblem::UnknownComponent(registry, key) => {
            text.name(registry.name).put(" has no component ").name(key)
        }
        PrefabProblem::Replaces(member, _) => text
            .put("the model gives this entity a ")
            .name(member.name.text)
            .put(" already"),
        PrefabProblem::SameType(other) => text
            .quote(written)
            .put(" and ")
            .name(other)
            .put(" give this entity components of one type"),
        PrefabProblem::TwoVariants { old, .. } => text
            .put("this override adds a variant beside the nested prefab's ")
            .name(old),
        PrefabProblem::LeftOver { key, .. } => text
            .name(key)
            .put(" is left from the variant that an override replaces"),
        PrefabProblem::OtherSpelling(other) => text
            .put("an override and its prefab call this both ")
            .quote(written)
            .put(" and ")
            .name(other),
        PrefabProblem::AliasOfImplied(key) => text
            .put("a policy adds this component again, as ")
            .name(key),
        PrefabProblem::OutsidePolicy { key, .. } => {
            text.name(key).put(" is in none of this entity's policies")
        }
        PrefabProblem::ImpliedUnknown(registry, key) => {
            text.put("this policy adds ")
                .name(key)
                .put(", but ")
                .name(registry.name);
            text.put(" has no such component")
        }
        PrefabProblem::ImpliedWithoutDefault(component) => text
            .put("this policy adds ")
            .name(component.name.text)
            .put(", which has no default"),
    }
}

pub(super) const fn help<'t>(
    text: &'t mut Text,
    problem: &PrefabProblem<'_>,
    notation: &Notation<'_>,
) -> &'t mut Text {
    match *problem {
        PrefabProblem::UnknownComponent(_, key) if is_entry_key(key) => text
            .put("it belongs beside `data`")
            .put(notation.outdent_help),
        PrefabProblem::UnknownComponent(registry, key) => suggest(text, registry, key, notation),
        PrefabProblem::Replaces(_, offered) => text.put("list ").name(offered).put(" in `remove`"),
        PrefabProblem::SameType(_) => {
            text.put("keep one of the two; an override takes one away with `remove`")
        }
        PrefabProblem::TwoVariants { path, old: key } | PrefabProblem::LeftOver { path, key } => {
            text.put("list `")
                .source(path.as_bytes())
                .put("/")
                .source(key.as_bytes())
                .put("` in the override's `remove`")
        }
        PrefabProblem::OtherSpelling(other) => text
            .put("write ")
            .name(other)
            .put(" here too: an override knows no aliases"),
        PrefabProblem::AliasOfImplied(key) => text
            .put("write ")
            .name(key)
            .put(": a policy knows no aliases"),
        PrefabProblem::OutsidePolicy { help, .. } => text.source(help.as_bytes()),
        PrefabProblem::ImpliedUnknown(registry, key) => text
            .put("add a field ")
            .name(key)
            .put(" to ")
            .name(registry.name)
            .put(", or correct the policy in prebake.toml"),
        PrefabProblem::ImpliedWithoutDefault(component) => text
            .put("write ")
            .name(component.name.text)
            .put(" in `data`, or implement `Default` for its type"),
    }
}

/// Whether a key belongs to a prefab's entry, and so is likely indented too far.
const fn is_entry_key(key: &str) -> bool {
    let key = hash(key);
    key == hash("prefab") || key == hash("policy") || key == hash("tag") || key == hash("mount")
}
