//! Emits the methods that play a frame: `run`, `begin`, one for each stage, and `end`.
//!
//! The order of the systems is a constant that only rustc can evaluate, so the macro cannot write
//! the calls in sequence. Instead, `__run` loops over one stage's slice of `__ORDER`, and a `match`
//! turns each position into a direct call.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Index, Type, parse_quote};

use super::Emitter;
use super::input::BUILT_IN_STAGES;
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
        quote!(impl #name { #run #begin #stages #end #dispatch })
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
        quote! {
            /// Begins a frame: the world's step, `entity_init`, each `on_ready`, and
            /// `entity_remove`.
            pub fn begin(&mut self, #params) {
                #placeholders
                #private::Step::step(__world);
                self.__run(const { __ORDER.stage(0) }, #arguments);
                #private::Step::ready(__world);
                self.__run(const { __ORDER.stage(1) }, #arguments);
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
        let private = &self.private;
        let events = &self.input.events;
        let channels = (0..events.len()).map(Index::from);
        let systems = (0..self.input.systems.len()).map(Index::from);
        // An `until_read` event calls this to see how far each of its readers has got.
        let readers = quote! {
            |__visit| { #(#private::System::cursors(&self.systems.#systems, __visit);)* }
        };
        quote! {
            /// Ends a frame with each event's update system.
            pub fn end(&mut self) {
                #(<#events as #runtime::Event>::update(&mut self.events.#channels, #readers);)*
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
        let systems = self.input.systems.iter().enumerate();
        let arms = systems.map(|(position, system)| {
            let index = Index::from(position);
            // If the schedule lacks something that a system takes, the error points at that system
            // in the list. The names still resolve as the macro's own.
            let span = Span::call_site().located_at(system.span());
            let call = quote_spanned! {span=>
                self.systems.#index.__run(&mut self.events, __world, __context)
            };
            quote!(#index => #call,)
        });
        quote! {
            fn __run(&mut self, __systems: &[::core::primitive::usize], #params) {
                #placeholders
                for __system in __systems {
                    match __system { #(#arms)* _ => {} }
                }
            }
        }
    }
}
