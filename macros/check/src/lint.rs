//! The lints whose verdict depends on a Rust type.

/// What a lint's finding does to the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Nothing.
    Allow,
    /// A warning.
    Warn,
    /// An error.
    Deny,
}

/// A lint that only the checker can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeLint {
    /// A key that the struct has no field for.
    UnknownField,
    /// A component that the registry has no key for.
    UnknownComponent,
    /// A component with data that none of the entity's policies lists.
    OutsidePolicy,
    /// A value that the `ENUM` hint of a script's property does not list.
    OutsideEnum,
}

/// One value per [`TypeLint`], indexed by `lint as usize`.
pub type PerLint<T> = [T; 4];

impl TypeLint {
    /// Every lint, in index order.
    pub const ALL: PerLint<Self> = [
        Self::UnknownField,
        Self::UnknownComponent,
        Self::OutsidePolicy,
        Self::OutsideEnum,
    ];

    /// The lint's key in `[lints]`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnknownField => "unknown-field",
            Self::UnknownComponent => "unknown-component",
            Self::OutsidePolicy => "outside-policy",
            Self::OutsideEnum => "outside-enum",
        }
    }
}
