//! The flags of a node.

/// How a value is written, where that matters to some types. Most nodes have none of these, and the
/// checker looks at them only off its usual paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Flags(pub u16);

impl Flags {
    /// None.
    pub const NONE: Self = Self(0);
    /// A scalar without quotes that takes its field's type, as in YAML. Unless it is a `TEXT`, its
    /// reading is the word as it is written.
    pub const PLAIN: Self = Self(1);
    /// A float that is written as an integer beyond `i64`. Its reading is the `TEXT` of its digits.
    pub const WIDE_INT: Self = Self(1 << 1);
    /// A list in parentheses that may be a newtype's.
    pub const WRAPPER: Self = Self(1 << 2);
    /// Its file spells variants as Rust does, in this value and in its key.
    pub const RUST_SPELLING: Self = Self(1 << 3);
    /// Its key is meant for an editor, as `$schema` is, so no type has to take it.
    pub const EDITOR_KEY: Self = Self(1 << 4);
    /// Its key is a value of its own, such as `(1, 2)`. That node follows this one by the length
    /// of their map.
    pub const KEY_NODE: Self = Self(1 << 5);
    /// A list in which some commas may be decimal ones. Its reading lists a node for each: a
    /// `REFUSAL`, or a `NIL` if the lint only warns.
    pub const DECIMAL_COMMAS: Self = Self(1 << 6);
    /// A map whose keys come from several files, because an override has changed it.
    pub const MERGED: Self = Self(1 << 7);
    /// A text that is an IPv4 address.
    pub const IPV4: Self = Self(1 << 8);
    /// A text that is an IPv6 address.
    pub const IPV6: Self = Self(1 << 9);
    /// A text that is an IPv4 address with a port.
    pub const SOCKET_V4: Self = Self(1 << 10);
    /// A text that is an IPv6 address with a port.
    pub const SOCKET_V6: Self = Self(1 << 11);
    /// An empty table that is written as a list, in a format that has other brackets for a map.
    pub const EMPTY_LIST: Self = Self(1 << 12);
    /// A scalar in a sheet. Its `first` is the `LIST` that it is to a type with items. Only a table
    /// can be an `EMPTY_LIST`, so the two share a bit.
    pub const CELL: Self = Self::EMPTY_LIST;
    /// An empty table that is written as a map.
    pub const EMPTY_MAP: Self = Self(1 << 13);
    /// A word that names no file at the top of its package, which is where its path would start.
    pub const FROM_TOP: Self = Self(1 << 14);
    /// A long list whose scalars are in [runs](crate::run). `len` counts its items, and `bits` its
    /// children.
    pub const PACKED: Self = Self(1 << 15);

    /// These flags and the `others`.
    #[must_use]
    pub const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// These flags, and the `others` if `condition` holds.
    #[must_use]
    pub const fn with_if(self, condition: bool, others: Self) -> Self {
        if condition { self.with(others) } else { self }
    }

    /// Whether any of `wanted` is set.
    pub const fn has(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }
}
