//! The checks that a project may waive, and their levels.
//!
//! A new lint is one line of the table below, and a `.lint(..)` on its diagnostic.

pub use prebake_check::lint::{Level, TypeLint};

/// Declares each lint that needs no Rust type, with its key and its default level.
macro_rules! lints {
    ($($(#[$doc:meta])* $lint:ident = $name:literal, $level:ident;)*) => {
        /// A check that `[lints]` can set to `allow`, `warn` or `deny`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Lint {
            /// One that depends on a Rust type.
            Type(TypeLint),
            $($(#[$doc])* $lint),*
        }

        impl Lint {
            /// Every lint.
            pub fn all() -> impl Iterator<Item = Self> {
                TypeLint::ALL.into_iter().map(Self::Type).chain([$(Self::$lint),*])
            }

            /// The lint that has this key in `[lints]`.
            pub fn named(name: &str) -> Option<Self> {
                Self::all().find(|lint| lint.name() == name)
            }

            /// The lint's key in `[lints]`.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Type(lint) => lint.name(),
                    $(Self::$lint => $name),*
                }
            }

            fn default_level(self) -> Level {
                match self {
                    Self::Type(
                        TypeLint::UnknownField
                        | TypeLint::UnknownComponent
                        | TypeLint::OutsidePolicy,
                    ) => Level::Deny,
                    Self::Type(TypeLint::OutsideEnum) => Level::Warn,
                    $(Self::$lint => Level::$level),*
                }
            }
        }
    };
}

// What gives a wrong result is denied. What is merely suspect warns.
lints! {
    /// A key that a prefab's entry does not take.
    UnknownKey = "unknown-key", Deny;
    /// A policy that `[policies]` does not declare.
    UnknownPolicy = "unknown-policy", Deny;
    /// An entity that lacks a component that its policy requires.
    MissingComponent = "missing-component", Deny;
    /// A path that names no file.
    MissingFile = "missing-file", Deny;
    /// A `/pkg/` path whose package `[packages]` does not declare.
    UnknownPackage = "unknown-package", Deny;
    /// A `$path` that leads nowhere, and fills text rather than an asset path.
    DeadPathInText = "dead-path-in-text", Warn;
    /// Two numbers of a list that look like one with a decimal comma.
    DecimalComma = "decimal-comma", Deny;
    /// A RON or YAML file that is read as DataList, because its format's feature is off.
    MissingFeature = "missing-feature", Warn;
    /// A curly quote or a no-break space in a DataList word, where it is neither quote nor space.
    LookalikeCharacter = "lookalike-character", Warn;
    /// A `prebake.toml` that lies outside the Cargo package whose assets it would configure.
    ForeignConfiguration = "foreign-configuration", Warn;
    /// A tag that one entity lists twice.
    DuplicateTag = "duplicate-tag", Warn;
    /// A written tag that takes the field which a model's node would have.
    ShadowedTag = "shadowed-tag", Warn;
    /// A prefab without entries.
    EmptyPrefab = "empty-prefab", Warn;
    /// A file in a folder of prefabs that looks like one, or like their configuration, and is not read.
    SkippedFile = "skipped-file", Warn;
    /// One of Ant's `.patch` files beside a model.
    IgnoredPatch = "ignored-patch", Warn;
    /// A model's node whose matrix is no translation, rotation and scale.
    ShearedMatrix = "sheared-matrix", Deny;
    /// A label or an index that names no part of its model.
    MissingPart = "missing-part", Warn;
    /// An image or a buffer of a model that has no file.
    MissingResource = "missing-resource", Warn;
    /// A model that breaks glTF's rules, in a way that leaves its nodes a tree.
    InvalidModel = "invalid-model", Warn;
    /// A model that asks for a version or an extension of glTF that would change its nodes.
    UnsupportedModel = "unsupported-model", Warn;
    /// A file that Git LFS has not fetched.
    LfsPointer = "lfs-pointer", Warn;
    /// A folder in a package that has no build script, without which a new file goes unnoticed.
    UnwatchedFolder = "unwatched-folder", Warn;
    /// A file that holds something else than its handle's type.
    WrongFileKind = "wrong-file-kind", Deny;

    /// A state that no blockstate file covers.
    UncoveredState = "uncovered-state", Deny;
    /// The same in a block of the game, whose own file is not in the packs.
    PartialOverlay = "partial-overlay", Warn;
    /// A model or a parent that has no file.
    MissingModel = "missing-model", Deny;
    /// A texture that has no file.
    MissingTexture = "missing-texture", Deny;
    /// A texture slot that a model in use leaves open.
    UnresolvedTexture = "unresolved-texture", Deny;
    /// A name without a namespace, which only the file's own namespace is known to have.
    MissingNamespace = "missing-namespace", Warn;
    /// A blockstate file whose block the report lacks.
    UnknownBlock = "unknown-block", Warn;
    /// A key that the game passes over.
    IgnoredKey = "ignored-key", Warn;
    /// Text after the JSON, in a version that passes over it.
    IgnoredText = "ignored-text", Warn;
    /// A JSON key that is given twice.
    DuplicateKey = "duplicate-key", Warn;
    /// A condition that is always or never true.
    ConstantCondition = "constant-condition", Warn;
    /// A model that can be read, but that the configured version of the game refuses.
    RejectedModel = "rejected-model", Warn;
    /// A texture that has a file, but that no atlas file makes a sprite of.
    OutsideAtlas = "outside-atlas", Warn;
    /// Elements or pixels that a call asks for, and that only the game or a mod's code has.
    OutsidePacks = "outside-packs", Warn;
    /// A `pack.mcmeta` or an atlas file that cannot be read in full.
    InvalidMetadata = "invalid-metadata", Warn;
    /// A mistake in a file of a pack's overlay.
    InvalidOverlay = "invalid-overlay", Warn;
    /// A pattern of `only` or `exclude` that matches no block.
    UnmatchedPattern = "unmatched-pattern", Deny;
    /// The mistakes of third-party packs.
    ThirdParty = "third-party", Warn;

    /// A script that emits a signal which its class does not declare.
    UnknownSignal = "unknown-signal", Deny;
    /// A `require` of a module that has no file.
    MissingModule = "missing-module", Deny;
    /// A `---@param` for a parameter that the method does not have.
    UnknownParameter = "unknown-parameter", Warn;
}

/// The level of each lint.
#[derive(Clone, Debug, Default)]
pub struct Lints {
    /// Those that are set by their own keys, the latest first.
    own: Vec<(Lint, Level)>,
    /// The level of all the others, in place of their defaults.
    pub all: Option<Level>,
}

impl Lints {
    /// The level of `lint`.
    pub fn level(&self, lint: Lint) -> Level {
        let own = self.own.iter().find(|(set, _)| *set == lint);
        let level = own.map(|&(_, level)| level).or(self.all);
        level.unwrap_or(lint.default_level())
    }

    /// Sets the level of `lint`.
    pub fn set(&mut self, lint: Lint, level: Level) {
        self.own.insert(0, (lint, level));
    }
}
