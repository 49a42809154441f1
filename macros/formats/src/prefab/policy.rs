//! Policies: which components an entity must, may and may not have.
//!
//! `prebake.toml` declares them, and an entity names its own under `policy`. A required component
//! that it lacks is an error, and an optional one is added with its default. A component that no
//! policy lists is a *stray*. Markers may be strays, and only the const checker can tell a marker,
//! so a stray is only flagged here.

use std::collections::HashSet;
use std::sync::Arc;

use prebake_check::lint::TypeLint;
use prebake_check::suggest::suggest;
use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, SpannedStr, Value};

use super::{Component, ComponentOrigin, Entity, SCENE_KEY, Scene};
use crate::config::{Config, Policy};

/// What an entity's policies, and all that they include, ask of it.
pub(super) struct Rules<'a> {
    config: &'a Config,
    listed: Vec<Rule<'a>>,
    /// False if a policy is unknown, which might list anything.
    are_complete: bool,
}

/// One component that a policy lists.
struct Rule<'a> {
    key: &'a Arc<str>,
    is_required: bool,
    /// The policy that lists it.
    policy: &'a str,
    /// Where the entity names that policy, or the one that includes it.
    span: Span,
}

impl<'a> Rules<'a> {
    /// Gathers the rules of an entity's `policy` lists. Gives `None` if there is nothing to check:
    /// the entity names no policies, the project declares none, or a list has a mistake.
    pub fn collect(
        lists: &[Value],
        config: &'a Config,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        if lists.is_empty() || config.policies.is_empty() || lists.iter().any(Value::is_invalid) {
            return None;
        }
        if let Some(other) = lists.iter().find(|list| list.as_list().is_none()) {
            let error = other
                .mismatch("a list of policies")
                .help_in_notation(|notation| {
                    let list = notation.list(&[]);
                    format!("put it in `{list}`{}", notation.block_list_help)
                });
            diagnostics.push(error);
            return None;
        }
        let mut rules = Self {
            config,
            listed: Vec::new(),
            are_complete: true,
        };
        let mut visited = HashSet::new();
        for name in lists.iter().filter_map(Value::as_list).flatten() {
            if let Some(name) = name.as_str() {
                rules.add(&name, &mut visited, diagnostics);
            } else {
                rules.are_complete = false;
                if !name.is_invalid() {
                    diagnostics.push(
                        name.mismatch("a policy's name")
                            .help("write it like `package|name`"),
                    );
                }
            }
        }
        Some(rules)
    }

    /// Adds the policy that the entity has `named`, and those that it includes, each once.
    fn add(
        &mut self,
        named: &SpannedStr,
        visited: &mut HashSet<&'a str>,
        diagnostics: &mut Diagnostics,
    ) {
        let policies = &self.config.policies;
        let mut pending = vec![named];
        while let Some(name) = pending.pop() {
            let Some((policy_name, policy)) = policies.get_key_value(&name.text) else {
                self.are_complete = false;
                let error = Diagnostic::new(
                    name.span,
                    format!("`[policies]` has no policy `{}`", name.text),
                )
                .help(suggest(&name.text, policies.keys().map(|name| &**name)))
                .lint(Lint::UnknownPolicy);
                diagnostics.push(if name.span == named.span {
                    error
                } else {
                    error.related(named.span, "included through this policy")
                });
                continue;
            };
            if !visited.insert(policy_name) {
                continue;
            }
            let rule = |key: &'a SpannedStr, is_required| Rule {
                key: &key.text,
                is_required,
                policy: policy_name,
                span: named.span,
            };
            self.listed
                .extend(policy.required.iter().map(|key| rule(key, true)));
            self.listed
                .extend(policy.optional.iter().map(|key| rule(key, false)));
            pending.extend(&policy.includes);
        }
    }

    /// Whether any of the policies lists a component.
    pub fn lists(&self, key: &str) -> bool {
        self.listed.iter().any(|rule| **rule.key == *key)
    }

    /// Stops asking for a component, and says whether it was listed.
    pub fn waive(&mut self, key: &str) -> bool {
        self.listed
            .extract_if(.., |rule| **rule.key == *key)
            .count()
            > 0
    }

    /// Adds the optional components that the entity lacks, reports the required ones, and flags the
    /// strays.
    pub fn apply(&self, entity: &mut Entity, diagnostics: &mut Diagnostics) {
        // Optional ones first: what one policy adds, another may require.
        for rule in self.listed.iter().filter(|rule| !rule.is_required) {
            if !entity.has(rule.key) {
                add_default(entity, rule);
            }
        }
        self.report_missing(entity, diagnostics);
        self.flag_strays(entity, diagnostics);
    }

    fn report_missing(&self, entity: &mut Entity, diagnostics: &mut Diagnostics) {
        let mut reported = Vec::new();
        for rule in &self.listed {
            if !entity.has(rule.key) && !reported.contains(&rule.key) {
                reported.push(rule.key);
                let error = Diagnostic::new(
                    rule.span,
                    format!(
                        "the policy `{}` requires the component `{}`",
                        rule.policy, rule.key
                    ),
                )
                .help(format!("add `{}` to this entity's `data`", rule.key))
                .lint(Lint::MissingComponent);
                entity.report_missing(rule.key, error, |key| !self.lists(key), diagnostics);
            }
        }
    }

    fn flag_strays(&self, entity: &mut Entity, diagnostics: &Diagnostics) {
        let finds_strays =
            self.are_complete && !diagnostics.allows(Lint::Type(TypeLint::OutsidePolicy));
        for position in 0..entity.components.len() {
            let Component { key, origin, .. } = &entity.components[position];
            // An override may have added the policy that lists a stray.
            let (ComponentOrigin::Written | ComponentOrigin::Stray { .. }) = origin else {
                continue;
            };
            let found = if finds_strays && !self.lists(&key.text) {
                let help = self.stray_help(&key.text).into();
                ComponentOrigin::Stray { help }
            } else {
                ComponentOrigin::Written
            };
            if found != *origin {
                entity.components_mut()[position].origin = found;
            }
        }
    }

    fn stray_help(&self, key: &str) -> String {
        let lists = |policy: &Policy| {
            policy
                .required
                .iter()
                .chain(&policy.optional)
                .any(|rule| *rule.text == *key)
        };
        match self
            .config
            .policies
            .iter()
            .find(|(_, policy)| lists(policy))
        {
            Some((name, _)) => format!("add a policy that lists it, such as `{name}`"),
            None => "list it in one of them, in prebake.toml".to_owned(),
        }
    }
}

/// Adds an optional component that the file leaves out.
fn add_default(entity: &mut Entity, rule: &Rule<'_>) {
    let key = SpannedStr {
        text: rule.key.clone(),
        span: rule.span,
    };
    let component = if **rule.key == *SCENE_KEY {
        entity.scene = Some(Scene::IDENTITY);
        Component {
            key,
            value: None,
            origin: ComponentOrigin::Written,
        }
    } else {
        Component {
            key,
            value: Some(Kind::list(Vec::new()).at(rule.span)),
            origin: ComponentOrigin::Implied,
        }
    };
    entity.values += 1;
    entity.components_mut().push(component);
}
