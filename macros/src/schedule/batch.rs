//! Splits a schedule's events and systems into batches.
//!
//! The optimiser's time grows faster than a function's length. So each batch is a tuple of its own,
//! and in a long list it has its own functions, which are not inlined. With batches of 2, the list
//! `[a, b, c]` is stored as the fields `(a, b), (c,)`, and `c` is the field `1.0`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

/// How many items a batch has at most.
const LEN: usize = 32;

/// The field of the item at a position in its list.
pub fn field(position: usize) -> TokenStream {
    let batch = Index::from(position / LEN);
    let item = Index::from(position % LEN);
    quote!(#batch.#item)
}

/// The field after those of a list of `len` items.
pub fn field_after(len: usize) -> Index {
    Index::from(len.div_ceil(LEN))
}

/// An expression for the batch of the item at `position`, which is an expression too.
pub fn of(position: &TokenStream) -> TokenStream {
    quote!(#position / #LEN)
}

/// Each batch of a list, as the tokens that `item` gives for its items and their positions.
pub fn split<T>(list: &[T], item: impl Fn(usize, &T) -> TokenStream) -> Vec<TokenStream> {
    let mut batches = vec![TokenStream::new(); list.len().div_ceil(LEN)];
    for (position, value) in list.iter().enumerate() {
        batches[position / LEN].extend(item(position, value));
    }
    batches
}

/// Makes an expression of each batch with `wrap`, in a function of its own if there are several.
pub fn outline(
    batches: &[TokenStream],
    private: &TokenStream,
    wrap: impl Fn(&TokenStream) -> TokenStream,
) -> Vec<TokenStream> {
    let expressions = batches.iter().map(wrap);
    if batches.len() == 1 {
        return expressions.collect();
    }
    expressions
        .map(|expression| quote!(#private::never_inline(|| #expression)))
        .collect()
}
