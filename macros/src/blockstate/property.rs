//! The type of each property: `bool`, a range-checked number or an enum.
//!
//! Blocks that have the same property share its type. Each generated type has `position` and `at`,
//! which convert to and from a value's position in its list, for the state structs to number
//! themselves with.

use std::collections::{BTreeMap, BTreeSet};

use prebake_formats::blockstate::{Property, Space, Values};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::names::{self, Scope};

/// The name of each distinct property's type, unless it is a boolean.
pub struct PropertyTypes<'a>(BTreeMap<&'a Property, Ident>);

impl<'a> PropertyTypes<'a> {
    /// Names the types. Where properties of one name differ in their values, each type has its
    /// first and last value in its name, as in `Age0To7`.
    pub fn new(spaces: &[&'a Space]) -> Self {
        let all = spaces.iter().flat_map(|space| &space.properties);
        let all: BTreeSet<&Property> = all
            .filter(|property| property.values != Values::Booleans)
            .collect();
        let mut scope = Scope::new(&[]);
        let name = |&property: &&'a Property| {
            let Property { name, texts, .. } = property;
            let is_alone = all.iter().filter(|other| other.name == *name).count() == 1;
            let text = if is_alone {
                name.to_string()
            } else {
                format!("{name}_{}_to_{}", texts[0], texts[texts.len() - 1])
            };
            (property, scope.claim(names::camel(&text)))
        };
        Self(all.iter().map(name).collect())
    }

    /// The name of a property's type, or `None` for `bool`.
    pub fn name(&self, property: &Property) -> Option<&Ident> {
        self.0.get(property)
    }

    pub fn expand(&self) -> TokenStream {
        let expand = |(property, name): (&&Property, &Ident)| match &property.values {
            Values::Integers(numbers) => integer(property, name, numbers),
            _ => words(property, name),
        };
        self.0.iter().map(expand).collect()
    }
}

fn derives() -> TokenStream {
    quote! {
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash
        )]
    }
}

/// An enum with a variant for each value.
fn words(property: &Property, name: &Ident) -> TokenStream {
    let texts: Vec<&str> = property.listed().iter().map(|text| &**text).collect();
    let mut variants =
        Scope::new(if property.is_open { &["Other"] } else { &[] }).claim_all(&texts, names::camel);
    let mut docs: Vec<String> = texts.iter().map(|text| format!("`{text}`")).collect();
    if property.is_open {
        variants.push(names::ident("Other"));
        docs.push("Any value that the block's files do not mention.".to_owned());
    }
    let doc = format!("The property `{}`.", property.name);
    let derives = derives();
    let positions: Vec<Literal> = (0..variants.len()).map(Literal::usize_unsuffixed).collect();
    let len = variants.len();
    quote! {
        #[doc = #doc]
        #derives
        #[derive(::core::fmt::Debug)]
        pub enum #name { #(#[doc = #docs] #variants),* }

        impl #name {
            /// Every value, in the order of the states' ids.
            pub const ALL: [Self; #len] = [#(Self::#variants),*];

            #[inline]
            pub(super) const fn position(self) -> u32 {
                match self { #(Self::#variants => #positions),* }
            }

            #[inline]
            pub(super) const fn at(position: u32) -> Self {
                Self::ALL[position as usize]
            }
        }
    }
}

/// A struct that holds the position of its number among `numbers`.
fn integer(property: &Property, name: &Ident, numbers: &[u32]) -> TokenStream {
    let storage = if property.texts.len() <= 256 {
        quote!(u8)
    } else {
        quote!(u32)
    };
    // The least number that `Other` stands for. An open property's numbers are sorted.
    let unlisted = (0..=u32::MAX)
        .find(|number| numbers.binary_search(number).is_err())
        .filter(|_| property.is_open);
    let Conversions {
        described,
        new,
        get,
    } = match property.range() {
        Some([first, last]) if !property.is_open => Conversions::by_offset(first, last),
        _ => Conversions::by_list(property, numbers, unlisted),
    };
    let other = unlisted.map(|number| other_constant(number, numbers.len()));
    let show_other = property.is_open.then(|| {
        quote!(if *self == Self::Other {
            return __out.write_str("Other");
        })
    });
    let doc = format!("The property `{}`: a number {described}.", property.name);
    let derives = derives();
    quote! {
        #[doc = #doc]
        #derives
        pub struct #name(#storage);

        impl #name {
            #other

            /// The value, if the property has it.
            #[must_use]
            pub const fn new(number: u32) -> ::core::option::Option<Self> { #new }

            /// The number.
            #[must_use]
            pub const fn get(self) -> u32 { #get }

            #[inline]
            pub(super) const fn position(self) -> u32 { self.0 as u32 }

            #[inline]
            pub(super) const fn at(position: u32) -> Self { Self(position as #storage) }
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #show_other
                ::core::fmt::Debug::fmt(&self.get(), __out)
            }
        }
    }
}

/// The constant `Other` of an open property, whose value is at `position`.
fn other_constant(least: u32, position: usize) -> TokenStream {
    let doc = format!(
        "Any number that the block's files do not mention. `get` gives the least of them, {least}."
    );
    let position = Literal::usize_unsuffixed(position);
    quote! {
        #[doc = #doc]
        #[allow(non_upper_case_globals)]
        pub const Other: Self = Self(#position);
    }
}

/// How an integer property converts between a number and its position.
struct Conversions {
    /// Which numbers it has, for its documentation.
    described: String,
    /// The body of `new`, which takes a `number`.
    new: TokenStream,
    /// The body of `get`.
    get: TokenStream,
}

impl Conversions {
    /// For numbers that count up by one.
    fn by_offset(first: u32, last: u32) -> Self {
        let new = quote! {
            match number {
                #first..=#last => ::core::option::Option::Some(Self::at(number - #first)),
                _ => ::core::option::Option::None
            }
        };
        Self {
            described: format!("from {first} to {last}"),
            new,
            get: quote!(self.position() + #first),
        }
    }

    /// For any numbers. `unlisted` is what `get` gives for `Other`.
    fn by_list(property: &Property, numbers: &[u32], unlisted: Option<u32>) -> Self {
        let some = quote!(::core::option::Option::Some);
        let positions = (0..numbers.len()).map(Literal::usize_unsuffixed);
        let all = numbers.iter().chain(&unlisted);
        let rest = if property.is_open {
            quote!(#some(Self::Other))
        } else {
            quote!(::core::option::Option::None)
        };
        Self {
            described: format!("out of {}", property.texts.join(", ")),
            new: quote!(match number { #(#numbers => #some(Self(#positions)),)* _ => #rest }),
            get: quote!([#(#all),*][self.0 as usize]),
        }
    }
}
