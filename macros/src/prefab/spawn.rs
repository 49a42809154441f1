//! The baked parts, the bundle types, and the code that pairs them.

use prebake_formats::prefab::encode::{Fill, Part, Slot};
use prebake_formats::{Level, Lint, TypeLint, name_hash};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::Call;
use super::check::Names;

/// How many slots one tuple of a bundle has at most. See the runtime's `registry` module.
const TUPLE_LEN: usize = 13;

pub fn expand(call: &Call) -> TokenStream {
    let Call { header, registry, inline, runtime, encoded, .. } = call;
    let (name, lowered) = (&header.name, Names::of(0).lowered);

    // Where an unknown key is waived, each slot has a check of its own.
    let registry = if may_be_unknown(call) {
        quote!(#registry)
    } else {
        quote!(<#registry as __prebake::Checked<{ #lowered.outcome.has_all_keys }>>::Registry)
    };
    let used = |(key, _): &(usize, _)| encoded.bundles.iter().flatten().any(|slot| slot.key == *key);
    let keys = encoded.keys.iter().enumerate().filter(used).map(|(key, word)| {
        let (alias, hash) = (key_name(key), name_hash(&word.text));
        quote!(type #alias = __prebake::Key<__Registry, #hash>;)
    });
    let bundle_names: Vec<Ident> = (0..encoded.bundles.len()).map(bundle_name).collect();
    let bundles = encoded.bundles.iter().map(|slots| bundle(call, slots));
    let parts = encoded.parts.iter().enumerate().map(|(index, part)| baked(call, part, index));
    let steps = steps(call);
    let inline = inline.then(|| quote!(#[inline(always)]));
    quote! {
        type __Registry = #registry;
        #(#keys)*
        #(type #bundle_names = #bundles;)*
        #(#parts)*

        #[automatically_derived]
        impl<__H: #runtime::Host #(+ __prebake::Store<#bundle_names>)*> #runtime::Spawnable<__H> for #name {
            #inline
            fn drive<__J: __prebake::Job<__H>>(__job: &mut __J) { #steps }
        }
    }
}

fn may_be_unknown(call: &Call) -> bool {
    call.loader.diagnostics.lints.level(Lint::Type(TypeLint::UnknownComponent)) != Level::Deny
}

fn key_name(key: usize) -> Ident {
    format_ident!("__Key{key}")
}

fn bundle_name(bundle: usize) -> Ident {
    format_ident!("__Bundle{bundle}")
}

fn part_name(part: usize) -> Ident {
    format_ident!("__PART_{part}")
}

fn bundle(call: &Call, slots: &[Slot]) -> TokenStream {
    let tuples = slots.chunks(TUPLE_LEN).map(|slots| tuple(call, slots));
    tuples.rev().reduce(|rest, tuple| quote!(__prebake::More<#tuple, #rest>)).unwrap_or_else(|| quote!(()))
}

/// The slots that are sure to be present come first. Each other is added if the checker says so.
fn tuple(call: &Call, slots: &[Slot]) -> TokenStream {
    let sure = slots.partition_point(|slot| !may_be_unknown(call) && slot.fill != Fill::False);
    let slot_type = |slot: &Slot| {
        let key = key_name(slot.key);
        if slot.fill == Fill::Implied { quote!(__prebake::Implied<#key>) } else { quote!(#key) }
    };
    let types = slots[..sure].iter().map(slot_type);
    slots[sure..].iter().fold(quote!((#(#types,)*)), |tuple, slot| {
        let (ty, lowered, key, is_false) = (slot_type(slot), Names::of(0).lowered, slot.key, slot.fill == Fill::False);
        quote!(<#tuple as __prebake::With<#ty, { #lowered.keys[#key].is_present(#is_false) }>>::Slots)
    })
}

/// What the program keeps of a part.
fn baked(call: &Call, part: &Part, index: usize) -> TokenStream {
    let (name, Names { context, lowered }) = (part_name(index), Names::of(index));
    let plans = Literal::byte_string(&part.plans);
    let tags = call.encoded.tag_lists.iter().map(|tags| {
        let tags = tags.iter().map(|tag| &**tag);
        quote!(&[#(#tags),*])
    });
    let blobs = if part.blobs.is_empty() { quote!([]) } else { quote!(#lowered.blobs::<{ #lowered.outcome.blobs }>()) };
    quote! {
        #[allow(long_running_const_eval)]
        const #name: &__prebake::Part = &__prebake::Part {
            plans: #plans,
            tags: &[#(#tags),*],
            words: &#lowered.tape::<{ #lowered.outcome.words }>(&#context),
            texts: &#lowered.texts::<{ #lowered.outcome.texts }>(),
            blobs: &#blobs,
        };
    }
}

/// Spawns each part through a table of the bundles, or when inlined with a line per entity.
fn steps(Call { inline, encoded, .. }: &Call) -> TokenStream {
    let names = (0..encoded.parts.len()).map(part_name);
    if *inline {
        let lines = encoded.parts.iter().map(|part| {
            let bundles = part.bundles.iter().copied().map(bundle_name);
            quote!(#(__job.inlined::<#bundles>();)*)
        });
        return quote!(#(__job.begin(#names); #lines)*);
    }
    let bundles = (0..encoded.bundles.len()).map(bundle_name);
    let table = quote!(&[#(__J::shared::<#bundles>),*]);
    quote!(#(__J::run(__job, #names, #table);)*)
}
