//! `#[cfg(..)]` on the items of a schedule's lists.
//!
//! A macro cannot evaluate one, so it calls itself twice, with and without the item, and rustc keeps
//! one of the calls.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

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

struct Split {
    /// In its parentheses.
    predicate: TokenTree,
    with: TokenStream,
    without: TokenStream,
}

/// Looks in the lists that these brackets lead to.
fn in_groups(tokens: TokenStream, route: &[Delimiter]) -> Option<Split> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let [delimiter, rest @ ..] = route else {
        return in_list(&tokens);
    };
    tokens.iter().enumerate().find_map(|(at, token)| {
        let TokenTree::Group(group) = token else {
            return None;
        };
        let Split {
            predicate,
            with,
            without,
        } = (group.delimiter() == *delimiter).then(|| in_groups(group.stream(), rest))??;
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let [with, without] = [with, without]
            .map(|inner| Group::new(*delimiter, inner))
            .map(|group| quote!(#(#before)* #group #(#after)*));
        Some(Split {
            predicate,
            with,
            without,
        })
    })
}

fn in_list(tokens: &[TokenTree]) -> Option<Split> {
    let (at, predicate) = tokens
        .windows(2)
        .enumerate()
        .find_map(|(at, pair)| match pair {
            [TokenTree::Punct(hash), TokenTree::Group(attr)] if hash.as_char() == '#' => {
                match &attr.stream().into_iter().collect::<Vec<_>>()[..] {
                    [TokenTree::Ident(cfg), predicate] if cfg == "cfg" => {
                        Some((at, predicate.clone()))
                    }
                    _ => None,
                }
            }
            _ => None,
        })?;
    let (before, item) = (&tokens[..at], &tokens[at + 2..]);
    let after = item
        .get(crate::args::item_len(item, true) + 1..)
        .unwrap_or_default();
    Some(Split {
        predicate,
        with: quote!(#(#before)* #(#item)*),
        without: quote!(#(#before)* #(#after)*),
    })
}
