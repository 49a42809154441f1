//! Emits the methods that play a frame: `run`, `begin`, one for each stage, and `end`.
//!
//! The order of the systems is a constant that only rustc can evaluate, so the macro cannot write
//! the calls in sequence. Instead, `__run` loops over one stage's slice of `__ORDER`, and a `match`
//! turns each position into a direct call.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Type, parse_quote};

use super::input::BUILT_IN_STAGES;
use super::{Emitter, batch};
use crate::args::ungroup;

/// How the methods of a frame take the world and the context, and pass them on.
#[derive(Default)]
struct Signature {
    /// Such as `__world: &mut World,`.
    params: TokenStream,
    /// Such as `__world,`.
    arguments: TokenStream,
    /// Such as `let __context = &mut ();`, for each of the two that is not a parameter.
    placeholders: TokenStream,
}

impl Signature {
    /// Adds a parameter, or a placeholder if its type is missing or `()`.
    fn add(&mut self, name: &TokenStream, ty: Option<&Type>) {
        match ty {
            Some(ty) if !is_unit(ty) => {
                self.params.extend(quote!(#name: &mut #ty,));
                self.arguments.extend(quote!(#name,));
            }
            _ => self.placeholders.extend(quote!(let #name = &mut ();)),
        }
    }
}

fn is_unit(ty: &Type) -> bool {
    matches!(ungroup(ty), Type::Tuple(tuple) if tuple.elems.is_empty())
}

/// The name of the method that runs a stage.
fn stage_method_name(stage: &Ident) -> Ident {
    format_ident!("run_{}", stage, span = Span::call_site())
}

impl Emitter<'_> {
    pub(super) fn frame(&self) -> TokenStream {
        let name = &self.header.name;
        let signature = self.signature();
        let run = self.run(&signature);
        let begin = self.begin(&signature);
        let stages = self.stages(&signature);
        let end = self.end();
        let dispatch = self.dispatch(&signature);
        let cursors = self.cursors();
        quote!(impl #name { #run #begin #stages #end #dispatch } #cursors)
    }

    fn signature(&self) -> Signature {
        let runtime = &self.runtime;
        let default_world = parse_quote!(#runtime::World);
        let world = self.input.world.as_ref().unwrap_or(&default_world);
        let mut signature = Signature::default();
        signature.add(&quote!(__world), Some(world));
        signature.add(&quote!(__context), self.input.context.as_ref());
        signature
    }

    fn run(&self, signature: &Signature) -> TokenStream {
        let Signature {
            params, arguments, ..
        } = signature;
        let stages = self.input.stages.iter().map(stage_method_name);
        quote! {
            /// Plays one frame: `begin`, each stage once, and `end`.
            pub fn run(&mut self, #params) {
                self.begin(#arguments);
                #(self.#stages(#arguments);)*
                self.end();
            }
        }
    }

    /// The method that runs the [`BUILT_IN_STAGES`], which are the first two of the order.
    fn begin(&self, signature: &Signature) -> TokenStream {
        let Signature {
            params,
            arguments,
            placeholders,
        } = signature;
        let private = &self.private;
        let progress = batch::field_after(self.input.systems.len());
        let progress = quote!(self.systems.#progress);
        quote! {
            /// Begins a frame: the world's step, `entity_init`, each `on_ready`, and
            /// `entity_remove`.
            pub fn begin(&mut self, #params) {
                #placeholders
                if #progress.is_under_way() {
                    self.__finish_begin(#arguments);
                }
                #private::Step::step(__world);
                #progress.start();
                self.__finish_begin(#arguments);
            }

            #[inline]
            fn __finish_begin(&mut self, #params) {
                #placeholders
                let __init = const { __ORDER.stage(0) };
                let __remove = const { __ORDER.stage(1) };
                while let ::core::option::Option::Some(__next) = #progress.next(0, __init) {
                    self.__run(__next, #arguments);
                }
                #private::Step::ready(__world);
                while let ::core::option::Option::Some(__next) =
                    #progress.next(__init.len(), __remove)
                {
                    self.__run(__next, #arguments);
                }
                #progress.finish();
            }
        }
    }

    /// A method for each of the other stages.
    fn stages(&self, signature: &Signature) -> TokenStream {
        let Signature {
            params, arguments, ..
        } = signature;
        let mut methods = TokenStream::new();
        for (position, stage) in (BUILT_IN_STAGES.len()..).zip(&self.input.stages) {
            let method = stage_method_name(stage);
            let doc = format!(
                "Runs the systems of the stage `{}`, any number of times between `begin` and \
                 `end`.",
                stage.unraw()
            );
            methods.extend(quote! {
                #[doc = #doc]
                pub fn #method(&mut self, #params) {
                    self.__run(const { __ORDER.stage(#position) }, #arguments);
                }
            });
        }
        methods
    }

    fn end(&self) -> TokenStream {
        let runtime = &self.runtime;
        let events = &self.input.events;
        let readers = batch::field_after(events.len());
        let updates = batch::split(events, |position, event| {
            let channel = batch::field(position);
            let readers = quote!(self.events.#readers.of(#position, &self.systems));
            quote!(<#event as #runtime::Event>::update(&mut self.events.#channel, #readers);)
        });
        let updates = batch::outline(&updates, &self.private, |updates| quote!({ #updates }));
        quote! {
            /// Ends a frame with each event's update system.
            pub fn end(&mut self) {
                #(#updates;)*
            }
        }
    }

    /// The way from a system's position to its cursors, by which an `until_read` event sees how far
    /// its readers have got.
    fn cursors(&self) -> TokenStream {
        let private = &self.private;
        let states = &self.states;
        let len = self.input.systems.len();
        let positions = 0..len;
        let fields = (0..len).map(batch::field);
        quote! {
            impl #private::Systems for #states {
                const LEN: ::core::primitive::usize = #len;

                #[inline]
                fn cursor(
                    &self,
                    __system: ::core::primitive::usize,
                    __reader: ::core::primitive::usize,
                ) -> ::core::option::Option<&dyn ::core::any::Any> {
                    match __system {
                        #(#positions => #private::System::cursor(&self.#fields, __reader),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        }
    }

    /// The method `__run`, which calls the systems at the given positions.
    fn dispatch(&self, signature: &Signature) -> TokenStream {
        let Signature {
            params,
            placeholders,
            ..
        } = signature;
        let arms = batch::split(&self.input.systems, |position, system| {
            let index = batch::field(position);
            // If the schedule lacks something that a system takes, the error points at that system
            // in the list. The names still resolve as the macro's own.
            let span = Span::call_site().located_at(system.span());
            let call = quote_spanned! {span=>
                self.systems.#index.__run(&mut self.events, __world, __context)
            };
            quote!(#position => #call,)
        });
        let [arms] = &arms[..] else {
            return dispatch_batches(&arms, signature);
        };
        quote! {
            fn __run(&mut self, __systems: &[::core::primitive::usize], #params) {
                #placeholders
                for __system in __systems {
                    match *__system { #arms _ => {} }
                }
            }
        }
    }
}

/// `__run` for a long schedule, and a method for the `match` arms of each batch.
///
/// A batch runs systems for as long as they are its own, and gives the rest. It is no closure,
/// whose captures the optimiser would load again after each write.
fn dispatch_batches(arms: &[TokenStream], signature: &Signature) -> TokenStream {
    let Signature {
        params,
        arguments,
        placeholders,
    } = signature;
    let numbers = 0..arms.len();
    let methods: Vec<Ident> = numbers
        .clone()
        .map(|number| format_ident!("__run_{number}"))
        .collect();
    let batch_of_next = batch::of(&quote!(*__next));
    let list = quote!([::core::primitive::usize]);
    quote! {
        fn __run(&mut self, mut __systems: &#list, #params) {
            while let [__next, ..] = __systems {
                __systems = match #batch_of_next {
                    #(#numbers => self.#methods(__systems, #arguments),)*
                    _ => &[],
                };
            }
        }

        #(
            #[inline(never)]
            fn #methods<'__l>(&mut self, mut __systems: &'__l #list, #params) -> &'__l #list {
                #placeholders
                while let [__system, __later @ ..] = __systems {
                    match *__system { #arms _ => break }
                    __systems = __later;
                }
                __systems
            }
        )*
    }
}
