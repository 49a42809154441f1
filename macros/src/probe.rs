//! What the macros do when `cargo prebake` runs the compiler to learn a game's calls and types.
//!
//! The command sets a variable for each run of rustc, in a build that Cargo keeps apart from the
//! game's own. A compiler gives nothing out but messages, so the answers are errors:
//!
//! | message | from | says |
//! |---|---|---|
//! | `prebake call 3`, and more lines | `compile_error!` | the macro, the calling file and the arguments |
//! | `prebake uses 3 8812` | a constant of that call | the digest of its types |
//! | `prebake types 8812 ..` | a generic constant, so once for all its calls | those types |

use std::env;
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{LitStr, Type, Visibility};

use crate::derive::declared;
use crate::index::Index;
use crate::runtime::Runtime;
use crate::site;

fn mode_is(mode: &str) -> bool {
    env::var_os("PREBAKE_PROBE").is_some_and(|set| set == mode)
}

/// Whether the crate is compiled only for the sake of those that depend on it. The command reports
/// the assets' mistakes itself, so they should stop as little as they can.
pub fn is_quiet() -> bool {
    mode_is("quiet")
}

/// What stands for a call's errors then.
pub const REPORTED: &str = "prebake reported";

/// A call that is asked to describe itself.
pub struct Probe {
    number: usize,
    /// The error that does so.
    pub report: TokenStream,
}

impl Probe {
    /// That of a call of the macro `name`, if the command is asking.
    pub fn new(name: &str, input: &TokenStream, path: &LitStr) -> Option<Self> {
        // rustc loads the macros anew for each crate.
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        if !mode_is("describe") {
            return None;
        }
        let number = CALLS.fetch_add(1, Ordering::Relaxed);
        let caller = site::site(path).caller.unwrap_or_default();
        let message = format!(
            "prebake call {number}\n{name}\n{}\n{input}",
            caller.display()
        );
        let report = syn::Error::new(path.span(), message).into_compile_error();
        Some(Self { number, report })
    }

    /// The item that describes the types of the call's `registry`.
    pub fn types(&self, registry: &Type, runtime: &Runtime) -> TokenStream {
        let private = runtime.private();
        let number = self.number;
        let room = quote!(#private::Described::<#registry, { #private::GUESS }>::ROOM);
        let described = quote!(#private::Described::<#registry, __ROOM>);
        quote! {
            #[allow(long_running_const_eval)]
            const _: () = {
                const __ROOM: ::core::primitive::usize = #room;
                static __TYPES: () = #described::TYPES;
                static __USES: () = #described::is_used_by(#number);
            };
        }
    }
}

/// A table's ids or a folder's prefabs, whose enum the game's types may hold.
pub struct NameList<'a> {
    /// The variant of the checker's `Ty`.
    pub ty: TokenStream,
    pub title: &'a str,
    pub names: Vec<&'a str>,
}

impl NameList<'_> {
    /// The type that stands for the enum, and is far quicker to compile.
    pub fn declare(vis: &Visibility, name: &Ident) -> TokenStream {
        quote! {
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
                ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord,
                ::core::hash::Hash,
            )]
            #vis struct #name;
        }
    }

    /// As much of that type as a schema can depend on. `name` is what the call declares.
    pub fn implement(&self, path: &TokenStream, name: &Ident, runtime: &Runtime) -> TokenStream {
        let Self { ty, title, names } = self;
        let private = runtime.private();
        let len = names.len();
        let index = Index::default().expand(&private);
        let schema = declared(&quote!(Self::TY), name, "", &private);
        quote! {
            impl #path {
                pub const ALL: &'static [Self] = &[Self; #len];
            }

            impl #runtime::FromAsset for #path {
                const TY: #private::Ty = #private::Ty::#ty(
                    &#private::NameList { title: #title, names: &[#(#names),*], index: #index }
                );
                const SCHEMA: #private::Schema = #schema;

                fn read(_: &mut #private::Tape<'_>) -> Self { Self }
            }
        }
    }
}
