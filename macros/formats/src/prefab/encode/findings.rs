//! The warnings that a type lint at level `warn` might give, worded before the types are known.
//!
//! `prebake_check::findings` says why, and picks among them.

use std::collections::HashMap;

use prebake_check::findings;
use prebake_check::node::{Kind, Node, Place};
use prebake_syntax::{Diagnostic, FileId, Level, Lint, Span, TypeLint, sort};

use super::{Encoded, Part, Text};
use crate::Loader;

/// How many warnings one call words in advance. Each costs rustc a type.
const MAX_WORDED: usize = 8192;

/// A warning that holds if the checker finds it.
#[derive(Debug)]
pub struct PossibleFinding {
    /// What the checker knows it by.
    pub id: u64,
    /// The warning.
    pub diagnostic: Diagnostic,
}

/// A key at which a lint may find something.
struct Candidate<'a> {
    lint: TypeLint,
    key: &'a str,
    place: Place,
    /// How many earlier places have the same key.
    rank: usize,
}

impl Encoded {
    /// The possible findings of the type lints that `loader` has at level `warn`, sorted by id.
    ///
    /// If there are too many, the later places of the commonest keys are left out. A key that a
    /// file has thousands of times is seldom unknown, and then it is so at its first places too.
    ///
    /// `outside-enum` can find something only under the `enum_keys`.
    pub fn possible_findings(&self, loader: &Loader, enum_keys: &[String]) -> Vec<PossibleFinding> {
        let warns = |lint| loader.diagnostics.lints.level(Lint::Type(lint)) == Level::Warn;
        let may_find =
            |lint| warns(lint) && (lint != TypeLint::OutsideEnum || !enum_keys.is_empty());
        if !TypeLint::ALL.into_iter().any(may_find) {
            return Vec::new();
        }
        let mut all: Vec<Candidate<'_>> = self.parts.iter().flat_map(candidates).collect();
        all.retain(|Candidate { lint, key, .. }| {
            warns(*lint) && (*lint != TypeLint::OutsideEnum || enum_keys.iter().any(|it| it == key))
        });
        sort::by_key(&mut all, Candidate::id);
        all.dedup_by_key(|candidate| candidate.id());

        let mut counts = HashMap::new();
        for candidate in &mut all {
            let count = counts.entry(candidate.key).or_insert(0);
            candidate.rank = *count;
            *count += 1;
        }
        sort::by_key(&mut all, |candidate| candidate.rank);
        all.truncate(MAX_WORDED);
        sort::by_key(&mut all, Candidate::id);
        all.iter()
            .map(|candidate| PossibleFinding {
                id: candidate.id(),
                diagnostic: candidate.warning(),
            })
            .collect()
    }
}

fn candidates(part: &Part) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    let mut add = |lint, node: &Node| {
        if let Text::Written(key) = &part.texts[node.key_text as usize] {
            found.push(Candidate {
                lint,
                key,
                place: if lint == TypeLint::OutsideEnum {
                    node.place
                } else {
                    node.key_place
                },
                rank: 0,
            });
        }
    };
    // The nodes that list the keys to look up have no place.
    for node in part
        .nodes
        .iter()
        .filter(|node| node.kind == Kind::MAP || node.key_place.end > 0)
    {
        match node.kind {
            Kind::MAP => {
                for child in &part.nodes[node.first as usize..][..node.len as usize] {
                    add(TypeLint::UnknownField, child);
                    add(TypeLint::OutsideEnum, child);
                }
            }
            Kind::COMPONENT | Kind::IMPLIED_COMPONENT => add(TypeLint::UnknownComponent, node),
            Kind::STRAY_COMPONENT => {
                add(TypeLint::UnknownComponent, node);
                add(TypeLint::OutsidePolicy, node);
            }
            _ => {}
        }
    }
    found
}

impl Candidate<'_> {
    fn id(&self) -> u64 {
        findings::id(self.lint, self.place)
    }

    fn warning(&self) -> Diagnostic {
        let Self {
            lint, key, place, ..
        } = *self;
        let message = match lint {
            TypeLint::UnknownField => format!("there is no field `{key}`, so this value is lost"),
            TypeLint::UnknownComponent => {
                format!("there is no component `{key}`, so it is left out")
            }
            TypeLint::OutsideEnum => format!("this `{key}` is not in the script's `ENUM` hint"),
            TypeLint::OutsidePolicy => format!("`{key}` is in none of this entity's policies"),
        };
        let span = Span {
            file: FileId(place.file),
            start: place.start,
            end: place.end,
        };
        Diagnostic::new(span, message)
            .help(r#"at the level "deny", this lint says what to write"#)
            .lint(Lint::Type(lint))
    }
}
