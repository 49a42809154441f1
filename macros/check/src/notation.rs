//! How a text format spells the examples in a message.
//!
//! Each format declares its [`Notation`] in `prebake-syntax`. The type lives here because the
//! const checker words messages too. It knows no format by name: a macro hands it the notation of
//! each file, packed into one string literal.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Ends each piece of a packed notation. No piece holds it.
const END: u8 = b'\n';

/// Declares the struct, and packs its fields in the order in which they are declared.
macro_rules! notation {
    ($($(#[$doc:meta])* $piece:ident,)*) => {
        /// The pieces of text from which examples are built.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Notation<'a> {
            /// Whether the format spells a variant as Rust does, whatever its key in others.
            pub spells_as_rust: bool,
            $($(#[$doc])* pub $piece: &'a str,)*
        }

        impl<'a> Notation<'a> {
            /// All the pieces as one string, a line each: JSON's starts with `"\n[\n]\n"`.
            /// The first line is empty unless variants are spelt as in Rust.
            ///
            /// One literal costs rustc far less than a struct expression for every file.
            pub fn pack(&self) -> String {
                let spelling = if self.spells_as_rust { "Rust\n" } else { "\n" };
                [spelling, $(self.$piece, "\n"),*].concat()
            }

            /// Reads back the result of [`Notation::pack`].
            pub const fn unpack(mut packed: &'a str) -> Self {
                let spells_as_rust = !next_piece(&mut packed).is_empty();
                Self { spells_as_rust, $($piece: next_piece(&mut packed)),* }
            }
        }
    };
}

notation! {
    /// What starts a list.
    list_open,
    /// What ends it.
    list_close,
    /// What starts a list of a fixed length: a tuple, an array or a vector.
    tuple_open,
    /// What ends it.
    tuple_close,
    /// What starts the fields of a struct.
    table_open,
    /// What ends them.
    table_close,
    /// What comes before the name of a variant that has data.
    variant_open,
    /// What comes between that name and the data.
    variant_middle,
    /// What comes after the data.
    variant_close,
    /// What the format calls a value with keys, such as "a table".
    table_noun,
    /// What it calls one whose keys are data, such as "a table with keys".
    map_noun,
    /// What comes between two items or entries.
    separator,
    /// What comes between a key and its value.
    assign,
    /// What goes around a key that is a plain word.
    key_quote,
    /// What goes around a key that has a `/`.
    path_key_quote,
    /// What goes around a map's key that is text.
    map_key_quote,
    /// What comes before a file's path.
    path_open,
    /// What comes after it.
    path_close,
    /// Follows the advice to put a list in brackets, if the format has another way.
    block_list_help,
    /// Follows the advice to move a key out of a table, if indentation says where a key belongs.
    outdent_help,
    /// The help for `1,000` where a number must be, if the format shows numbers so.
    grouping_help,
}

const fn next_piece<'a>(packed: &mut &'a str) -> &'a str {
    let mut len = 0;
    let bytes = packed.as_bytes();
    while bytes[len] != END {
        len += 1;
    }
    let (piece, rest) = packed.split_at(len);
    *packed = rest.split_at(1).1;
    piece
}

impl Notation<'_> {
    /// JSON's, from which most others differ in a few pieces.
    pub const JSON: Notation<'static> = Notation {
        spells_as_rust: false,
        list_open: "[",
        list_close: "]",
        table_open: "{",
        table_close: "}",
        tuple_open: "[",
        tuple_close: "]",
        variant_open: "{\"",
        variant_middle: "\": ",
        variant_close: "}",
        table_noun: "a table",
        map_noun: "a table with keys",
        map_key_quote: "\"",
        separator: ", ",
        assign: ": ",
        key_quote: "\"",
        path_key_quote: "\"",
        path_open: "\"",
        path_close: "\"",
        block_list_help: "",
        outdent_help: "",
        grouping_help: "",
    };

    /// A list, such as `[1, 2]`.
    pub fn list(&self, items: &[&str]) -> String {
        format!(
            "{}{}{}",
            self.list_open,
            items.join(self.separator),
            self.list_close
        )
    }

    /// A list of a fixed length, such as `[0, 1, 0]`.
    pub fn tuple(&self, items: &[&str]) -> String {
        format!(
            "{}{}{}",
            self.tuple_open,
            items.join(self.separator),
            self.tuple_close
        )
    }

    /// A key with its value, such as `"range": 2`.
    pub fn entry(&self, key: &str, value: &str) -> String {
        format!(
            "{quote}{key}{quote}{}{value}",
            self.assign,
            quote = self.key_quote
        )
    }

    /// A table of keys with their values, such as `{"range": 2}`.
    pub fn table(&self, entries: &[(&str, &str)]) -> String {
        let entries: Vec<String> = entries
            .iter()
            .map(|(key, value)| self.entry(key, value))
            .collect();
        format!(
            "{}{}{}",
            self.table_open,
            entries.join(self.separator),
            self.table_close
        )
    }

    /// A key with an empty table, such as `"scene": {}`.
    pub fn empty_entry(&self, key: &str) -> String {
        self.entry(key, &self.table(&[]))
    }

    /// A file's path, such as `"./x.prefab"`.
    pub fn path(&self, path: &str) -> String {
        format!("{}{path}{}", self.path_open, self.path_close)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_notation_comes_back_whole() {
        let packed = Notation::JSON.pack();
        assert!(packed.starts_with("\n[\n]\n"));
        assert_eq!(Notation::unpack(&packed), Notation::JSON);
    }
}
