//! The members of a struct, an enum, a flag set or a registry, and finding one by its name.

use super::{Index, Schema, Ty};
use crate::name::{Name, Nearest};

/// How many structs deep a message looks through flattened fields.
pub(crate) const FLATTENED_DEPTH: u32 = 16;

/// A struct, an enum, a flag set or a registry.
pub struct Record {
    /// Its name in Rust, or for serde. RON may write it before the fields.
    pub name: &'static str,
    /// Its fields, variants, flags or components.
    pub members: &'static [Member],
    /// Each variant's name in Rust, which is how RON spells it. Empty where serde names them.
    pub rust_names: &'static [Name],
    /// What becomes of a key that is none of its fields.
    pub unknown_keys: UnknownKeys,
    /// Only a record with many members, none of them flattened, has these.
    pub index: Option<&'static Indexes>,
    /// In a registry, the twin of each component. It is empty if none can have one.
    pub twins: &'static [Option<Twin>],
}

/// Another component of the same type, which an entity therefore cannot have too.
#[derive(Clone, Copy)]
pub struct Twin {
    /// How many lists it comes after this one, among those that are flattened depth first.
    pub list: usize,
    /// Its position there.
    pub member: usize,
}

/// The [`Index`] of each way to spell the members of a [`Record`].
pub struct Indexes {
    /// That of their names and aliases.
    pub names: Index,
    /// That of [`Record::rust_names`].
    pub rust_names: Index,
}

/// What becomes of a key that a table's type has no field for.
#[derive(Clone, Copy)]
pub enum UnknownKeys {
    /// It is the lint `unknown-field`, and an untagged enum prefers a variant that knows the key.
    Lint,
    /// It is that lint, but an untagged enum chooses its variant as serde does: regardless of it.
    Serde,
    /// `#[asset(ignore_unknown)]`: it is passed over.
    Ignore,
    /// `#[serde(deny_unknown_fields)]`: it is an error whatever the lint's level.
    Deny,
}

/// A field, a variant, a flag or a component.
pub struct Member {
    /// Its key or word.
    pub name: Name,
    /// Other spellings.
    pub aliases: &'static [Name],
    /// Its data.
    pub schema: Schema,
    /// Whether the reader makes the value itself when the file has none.
    pub has_default: bool,
    /// For an editor: the function that its own attribute names for that, such as `Default::default`.
    pub default: &'static str,
    /// For an editor: its doc comment.
    pub doc: &'static str,
}

impl Record {
    /// A record that follows prebake's own rules, and has no variants.
    pub const fn new(name: &'static str, members: &'static [Member]) -> Self {
        Self {
            name,
            members,
            rust_names: &[],
            unknown_keys: UnknownKeys::Lint,
            index: None,
            twins: &[],
        }
    }

    /// How many lists a registry consists of: itself, and all that it flattens.
    pub const fn lists(&self) -> usize {
        let mut count = 1;
        let mut members = self.members;
        while let [rest @ .., last] = members
            && last.is_flattened()
            && let Some(inner) = last.flattened_fields()
        {
            count += inner.lists();
            members = rest;
        }
        count
    }

    /// Whether it is read as serde would read it.
    pub(crate) const fn is_as_serde(&self) -> bool {
        matches!(self.unknown_keys, UnknownKeys::Serde | UnknownKeys::Deny)
    }

