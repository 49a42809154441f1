//! Makes the two fields of a schedule `Debug`, so that the schedule can derive it.
//!
//! The schedule itself gets no impl, because its author may have written one. Nothing is asked of
//! the author's types: systems are shown by name and not by state, and an event that is not `Debug`
//! is counted. The names come from the constants of the order, so no code is emitted per system.
//!
//! ```text
//! Frame {
//!     events: {"Hit": [Hit(3)], "Opaque": Events { len: 2, .. }},
//!     systems: {"update": ["attack", "report"]},
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, batch};
use crate::args::Header;

/// Whether the schedule has an attribute that could derive `Debug`. One without pays nothing.
fn may_be_derived(header: &Header) -> bool {
    let mut paths = header.attrs.iter().map(syn::Attribute::path);
    paths.any(|path| path.is_ident("derive") || path.is_ident("cfg_attr"))
}

impl Emitter<'_> {
    /// `Debug` for the channels and for the states, if the schedule may derive it.
    pub(super) fn debug(&self) -> Option<TokenStream> {
        if !may_be_derived(self.header) {
            return None;
        }
        let states = &self.states;
        let channels = &self.channels;
        let events = &self.input.events;
        let indices = (0..events.len()).map(batch::field);
        let show_channel = self.show_channel();
        Some(quote! {
            impl ::core::fmt::Debug for #channels {
                #[inline]
                fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    #show_channel
                    let mut __map = __out.debug_map();
                    #((&self.#indices).__show(__map.key(&::core::stringify!(#events)));)*
                    __map.finish()
                }
            }

            impl ::core::fmt::Debug for #states {
                #[inline]
                fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __ORDER.debug(&__SYSTEMS, &__STAGES, __out)
                }
            }
        })
    }

    /// Two traits with a method `__show`, which adds a channel to a map whose key is written.
    ///
    /// This is autoref specialisation. A call on `&Events<T>` finds the first impl if `T` is
    /// `Debug`. If not, rustc borrows the receiver once more and finds the second.
    fn show_channel(&self) -> TokenStream {
        let runtime = &self.runtime;
        let signature = quote!(fn __show(&self, __map: &mut ::core::fmt::DebugMap<'_, '_>));
        quote! {
            trait __Listed { #signature; }
            impl<__T: ::core::fmt::Debug> __Listed for #runtime::Events<__T> {
                #signature { __map.value(self); }
            }

            trait __Counted { #signature; }
            impl<__T> __Counted for &#runtime::Events<__T> {
                #signature {
                    __map.value(&::core::format_args!("Events {{ len: {}, .. }}", self.len()));
                }
            }
        }
    }
}
