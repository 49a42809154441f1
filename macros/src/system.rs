//! `#[system]`: keeps the function, and adds a struct of the same name that holds its state.
//!
//! Functions and types have separate namespaces, so one path in `schedule!` or in `after = ..`
//! names both, and one `use` imports both. For this system:
//!
//! ```text
//! fn count(hits: EventReader<Hit>, total: Local<u32>, game: &mut Game)
//! ```
//!
//! the macro emits, with the paths shortened:
//!
//! ```text
//! struct count { __param_0: Cursor<Hit>, __param_1: u32 }
//!
//! impl System for count { /* its name, its constraints and its first state */ }
//!
//! impl count {
//!     fn __run<E: Has<Hit>, W>(&mut self, events: &mut E, world: &mut W, context: &mut Game) {
//!         count(
//!             events.channel().reader(&mut self.__param_0),
//!             Local::new(&mut self.__param_1),
//!             context,
//!         );
//!     }
//! }
//! ```

mod function;
mod options;
mod param;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Ident, Path, Type};

use crate::runtime::Runtime;
use function::Function;
use options::{Condition, Options};
use param::Param;

/// The stage of a system that names none.
pub const DEFAULT_STAGE: &str = "update";

pub fn expand(attr: TokenStream, item: &TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    let options = Options::parse.parse2(attr).unwrap_or_else(|error| {
        errors.push(error);
        Options::default()
    });
    let function = Function::parse(item.clone(), &mut errors);
    let is_valid = errors.is_empty();
    let errors = errors.into_iter().map(syn::Error::into_compile_error);
    let Some(function) = function else {
        return quote!(#item #(#errors)*);
    };

    let runtime = Runtime::find(options.krate.as_ref());
    let emitter = Emitter {
        function: &function,
        is_valid,
        params: if is_valid { &function.params } else { &[] },
        options: &options,
        private: runtime.private(),
        runtime,
    };
    let state = emitter.state();
    let run = emitter.run();
    quote!(#item #(#errors)* #state #run)
}

struct Emitter<'a> {
    function: &'a Function,
    /// Whether there were no mistakes. After one, the system still exists but takes nothing and
    /// does nothing, so that its schedule adds no errors.
    is_valid: bool,
    /// The function's parameters, or none after a mistake.
    params: &'a [Param],
    options: &'a Options,
    runtime: Runtime,
    private: TokenStream,
}

/// What a system keeps between runs for one of its parameters.
struct StateField {
    ty: TokenStream,
    /// Its value in a new schedule.
    initial: TokenStream,
}

impl Emitter<'_> {
    /// The struct of the system's state, and its impl of `System`.
    fn state(&self) -> TokenStream {
        let mut fields = Vec::new();
        let mut values = Vec::new();
        let mut cursors = Vec::new();
        for (position, param) in self.params.iter().enumerate() {
            let Some(StateField { ty, initial }) = self.state_field(param) else {
                continue;
            };
            let field = field_name(position);
            fields.push(quote!(#field: #ty));
            values.push(quote!(#field: #initial));
            if let Param::Reader(_) = param {
                cursors.push(field);
            }
        }

        let readers = 0..cursors.len();
        let private = &self.private;
        let vis = &self.function.vis;
        let name = self.struct_name();
        let constants = self.constants();
        quote! {
            #[doc(hidden)]
            #[allow(non_camel_case_types)]
            #vis struct #name { #(#fields),* }

            impl #private::System for #name {
                #constants

                fn new() -> Self { Self { #(#values),* } }

                #[inline]
                fn cursor(
                    &self,
                    __reader: ::core::primitive::usize,
                ) -> ::core::option::Option<&dyn ::core::any::Any> {
                    match __reader {
                        #(#readers => ::core::option::Option::Some(&self.#cursors),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        }
    }

    fn state_field(&self, param: &Param) -> Option<StateField> {
        let runtime = &self.runtime;
        let private = &self.private;
        match param {
            Param::Reader(event) => Some(StateField {
                ty: quote!(#runtime::Cursor<#event>),
                initial: quote!(#private::first_cursor()),
            }),
            Param::Writer(event) => Some(StateField {
                ty: quote!(#private::Outbox<#event>),
                initial: quote!(#private::Outbox::new()),
            }),
            Param::Local(ty) => Some(StateField {
                ty: quote!(#ty),
                initial: quote!(<#ty as ::core::default::Default>::default()),
            }),
            Param::World(_) | Param::Context(_) => None,
        }
    }

    /// `ID` and `INFO`, by which a schedule sorts its systems.
    ///
    /// The id hashes the module and the line too, because two systems may have the same name.
    fn constants(&self) -> TokenStream {
        let private = &self.private;
        let name = self.function.name.unraw().to_string();
        let stage = match &self.options.stage {
            Some(stage) => stage.unraw().to_string(),
            None => DEFAULT_STAGE.to_owned(),
        };
        let ids = |systems: &[Path]| quote!(&[#(<#systems as #private::System>::ID),*]);
        let before = ids(&self.options.before);
        let after = ids(&self.options.after);
        quote! {
            const ID: #private::Name = #private::Name {
                text: #name,
                ..#private::Name::new(
                    ::core::concat!(::core::module_path!(), "::", #name, ":", ::core::line!())
                )
            };
            const INFO: #private::order::System = #private::order::System {
                id: Self::ID,
                stage: #private::Name::new(#stage),
                before: #before,
                after: #after
            };
        }
    }

    /// The function's name, marked as the macro's so that no lint takes the struct for the user's.
    fn struct_name(&self) -> Ident {
        let mut name = self.function.name.clone();
        name.set_span(Span::call_site().located_at(name.span()));
        name
    }

    /// The method `__run`. Its bounds say what the system and its condition need from a schedule.
    fn run(&self) -> TokenStream {
        let mut params: Vec<&Param> = self.params.iter().collect();
        if self.is_valid
            && let Some(condition) = &self.options.run_if
        {
            params.extend(condition.params());
        }
        let events = params.iter().filter_map(|param| param.event());
        let worlds = params.iter().filter_map(|param| param.world());
        let context = params.iter().find_map(|param| param.context());
        let any_context = quote!((impl ?::core::marker::Sized));
        let context = context.map_or(any_context, |context| quote!(#context));

        let private = &self.private;
        let name = self.struct_name();
        let body = self.is_valid.then(|| self.run_body());
        quote! {
            impl #name {
                #[doc(hidden)]
                #[inline]
                pub fn __run<
                    __E: #(#private::Has<#events> +)*,
                    __W: #(#private::AsWorld<#worlds> +)*
                >(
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

    /// Tests the run condition, and calls the function.
    ///
    /// A writer fills an outbox of its own, which is opened before the call and handed to the
    /// channel after it. So the function can read the channel that it writes to.
    fn run_body(&self) -> TokenStream {
        let private = &self.private;
        let guard = self.options.run_if.as_ref().map(|condition| {
            let holds = self.condition(condition);
            quote!(if !#holds { return; })
        });
        let mut open = Vec::new();
        let mut arguments = Vec::new();
        let mut close = Vec::new();
        for (position, param) in self.params.iter().enumerate() {
            arguments.push(self.argument(position, param));
            if let Param::Writer(event) = param {
                let outbox = field_name(position);
                let channel = quote!(#private::Has::<#event>::channel_mut(__events));
                open.push(quote!(self.#outbox.open(#channel);));
                close.push(quote!(self.#outbox.close(#channel);));
            }
        }
        let function = &self.function.name;
        quote! {
            #guard
            #(#open)*
            #function(#(#arguments),*);
            #(#close)*
        }
    }

    /// What `__run` passes for the parameter at `position`.
    fn argument(&self, position: usize, param: &Param) -> TokenStream {
        let runtime = &self.runtime;
        let private = &self.private;
        let field = field_name(position);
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

    /// The schedule's world, as the type of world that a parameter asks for.
    fn world(&self, world: &Type) -> TokenStream {
        let private = &self.private;
        quote!(#private::AsWorld::<#world>::as_world(__world))
    }

    /// An expression that says whether the system runs.
    fn condition(&self, condition: &Condition) -> TokenStream {
        match condition {
            Condition::Closure { closure, params } => {
                // These are the world and the context, which have no field, so any position does.
                let arguments = params.iter().map(|param| self.argument(0, param));
                quote!((#closure)(#(#arguments),*))
            }
            Condition::Function(function) => self.call_condition(function),
        }
    }

    /// Calls a condition that is given by name. The macro cannot see its parameters, so it offers
    /// the system's own world and context, and the trait `Condition` passes on those that it takes.
    fn call_condition(&self, function: &Path) -> TokenStream {
        let private = &self.private;
        let world = self.params.iter().find_map(Param::world);
        let context = self.params.iter().find_map(Param::context);
        let types = [world, context].map(|ty| ty.map_or(quote!(()), |ty| quote!(#ty)));
        let world = world.map_or(quote!(&()), |world| self.world(world));
        let context = context.map_or(quote!(&()), |_| quote!(__context));
        quote!(#private::Condition::<#(#types,)* _>::holds(#function, #world, #context))
    }
}

/// The field that holds the state of the parameter at `position`.
fn field_name(position: usize) -> Ident {
    format_ident!("__param_{position}")
}
