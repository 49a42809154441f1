//! `#[asset(..)]`.

use prebake_check::suggest::suggest;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, ExprPath, LitStr, Path, Result, Token, Type};

use super::Errors;
use super::case::Case;
use super::range::Range;

/// The attributes of one item. Which ones it may have depends on its [`Position`].
#[derive(Default)]
pub struct Attrs {
    pub rename: Option<LitStr>,
    pub rename_all: Option<Case>,
    pub aliases: Vec<LitStr>,
    pub default: Option<Fallback>,
    pub skip: bool,
    pub range: Option<Range>,
    pub convert: Option<Convert>,
    pub tag: Option<LitStr>,
    pub untagged: bool,
    pub flags: bool,
    pub krate: Option<Path>,
    /// The names of all of the above, as written.
    given: Vec<Ident>,
}

/// Where a value that the file leaves out comes from.
pub enum Fallback {
    Trait,
    Function(ExprPath),
}

/// How a value is made of another type's.
pub enum Convert {
    From(Box<Type>),
    With(ExprPath),
}

/// What an attribute is on.
#[derive(Clone, Copy)]
pub struct Position {
    name: &'static str,
    takes: &'static [&'static str],
}

impl Position {
    pub const STRUCT: Self = Self {
        name: "a struct",
        takes: &["rename_all", "default", "flags", "from", "with", "crate"],
    };
    pub const TUPLE_STRUCT: Self = Self {
        name: "a struct without named fields",
        takes: &["from", "with", "crate"],
    };
    pub const ENUM: Self = Self {
        name: "an enum",
        takes: &["rename_all", "tag", "untagged", "from", "with", "crate"],
    };
    pub const VARIANT: Self = Self {
        name: "a variant",
        takes: &["rename", "rename_all", "alias", "skip"],
    };
    pub const FIELD: Self = Self {
        name: "a field",
        takes: &[
            "rename", "alias", "default", "skip", "range", "from", "with",
        ],
    };
    pub const TUPLE_FIELD: Self = Self {
        name: "an unnamed field",
        takes: &["default", "skip", "range", "from", "with"],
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
        takes: &["rename", "alias", "default", "range", "from", "with"],
    };
}

/// Each attribute, and those that would have no effect beside it.
const CONFLICTS: [(&str, &[&str]); 5] = [
    (
        "skip",
        &["rename", "rename_all", "alias", "range", "from", "with"],
    ),
    ("from", &["with", "rename_all", "tag", "untagged", "flags"]),
    ("with", &["rename_all", "tag", "untagged", "flags"]),
    ("tag", &["untagged"]),
    ("flags", &["default"]),
];

impl Attrs {
    pub fn parse(attrs: &[Attribute], position: Position, errors: &mut Errors) -> Self {
        let mut parsed = Self::default();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident("asset")) {
            if let Err(error) =
                attr.parse_args_with(|input: ParseStream<'_>| parsed.list(input, position, errors))
            {
                errors.0.push(error);
            }
        }
        for (name, others) in CONFLICTS {
            if parsed.given(name).is_some() {
                for other in others.iter().filter_map(|other| parsed.given(other)) {
                    errors.at(other, format!("`{other}` cannot be used with `{name}`"));
                }
            }
        }
        parsed
    }

    pub fn given(&self, name: &str) -> Option<&Ident> {
        self.given.iter().find(|given| *given == name)
    }

    pub fn first_given(&self, except: &str) -> Option<&Ident> {
        self.given.iter().find(|given| *given != except)
    }

    fn list(
        &mut self,
        input: ParseStream<'_>,
        position: Position,
        errors: &mut Errors,
    ) -> Result<()> {
        while !input.is_empty() {
            if let Err(error) = self.item(input, position) {
                errors.0.push(error);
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

    fn item(&mut self, input: ParseStream<'_>, position: Position) -> Result<()> {
        let ident = input.call(Ident::parse_any)?;
        let name = ident.to_string();
        if !position.takes.contains(&name.as_str()) {
            let help = suggest(&name, position.takes.iter().copied());
            return Err(Error::new(
                ident.span(),
                format!("{} takes no attribute `{name}`; {help}", position.name),
            ));
        }
        if name != "alias" && self.given(&name).is_some() {
            return Err(Error::new(ident.span(), format!("`{name}` is given twice")));
        }
        match name.as_str() {
            "rename" => self.rename = Some(value(input, &ident, r#""name""#)?),
            "rename_all" => {
                self.rename_all = Some(equals(input, &ident, r#""kebab-case""#)?.parse()?)
            }
            "alias" => self.aliases.push(value(input, &ident, r#""name""#)?),
            "default" if input.peek(Token![=]) => {
                self.default = Some(Fallback::Function(value(input, &ident, "function")?));
            }
            "default" => self.default = Some(Fallback::Trait),
            "skip" => self.skip = true,
            "range" => self.range = Some(equals(input, &ident, "0..=10")?.parse()?),
            "from" => self.convert = Some(Convert::From(value(input, &ident, "Type")?)),
            "with" => self.convert = Some(Convert::With(value(input, &ident, "function")?)),
            "tag" => self.tag = Some(value(input, &ident, r#""key""#)?),
            "untagged" => self.untagged = true,
            "flags" => self.flags = true,
            _ => self.krate = Some(value(input, &ident, "path")?),
        }
        self.given.push(ident);
        Ok(())
    }
}

fn malformed(name: &Ident, example: &str) -> Error {
    Error::new(name.span(), format!("expected `{name} = {example}`"))
}

fn equals<'a>(input: ParseStream<'a>, name: &Ident, example: &str) -> Result<ParseStream<'a>> {
    input
        .parse::<Token![=]>()
        .map(|_| input)
        .map_err(|_| malformed(name, example))
}

fn value<T: Parse>(input: ParseStream<'_>, name: &Ident, example: &str) -> Result<T> {
    equals(input, name, example)?
        .parse()
        .map_err(|_| malformed(name, example))
}
