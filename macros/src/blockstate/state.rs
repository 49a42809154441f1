//! The state struct of a list of properties, with a field for each.
//!
//! All blocks with those properties share it. Its parameter `B` is the marker type of one block,
//! and supplies that block's first id: a state's id is that plus its position. Everything else goes
//! through `AnyState`, whose code is in the runtime.

use std::collections::HashMap;

use prebake_formats::blockstate::Space;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Emitter;
use crate::names::{self, Scope};
use crate::runtime::Runtime;

/// Each struct is named after its properties, with a number if another's have the same names.
pub fn names(spaces: &[&Space]) -> Vec<Ident> {
    // A struct named `B` would be hidden by its own parameter.
    let mut scope = Scope::new(&["B"]);
    let mut counts = HashMap::new();
    let name = |space: &&Space| {
        let words: Vec<&str> = space
            .properties
            .iter()
            .map(|property| &*property.name)
            .collect();
        let name = names::camel(&words.join("_")).unwrap_or_else(|| "NoProperties".to_owned());
        let count = *counts
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        scope.claim(Some(if count == 1 {
            name
        } else {
            format!("{name}{count}")
        }))
    };
    spaces.iter().map(name).collect()
}

/// The struct `name`, with its functions and traits.
pub fn expand(emitter: &Emitter<'_>, space: &Space, name: &Ident) -> TokenStream {
    let texts: Vec<&str> = space
        .properties
        .iter()
        .map(|property| &*property.name)
        .collect();
    let fields = Scope::new(&[]).claim_all(&texts, names::snake);
    let definition = definition(emitter, space, name, &fields);
    let numbering = numbering(emitter, space, &fields);
    let runtime = emitter.runtime;
    let private = runtime.private();
    let bound = quote!(where B: #private::BlockOf<#name<B>>);
    let count = Literal::usize_unsuffixed(space.count());
    let sides = emitter.options.quads.then(|| sides(runtime));
    let value_traits = value_traits(name);
    let block_traits = block_traits(runtime, name, &bound, &count);
    quote! {
        #definition

        impl<B> #name<B> { #numbering }

        impl<B> #name<B> #bound {
            /// The block's default state.
            pub const DEFAULT: Self = Self::at(super::AnyState::__default_index(B::FIRST_ID));

            /// Every state of the block, by id.
            pub fn all()
                -> impl ::core::iter::ExactSizeIterator<Item = Self> + ::core::clone::Clone
            {
                ::core::iter::Iterator::map(0..#count, Self::at)
            }

            /// The same state, as one of any block.
            #[inline]
            #[must_use]
            pub const fn to_any(self) -> super::AnyState {
                super::AnyState::__new(B::FIRST_ID + self.position())
            }

            /// The parts that are drawn for it.
            #[inline]
            #[must_use]
            pub const fn parts(self) -> #runtime::blockstate::Parts {
                self.to_any().parts()
            }

            /// One choice per part: the very one that the game draws at this block position.
            #[inline]
            #[must_use]
            pub const fn models_at(self, x: i32, y: i32, z: i32) -> #runtime::blockstate::Drawn {
                self.to_any().models_at(x, y, z)
            }

            /// One choice per part: the one that `number`, modulo the part's total weight, falls on.
            #[inline]
            #[must_use]
            pub const fn models_with(self, number: u64) -> #runtime::blockstate::Drawn {
                self.to_any().models_with(number)
            }

            #sides
        }

        #value_traits
        #block_traits
    }
}

/// The methods that take the `quads` option.
fn sides(runtime: &Runtime) -> TokenStream {
    quote! {
        /// Whether its quads fill the whole square of that side.
        #[must_use]
        pub const fn covers(self, side: #runtime::blockstate::Side) -> bool {
            self.to_any().covers(side)
        }

        /// Whether it covers that side with quads that cannot be seen through.
        #[must_use]
        pub const fn hides(self, side: #runtime::blockstate::Side) -> bool {
            self.to_any().hides(side)
        }
    }
}

