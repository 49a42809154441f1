//! `schedule!`: emits a struct with one channel per event and one state per system, and its frame.
//!
//! The macro sees only the paths of the systems, not their parameters or their constraints. So it
//! leaves the sorting to the const code in `prebake_check::order`, and has every system find its
//! channels through the trait `Has<Event>`. [`input`] parses the call, [`cfg`] resolves conditional
//! items, [`frame`] emits the methods that run the systems, and [`debug`] what a derive needs.
//!
//! For `struct Frame { events: [Hit], systems: [attack, report] }`, the types are these, with a
//! tuple for each [`batch`]:
//!
//! ```text
//! struct Frame { events: __FrameEvents, systems: __FrameSystems }
//! struct __FrameEvents((Events<Hit>,), Readers);
//! struct __FrameSystems((attack, report), Progress);
//! ```

mod batch;
mod cfg;
mod debug;
mod frame;
mod input;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Ident, Type};

use crate::args::{self, Grammar, Header};
use crate::runtime::Runtime;
use input::{BUILT_IN_STAGES, Input};

const GRAMMAR: Grammar<Input> = Grammar {
    usage: "pub struct Name { events: [..], systems: [..] }",
    keyword: "struct",
    body: Input::parse,
    options: None,
};

pub fn expand(tokens: &TokenStream) -> TokenStream {
    let (header, input, _) = match GRAMMAR.parse(tokens, Header::failure) {
        Ok(call) => call,
        Err(output) => return output,
    };
    let runtime = Runtime::find(input.krate.as_ref());
    let this_macro = quote!(#runtime::schedule);
    if let Some(call) = args::hoist_cfgs(&header, &this_macro, tokens) {
        return call;
    }
    if let Some(calls) = cfg::split(&this_macro, tokens) {
        return calls;
    }

    let emitter = Emitter {
        header: &header,
        input: &input,
        channels: format_ident!("__{}Events", header.name, span = Span::call_site()),
        states: format_ident!("__{}Systems", header.name, span = Span::call_site()),
        private: runtime.private(),
        runtime,
    };
    let errors = input.errors.iter().map(syn::Error::to_compile_error);
    let types = emitter.types();
    let events = emitter.events();
    let order = emitter.order();
    let frame = emitter.frame();
    let debug = emitter.debug();
    // The block keeps the constants of the order out of the caller's namespace.
    quote!(#(#errors)* #types const _: () = { #events #order #frame #debug };)
}

struct Emitter<'a> {
    header: &'a Header,
    input: &'a Input,
    /// The name of the struct of channels. It is a type of its own so that a system can borrow it
    /// together with its own state.
    channels: Ident,
    /// The name of the struct of the systems' states.
    states: Ident,
    runtime: Runtime,
    private: TokenStream,
}

impl Emitter<'_> {
    /// The schedule's struct, those of its fields, and its constructors.
    fn types(&self) -> TokenStream {
        let Header {
            attrs, vis, name, ..
        } = self.header;
        let Input {
            events, systems, ..
        } = self.input;
        let channels = &self.channels;
        let states = &self.states;
        let runtime = &self.runtime;
        let private = &self.private;
        let doc = self
            .header
            .default_doc("A schedule of systems, and their events.");
        let channel_types = batch::split(events, |_, event| quote!(#runtime::Events<#event>,));
        let state_types = batch::split(systems, |_, system| quote!(#system,));
        let new = self.new_schedule();
        quote! {
            #(#attrs)* #doc
            #vis struct #name { events: #channels, systems: #states }

            struct #channels(#((#channel_types),)* #private::Readers);
            struct #states(#((#state_types),)* #private::Progress);

            impl #name {
                /// A schedule that has no events yet.
                #[must_use]
                pub fn new() -> Self {
                    #new
                }
            }

            impl ::core::default::Default for #name {
                fn default() -> Self { Self::new() }
            }
        }
    }

    /// The body of `new`.
    fn new_schedule(&self) -> TokenStream {
        let Self {
            channels,
            states,
            runtime,
            private,
            ..
        } = self;
        let Input {
            events, systems, ..
        } = self.input;
        let tuple = |items: &TokenStream| quote!((#items));
        let new_states = batch::split(
            systems,
            |_, system| quote!(<#system as #private::System>::new(),),
        );
        let new_states = batch::outline(&new_states, private, tuple);
        let new_channels = batch::split(
            events,
            |_, event| quote!(#runtime::Events::with_capacity(<#event as #runtime::Event>::CAPACITY),),
        );
        let new_channels = batch::outline(&new_channels, private, tuple);
        quote! {
            let __systems = #states(#(#new_states,)* ::core::default::Default::default());
            let __holders = &[#(<#events as #runtime::Event>::HOLDERS),*];
            let __readers = #private::Readers::new(__holders, &__systems);
            Self { events: #channels(#(#new_channels,)* __readers), systems: __systems }
        }
    }

    /// Access to the channels, for systems and for code outside the schedule.
    fn events(&self) -> TokenStream {
        let name = &self.header.name;
        let runtime = &self.runtime;
        let private = &self.private;
        let mut impls = Vec::new();
        for (position, event) in self.input.events.iter().enumerate() {
            let index = batch::field(position);
            impls.push(self.has_channel(&self.channels, event, &quote!(self.#index)));
            impls.push(self.has_channel(name, event, &quote!(self.events.#index)));
        }
        let bound = quote!(where Self: #private::Has<T>);
        quote! {
            #(#impls)*

            impl #name {
                /// Writes an event from outside the schedule.
                pub fn send<T>(&mut self, __event: T) #bound {
                    self.writer().write(__event);
                }

                /// Writes events from outside the schedule.
                pub fn writer<T>(&mut self) -> #runtime::EventWriter<'_, T> #bound {
                    #private::Has::channel_mut(self).writer()
                }

                /// The channel of one event, to take a cursor from and to read with it.
                #[must_use]
                pub fn events<T>(&self) -> &#runtime::Events<T> #bound {
                    #private::Has::channel(self)
                }
            }
        }
    }

    /// Implements `Has<event>` for `owner`, which keeps that channel in `field`.
    fn has_channel(&self, owner: &Ident, event: &Type, field: &TokenStream) -> TokenStream {
        let runtime = &self.runtime;
        let private = &self.private;
        quote! {
            impl #private::Has<#event> for #owner {
                #[inline]
                fn channel(&self) -> &#runtime::Events<#event> { &#field }
                #[inline]
                fn channel_mut(&mut self) -> &mut #runtime::Events<#event> { &mut #field }
            }
        }
    }

    /// The constant `__ORDER`, and another that stops the build if the systems cannot be sorted.
    ///
    /// They are separate so that a mistake is reported once, and not at each use of the order.
    fn order(&self) -> TokenStream {
        let private = &self.private;
        let systems = &self.input.systems;
        let mut stages = Vec::from(BUILT_IN_STAGES.map(String::from));
        stages.extend(
            self.input
                .stages
                .iter()
                .map(|stage| stage.unraw().to_string()),
        );
        let system_count = systems.len();
        let stage_count = stages.len();
        quote! {
            const __SYSTEMS: [#private::order::System; #system_count] =
                [#(<#systems as #private::System>::INFO),*];
            const __STAGES: [#private::Name; #stage_count] = [#(#private::Name::new(#stages)),*];

            #[allow(long_running_const_eval)]
            const __SORTED: #private::order::Sorted<#system_count, #stage_count> =
                #private::order::Sorted::new::<{ #private::order::constraint_count(&__SYSTEMS) }>(
                    &__SYSTEMS,
                    &__STAGES,
                );
            const __ORDER: &#private::order::Order<#system_count, #stage_count> = &__SORTED.order();

            #[allow(long_running_const_eval)]
            const _: () = {
                let __sorted = &__SORTED;
                let __mistakes = __sorted.mistakes();
                if !__mistakes.is_empty() { ::core::panic!("{}", __mistakes) }
            };
        }
    }
}
