//! Emits the sorted table by which the checker finds a name among many.

use prebake_check::name::{hash, letters};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The checker's `Index` in the making.
#[derive(Default)]
pub struct Index {
    hashes: Vec<(u64, usize)>,
    letters: Vec<u128>,
}

impl Index {
    /// Adds what is at the next position. Only its `name` is ever suggested.
    pub fn push(&mut self, name: &str, other_spellings: &[String]) {
        let position = self.letters.len();
        self.letters.push(letters(name));
        self.hashes.push((hash(name), position));
        for spelling in other_spellings {
            self.hashes.push((hash(spelling), position));
        }
    }

    /// An expression for it.
    pub fn expand(mut self, private: &TokenStream) -> TokenStream {
        self.hashes.sort_unstable();
        // Of two that are spelt alike, a search in order would find the first.
        self.hashes.dedup_by_key(|(hash, _)| *hash);
        let hashes = self.hashes.into_iter().map(|(hash, position)| {
            let position = Literal::usize_unsuffixed(position);
            quote!((#hash, #position))
        });
        let letters = self.letters;
        quote!(#private::Index { hashes: &[#(#hashes),*], letters: &[#(#letters),*] })
    }
}
