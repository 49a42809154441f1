//! The bundle types, and the code that pairs them with the baked parts.

use prebake_check::name::hash as name_hash;
use prebake_formats::prefab::encode::{Fill, Key, Layout, Slot};
use prebake_syntax::{Level, Lint, TypeLint};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Call;
use super::check::{self, Names, part_name};
use super::items::Item;

/// How many slots one tuple of a bundle has at most. See the runtime's `registry` module.
const TUPLE_LEN: usize = 13;

/// The types that all the prefabs of a call share.
pub fn bundles(call: &Call) -> TokenStream {
    let (
        Call {
            registry, encoded, ..
        },
        lowered,
    ) = (call, Names::of(0).lowered);

    // Where an unknown key is waived, each slot has a check of its own.
    let registry = if may_be_unknown(call) {
        quote!(#registry)
    } else {
        quote!(<#registry as __prebake::Checked<{ #lowered.outcome.has_all_keys }>>::Registry)
    };
    let used = |(key, _): &(usize, _)| {
        encoded
            .bundles
            .iter()
            .flatten()
            .any(|slot| slot.key == *key)
    };
    let keys = encoded
        .keys
        .iter()
        .enumerate()
        .filter(used)
        .map(|(position, key)| {
            let hash = match key {
                Key::Named(name) => name_hash(name).into_token_stream(),
                Key::Offered(_) => quote!({ #lowered.keys[#position].hash }),
            };
            let alias = key_name(position);
            quote!(type #alias = __prebake::Key<__Registry, #hash>;)
        });
    let names = (0..encoded.bundles.len()).map(bundle_name);
    let bundles = encoded.bundles.iter().map(|slots| bundle(call, slots));
    quote! {
        type __Registry = #registry;
        #(#keys)*
        #(type #names = #bundles;)*
    }
}

pub fn expand(call: &Call, item @ Item { layout, .. }: &Item<'_>, is_inline: bool) -> TokenStream {
    let parts = layout
        .parts
        .clone()
        .map(|part| check::baked(call, part, &layout.tag_lists));
    let steps = steps(call, layout, is_inline);
    let inline = is_inline.then(|| quote!(#[inline(always)]));
    let spawnable = spawnable(
        call,
        &item.path(),
        layout.bundles.iter().copied(),
        &inline,
        &steps,
    );
    quote!(#(#parts)* #spawnable)
}

/// Implements `Spawnable` for every host that can store these bundles.
pub fn spawnable(
    Call { runtime, .. }: &Call,
    ty: &TokenStream,
    bundles: impl Iterator<Item = usize>,
    attrs: &impl ToTokens,
    body: &TokenStream,
) -> TokenStream {
    let bundles = bundles.map(bundle_name);
    quote! {
        #[automatically_derived]
        impl<__H: #runtime::Host #(+ __prebake::Store<#bundles>)*> #runtime::Spawnable<__H> for #ty {
            #attrs
            fn drive<__J: __prebake::Job<__H>>(__variant: ::core::primitive::usize, __job: &mut __J) { #body }
        }
    }
}

fn may_be_unknown(call: &Call) -> bool {
    call.loader
        .diagnostics
        .lints
        .level(Lint::Type(TypeLint::UnknownComponent))
        != Level::Deny
}

fn key_name(key: usize) -> Ident {
    format_ident!("__Key{key}")
}

fn bundle_name(bundle: usize) -> Ident {
    format_ident!("__Bundle{bundle}")
}

fn bundle(call: &Call, slots: &[Slot]) -> TokenStream {
    let tuples = slots.chunks(TUPLE_LEN).map(|slots| tuple(call, slots));
    tuples
        .rev()
        .reduce(|rest, tuple| quote!(__prebake::More<#tuple, #rest>))
        .unwrap_or_else(|| quote!(()))
}

/// The slots that are sure to be present come first. Each other is added if the checker says so.
fn tuple(call: &Call, slots: &[Slot]) -> TokenStream {
    let sure = slots.partition_point(|slot| !may_be_unknown(call) && slot.fill < Fill::False);
    let slot_type = |slot: &Slot| {
        let key = key_name(slot.key);
        if slot.fill == Fill::Implied {
            quote!(__prebake::Implied<#key>)
        } else {
            quote!(#key)
        }
    };
    let types = slots[..sure].iter().map(slot_type);
    slots[sure..].iter().fold(quote!((#(#types,)*)), |tuple, slot| {
        let (ty, lowered, key, is_false) = (slot_type(slot), Names::of(0).lowered, slot.key, slot.fill == Fill::False);
        quote!(<#tuple as __prebake::With<#ty, { #lowered.keys[#key].is_present(#is_false) }>>::Slots)
    })
}

/// Spawns each part through a table of the bundles, or when inlined with a line per entity.
fn steps(Call { encoded, .. }: &Call, layout: &Layout, is_inline: bool) -> TokenStream {
    let names = layout.parts.clone().map(part_name);
    if is_inline {
        let lines = encoded.parts[layout.parts.clone()].iter().map(|part| {
            let bundles = part
                .bundles
                .iter()
                .map(|&own| bundle_name(layout.bundles[own]));
            quote!(#(__job.inlined::<#bundles>();)*)
        });
        return quote!(#(__job.begin(#names); #lines)*);
    }
    let bundles = layout.bundles.iter().copied().map(bundle_name);
    let table = quote!(&[#(__J::shared::<#bundles>),*]);
    quote!(#(__J::run(__job, #names, #table);)*)
}
