//! The type of each property: `bool`, a range-checked number or an enum.

use std::collections::{BTreeMap, BTreeSet};

use prebake_formats::blockstate::{Property, Space, Values};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::names::{self, Scope};

/// The name of each distinct property's type, unless it is a boolean.
pub struct PropertyTypes<'a>(BTreeMap<&'a Property, Ident>);

impl<'a> PropertyTypes<'a> {
    /// Where one name has several lists of values, each type has its first and last in its name.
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
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
    }
}

fn words(property: &Property, name: &Ident) -> TokenStream {
    let texts: Vec<&str> = property.listed().iter().map(|text| &**text).collect();
    let mut variants =
        Scope::new(if property.is_open { &["Other"] } else { &[] }).claim_all(&texts, names::camel);
    let mut docs: Vec<String> = texts.iter().map(|text| format!("`{text}`")).collect();
    if property.is_open {
        variants.push(names::ident("Other"));
        docs.push("Any value that the block's files do not mention.".to_owned());
    }
    let (doc, derives) = (format!("The property `{}`.", property.name), derives());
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
    let (some, none) = (
        quote!(::core::option::Option::Some),
        quote!(::core::option::Option::None),
    );
    // An open property's numbers are sorted.
    let unlisted = (0..=u32::MAX)
        .find(|number| numbers.binary_search(number).is_err())
        .filter(|_| property.is_open);
    let (doc, new, get) = if let Some([first, last]) =
        property.range().filter(|_| !property.is_open)
    {
        let new =
            quote!(match number { #first..=#last => #some(Self::at(number - #first)), _ => #none });
        (
            format!("from {first} to {last}"),
            new,
            quote!(self.position() + #first),
        )
    } else {
        let (positions, all) = (
            (0..numbers.len()).map(Literal::usize_unsuffixed),
            numbers.iter().chain(&unlisted),
        );
        let rest = if property.is_open {
            quote!(#some(Self::Other))
        } else {
            none
        };
        let new = quote!(match number { #(#numbers => #some(Self(#positions)),)* _ => #rest });
        (
            format!("out of {}", property.texts.join(", ")),
            new,
            quote!([#(#all),*][self.0 as usize]),
        )
    };
    let other = unlisted.map(|number| {
        let doc = format!("Any number that the block's files do not mention. `get` gives the least of them, {number}.");
        let position = Literal::usize_unsuffixed(numbers.len());
        quote!(#[doc = #doc] #[allow(non_upper_case_globals)] pub const Other: Self = Self(#position);)
    });
    let show_other = property.is_open.then(|| {
        quote!(if *self == Self::Other {
            return __out.write_str("Other");
        })
    });
    let (doc, derives) = (
        format!("The property `{}`: a number {doc}.", property.name),
        derives(),
    );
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
