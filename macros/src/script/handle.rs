//! A handle's function for each property, method and signal.

use prebake_formats::script::{Method, Parameter, VariantType};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::members::{Members, NamedProperty};
use super::types;
use crate::names::{self, Scope, code_span};
use crate::runtime::Runtime;

pub fn expand(members: &Members<'_>, runtime: &Runtime) -> TokenStream {
    let properties = members
        .properties
        .iter()
        .map(|named| property(named, runtime));
    let methods = members
        .methods
        .iter()
        .map(|(position, own, function)| method(*position, own, function, runtime));
    let signals = members.signals.iter().map(|(signal, function)| {
        let (name, arity, private) = (&*signal.name.text, signal.arguments.len(), runtime.private());
        let doc = format!("The signal {}.", code_span(&format!("{name}({})", signal.arguments.join(", "))));
        quote! {
            #[doc = #doc]
            pub fn #function(&self) -> #runtime::Signal<'_, #arity> { #private::signal(&self.0, #name) }
        }
    });
    quote!(#(#properties)* #(#methods)* #(#signals)*)
}

fn property(
    NamedProperty {
        property,
        getter,
        setter,
    }: &NamedProperty<'_>,
    runtime: &Runtime,
) -> TokenStream {
    let (name, ty) = (&*property.name.text, types::plain(property.ty));
    let (owned, taken) = (types::owned(ty, runtime), types::taken(ty, runtime));
    let [get, set] =
        ["Reads", "Writes"].map(|verb| format!("{verb} the property {}.", code_span(name)));
    quote! {
        #[doc = #get]
        pub fn #getter(&self) -> #runtime::Result<#owned> { self.0.get(#name) }

        #[doc = #set]
        pub fn #setter(&self, __value: #taken) -> #runtime::Result<()> { self.0.set(#name, __value) }
    }
}

/// How many arguments go into one tuple, of the 16 items that mlua takes.
const TUPLE_ITEMS: usize = 15;

fn method(position: usize, method: &Method, function: &Ident, runtime: &Runtime) -> TokenStream {
    let (private, mut scope) = (runtime.private(), Scope::new(&[]));
    let names: Vec<Ident> = method
        .parameters
        .iter()
        .map(|parameter| scope.claim(names::snake(&parameter.name.text)))
        .collect();
    let types = method
        .parameters
        .iter()
        .map(|parameter| types::taken(parameter.annotated, runtime));
    let rest = method
        .is_variadic
        .then(|| quote!(__rest: &[#runtime::Variant]));
    let last = if method.is_variadic {
        quote!(#private::spread(__rest))
    } else {
        quote!(())
    };
    let passed = method
        .parameters
        .iter()
        .zip(&names)
        .map(|(parameter, name)| argument(parameter, name, &private));
    let passed: Vec<TokenStream> = std::iter::once(quote!(#private::receiver(&self.0)))
        .chain(passed)
        .collect();
    // mlua spreads a tuple's last item, and checks Lua's stack once per tuple.
    let arguments = passed
        .chunks(TUPLE_ITEMS)
        .rev()
        .fold(last, |later, items| quote!((#(#items,)* #later)));
    let returns: Vec<TokenStream> = method
        .returns
        .iter()
        .map(|&annotated| types::owned(annotated, runtime))
        .collect();
    let (returned, call) = match &returns[..] {
        [] => (
            quote!(#runtime::Variant),
            quote!(#private::call(&self.0, #position, #arguments)),
        ),
        [only] => (
            only.clone(),
            quote!(#private::call(&self.0, #position, #arguments)),
        ),
        several => {
            let values = several.iter().map(|_| quote!(__values.take()?));
            let call = quote!(let mut __values = #private::call_for_many(&self.0, #position, #arguments)?;);
            (
                quote!((#(#several),*)),
                quote!(#call ::core::result::Result::Ok((#(#values),*))),
            )
        }
    };
    let doc = format!("Calls the method {}.", code_span(&method.name.text));
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #function(&self, #(#names: #types,)* #rest) -> #runtime::Result<#returned> { #call }
    }
}

/// Lua's own types go straight onto its stack.
fn argument(parameter: &Parameter, name: &Ident, private: &TokenStream) -> TokenStream {
    match parameter.annotated.ty {
        VariantType::Bool | VariantType::Int | VariantType::Float | VariantType::String => {
            quote!(#name)
        }
        _ => quote!(#private::Passed(::core::convert::Into::into(#name))),
    }
}
