//! Reads an entity's `data` and `tag`, which an entry and an override write alike.
//!
//! A component's value has its converters run and its size counted, but stays untyped. Only the
//! scene is understood here, as the hierarchy depends on it.

use prebake_check::suggest::closest;
use prebake_syntax::value;
use prebake_syntax::{Diagnostic, Diagnostics, Level, Lint, SpannedStr, Value, limits};

use super::{Component, ComponentOrigin, Entity, SCENE_KEY, Scene};
use crate::Loader;
use crate::resolve::{Resolver, TooManyValues};

/// What an error says that `data` should be.
pub(super) const EXPECTED_DATA: &str = "a table of components";

/// Makes an entity that has only these components. Gives `None` if they hold too many values.
///
/// `owner` is what that error calls it. The fields that its scene leaves out come from `base`.
pub(super) fn read(
    entries: Vec<value::Entry>,
    owner: &str,
    base: Scene,
    loader: &mut Loader,
) -> Option<Entity> {
    let mut entity = Entity::default();
    let mut resolver = Resolver::new(loader);
    for value::Entry { key, mut value } in entries {
        if let Err(TooManyValues) = resolver.resolve(&mut value, 0) {
            let message = format!(
                "this {owner} has more than the limit of {} values",
                limits::VALUES
            );
            loader.diagnostics.push(
                Diagnostic::new(key.span, message)
                    .help("put bulk data in a file, and use `$embed`"),
            );
            return None;
        }
        let value = if *key.text == *SCENE_KEY {
            let diagnostics = &mut resolver.loader.diagnostics;
            let (scene, findings) = base.with(&value, diagnostics);
            for finding in findings {
                diagnostics.push(finding);
            }
            entity.scene = Some(scene);
            None
        } else {
            Some(value)
        };
        entity.components_mut().push(Component {
            key,
            value,
            origin: ComponentOrigin::Written,
        });
    }
    entity.values = resolver.values;
    Some(entity)
}

/// Reads one tag or a list of them. Each comes out once.
pub(super) fn read_tags(value: &Value, diagnostics: &mut Diagnostics) -> Vec<SpannedStr> {
    let mut tags: Vec<SpannedStr> = Vec::new();
    for item in value.as_list().unwrap_or(std::slice::from_ref(value)) {
        match item.as_str() {
            None if item.is_invalid() => {}
            None => {
                diagnostics.push(
                    item.mismatch("a tag")
                        .help("write a word or a list of words, in quotes if need be"),
                );
            }
            Some(tag) if matches!(&*tag.text, "" | "*") => {
                let error =
                    Diagnostic::new(tag.span, format!("`\"{}\"` cannot be a tag", tag.text));
                diagnostics.push(error.help("give it a name; `*` stands for every entity already"));
            }
            Some(tag) if let Some(first) = tags.iter().find(|first| first.text == tag.text) => {
                let warning = Diagnostic::new(
                    tag.span,
                    format!("this entity has the tag `{}` already", tag.text),
                );
                diagnostics.push(
                    warning
                        .help("remove this one")
                        .related(first.span, "first here")
                        .lint(Lint::DuplicateTag),
                );
            }
            Some(tag) => tags.push(tag),
        }
    }
    tags
}

impl Entity {
    /// Reports a component that the entity must have and lacks, and repairs the entity so that the
    /// same cause gives no second error.
    ///
    /// `error` points at what asks for it. `may_be_typo` picks the keys that could be meant for it.
    pub(super) fn report_missing(
        &mut self,
        key: &str,
        error: Diagnostic,
        may_be_typo: impl Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        if diagnostics.level(&error) != Level::Deny {
            return diagnostics.push(error);
        }
        let keys = self.keys().filter(|key| may_be_typo(key));
        match closest(key, keys).and_then(|typo| self.position_of(typo)) {
            Some(position) => {
                let typo = self.components_mut().remove(position).key;
                diagnostics.push(error.related(typo.span, format!("did you mean `{key}`?")));
            }
            None => diagnostics.push(error),
        }
        if key == SCENE_KEY {
            self.scene = Some(Scene::IDENTITY);
        }
    }
}
