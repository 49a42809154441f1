//! Parses the signature of a system's function, and checks that a schedule could call it.
//!
//! The body is never parsed. A mistake that leaves the name readable is collected and parsing goes
//! on, so that the system can still be declared.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, Generics, Ident, Result, ReturnType, Token, Type, Visibility, parenthesized,
};

use super::param::{self, Param};

/// The function that `#[system]` is on.
pub struct Function {
    pub vis: Visibility,
    pub name: Ident,
    /// The parameters that are valid, in order.
    pub params: Vec<Param>,
}

impl Function {
    /// Adds every mistake to `errors`. Returns `None` if the signature cannot be read at all.
    pub fn parse(item: TokenStream, errors: &mut Vec<Error>) -> Option<Self> {
        let signature = |input: ParseStream<'_>| Self::signature(input, errors);
        match signature.parse2(item) {
            Ok(function) => Some(function),
            Err(error) => {
                errors.push(error);
                None
            }
        }
    }

    fn signature(input: ParseStream<'_>, errors: &mut Vec<Error>) -> Result<Self> {
        input.call(Attribute::parse_outer)?;
        let vis = input.parse()?;
        input.parse::<Option<Token![const]>>()?;
        if input.peek(Token![async]) || input.peek(Token![unsafe]) {
            errors.push(input.error("a system is a plain `fn`"));
            input.parse::<TokenTree>()?;
        }
        input
            .parse::<Token![fn]>()
            .map_err(|error| Error::new(error.span(), "`#[system]` goes on a function"))?;
        let name = input.parse()?;

        let generics: Generics = input.parse()?;
        if !generics.params.is_empty() {
            let message = "a system cannot be generic; write `'_` for a lifetime, \
                           or call a generic function from it";
            errors.push(Error::new_spanned(generics, message));
        }

        let list;
        parenthesized!(list in input);
        let params = check_params(&param::types(&list)?, errors);

        if let ReturnType::Type(_, ty) = input.parse()?
            && !matches!(&*ty, Type::Tuple(unit) if unit.elems.is_empty())
        {
            let message = "a system returns nothing; write an event instead";
            errors.push(Error::new_spanned(ty, message));
        }
        // The body is rustc's to check, but syn insists that it is consumed.
        input.parse::<TokenStream>()?;
        Ok(Self { vis, name, params })
    }
}

/// Classifies the parameters. The world and the context are each lent once, as they are `&mut`.
fn check_params(types: &[Type], errors: &mut Vec<Error>) -> Vec<Param> {
    let mut params: Vec<Param> = Vec::new();
    for ty in types {
        match Param::new(ty) {
            Ok(Param::World(_)) if params.iter().any(|other| other.world().is_some()) => {
                let message = "this system takes the world already";
                errors.push(Error::new_spanned(ty, message));
            }
            Ok(Param::Context(_)) if params.iter().any(|other| other.context().is_some()) => {
                let message =
                    "this system takes the context already; put both values in one struct";
                errors.push(Error::new_spanned(ty, message));
            }
            Ok(param) => params.push(param),
            Err(error) => errors.push(error),
        }
    }
    params
}
