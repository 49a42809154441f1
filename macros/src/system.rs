//! `#[system]`: beside the function, a struct of the same name that holds its state and runs it.

mod options;
mod param;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Path, Type};

use crate::runtime::Runtime;
use options::{Condition, Options};
use param::{Function, Param};

/// The stage of a system that names none.
pub const DEFAULT_STAGE: &str = "update";

pub fn expand(attr: TokenStream, item: &TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    let options = Options::parse
        .parse2(attr)
        .map_err(|error| errors.push(error))
        .unwrap_or_default();
    let function = Function::parse(item.clone(), &mut errors);
    let is_sound = errors.is_empty();
    let errors = errors.into_iter().map(syn::Error::into_compile_error);
    let Some(function) = function else {
        return quote!(#item #(#errors)*);
    };

    // After a mistake the system still exists, but does nothing, so that its schedule adds no errors.
    let runtime = Runtime::find(options.krate.as_ref());
    let params = if is_sound { &function.params[..] } else { &[] };
    let emitter = Emitter {
        function: &function,
        params,
        options: &options,
        private: runtime.private(),
        runtime,
    };
    let (state, run) = (emitter.state(), emitter.run(is_sound));
    quote!(#item #(#errors)* #state #run)
}

struct Emitter<'a> {
    function: &'a Function,
    params: &'a [Param],
    options: &'a Options,
    runtime: Runtime,
    private: TokenStream,
}

impl Emitter<'_> {
    fn state(&self) -> TokenStream {
        let Self {
            function: Function { vis, name, .. },
            options,
            runtime,
            private,
            ..
        } = self;
        let (mut fields, mut values, mut cursors) = (Vec::new(), Vec::new(), Vec::new());
        for (position, param) in self.params.iter().enumerate() {
            let field = field(position);
            let (ty, value) = match param {
                Param::Reader(event) => (
                    quote!(#runtime::Cursor<#event>),
                    quote!(#private::first_cursor()),
                ),
                Param::Writer(event) => (
                    quote!(#private::Outbox<#event>),
                    quote!(#private::Outbox::new()),
                ),
                Param::Local(ty) => (
                    quote!(#ty),
                    quote!(<#ty as ::core::default::Default>::default()),
                ),
                Param::World(_) | Param::Context(_) => continue,
            };
            fields.push(quote!(#field: #ty));
            values.push(quote!(#field: #value));
            cursors.extend(matches!(param, Param::Reader(_)).then_some(field));
        }
        let text = name.unraw().to_string();
        let stage = options
            .stage
            .as_ref()
            .map_or(DEFAULT_STAGE.to_owned(), |stage| stage.unraw().to_string());
        let ids = |systems: &[Path]| quote!(&[#(<#systems as #private::System>::ID),*]);
        let (before, after) = (ids(&options.before), ids(&options.after));
        let own = self.own_name();
        quote! {
            #[doc(hidden)]
            #[allow(non_camel_case_types)]
            #vis struct #own { #(#fields),* }

            impl #private::System for #own {
                const ID: #private::Name = #private::Name {
                    text: #text,
                    ..#private::Name::new(::core::concat!(::core::module_path!(), "::", #text, ":", ::core::line!()))
                };
                const INFO: #private::order::System =
                    #private::order::System { id: Self::ID, stage: #private::Name::new(#stage), before: #before, after: #after };

                fn new() -> Self { Self { #(#values),* } }

                #[inline]
                fn cursors<__T: 'static>(&self, __visit: &mut dyn ::core::ops::FnMut(&#runtime::Cursor<__T>)) {
                    #(#private::offer(&self.#cursors, __visit);)*
                }
            }
        }
    }

    /// The function's name, placed in the macro so that no lint takes the struct for the user's.
    fn own_name(&self) -> syn::Ident {
        let mut name = self.function.name.clone();
        name.set_span(proc_macro2::Span::call_site().located_at(name.span()));
        name
    }

    fn run(&self, is_sound: bool) -> TokenStream {
        let Self {
            function: Function { name, .. },
            private,
            ..
        } = self;
        let condition_params = self
            .options
            .run_if
            .iter()
            .flat_map(Condition::params)
            .filter(|_| is_sound);
        let all: Vec<&Param> = self.params.iter().chain(condition_params).collect();
        let events = all.iter().filter_map(|param| param.event());
        let worlds = all.iter().filter_map(|param| param.world());
        let context = all.iter().find_map(|param| param.context());
        let context = context.map_or(
            quote!((impl ?::core::marker::Sized)),
            |context| quote!(#context),
        );

        let (mut open, mut close) = (Vec::new(), Vec::new());
        for (position, param) in self.params.iter().enumerate() {
            if let Param::Writer(event) = param {
                let (field, channel) = (
                    field(position),
                    quote!(#private::Has::<#event>::channel_mut(__events)),
                );
                open.push(quote!(self.#field.open(#channel);));
                close.push(quote!(self.#field.close(#channel);));
            }
        }
        let arguments = self
            .params
            .iter()
            .enumerate()
            .map(|(position, param)| self.argument(position, param));
        let condition = self
            .options
            .run_if
            .as_ref()
            .map(|condition| self.condition(condition))
            .into_iter();
        let body =
            is_sound.then(|| quote! { #(if !#condition { return; })* #(#open)* #name(#(#arguments),*); #(#close)* });
        let own = self.own_name();
        quote! {
            impl #own {
                #[doc(hidden)]
                #[inline]
                pub fn __run<__E: #(#private::Has<#events> +)*, __W: #(#private::AsWorld<#worlds> +)*>(
                    &mut self,
                    __events: &mut __E,
                    __world: &mut __W,
                    __context: &mut #context,
                ) {
                    #body
                }
            }
        }
    }

    fn argument(&self, position: usize, param: &Param) -> TokenStream {
        let (runtime, private, field) = (&self.runtime, &self.private, field(position));
        match param {
            Param::Reader(event) => {
                quote!(#private::Has::<#event>::channel(__events).reader(&mut self.#field))
            }
            Param::Writer(_) => quote!(self.#field.writer()),
            Param::Local(_) => quote!(#runtime::Local::new(&mut self.#field)),
            Param::World(world) => self.world(world),
            Param::Context(_) => quote!(__context),
        }
    }

    fn world(&self, world: &Type) -> TokenStream {
        let private = &self.private;
        quote!(#private::AsWorld::<#world>::as_world(__world))
    }

    fn condition(&self, condition: &Condition) -> TokenStream {
        let private = &self.private;
        match condition {
            Condition::Closure { closure, params } => {
                let arguments = params.iter().map(|param| self.argument(0, param));
                quote!((#closure)(#(#arguments),*))
            }
            Condition::Function(function) => {
                let (world, context) = (
                    self.params.iter().find_map(Param::world),
                    self.params.iter().find_map(Param::context),
                );
                let types = [world, context].map(|ty| ty.map_or(quote!(()), |ty| quote!(#ty)));
                let world = world.map_or(quote!(&()), |world| self.world(world));
                let context = context.map_or(quote!(&()), |_| quote!(__context));
                quote!(#private::Condition::<#(#types,)* _>::holds(#function, #world, #context))
            }
        }
    }
}

fn field(position: usize) -> syn::Ident {
    format_ident!("__param_{position}")
}
