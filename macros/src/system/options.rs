//! The arguments of `#[system(..)]`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Path, Result, Token, token};

use super::param::{self, Param};
use crate::args::{self, until_comma};

#[derive(Default)]
pub struct Options {
    pub before: Vec<Path>,
    pub after: Vec<Path>,
    pub stage: Option<Ident>,
    pub run_if: Option<Condition>,
    pub krate: Option<Path>,
}

pub enum Condition {
    Function(Path),
    Closure {
        closure: TokenStream,
        params: Vec<Param>,
    },
}

impl Options {
    pub fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut options = Self::default();
        args::named(
            input,
            &["before", "after", "stage", "run_if", "crate"],
            &["before", "after"],
            |name| {
                input.parse::<Token![=]>()?;
                let systems = || {
                    if input.peek(token::Bracket) {
                        args::list(input)
                    } else {
                        Ok(vec![input.parse()?])
                    }
                };
                match name {
                    "before" => options.before.extend(systems()?),
                    "after" => options.after.extend(systems()?),
                    "stage" => options.stage = Some(input.parse()?),
                    "run_if" => options.run_if = Some(Condition::parse(input)?),
                    _ => options.krate = Some(input.parse()?),
                }
                Ok(())
            },
        )?;
        Ok(options)
    }
}

impl Condition {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        const USAGE: &str = "a run condition is a function's name, or a closure of the world or the context, like `|game: &Game| game.is_on`";
        let span = input.span();
        // A `macro_rules` fragment is an invisible group.
        if let Ok(TokenTree::Group(fragment)) = input.fork().parse()
            && fragment.delimiter() == Delimiter::None
        {
            input.parse::<TokenTree>()?;
            return Self::parse.parse2(fragment.stream());
        }
        if !input.peek(Token![|]) {
            let function = input
                .parse()
                .ok()
                .filter(|_| input.is_empty() || input.peek(Token![,]));
            return function
                .map(Self::Function)
                .ok_or_else(|| Error::new(span, USAGE));
        }
        let (mut closure, mut list) = (TokenStream::new(), TokenStream::new());
        closure.extend([input
            .parse::<TokenTree>()
            .map_err(|_| Error::new(span, USAGE))?]);
        while !input.peek(Token![|]) {
            list.extend([input
                .parse::<TokenTree>()
                .map_err(|_| Error::new(span, USAGE))?]);
        }
        closure.extend([list.clone(), until_comma(input)?]);
        let params = param::types
            .parse2(list)
            .and_then(|types| types.iter().map(Param::new).collect::<Result<Vec<_>>>());
        let params = params.ok().filter(|params| {
            params
                .iter()
                .all(|param| param.world().or(param.context()).is_some())
        });
        Ok(Self::Closure {
            closure,
            params: params.ok_or_else(|| Error::new(span, USAGE))?,
        })
    }

    pub fn params(&self) -> &[Param] {
        if let Self::Closure { params, .. } = self {
            params
        } else {
            &[]
        }
    }
}
