//! The parameters of a system or of its run condition.
//!
//! A macro cannot resolve a type, so parameters are told apart by the last name in their type's
//! path. A reference to anything that is not named `World` is the context.

use proc_macro2::TokenTree;
use syn::parse::ParseStream;
use syn::{Attribute, Error, GenericArgument, PathArguments, Result, Token, Type};

use crate::args::ungroup;

/// What a parameter asks the schedule for. Each variant holds the `T` of its description.
pub enum Param {
    /// `EventReader<T>`.
    Reader(Type),
    /// `EventWriter<T>`.
    Writer(Type),
    /// `Local<T>`.
    Local(Type),
    /// `&T` or `&mut T`, where `T` is named `World`.
    World(Type),
    /// Any other `&T` or `&mut T`.
    Context(Type),
}

/// The types of `pattern: Type, ..`. syn parses a pattern only with its `full` feature.
pub fn types(input: ParseStream<'_>) -> Result<Vec<Type>> {
    let mut types = Vec::new();
    while !input.is_empty() {
        let attrs = input.call(Attribute::parse_outer)?;
        if let Some(cfg) = attrs.iter().find(|attr| attr.path().is_ident("cfg")) {
            let message = "a parameter cannot be conditional; put the `cfg` on the whole system";
            return Err(Error::new_spanned(cfg, message));
        }
        skip_pattern(input)?;
        input.parse::<Token![:]>()?;
        types.push(input.parse()?);
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(types)
}

/// Skips to the next `:` that is not half of a `::`.
fn skip_pattern(input: ParseStream<'_>) -> Result<()> {
    let span = input.span();
    while input.parse::<Option<Token![::]>>()?.is_some() || !input.peek(Token![:]) {
        if input.is_empty() || input.peek(Token![self]) {
            let message = "a system is a free function, and each parameter has a type";
            return Err(Error::new(span, message));
        }
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

impl Param {
    /// Classifies a parameter by its type.
    pub fn new(ty: &Type) -> Result<Self> {
        let param = match ungroup(ty) {
            Type::Reference(reference) => Self::by_reference(&reference.elem),
            _ => Self::by_value(ty),
        };
        param.map_err(|help| {
            Error::new_spanned(ty, format!("a system cannot take this parameter; {help}"))
        })
    }

    /// A parameter of the type `ty`, or the help for its error.
    fn by_value(ty: &Type) -> std::result::Result<Self, &'static str> {
        let TypeName { name, argument } = TypeName::of(ty);
        match (name.as_str(), argument) {
            ("EventReader", Some(event)) => Ok(Self::Reader(event.clone())),
            ("EventWriter", Some(event)) => Ok(Self::Writer(event.clone())),
            ("Local", Some(value)) => Ok(Self::Local(value.clone())),
            _ => Err("it takes `EventReader<T>`, `EventWriter<T>`, `Local<T>`, \
                      and a reference to the `World` or to the context"),
        }
    }

    /// A parameter that is a reference to `ty`, or the help for its error.
    fn by_reference(ty: &Type) -> std::result::Result<Self, &'static str> {
        let TypeName { name, argument } = TypeName::of(ty);
        match name.as_str() {
            "World" => Ok(Self::World(ty.clone())),
            "EventReader" | "EventWriter" | "Local" => Err("take it by value"),
            "Events" if argument.is_some() => Err("take an `EventReader` or an `EventWriter`"),
            _ => Ok(Self::Context(ty.clone())),
        }
    }

    pub fn event(&self) -> Option<&Type> {
        match self {
            Self::Reader(event) | Self::Writer(event) => Some(event),
            _ => None,
        }
    }

    pub fn world(&self) -> Option<&Type> {
        match self {
            Self::World(world) => Some(world),
            _ => None,
        }
    }

    pub fn context(&self) -> Option<&Type> {
        match self {
            Self::Context(context) => Some(context),
            _ => None,
        }
    }
}

/// The end of a type's path: `Local` and `u32` for `prebake::Local<'_, u32>`.
#[derive(Default)]
struct TypeName<'a> {
    /// Empty if the type is not a path.
    name: String,
    /// The first argument that is a type.
    argument: Option<&'a Type>,
}

impl<'a> TypeName<'a> {
    fn of(ty: &'a Type) -> Self {
        if let Type::Path(path) = ungroup(ty)
            && let Some(last) = path.path.segments.last()
        {
            return Self {
                name: last.ident.to_string(),
                argument: first_type(&last.arguments),
            };
        }
        Self::default()
    }
}

fn first_type(arguments: &PathArguments) -> Option<&Type> {
    let PathArguments::AngleBracketed(arguments) = arguments else {
        return None;
    };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
