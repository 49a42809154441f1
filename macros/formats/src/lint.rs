//! The checks that a project may waive.

pub use prebake_check::lint::{Level, TypeLint};

/// A check that `[lints]` can set to `allow`, `warn` or `deny`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    /// One that depends on a Rust type.
    Type(TypeLint),
    /// A key that a prefab's entry does not take.
    UnknownKey,
    /// A policy that `[policies]` does not declare.
    UnknownPolicy,
    /// An entity that lacks a component that its policy requires.
    MissingComponent,
    /// A path that names no file.
    MissingFile,
    /// A `/pkg/` path whose package `[packages]` does not declare.
    UnknownPackage,
    /// A `$path` that leads nowhere, and fills text rather than an asset path.
    DeadPathInText,
    /// A tag that one entity lists twice.
    DuplicateTag,
    /// A prefab without entries.
    EmptyPrefab,
}

impl Lint {
    /// Every lint.
    pub const ALL: [Self; 11] = [
        Self::Type(TypeLint::UnknownField),
        Self::Type(TypeLint::UnknownComponent),
        Self::Type(TypeLint::OutsidePolicy),
        Self::UnknownKey,
        Self::UnknownPolicy,
        Self::MissingComponent,
        Self::MissingFile,
        Self::UnknownPackage,
        Self::DeadPathInText,
        Self::DuplicateTag,
        Self::EmptyPrefab,
    ];

    /// The lint's key in `[lints]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Type(lint) => lint.name(),
            Self::UnknownKey => "unknown-key",
            Self::UnknownPolicy => "unknown-policy",
            Self::MissingComponent => "missing-component",
            Self::MissingFile => "missing-file",
            Self::UnknownPackage => "unknown-package",
            Self::DeadPathInText => "dead-path-in-text",
            Self::DuplicateTag => "duplicate-tag",
            Self::EmptyPrefab => "empty-prefab",
        }
    }

    /// What gives a wrong result is denied. What is merely suspect warns.
    fn default_level(self) -> Level {
        match self {
            Self::DeadPathInText | Self::DuplicateTag | Self::EmptyPrefab => Level::Warn,
            _ => Level::Deny,
        }
    }
}

/// The level of each lint.
#[derive(Clone, Debug, Default)]
pub struct Lints(Vec<(Lint, Level)>);

impl Lints {
    /// The level of `lint`.
    pub fn level(&self, lint: Lint) -> Level {
        self.0.iter().find(|(set, _)| *set == lint).map_or(lint.default_level(), |&(_, level)| level)
    }

    pub(crate) fn set(&mut self, lint: Lint, level: Level) {
        self.0.insert(0, (lint, level));
    }
}
