//! The warnings of the type lints at level `warn`, each with its place.
//!
//! Every warning that might apply is the deprecated field of a struct of its own. Those structs are
//! the leaves of a tree of tuples, and the checker's [`Selection`] is a path down that tree for each
//! finding. So only the fields of the real findings are ever named, and rustc warns of just those.
//!
//! [`Selection`]: prebake_check::findings::Selection

use std::sync::{Mutex, PoisonError};

use prebake_check::mistake::MAX_SHOWN;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::Call;
use crate::diagnostics;

/// How many items each tuple of the tree has.
const BRANCHES: usize = 16;

/// The properties with an `ENUM` hint of the scripts that this crate has included so far.
///
/// `outside-enum` warns by default, and wording a warning for every value of every asset would slow
/// each build. So only these keys get one with a place, and any other finding one without.
static ENUM_KEYS: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[cfg(feature = "lua")]
pub fn note_enum_key(key: &str) {
    let mut keys = ENUM_KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    if !keys.iter().any(|known| known == key) {
        keys.push(key.to_owned());
    }
}

/// The warning for a call that has no other, if a script's hint may find something in it.
fn without_place(call: &Call, lowered: &[Ident]) -> TokenStream {
    if cfg!(not(feature = "lua")) {
        return TokenStream::new();
    }
    let message = format!(
        "{} has a value that is not in a script's `ENUM` hint [outside-enum]: to see where, \
         put the `include_script!` before this call, or run `cargo prebake check`",
        call.name
    );
    let counts = quote!([#(#lowered.outcome.warned.len),*]);
    let condition = quote!(__prebake::findings::has_any(&#counts));
    diagnostics::warning(&message, &condition, call.path.span())
}

/// `lowered` has the checker's output for each part.
pub(super) fn expand(call: &Call, lowered: &[Ident]) -> TokenStream {
    let Call {
        loader,
        encoded,
        path,
        name,
        ..
    } = call;
    let enum_keys = ENUM_KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    let possible = encoded.possible_findings(loader, &enum_keys);
    if possible.is_empty() {
        return without_place(call, lowered);
    }
    let ids: Vec<u8> = possible
        .iter()
        .flat_map(|finding| finding.id.to_le_bytes())
        .collect();
    let ids = Literal::byte_string(&ids);
    let messages = possible
        .iter()
        .map(|finding| finding.diagnostic.render_brief(&loader.sources));
    let leaves: Vec<Ident> = (1..=possible.len())
        .map(|number| format_ident!("Asset{number}"))
        .collect();
    let tree = Tree::new(&leaves);

    let field = quote_spanned!(path.span()=> warning);
    let uses = (0..MAX_SHOWN.min(possible.len())).map(|slot| {
        let leaf = tree.select(&quote!(SELECTION.warnings[#slot]));
        quote!(const _: fn(#leaf) = |asset| asset.#field;)
    });
    let more = format!(r#"{name} has further findings of a lint at the level "warn""#);
    let more = diagnostics::warning(&more, &quote!(SELECTION.has_more), path.span());
    let declaration = tree.declaration();
    quote! {
        #[allow(dead_code)]
        const _: () = {
            const SELECTION: __prebake::findings::Selection =
                __prebake::findings::select(&[#(&#lowered.outcome.warned),*], #ids);
            struct Silent { warning: () }
            #(struct #leaves { #[deprecated(note = #messages)] warning: () })*
            #declaration
            #(#uses)*
            #more
        };
    }
}

/// Tuples of tuples, whose leaf 0 is `Silent`.
struct Tree {
    root: TokenStream,
    height: u32,
}

impl Tree {
    fn new(leaves: &[Ident]) -> Self {
        let mut level = vec![quote!(Silent)];
        level.extend(leaves.iter().map(|leaf| quote!(#leaf)));
        let mut height = 0;
        while level.len() > 1 {
            level.resize(level.len().next_multiple_of(BRANCHES), quote!(Silent));
            level = level
                .chunks(BRANCHES)
                .map(|items| quote!((#(#items),*)))
                .collect();
            height += 1;
        }
        Self {
            root: level.remove(0),
            height,
        }
    }

    /// The alias `Tree`, and the trait `Nth` that picks an item of a tuple by a constant.
    fn declaration(&self) -> TokenStream {
        let root = &self.root;
        let items: Vec<Ident> = (0..BRANCHES)
            .map(|index| format_ident!("T{index}"))
            .collect();
        let picks = items.iter().enumerate().map(|(index, item)| {
            quote!(impl<#(#items),*> Nth<#index> for (#(#items),*) { type Item = #item; })
        });
        quote! {
            type Tree = #root;
            trait Nth<const INDEX: ::core::primitive::usize> { type Item; }
            #(#picks)*
        }
    }

    /// The type of the leaf whose number is the constant `leaf`.
    fn select(&self, leaf: &TokenStream) -> TokenStream {
        (0..self.height).rev().fold(quote!(Tree), |tuple, level| {
            let leaves_per_item = BRANCHES.pow(level);
            quote!(<#tuple as Nth<{ #leaf / #leaves_per_item % #BRANCHES }>>::Item)
        })
    }
}
