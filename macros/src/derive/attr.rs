//! Parses the `#[asset(..)]` attributes of one type, variant or field into [`Attrs`].
//!
//! One parser serves them all. Two tables say what is allowed: each [`Position`] lists the
//! attributes that it takes, and [`CONFLICTS`] lists those that exclude one another. After a
//! mistake, parsing goes on at the next comma.

use prebake_check::suggest::suggest;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Expr, ExprPath, Lit, LitStr, Meta, Path, Result, Token, Type};

use super::Errors;
use super::case::Case;
use super::rule::{ONE_OF, Range, Rule};
use super::serde::SerdeAttrs;

/// The attributes of one item. Which ones it may have depends on its [`Position`].
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is an attribute")]
pub struct Attrs {
    pub rename: Option<LitStr>,
    pub rename_all: Option<Case>,
    pub aliases: Vec<LitStr>,
    pub default: Option<Fallback>,
    pub skip: bool,
    pub rules: Vec<Rule>,
    pub at_most: Option<Ident>,
    pub convert: Option<Convert>,
    pub tag: Option<LitStr>,
    pub untagged: bool,
    pub flags: bool,
    pub unknown_keys: UnknownKeys,
    pub krate: Option<Path>,
    /// Whether the type or the variant is read as serde would read it.
    pub is_serde: bool,
    /// The item's serde attributes, which only `is_serde` puts into effect.
    pub serde: SerdeAttrs,
    /// On a field that is no component, this can come only from serde's attributes.
    pub flatten: bool,
    // So can these two.
    pub content: Option<LitStr>,
    pub transparent: bool,
    /// The item's doc comment, which an editor shows beside the asset.
    pub doc: String,
    /// The names of the attributes that were written, for errors to point at.
    given: Vec<Ident>,
}

/// Stands for the checker's type of this name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UnknownKeys {
    #[default]
    Lint,
    Serde,
    Ignore,
    Deny,
}

/// Where a value that the file leaves out comes from.
pub enum Fallback {
    /// `default`: the type's `Default`.
    Trait,
    /// `default = function`.
    Function(ExprPath),
}

/// How a value is made from a value of another type, which is what the asset holds.
pub enum Convert {
    /// `from = Type`: through `Into`.
    From(Box<Type>),
    /// `with = function`.
    With(ExprPath),
}

/// A kind of item that attributes can be on.
#[derive(Clone, Copy)]
pub struct Position {
    /// What messages call it.
    name: &'static str,
    /// The attributes that it takes.
    takes: &'static [&'static str],
}

impl Position {
    pub const STRUCT: Self = Self {
        name: "a struct",
        takes: &[
            "rename_all",
            "default",
            "flags",
            "from",
            "with",
            "serde",
            "ignore_unknown",
            "crate",
        ],
    };
    pub const TUPLE_STRUCT: Self = Self {
        name: "a struct without named fields",
        takes: &["from", "with", "serde", "crate"],
    };
    pub const ENUM: Self = Self {
        name: "an enum",
        takes: &[
            "rename_all",
            "tag",
            "untagged",
            "from",
            "with",
            "serde",
            "ignore_unknown",
            "crate",
        ],
    };
    pub const VARIANT: Self = Self {
        name: "a variant",
        takes: &["rename", "rename_all", "alias", "skip", "ignore_unknown"],
    };
    pub const FIELD: Self = Self {
        name: "a field",
        takes: &[
            "rename", "alias", "default", "skip", "range", "len", "pattern", "at_most", "from",
            "with",
        ],
    };
    pub const TUPLE_FIELD: Self = Self {
        name: "an unnamed field",
        takes: &["default", "skip", "range", "len", "pattern", "from", "with"],
    };
    pub const FLAG: Self = Self {
        name: "a flag",
        takes: &["rename", "alias"],
    };
    pub const REGISTRY: Self = Self {
        name: "a list of components",
        takes: &["rename_all", "crate"],
    };
    pub const COMPONENT: Self = Self {
        name: "a component",
        takes: &[
            "rename", "alias", "default", "range", "len", "pattern", "from", "with", "flatten",
        ],
    };
}

/// Each attribute, and those that would have no effect beside it.
const CONFLICTS: [(&str, &[&str]); 7] = [
    (
        "skip",
        &[
            "rename",
            "rename_all",
            "alias",
            "range",
            "len",
            "pattern",
            "at_most",
            "from",
            "with",
            "ignore_unknown",
        ],
    ),
    ("from", &["with", "rename_all", "tag", "untagged", "flags"]),
    ("with", &["rename_all", "tag", "untagged", "flags"]),
    (
        "flatten",
        &[
            "rename", "alias", "default", "range", "len", "pattern", "from", "with",
        ],
    ),
    ("tag", &["untagged"]),
    ("flags", &["default"]),
    ("ignore_unknown", &["from", "with", "flags"]),
];

