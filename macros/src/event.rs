//! `#[register_event]`: implements `Event` for a struct, an enum or an alias, which stays as it is.
//!
//! The impl holds the two things that a schedule needs to know about an event: the capacity of its
//! channel, and how the channel drops old events at the end of a frame.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Error, Generics, Ident, Path, Result, Token, Visibility};

use crate::args;
use crate::runtime::Runtime;

pub fn expand(attr: TokenStream, item: &TokenStream) -> TokenStream {
    let (options, option_error) = match Options::parse.parse2(attr) {
        Ok(options) => (options, None),
        Err(error) => (Options::default(), Some(error.into_compile_error())),
    };
    let event = match EventType::parse.parse2(item.clone()) {
        Ok(event) => event,
        Err(error) => {
            let error = error.into_compile_error();
            return quote!(#error #item);
        }
    };
    // A generic type is refused but registered all the same, so that its uses add no errors.
    let generics_error = event.check_generics().err().map(Error::into_compile_error);
    let implementation = implement(&event, options);
    quote!(#item #option_error #generics_error #implementation)
}

fn implement(event: &EventType, options: Options) -> TokenStream {
    let EventType { name, generics } = event;
    let (params, arguments, bounds) = generics.split_for_impl();
    let bounds = if generics.params.is_empty() {
        quote!(#bounds)
    } else {
        // `Event` requires this, and without it rustc would add an error to ours.
        let predicates = bounds.into_iter().flat_map(|bounds| &bounds.predicates);
        quote!(where Self: 'static, #(#predicates),*)
    };

    let runtime = Runtime::find(options.krate.as_ref());
    let private = runtime.private();
    let capacity = options.capacity.unwrap_or_else(|| quote!(0));
    let mut holders = quote!(::core::option::Option::None);
    let mut update = quote!(__events.update());
    if options.until_read {
        let cursor = quote!(::core::any::TypeId::of::<#runtime::Cursor<Self>>());
        holders = quote!(::core::option::Option::Some(#cursor));
        update = quote!(__events.update_keeping_unread(__readers.cursors()));
    }
    quote! {
        #[automatically_derived]
        impl #params #runtime::Event for #name #arguments #bounds {
            const CAPACITY: ::core::primitive::usize = #capacity;
            const HOLDERS: ::core::option::Option<::core::any::TypeId> = #holders;

            #[inline]
            fn update(
                __events: &mut #runtime::Events<Self>,
                __readers: #private::ReadersOf<'_, impl #private::Systems>,
            ) {
                #update;
            }
        }
    }
}

/// The arguments of the attribute.
#[derive(Default)]
struct Options {
    /// An expression for the number of events a frame that the channel starts with room for.
    capacity: Option<TokenStream>,
    /// Whether an event is kept until every reader in the schedule has read it.
    until_read: bool,
    krate: Option<Path>,
}

impl Options {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut options = Self::default();
        args::named(input, &["capacity", "until_read", "crate"], &[], |name| {
            match name {
                "capacity" => {
                    input.parse::<Token![=]>()?;
                    options.capacity = Some(args::until_comma(input)?);
                }
                "until_read" => options.until_read = true,
                _ => options.krate = Some(args::value(input)?),
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// The struct, enum or alias that the attribute is on.
struct EventType {
    name: Ident,
    generics: Generics,
}

impl EventType {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let whole = input.fork();
        input.call(Attribute::parse_outer)?;
        input.parse::<Visibility>()?;
        let event = if input.parse::<Option<Token![type]>>()?.is_some() {
            Self {
                name: input.parse()?,
                generics: input.parse()?,
            }
        } else if input.peek(Token![struct]) || input.peek(Token![enum]) {
            let item: DeriveInput = whole.parse()?;
            Self {
                name: item.ident,
                generics: item.generics,
            }
        } else {
            let message =
                "an event is a struct, an enum, or an alias of an instance of a generic one";
            return Err(input.error(message));
        };
        // The rest is rustc's to check, but syn insists that it is consumed.
        input.parse::<TokenStream>()?;
        Ok(event)
    }

    /// Refuses a type that has lifetimes or other generic parameters.
    fn check_generics(&self) -> Result<()> {
        let Self { name, generics } = self;
        if let Some(lifetime) = generics.lifetimes().next() {
            let message = "an event cannot borrow, as it outlives the system that writes it; \
                           let it own its data";
            return Err(Error::new_spanned(lifetime, message));
        }
        if !generics.params.is_empty() {
            let message = format!(
                "register each instance of a generic event instead: \
                 `#[register_event] type Name = {name}<..>;`"
            );
            return Err(Error::new_spanned(generics, message));
        }
        Ok(())
    }
}
