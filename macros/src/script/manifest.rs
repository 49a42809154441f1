//! A class as a constant `Manifest`, so that a host can register it without running the script.

use prebake_formats::script::{Class, Constant, Property};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::reload::option;
use crate::runtime::Runtime;

pub fn expand(class: &Class, runtime: &Runtime) -> TokenStream {
    let private = runtime.private();
    let extends = &*class.extends;
    let is_tool = class.is_tool;
    let name = option(class.name.as_deref());
    let signals = class.signals.iter().map(|signal| {
        callable(
            &signal.name.text,
            signal.arguments.iter().map(|name| &**name),
            runtime,
        )
    });
    let methods = class.methods.iter().map(|method| {
        callable(
            &method.name.text,
            method.parameters.iter().map(|own| &*own.name.text),
            runtime,
        )
    });
    let properties = class.properties.iter().map(|own| property(own, runtime));
    quote! {
        #runtime::Manifest {
            extends: #extends,
            class_name: #name,
            is_tool: #is_tool,
            signals: &[#(#signals),*],
            properties: &[#(#properties),*],
            methods: &[#(#methods),*],
            __growing: #private::Growing,
        }
    }
}

/// A signal or a method, with the names of its arguments.
fn callable<'a>(
    name: &str,
    arguments: impl Iterator<Item = &'a str>,
    runtime: &Runtime,
) -> TokenStream {
    let private = runtime.private();
    quote! {
        #runtime::Callable {
            name: #name,
            arguments: &[#(#arguments),*],
            __growing: #private::Growing
        }
    }
}

fn property(property: &Property, runtime: &Runtime) -> TokenStream {
    let Property {
        usage,
        hint,
        rset_mode,
        has_getter,
        has_setter,
        ..
    } = property;
    let private = runtime.private();
    let name = &*property.name.text;
    let hint_string = &*property.hint_string;
    let ty = format_ident!("{}", format!("{:?}", property.ty));
    let default = option(
        property
            .default
            .as_ref()
            .map(|default| constant(default, runtime)),
    );
    quote! {
        #runtime::Property {
            name: #name,
            ty: #runtime::VariantType::#ty,
            default: #default,
            usage: #usage,
            hint: #hint,
            hint_string: #hint_string,
            rset_mode: #rset_mode,
            has_getter: #has_getter,
            has_setter: #has_setter,
            __growing: #private::Growing,
        }
    }
}

/// Floats go by their bits, as an infinite one has no literal.
fn constant(constant: &Constant, runtime: &Runtime) -> TokenStream {
    let variant = match constant {
        Constant::Bool(value) => quote!(Bool(#value)),
        Constant::Int(value) => quote!(Int(#value)),
        Constant::Float(value) => {
            let bits = value.to_bits();
            quote!(Float(::core::primitive::f64::from_bits(#bits)))
        }
        Constant::Text(text) => {
            let text = &**text;
            quote!(Text(#text))
        }
        Constant::Components(parts) => {
            let bits = parts.iter().map(|part| part.to_bits());
            quote!(Components(&[#(::core::primitive::f32::from_bits(#bits)),*]))
        }
    };
    quote!(#runtime::Constant::#variant)
}
