//! An entity's `data` and `tag`, which an entry and an override write alike.

use prebake_check::suggest::closest;
use prebake_syntax::value;
use prebake_syntax::{Diagnostic, Diagnostics, Level, Lint, SpannedStr, Value, limits};

use super::{Component, ComponentOrigin, Entity, SCENE_KEY, Scene};
use crate::Loader;
use crate::resolve::{Resolver, TooManyValues};

pub(super) const COMPONENTS: &str = "a table of components";

/// An entity with only these components. `owner` is what an error calls it, and a scene changes `base`.
pub(super) fn read(
    entries: Vec<value::Entry>,
    owner: &str,
    base: Scene,
    loader: &mut Loader,
) -> Option<Entity> {
    let mut entity = Entity::default();
    let mut resolver = Resolver { loader, values: 0 };
    for value::Entry { key, mut value } in entries {
        if let Err(TooManyValues) = resolver.resolve(&mut value, 0) {
            let message = format!(
                "this {owner} has more than the limit of {} values",
                limits::ENTITY_VALUES
            );
            loader.diagnostics.push(
                Diagnostic::new(key.span, message)
                    .help("put bulk data in a file, and use `$embed`"),
            );
            return None;
        }
        let value = if *key.text == *SCENE_KEY {
            entity.scene = Some(base.with(&value, &mut |mistake| {
                resolver.loader.diagnostics.push(mistake)
            }));
            None
        } else {
            Some(value)
        };
        entity.components.push(Component {
            key,
            value,
            origin: ComponentOrigin::Written,
        });
    }
    entity.values = resolver.values;
    Some(entity)
}

pub(super) fn tags(value: &Value, diagnostics: &mut Diagnostics) -> Vec<SpannedStr> {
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
    /// Reports a component that the entity must have and lacks, such that no other error follows.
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
        let keys = self
            .components
            .iter()
            .map(|component| &*component.key.text)
            .filter(|key| may_be_typo(key));
        match closest(key, keys).and_then(|typo| self.position_of(typo)) {
            Some(position) => {
                let typo = self.components.remove(position).key;
                diagnostics.push(error.related(typo.span, format!("did you mean `{key}`?")));
            }
            None => diagnostics.push(error),
        }
        if key == SCENE_KEY {
            self.scene = Some(Scene::IDENTITY);
        }
    }
}
