//! The text formats, and how each spells the examples in a message.

/// The format of an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// That of the Ant engine.
    DataList,
    /// TOML.
    Toml,
    /// JSON.
    Json,
}

/// A phrase in each [`Syntax`], in their order.
#[derive(Clone, Copy)]
pub struct Phrase(pub [&'static str; 3]);

impl Phrase {
    /// The brackets of a list.
    pub const LIST: Self = Self(["in `{}`", "in `[]`", "in `[]`"]);
    /// A table with keys.
    pub const TABLE: Self = Self(["`{key: value}`", "`{key = value}`", r#"`{"key": value}`"#]);
    /// A mount of a field.
    pub const MOUNT: Self = Self([
        "`mount: {/component/field: N}`",
        r#"`mount = {"/component/field" = N}`"#,
        r#"`"mount": {"/component/field": N}`"#,
    ]);
    /// What comes between a variant's word and its data.
    pub const VARIANT: Self = Self([": ...}`", " = ...}`", r#"": ...}`"#]);
    /// What comes before that word.
    pub const OPEN_VARIANT: Self = Self(["`{", "`{", r#"`{""#]);

    /// The phrase in one syntax.
    pub const fn spelt(self, syntax: Syntax) -> &'static str {
        self.0[syntax as usize]
    }
}
