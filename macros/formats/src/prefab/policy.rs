//! Policies: which components an entity must, may and may not have.

use std::collections::BTreeSet;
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
    members: Vec<Member<'a>>,
    /// False if a policy is unknown, which might list anything.
    are_complete: bool,
}

struct Member<'a> {
    key: &'a Arc<str>,
    is_required: bool,
    /// The policy that lists it.
    policy: &'a str,
    /// Where the entity names that policy, or the one that includes it.
    span: Span,
}

impl<'a> Rules<'a> {
    /// Gives `None` if the entity names no policies, or the project declares none.
    pub fn collect(
        lists: &[Value],
        config: &'a Config,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        if lists.is_empty() || config.policies.is_empty() || lists.iter().any(Value::is_invalid) {
            return None;
        }
        if let Some(other) = lists.iter().find(|list| list.as_list().is_none()) {
            diagnostics.push(
                other
                    .mismatch("a list of policies")
                    .help_in_notation(|notation| {
                        format!(
                            "put it in `{}`{}",
                            notation.list(&[]),
                            notation.block_list_help
                        )
                    }),
            );
            return None;
        }
        let mut rules = Self {
            config,
            members: Vec::new(),
            are_complete: true,
        };
        let mut visited = BTreeSet::new();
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

    fn add(
        &mut self,
        named: &SpannedStr,
        visited: &mut BTreeSet<&'a str>,
        diagnostics: &mut Diagnostics,
    ) {
        let policies = &self.config.policies;
        let mut pending = vec![named];
        while let Some(name) = pending.pop() {
            let Some((
                policy,
                Policy {
                    required,
                    optional,
                    includes,
                },
            )) = policies.get_key_value(&name.text)
            else {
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
            if visited.insert(policy) {
                let member = |is_required| {
                    move |key: &'a SpannedStr| Member {
                        key: &key.text,
                        is_required,
                        policy,
                        span: named.span,
                    }
                };
                self.members.extend(
                    required
                        .iter()
                        .map(member(true))
                        .chain(optional.iter().map(member(false))),
                );
                pending.extend(includes);
            }
        }
    }

    pub fn lists(&self, key: &str) -> bool {
        self.members.iter().any(|member| **member.key == *key)
    }

    /// Stops asking for a component, and says whether it was listed.
    pub fn waive(&mut self, key: &str) -> bool {
        self.members
            .extract_if(.., |member| **member.key == *key)
            .count()
            > 0
    }

    /// Adds the optional components that the entity lacks, reports the required ones, and marks strays.
    pub fn apply(&self, entity: &mut Entity, diagnostics: &mut Diagnostics) {
        // Optional ones first: what one policy adds, another may require.
        for member in self.members.iter().filter(|member| !member.is_required) {
            if !entity.has(member.key) {
                imply(entity, member);
            }
        }
        let mut reported = Vec::new();
        for member in &self.members {
            if !entity.has(member.key) && !reported.contains(&member.key) {
                reported.push(member.key);
                let error = Diagnostic::new(
                    member.span,
                    format!(
                        "the policy `{}` requires the component `{}`",
                        member.policy, member.key
                    ),
                )
                .help(format!("add `{}` to this entity's `data`", member.key))
                .lint(Lint::MissingComponent);
                entity.report_missing(member.key, error, |key| !self.lists(key), diagnostics);
            }
        }
        let finds_strays =
            self.are_complete && !diagnostics.allows(Lint::Type(TypeLint::OutsidePolicy));
        for Component { key, origin, .. } in &mut entity.components {
            // An override may have added the policy that lists a stray.
            if let ComponentOrigin::Written | ComponentOrigin::Stray { .. } = origin {
                *origin = if finds_strays && !self.lists(&key.text) {
                    ComponentOrigin::Stray {
                        help: self.stray_help(&key.text).into(),
                    }
                } else {
                    ComponentOrigin::Written
                };
            }
        }
    }

    fn stray_help(&self, key: &str) -> String {
        let lists = |policy: &Policy| {
            policy
                .required
                .iter()
                .chain(&policy.optional)
                .any(|member| *member.text == *key)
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

fn imply(entity: &mut Entity, member: &Member<'_>) {
    let key = SpannedStr {
        text: member.key.clone(),
        span: member.span,
    };
    entity.values += 1;
    entity.components.push(if **member.key == *SCENE_KEY {
        entity.scene = Some(Scene::IDENTITY);
        Component {
            key,
            value: None,
            origin: ComponentOrigin::Written,
        }
    } else {
        Component {
            key,
            value: Some(Kind::list(Vec::new()).at(member.span)),
            origin: ComponentOrigin::Implied,
        }
    });
}