/// The struct itself. Its first field's type mentions `B`, so that a literal needs no marker field.
fn definition(emitter: &Emitter<'_>, space: &Space, name: &Ident, fields: &[Ident]) -> TokenStream {
    if fields.is_empty() {
        return quote! {
            /// The one state of a block `B` that has no properties.
            pub struct #name<B> {
                #[doc(hidden)]
                pub __block: ::core::marker::PhantomData<fn() -> B>,
            }
        };
    }
    let runtime = emitter.runtime;
    let docs = space
        .properties
        .iter()
        .map(|property| format!("The property `{}`.", property.name));
    let types = space
        .properties
        .iter()
        .enumerate()
        .map(|(position, property)| {
            let ty = emitter
                .properties
                .name(property)
                .map_or(quote!(bool), |name| quote!(super::properties::#name));
            if position == 0 {
                quote!(#runtime::blockstate::Of<B, #ty>)
            } else {
                ty
            }
        });
    let has_number = fields
        .iter()
        .any(|field| field.to_string().starts_with('_'));
    let allow = has_number.then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
    quote! {
        /// A state of a block `B` that has these properties.
        #allow
        pub struct #name<B> { #(#[doc = #docs] pub #fields: #types),* }
    }
}

/// From a state to its position among its block's, and back.
///
/// A small `match` per property, summed, is several times faster than one over the whole state.
fn numbering(emitter: &Emitter<'_>, space: &Space, fields: &[Ident]) -> TokenStream {
    let mut terms = Vec::new();
    let mut values = Vec::new();
    for ((property, &stride), field) in space.properties.iter().zip(&space.strides).zip(fields) {
        let stride = Literal::usize_unsuffixed(stride);
        let len = Literal::usize_unsuffixed(property.texts.len());
        if let Some(ty) = emitter.properties.name(property) {
            terms.push(quote!(self.#field.position() * #stride));
            values.push(quote!(#field: super::properties::#ty::at(position / #stride % #len)));
        } else {
            // The game lists `true` before `false`.
            terms.push(quote!(match self.#field { true => 0, false => #stride }));
            values.push(quote!(#field: position / #stride % 2 == 0));
        }
    }
    let marker = fields
        .is_empty()
        .then(|| quote!(__block: ::core::marker::PhantomData));
    quote! {
        #[inline]
        const fn position(self) -> u32 { 0 #(+ #terms)* }

        #[inline]
        const fn at(position: u32) -> Self { Self { #(#values,)* #marker } }
    }
}

/// What derives would give. Those would ask each trait of `B` too, and so of every block's marker.
fn value_traits(name: &Ident) -> TokenStream {
    quote! {
        impl<B> ::core::marker::Copy for #name<B> {}
        impl<B> ::core::clone::Clone for #name<B> {
            #[inline]
            fn clone(&self) -> Self { *self }
        }
        impl<B> ::core::cmp::Eq for #name<B> {}
        impl<B> ::core::cmp::PartialEq for #name<B> {
            #[inline]
            fn eq(&self, other: &Self) -> bool { self.position() == other.position() }
        }
        impl<B> ::core::hash::Hash for #name<B> {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                ::core::hash::Hasher::write_u32(hasher, self.position());
            }
        }
    }
}

/// The traits that need to know the block: its default, and conversions to and from text and
/// `AnyState`. `bound` is the `where` clause that gives it, and `count` the number of its states.
fn block_traits(
    runtime: &Runtime,
    name: &Ident,
    bound: &TokenStream,
    count: &Literal,
) -> TokenStream {
    let state = quote!(#name<B>);
    let error = quote!(#runtime::blockstate::StateError);
    let show = quote! {
        fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            ::core::fmt::Display::fmt(&self.to_any(), out)
        }
    };
    quote! {
        impl<B> ::core::default::Default for #state #bound {
            #[inline]
            fn default() -> Self { Self::DEFAULT }
        }
        impl<B> ::core::fmt::Debug for #state #bound { #show }
        impl<B> ::core::fmt::Display for #state #bound { #show }
        impl<B> ::core::str::FromStr for #state #bound {
            type Err = #error;
            fn from_str(text: &str) -> ::core::result::Result<Self, #error> {
                super::AnyState::__parse(text, B::FIRST_ID, #count).map(Self::at)
            }
        }
        impl<B> ::core::convert::From<#state> for super::AnyState #bound {
            #[inline]
            fn from(state: #state) -> Self { state.to_any() }
        }
        impl<B> ::core::convert::TryFrom<super::AnyState> for #state #bound {
            type Error = #error;
            #[inline]
            fn try_from(any: super::AnyState) -> ::core::result::Result<Self, #error> {
                any.__index(B::FIRST_ID, #count).map(Self::at)
            }
        }
    }
}