impl Attrs {
    /// Parses and merges every `#[asset(..)]` among `attrs`.
    pub fn parse(attrs: &[Attribute], position: Position, errors: &mut Errors) -> Self {
        let mut parsed = Self {
            serde: SerdeAttrs::parse(attrs),
            doc: doc_comment(attrs),
            ..Self::default()
        };
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("asset")) {
            let list = |input: ParseStream<'_>| parsed.list(input, position, errors);
            if let Err(error) = attr.parse_args_with(list) {
                errors.push(error);
            }
        }
        parsed.check_conflicts(errors);
        parsed
    }

    /// The attribute `name` as it was written, if it was.
    pub fn given(&self, name: &str) -> Option<&Ident> {
        self.given.iter().find(|given| *given == name)
    }

    /// The first attribute that was written, other than `name`.
    pub fn first_given_except(&self, name: &str) -> Option<&Ident> {
        self.given.iter().find(|given| *given != name)
    }

    fn check_conflicts(&self, errors: &mut Errors) {
        for (name, others) in CONFLICTS {
            if self.given(name).is_none() {
                continue;
            }
            for other in others.iter().filter_map(|other| self.given(other)) {
                errors.at(other, format!("`{other}` cannot be used with `{name}`"));
            }
        }
    }

    /// Parses what is in the parentheses of one `#[asset(..)]`.
    fn list(
        &mut self,
        input: ParseStream<'_>,
        position: Position,
        errors: &mut Errors,
    ) -> Result<()> {
        while !input.is_empty() {
            if let Err(error) = self.item(input, position) {
                errors.push(error);
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    }

    /// Parses one `name` or `name = value`.
    fn item(&mut self, input: ParseStream<'_>, position: Position) -> Result<()> {
        let ident = input.call(Ident::parse_any)?;
        let name = ident.to_string();
        if name == ONE_OF {
            self.rules.push(Rule::OneOf(crate::args::value(input)?));
            return Ok(());
        }
        if !position.takes.contains(&name.as_str()) {
            let help = suggest(&name, position.takes.iter().copied());
            let message = format!("{} takes no attribute `{name}`; {help}", position.name);
            return Err(Error::new(ident.span(), message));
        }
        if name != "alias" && self.given(&name).is_some() {
            return Err(Error::new(ident.span(), format!("`{name}` is given twice")));
        }
        match name.as_str() {
            "rename" => self.rename = Some(value(input, &ident, r#""name""#)?),
            "rename_all" => {
                equals(input, &ident, r#""kebab-case""#)?;
                self.rename_all = Some(input.parse()?);
            }
            "alias" => self.aliases.push(value(input, &ident, r#""name""#)?),
            "default" if input.peek(Token![=]) => {
                self.default = Some(Fallback::Function(value(input, &ident, "function")?));
            }
            "default" => self.default = Some(Fallback::Trait),
            "skip" => self.skip = true,
            "range" => {
                equals(input, &ident, "0..=10")?;
                self.rules.push(Rule::Range(input.parse()?));
            }
            "len" => {
                equals(input, &ident, "1..")?;
                self.rules.push(Rule::Len(Range::parse_len(input)?));
            }
            "pattern" => {
                let literal = value(input, &ident, r#""[a-z]+""#)?;
                self.rules.push(Rule::pattern(&literal)?);
            }
            "at_most" => self.at_most = Some(value(input, &ident, "other_field")?),
            "from" => self.convert = Some(Convert::From(value(input, &ident, "Type")?)),
            "with" => self.convert = Some(Convert::With(value(input, &ident, "function")?)),
            "tag" => self.tag = Some(value(input, &ident, r#""key""#)?),
            "untagged" => self.untagged = true,
            "flatten" => self.flatten = true,
            "flags" => self.flags = true,
            "serde" => self.is_serde = true,
            "ignore_unknown" => self.unknown_keys = UnknownKeys::Ignore,
            _ => self.krate = Some(value(input, &ident, "path")?),
        }
        self.given.push(ident);
        Ok(())
    }
}

/// The lines of a doc comment, each without the space after its `///`.
fn doc_comment(attrs: &[Attribute]) -> String {
    let mut doc = String::new();
    for attr in attrs {
        if let Meta::NameValue(pair) = &attr.meta
            && pair.path.is_ident("doc")
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(line) = &literal.lit
        {
            let line = line.value();
            doc.push_str(line.strip_prefix(' ').unwrap_or(&line));
            doc.push('\n');
        }
    }
    doc.trim().to_owned()
}

fn malformed(name: &Ident, example: &str) -> Error {
    Error::new(name.span(), format!("expected `{name} = {example}`"))
}

/// Parses the `=` after `name`. A value that words its own errors is then parsed directly.
fn equals(input: ParseStream<'_>, name: &Ident, example: &str) -> Result<Token![=]> {
    input.parse().map_err(|_| malformed(name, example))
}

/// Parses `= value`. Any error shows `example` as the value to write.
fn value<T: Parse>(input: ParseStream<'_>, name: &Ident, example: &str) -> Result<T> {
    equals(input, name, example)?;
    input.parse().map_err(|_| malformed(name, example))
}