    /// The position of the variant whose name in Rust has this hash.
    pub(crate) const fn find_rust_name(&self, hash: u64) -> Option<usize> {
        if let Some(index) = self.index {
            return index.rust_names.find(hash);
        }
        let mut index = 0;
        while index < self.rust_names.len() {
            if self.rust_names[index].hash == hash {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// How a file spells the member at `index`.
    #[must_use]
    pub const fn spelling(&self, index: usize, is_as_in_rust: bool) -> &'static str {
        if is_as_in_rust && index < self.rust_names.len() {
            self.rust_names[index].text
        } else {
            self.members[index].name.text
        }
    }

    /// The position of the member that has a name or an alias with this hash.
    pub const fn find(&self, hash: u64) -> Option<usize> {
        if let Some(index) = self.index {
            return index.names.find(hash);
        }
        let mut members = self.members;
        let mut index = 0;
        while let [member, rest @ ..] = members {
            // Few members have aliases, and the pattern spares the others a call.
            match member.aliases {
                _ if member.name.hash == hash => return Some(index),
                [_, ..] if member.has_alias(hash) => return Some(index),
                _ => members = rest,
            }
            index += 1;
        }
        None
    }

    /// The position of the first member that is read as the model's type whose name has this hash.
    pub const fn find_type(&self, hash: u64) -> Option<usize> {
        let mut index = 0;
        while index < self.members.len() {
            if let Ty::Struct(record) = self.members[index].schema.bare()
                && is_model_type(record.name)
                && crate::name::hash(record.name) == hash
            {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The spelling of the member that `written` is most likely a typo for.
    pub(crate) const fn suggest(&self, written: &str, is_as_in_rust: bool) -> Option<&'static str> {
        let mut nearest = Nearest::to(written);
        self.approach(is_as_in_rust, FLATTENED_DEPTH, &mut nearest);
        nearest.name
    }

    /// Has `nearest` consider each member that may be nearer.
    const fn approach(&self, is_as_in_rust: bool, depth: u32, nearest: &mut Nearest<'_>) {
        let mut position = 0;
        if let Some(index) = self.index {
            let letters = match index.rust_names.letters {
                [_, ..] if is_as_in_rust => index.rust_names.letters,
                _ => index.names.letters,
            };
            while let Some(likely) = nearest.next_likely(letters, position) {
                if !self.members[likely].is_for_models() {
                    nearest.consider(self.spelling(likely, is_as_in_rust));
                }
                position = likely + 1;
            }
            return;
        }
        while position < self.members.len() {
            let member = &self.members[position];
            if member.is_for_models() {
                // No file writes it.
            } else if !member.is_flattened() {
                nearest.consider(self.spelling(position, is_as_in_rust));
            } else if let Some(inner) = member.flattened_fields()
                && depth > 0
            {
                inner.approach(is_as_in_rust, depth - 1, nearest);
            }
            position += 1;
        }
    }
}

impl Member {
    /// A member with one spelling, and no default.
    pub const fn new(name: Name, schema: Schema) -> Self {
        Self {
            name,
            aliases: &[],
            schema,
            has_default: false,
            default: "",
            doc: "",
        }
    }

    /// A field without a key, whose own keys are in the table of the struct that holds it.
    pub const fn flattened(schema: Schema) -> Self {
        Self::new(Name { hash: 0, text: "" }, schema)
    }

    /// Whether [`Member::flattened`] made it.
    pub const fn is_flattened(&self) -> bool {
        self.name.hash == 0
    }

    /// Whether its key is the name of one of a model's types, which no file is meant to write.
    pub const fn is_for_models(&self) -> bool {
        is_model_type(self.name.text)
    }

    /// The fields that a flattened struct adds to the table.
    pub(crate) const fn flattened_fields(&self) -> Option<&'static Record> {
        let ty = match self.schema.bare() {
            Ty::Option(inner) => inner.bare(),
            ty => ty,
        };
        if let Ty::Struct(record) | Ty::Flattened(record) = ty {
            Some(record)
        } else {
            None
        }
    }

    /// A variant's data where its name is not written, and so neither are the parentheses that
    /// would hold its one field.
    pub(crate) const fn bare_data(&self) -> Schema {
        if let Ty::Newtype(_, field) = self.schema.ty() {
            *field
        } else {
            self.schema
        }
    }

    /// Whether its key or one of its aliases has this hash.
    pub(crate) const fn has_key(&self, hash: u64) -> bool {
        self.name.hash == hash || self.has_alias(hash)
    }

    /// Whether one of the aliases has this hash.
    pub(crate) const fn has_alias(&self, hash: u64) -> bool {
        let mut aliases = self.aliases;
        while let [alias, rest @ ..] = aliases {
            if alias.hash == hash {
                return true;
            }
            aliases = rest;
        }
        false
    }

    /// Whether a file may leave this field out.
    pub const fn is_optional(&self) -> bool {
        self.has_default || matches!(self.schema.bare(), Ty::Option(_))
    }
}

/// Whether a name is like `gltf::Mesh`.
const fn is_model_type(name: &str) -> bool {
    matches!(name.as_bytes(), [b'g', b'l', b't', b'f', b':', b':', ..])
}
