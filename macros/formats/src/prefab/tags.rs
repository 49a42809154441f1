//! A prefab's tags, and the field that each gets in Rust.

use std::collections::{BTreeMap, HashMap};

use prebake_syntax::{Diagnostic, Diagnostics, Lint, SpannedStr};

use super::Prefab;
use crate::names::{self, Scope};
use crate::{Loader, paths};

/// A tag and the entities that have it.
#[derive(Debug)]
pub struct Tag {
    /// The tag, where it is first written.
    pub name: SpannedStr,
    /// Its field in the prefab's struct of tags.
    pub field: String,
    /// The positions of its entities, in order.
    pub entities: Vec<usize>,
}

/// The tags of a prefab, sorted by name.
///
/// A written tag that has no field of its own is reported. A model's node gets one anyway, as its
/// author may be far away.
pub(super) fn collect(prefab: &Prefab, loader: &mut Loader) -> Vec<Tag> {
    let mut by_name = BTreeMap::new();
    for (position, entity) in prefab.entities.iter().enumerate() {
        for name in &entity.tags {
            let new = || Tag {
                name: name.clone(),
                field: String::new(),
                entities: Vec::new(),
            };
            by_name
                .entry(&name.text)
                .or_insert_with(new)
                .entities
                .push(position);
        }
    }
    let mut tags: Vec<Tag> = by_name.into_values().collect();

    let is_of_model = |tag: &&mut Tag| paths::is_model(&loader.sources[tag.name.span.file].path);
    let (of_models, written): (Vec<_>, Vec<_>) = tags.iter_mut().partition(is_of_model);
    let mut fields = Fields {
        scope: Scope::default(),
        written: HashMap::new(),
        diagnostics: &mut loader.diagnostics,
    };
    for tag in written {
        tag.field = fields.name_written(&tag.name);
    }
    fields.name_nodes(of_models);
    tags
}

/// The fields that are taken so far.
struct Fields<'a> {
    scope: Scope,
    /// The written tag that has each.
    written: HashMap<String, SpannedStr>,
    diagnostics: &'a mut Diagnostics,
}

impl Fields<'_> {
    fn name_written(&mut self, tag: &SpannedStr) -> String {
        let field = names::snake(&tag.text);
        match &field {
            None => {
                let error = Diagnostic::new(
                    tag.span,
                    format!("the tag `{}` cannot name a field", tag.text),
                );
                self.diagnostics
                    .push(error.help("give it a letter or a digit"));
            }
            Some(field) if let Some(other) = self.written.insert(field.clone(), tag.clone()) => {
                let message = format!(
                    "the tags `{}` and `{}` would both be the field `{field}`",
                    tag.text, other.text
                );
                let error =
                    Diagnostic::new(tag.span, message).help("rename one, or spell them alike");
                self.diagnostics
                    .push(error.related(other.span, "the other tag"));
            }
            Some(_) => {}
        }
        self.scope.claim(field)
    }

    /// Names the nodes of models, after all the written tags.
    fn name_nodes(&mut self, tags: Vec<&mut Tag>) {
        let nodes: Vec<&str> = tags.iter().map(|tag| &*tag.name.text).collect();
        for node in &nodes {
            if let Some(field) = names::snake(node)
                && let Some(written) = self.written.get(&field)
            {
                let message =
                    format!("this tag takes the field `{field}` from the model's `{node}`");
                let warning = Diagnostic::new(written.span, message).lint(Lint::ShadowedTag);
                self.diagnostics
                    .push(warning.help("rename it, or use that field with a `_` at its end"));
            }
        }
        let fields = self.scope.claim_all(&nodes, names::snake);
        for (tag, field) in tags.into_iter().zip(fields) {
            tag.field = field;
        }
    }
}
