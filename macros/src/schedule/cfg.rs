//! Resolves `#[cfg(..)]` on the items of a schedule's lists.
//!
//! A macro cannot evaluate a `cfg`, so it calls itself twice, with and without the item, and rustc
//! keeps one of the calls. That call deals with the next conditional item in the same way.
//!
//! ```text
//! schedule! { struct Frame { systems: [a, #[cfg(test)] b] } }
//!
//! #[cfg(all(test))]      schedule! { struct Frame { systems: [a, b] } }
//! #[cfg(not(all(test)))] schedule! { struct Frame { systems: [a,] } }
//! ```

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::args::item_len;

/// The two calls of `name` for the first conditional item, if there is one.
pub fn split(name: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let Split {
        predicate,
        with,
        without,
    } = in_groups(input.clone(), &[Delimiter::Brace, Delimiter::Bracket])?;
    Some(quote! {
        #[cfg(all #predicate)] #name! { #with }
        #[cfg(not(all #predicate))] #name! { #without }
    })
}

/// Two versions of some tokens, which differ in one conditional item.
struct Split {
    /// The item's condition, in its parentheses.
    predicate: TokenTree,
    /// The tokens with the item, but without its `cfg`.
    with: TokenStream,
    without: TokenStream,
}

/// Splits at the first conditional item of any list that is nested in the delimiters of `route`.
fn in_groups(tokens: TokenStream, route: &[Delimiter]) -> Option<Split> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let Some((&delimiter, rest)) = route.split_first() else {
        return in_list(&tokens);
    };
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token
            && group.delimiter() == delimiter
            && let Some(inner) = in_groups(group.stream(), rest)
        {
            let before = &tokens[..at];
            let after = &tokens[at + 1..];
            let replace_group = |content| {
                let group = Group::new(delimiter, content);
                quote!(#(#before)* #group #(#after)*)
            };
            return Some(Split {
                predicate: inner.predicate,
                with: replace_group(inner.with),
                without: replace_group(inner.without),
            });
        }
    }
    None
}

/// Splits the content of one list at its first conditional item.
fn in_list(tokens: &[TokenTree]) -> Option<Split> {
    let mut pairs = tokens.windows(2).enumerate();
    let (at, predicate) = pairs.find_map(|(at, pair)| Some((at, cfg_predicate(pair)?)))?;
    let before = &tokens[..at];
    let from_item = &tokens[at + 2..];
    // The last item may have no comma to skip.
    let after_item = from_item
        .get(item_len(from_item, true) + 1..)
        .unwrap_or_default();
    Some(Split {
        predicate,
        with: quote!(#(#before)* #(#from_item)*),
        without: quote!(#(#before)* #(#after_item)*),
    })
}

/// The `(..)` of two tokens that are `#` and `[cfg(..)]`.
fn cfg_predicate(pair: &[TokenTree]) -> Option<TokenTree> {
    let [TokenTree::Punct(hash), TokenTree::Group(attr)] = pair else {
        return None;
    };
    let content: Vec<TokenTree> = attr.stream().into_iter().collect();
    let [TokenTree::Ident(name), predicate] = &content[..] else {
        return None;
    };
    (hash.as_char() == '#' && name == "cfg").then(|| predicate.clone())
}
