//! Resolves `#[cfg(..)]` on the items of a schedule's lists.
//!
//! A macro cannot evaluate a `cfg`, so it calls itself twice, with and without the items that have
//! one condition, and rustc keeps one of the calls. That call deals with the next condition in the
//! same way. So the depth of the calls is the number of different conditions in each list.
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

/// The two calls of `name` for the first condition, if there is one.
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

/// Two versions of some tokens, which differ in the items that have one condition.
struct Split {
    /// The items' condition, in its parentheses.
    predicate: TokenTree,
    /// The tokens with the items, but without that `cfg`.
    with: TokenStream,
    without: TokenStream,
}

/// Splits at the first condition of any list that is nested in the delimiters of `route`.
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

/// Splits the content of one list at its first condition.
fn in_list(mut tokens: &[TokenTree]) -> Option<Split> {
    let predicate = tokens.windows(2).find_map(cfg_predicate)?;
    let spelling = predicate.to_string();
    let is_same = |pair| cfg_predicate(pair).is_some_and(|other| other.to_string() == spelling);
    let mut with = TokenStream::new();
    let mut without = TokenStream::new();
    while !tokens.is_empty() {
        // The last item may have no comma.
        let (item, rest) = tokens.split_at(tokens.len().min(item_len(tokens, true) + 1));
        tokens = rest;
        if let Some(at) = item.windows(2).position(is_same) {
            with.extend(item[..at].iter().chain(&item[at + 2..]).cloned());
        } else {
            with.extend(item.iter().cloned());
            without.extend(item.iter().cloned());
        }
    }
    Some(Split {
        predicate,
        with,
        without,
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
