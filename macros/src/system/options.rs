//! Parses the arguments of `#[system(..)]`: when the system runs, and whether.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Path, Result, Token, token};

use super::param::{self, Param};
use crate::args::{self, until_comma};

const KEYS: [&str; 5] = ["before", "after", "stage", "run_if", "crate"];

const CONDITION_USAGE: &str = "a run condition is a function's name, or a closure of the world or \
                               the context, like `|game: &Game| game.is_on`";

#[derive(Default)]
pub struct Options {
    /// The systems that this one runs before.
    pub before: Vec<Path>,
    /// The systems that this one runs after.
    pub after: Vec<Path>,
    pub stage: Option<Ident>,
    pub run_if: Option<Condition>,
    pub krate: Option<Path>,
}

/// The value of `run_if`.
pub enum Condition {
    Function(Path),
    Closure {
        /// The whole closure, as it was written.
        closure: TokenStream,
        /// Its parameters, each of which is the world or the context.
        params: Vec<Param>,
    },
}

impl Options {
    pub fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut options = Self::default();
        args::named(input, &KEYS, &["before", "after"], |key| {
            input.parse::<Token![=]>()?;
            match key {
                "before" => options.before.extend(systems(input)?),
                "after" => options.after.extend(systems(input)?),
                "stage" => options.stage = Some(input.parse()?),
                "run_if" => options.run_if = Some(Condition::parse(input)?),
                _ => options.krate = Some(input.parse()?),
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// Parses one system, or a list of them in brackets.
fn systems(input: ParseStream<'_>) -> Result<Vec<Path>> {
    if input.peek(token::Bracket) {
        args::list(input)
    } else {
        Ok(vec![input.parse()?])
    }
}

impl Condition {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        // A `macro_rules` fragment is an invisible group.
        if let Ok(TokenTree::Group(fragment)) = input.fork().parse()
            && fragment.delimiter() == Delimiter::None
        {
            input.parse::<TokenTree>()?;
            return Self::parse.parse2(fragment.stream());
        }
        if input.peek(Token![|]) {
            return Self::parse_closure(input);
        }
        let span = input.span();
        match input.parse() {
            Ok(function) if input.is_empty() || input.peek(Token![,]) => {
                Ok(Self::Function(function))
            }
            _ => Err(Error::new(span, CONDITION_USAGE)),
        }
    }

    /// Parses `|name: Type, ..| body`. Only the types matter here, and the rest stays tokens.
    fn parse_closure(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let usage = || Error::new(span, CONDITION_USAGE);
        let next_token = || input.parse::<TokenTree>().map_err(|_| usage());

        let opening_bar = next_token()?;
        let mut list = TokenStream::new();
        while !input.peek(Token![|]) {
            list.extend([next_token()?]);
        }
        let bar_and_body = until_comma(input)?;
        let closure = quote!(#opening_bar #list #bar_and_body);

        let mut params = Vec::new();
        for ty in param::types.parse2(list).map_err(|_| usage())? {
            match Param::new(&ty) {
                Ok(param @ (Param::World(_) | Param::Context(_))) => params.push(param),
                _ => return Err(usage()),
            }
        }
        Ok(Self::Closure { closure, params })
    }

    /// The parameters that the macro can see, which for a named function are none.
    pub fn params(&self) -> &[Param] {
        match self {
            Self::Closure { params, .. } => params,
            Self::Function(_) => &[],
        }
    }
}
