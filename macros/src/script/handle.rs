//! A handle's function for each property, method and signal.
//!
//! Each is one call into `prebake-lua`. Properties and signals go by their Lua names, and methods
//! by their positions in the manifest.

use prebake_formats::script::{
    Accessors, Function, Method, Parameter, Property, Script, Signal, VariantType,
};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::types;
use crate::names::{self, Scope, code_span};
use crate::runtime::Runtime;

/// How many arguments go into one tuple, of the 16 items that mlua takes.
const TUPLE_ITEMS: usize = 15;

pub fn expand(script: &Script, runtime: &Runtime) -> TokenStream {
    let Script { class, members, .. } = script;
    let mut functions = TokenStream::new();
    for accessors in &members.properties {
        functions.extend(property(
            &class.properties[accessors.position],
            accessors,
            runtime,
        ));
    }
    for Function { position, name } in &members.methods {
        functions.extend(method(&class.methods[*position], *position, name, runtime));
    }
    for Function { position, name } in &members.signals {
        functions.extend(signal(&class.signals[*position], name, runtime));
    }
    functions
}

fn property(property: &Property, accessors: &Accessors, runtime: &Runtime) -> TokenStream {
    let name = &*property.name.text;
    let getter = names::ident(&accessors.getter);
    let setter = names::ident(&accessors.setter);
    let owned = types::owned(types::plain(property.ty), runtime);
    let taken = types::taken(types::plain(property.ty), runtime);
    let getter_doc = format!("Reads the property {}.", code_span(name));
    let setter_doc = format!("Writes the property {}.", code_span(name));
    quote! {
        #[doc = #getter_doc]
        pub fn #getter(&self) -> #runtime::Result<#owned> { self.0.get(#name) }

        #[doc = #setter_doc]
        pub fn #setter(&self, __value: #taken) -> #runtime::Result<()> {
            self.0.set(#name, __value)
        }
    }
}

fn signal(signal: &Signal, function: &str, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let function = names::ident(function);
    let name = &*signal.name.text;
    let arity = signal.arguments.len();
    let signature = format!("{name}({})", signal.arguments.join(", "));
    let doc = format!("The signal {}.", code_span(&signature));
    quote! {
        #[doc = #doc]
        pub fn #function(&self) -> #runtime::Signal<'_, #arity> { #private::signal(&self.0, #name) }
    }
}

fn method(method: &Method, position: usize, function: &str, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let function = names::ident(function);
    let mut scope = Scope::new(&[]);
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
    let returned = return_type(method, runtime);

    let arguments = arguments(method, &names, &private);
    let body = if method.returns.len() <= 1 {
        quote!(#private::call(&self.0, #position, #arguments))
    } else {
        let values = method.returns.iter().map(|_| quote!(__values.take()?));
        quote! {
            let mut __values = #private::call_for_many(&self.0, #position, #arguments)?;
            ::core::result::Result::Ok((#(#values),*))
        }
    };
    let doc = format!("Calls the method {}.", code_span(&method.name.text));
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #function(&self, #(#names: #types,)* #rest) -> #runtime::Result<#returned> { #body }
    }
}

/// A `Variant` if the method's comments name no type, and a tuple if they name several.
fn return_type(method: &Method, runtime: &Runtime) -> TokenStream {
    match &method.returns[..] {
        [] => quote!(#runtime::Variant),
        [only] => types::owned(*only, runtime),
        several => {
            let types = several.iter().map(|&ty| types::owned(ty, runtime));
            quote!((#(#types),*))
        }
    }
}

/// The instance and the arguments as nested tuples: `(receiver, a1, .., a14, (a15, a16, ()))`.
///
/// mlua spreads a tuple's last item, and checks Lua's stack once per tuple.
fn arguments(method: &Method, names: &[Ident], private: &TokenStream) -> TokenStream {
    let mut passed = vec![quote!(#private::receiver(&self.0))];
    for (parameter, name) in method.parameters.iter().zip(names) {
        passed.push(argument(parameter, name, private));
    }
    let last = if method.is_variadic {
        quote!(#private::spread(__rest))
    } else {
        quote!(())
    };
    passed
        .chunks(TUPLE_ITEMS)
        .rfold(last, |later, items| quote!((#(#items,)* #later)))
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
