//! `schedule!`: a struct of one channel per event and one state per system, and the code of a frame.

mod cfg;
mod input;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Index, Type};

use crate::args::{self, Grammar, Header};
use crate::runtime::Runtime;
use input::{Input, LIFE_STAGES};

const GRAMMAR: Grammar<Input> = Grammar {
    usage: "pub struct Name { events: [..], systems: [..] }",
    keyword: "struct",
    body: Input::parse,
    flags: None,
};

pub fn expand(tokens: &TokenStream) -> TokenStream {
    let (header, input, _) = match GRAMMAR.parse(tokens, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(input.krate.as_ref());
    let name = quote!(#runtime::schedule);
    if let Some(calls) =
        args::hoist_cfgs(&header, &name, tokens).or_else(|| cfg::split(&name, tokens))
    {
        return calls;
    }
    let channels = format_ident!(
        "__{}Events",
        header.name,
        span = proc_macro2::Span::call_site()
    );
    let emitter = Emitter {
        header: &header,
        input: &input,
        channels,
        private: runtime.private(),
        runtime,
    };
    let errors = input.errors.iter().map(syn::Error::to_compile_error);
    let (types, events, order, frame) = (
        emitter.types(),
        emitter.events(),
        emitter.order(),
        emitter.frame(),
    );
    quote!(#(#errors)* #types const _: () = { #events #order #frame };)
}

struct Emitter<'a> {
    header: &'a Header,
    input: &'a Input,
    /// The struct of the channels, which systems borrow apart from their own states.
    channels: Ident,
    runtime: Runtime,
    private: TokenStream,
}

impl Emitter<'_> {
    fn types(&self) -> TokenStream {
        let Self {
            header: header @ Header {
                attrs, vis, name, ..
            },
            input: Input {
                events, systems, ..
            },
            channels,
            runtime,
            private,
        } = self;
        let doc = header.default_doc("A schedule of systems, and their events.");
        quote! {
            #(#attrs)* #doc
            #vis struct #name { events: #channels, systems: (#(#systems,)*) }

            struct #channels(#(#runtime::Events<#events>),*);

            impl #name {
                /// A schedule that has no events yet.
                #[must_use]
                pub fn new() -> Self {
                    Self {
                        events: #channels(#(#runtime::Events::with_capacity(<#events as #runtime::Event>::CAPACITY)),*),
                        systems: (#(<#systems as #private::System>::new(),)*),
                    }
                }
            }

            impl ::core::default::Default for #name {
                fn default() -> Self { Self::new() }
            }
        }
    }

    /// Access to the channels, for systems and for code outside.
    fn events(&self) -> TokenStream {
        let Self {
            header: Header { name, .. },
            channels,
            runtime,
            private,
            ..
        } = self;
        let impls = self.input.events.iter().zip((0..).map(Index::from)).map(|(event, index)| {
            let access = |owner, place| {
                quote! {
                    impl #private::Has<#event> for #owner {
                        #[inline] fn channel(&self) -> &#runtime::Events<#event> { &#place.#index }
                        #[inline] fn channel_mut(&mut self) -> &mut #runtime::Events<#event> { &mut #place.#index }
                    }
                }
            };
            [access(channels, quote!(self)), access(name, quote!(self.events))]
        });
        let (impls, bound) = (impls.flatten(), quote!(where Self: #private::Has<T>));
        quote! {
            #(#impls)*

            impl #name {
                /// Writes an event from outside the schedule.
                pub fn send<T>(&mut self, __event: T) #bound { self.writer().write(__event); }

                /// Writes events from outside the schedule.
                pub fn writer<T>(&mut self) -> #runtime::EventWriter<'_, T> #bound { #private::Has::channel_mut(self).writer() }

                /// The channel of one event, to take a cursor from and to read with it.
                #[must_use]
                pub fn events<T>(&self) -> &#runtime::Events<T> #bound { #private::Has::channel(self) }
            }
        }
    }

    fn order(&self) -> TokenStream {
        let Self {
            input: Input {
                systems, stages, ..
            },
            private,
            ..
        } = self;
        let (system_count, stage_count) = (systems.len(), LIFE_STAGES.len() + stages.len());
        let stages = LIFE_STAGES
            .map(String::from)
            .into_iter()
            .chain(stages.iter().map(|stage| stage.unraw().to_string()));
        quote! {
            const __SYSTEMS: [#private::order::System; #system_count] = [#(<#systems as #private::System>::INFO),*];
            const __STAGES: [#private::Name; #stage_count] = [#(#private::Name::new(#stages)),*];
            #[allow(long_running_const_eval)]
            const __ORDER: &#private::order::Order<#system_count, #stage_count> = &#private::order::Order::new(&__SYSTEMS, &__STAGES);
            #[allow(long_running_const_eval)]
            const _: () = {
                let __mistakes = #private::order::Mistakes::new(&__SYSTEMS, &__STAGES);
                if !__mistakes.as_str().is_empty() { ::core::panic!("{}", __mistakes.as_str()) }
            };
        }
    }

    fn frame(&self) -> TokenStream {
        let Self {
            header: Header { name, .. },
            input:
                Input {
                    events,
                    systems,
                    stages,
                    ..
                },
            runtime,
            private,
            ..
        } = self;
        let Signature {
            params,
            arguments,
            absent,
        } = self.signature();
        let indices: Vec<Index> = (0..systems.len()).map(Index::from).collect();
        let calls = systems.iter().zip(&indices).map(|(system, index)| {
            let [world, context] = ["__world", "__context"]
                .map(|name| Ident::new(name, proc_macro2::Span::call_site().located_at(system.span())));
            quote_spanned!(world.span()=> self.systems.#index.__run(&mut self.events, #world, #context))
        });
        let readers =
            quote!(|__visit| { #(#private::System::cursors(&self.systems.#indices, __visit);)* });
        let event_indices = (0..events.len()).map(Index::from);
        let methods: Vec<Ident> = stages
            .iter()
            .map(|stage| format_ident!("run_{}", stage, span = proc_macro2::Span::call_site()))
            .collect();
        let docs = stages.iter().map(|stage| {
            format!("Runs the systems of the stage `{}`, any number of times between `begin` and `end`.", stage.unraw())
        });
        let positions = (LIFE_STAGES.len()..).take(stages.len());
        quote! {
            impl #name {
                /// Plays one frame: `begin`, each stage once, and `end`.
                pub fn run(&mut self, #params) {
                    self.begin(#arguments);
                    #(self.#methods(#arguments);)*
                    self.end();
                }

                /// Begins a frame: the world's step, `entity_init`, each `on_ready`, and `entity_remove`.
                pub fn begin(&mut self, #params) {
                    #absent
                    #private::Step::step(__world);
                    self.__run(const { __ORDER.stage(0) }, #arguments);
                    #private::Step::ready(__world);
                    self.__run(const { __ORDER.stage(1) }, #arguments);
                }

                #(
                    #[doc = #docs]
                    pub fn #methods(&mut self, #params) { self.__run(const { __ORDER.stage(#positions) }, #arguments); }
                )*

                /// Ends a frame with each event's update system.
                pub fn end(&mut self) {
                    #(<#events as #runtime::Event>::update(&mut self.events.#event_indices, #readers);)*
                }

                fn __run(&mut self, __systems: &[::core::primitive::usize], #params) {
                    #absent
                    for __system in __systems {
                        match __system { #(#indices => #calls,)* _ => {} }
                    }
                }
            }
        }
    }

    /// A world of `()` and a missing context are no parameters.
    fn signature(&self) -> Signature {
        let runtime = &self.runtime;
        let world = self
            .input
            .world
            .clone()
            .unwrap_or_else(|| syn::parse_quote!(#runtime::World));
        let mut signature = Signature::default();
        for (name, ty) in [
            (quote!(__world), Some(&world)),
            (quote!(__context), self.input.context.as_ref()),
        ] {
            if let Some(ty) = ty.filter(
                |ty| !matches!(args::ungroup(ty), Type::Tuple(unit) if unit.elems.is_empty()),
            ) {
                signature.params.extend(quote!(#name: &mut #ty,));
                signature.arguments.extend(quote!(#name,));
            } else {
                signature.absent.extend(quote!(let #name = &mut ();));
            }
        }
        signature
    }
}

/// What each call of a frame takes.
#[derive(Default)]
struct Signature {
    params: TokenStream,
    arguments: TokenStream,
    /// Declares the others.
    absent: TokenStream,
}
