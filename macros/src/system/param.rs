//! A system's signature. Its parameters are told apart by the names of their types.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, GenericArgument, Generics, Ident, PathArguments, Result, ReturnType, Token,
    Type, Visibility, parenthesized,
};

use crate::args::ungroup;

pub struct Function {
    pub vis: Visibility,
    pub name: Ident,
    pub params: Vec<Param>,
}

/// Each holds the type in its brackets, or behind its reference.
pub enum Param {
    Reader(Type),
    Writer(Type),
    Local(Type),
    World(Type),
    Context(Type),
}

impl Function {
    /// Gives `None` if the item is not even a function.
    pub fn parse(item: TokenStream, errors: &mut Vec<Error>) -> Option<Self> {
        let parsed = (|input: ParseStream<'_>| Self::signature(input, errors)).parse2(item);
        parsed.map_err(|error| errors.push(error)).ok()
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
        let (name, generics): (Ident, Generics) = (input.parse()?, input.parse()?);
        if !generics.params.is_empty() {
            errors.push(Error::new_spanned(
                generics,
                "a system cannot be generic; write `'_` for a lifetime, or call a generic function from it",
            ));
        }

        let list;
        parenthesized!(list in input);
        let mut params: Vec<Param> = Vec::new();
        for ty in types(&list)? {
            match Param::new(&ty) {
                Ok(Param::World(_)) if params.iter().any(|other| other.world().is_some()) => {
                    errors.push(Error::new_spanned(
                        ty,
                        "this system takes the world already",
                    ));
                }
                Ok(Param::Context(_)) if params.iter().any(|other| other.context().is_some()) => {
                    errors.push(Error::new_spanned(
                        ty,
                        "this system takes the context already; put both values in one struct",
                    ));
                }
                Ok(param) => params.push(param),
                Err(error) => errors.push(error),
            }
        }
        if let ReturnType::Type(_, ty) = input.parse()?
            && !matches!(&*ty, Type::Tuple(unit) if unit.elems.is_empty())
        {
            errors.push(Error::new_spanned(
                ty,
                "a system returns nothing; write an event instead",
            ));
        }
        input.parse::<TokenStream>()?;
        Ok(Self { vis, name, params })
    }
}

/// The types of `pattern: Type, ..`. syn parses a pattern only with its slow `full` feature.
pub fn types(input: ParseStream<'_>) -> Result<Vec<Type>> {
    let mut types = Vec::new();
    while !input.is_empty() {
        if let Some(cfg) = input
            .call(Attribute::parse_outer)?
            .iter()
            .find(|attr| attr.path().is_ident("cfg"))
        {
            return Err(Error::new_spanned(
                cfg,
                "a parameter cannot be conditional; put the `cfg` on the whole system",
            ));
        }
        let span = input.span();
        while input.parse::<Option<Token![::]>>()?.is_some() || !input.peek(Token![:]) {
            if input.is_empty() || input.peek(Token![self]) {
                return Err(Error::new(
                    span,
                    "a system is a free function, and each parameter has a type",
                ));
            }
            input.parse::<TokenTree>()?;
        }
        input.parse::<Token![:]>()?;
        types.push(input.parse()?);
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(types)
}

impl Param {
    pub fn new(ty: &Type) -> Result<Self> {
        let unsupported = |help: &str| {
            Err(Error::new_spanned(
                ty,
                format!("a system cannot take this parameter; {help}"),
            ))
        };
        match (ungroup(ty), named(ty)) {
            (_, Some((name, Some(inner)))) if name == "EventReader" => {
                Ok(Self::Reader(inner.clone()))
            }
            (_, Some((name, Some(inner)))) if name == "EventWriter" => {
                Ok(Self::Writer(inner.clone()))
            }
            (_, Some((name, Some(inner)))) if name == "Local" => Ok(Self::Local(inner.clone())),
            (Type::Reference(reference), _) => match named(&reference.elem) {
                Some((name, _)) if name == "World" => Ok(Self::World(Type::clone(&reference.elem))),
                Some((name, _))
                    if name == "EventReader" || name == "EventWriter" || name == "Local" =>
                {
                    unsupported("take it by value")
                }
                Some((name, Some(_))) if name == "Events" => {
                    unsupported("take an `EventReader` or an `EventWriter`")
                }
                _ => Ok(Self::Context(Type::clone(&reference.elem))),
            },
            _ => unsupported(
                "it takes `EventReader<T>`, `EventWriter<T>`, `Local<T>`, and a reference to the `World` or to the context",
            ),
        }
    }

    pub fn event(&self) -> Option<&Type> {
        if let Self::Reader(event) | Self::Writer(event) = self {
            Some(event)
        } else {
            None
        }
    }

    pub fn world(&self) -> Option<&Type> {
        if let Self::World(world) = self {
            Some(world)
        } else {
            None
        }
    }

    pub fn context(&self) -> Option<&Type> {
        if let Self::Context(context) = self {
            Some(context)
        } else {
            None
        }
    }
}

/// The last name of a type's path, and its type argument.
fn named(ty: &Type) -> Option<(&Ident, Option<&Type>)> {
    let Type::Path(path) = ungroup(ty) else {
        return None;
    };
    let last = path.path.segments.last()?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else {
        return Some((&last.ident, None));
    };
    let inner = arguments.args.iter().find_map(|argument| {
        if let GenericArgument::Type(ty) = argument {
            Some(ty)
        } else {
            None
        }
    });
    Some((&last.ident, inner))
}
