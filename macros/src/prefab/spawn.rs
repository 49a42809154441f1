//! The bundle types, and the `Spawnable` impl that pairs them with the baked parts.
//!
//! The macro knows a component only by its key. So it names the type as `Key<List, HASH>`,
//! which the runtime's traits resolve. An entity with `light` and `name` gives roughly:
//!
//! ```text
//! type __Key0 = Key<Game, { hash("light") }>;
//! type __Key1 = Key<Game, { hash("name") }>;
//! type __Bundle0 = (__Key0, __Key1);
//! ```
//!
//! A set of components that is spawned from a table has such a bundle for each single component.

use std::collections::BTreeSet;

use prebake_check::name::hash as name_hash;
use prebake_check::plan::Plan;
use prebake_formats::prefab::encode::{Fill, Key, Layout, Slot};
use prebake_syntax::{Level, Lint, TypeLint};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Call;
use super::check::{self, lowered_name};
use super::items::Item;

/// How many slots one tuple of a bundle has at most. See the runtime's `registry` module.
const TUPLE_LEN: usize = 13;

/// The types and the parts that all the prefabs of a call share.
pub fn shared(call: &Call) -> TokenStream {
    let Call {
        registry, encoded, ..
    } = call;
    // The first part looks up every key.
    let lowered = lowered_name(0);

    let used: BTreeSet<usize> = encoded
        .bundles
        .iter()
        .flatten()
        .map(|slot| slot.key)
        .collect();
    let keys = used.into_iter().map(|position| {
        let hash = match &encoded.keys[position] {
            Key::Named(name) => name_hash(name).into_token_stream(),
            Key::Offered(_) | Key::Changed(_) => quote!({ #lowered.keys[#position].hash }),
        };
        let alias = key_name(position);
        // An unknown key must not also fail as a trait bound, so it has a list that takes any.
        let list =
            quote!(<#registry as __prebake::ListAt<{ #lowered.keys[#position].list }>>::List);
        quote!(type #alias = __prebake::Key<#list, #hash>;)
    });
    let names = (0..encoded.bundles.len()).map(bundle_name);
    let bundles = encoded.bundles.iter().map(|slots| bundle(call, slots));
    let shared_parts = if shares_parts(call) {
        encoded.parts.len()
    } else {
        0
    };
    let part_names = (0..shared_parts).map(part_name);
    let parts = (0..shared_parts).map(|part| check::baked(call, part));
    quote! {
        #(#[allow(long_running_const_eval)] static #part_names: __prebake::Part = #parts;)*
        #(#keys)*
        #(type #names = #bundles;)*
    }
}

/// The data and the `Spawnable` impl of one of the call's prefabs.
pub fn expand(call: &Call, item: &Item<'_>, is_inline: bool) -> TokenStream {
    let layout = item.layout;
    let name = baked_name(item.position);
    let baked = baked(call, layout);
    let mut drive_body = if is_inline {
        line_per_entity(layout, &name)
    } else {
        run(layout, &name)
    };
    if !layout.keys_ahead.is_empty() {
        drive_body = on_reserved_ids(layout, &drive_body);
    }
    let inline = is_inline.then(|| quote!(#[inline(always)]));
    let bundles = layout.bundles.iter().chain(&layout.writers).copied();
    let spawnable = spawnable(call, &item.path(), bundles, &inline, &drive_body);
    quote! {
        #[allow(long_running_const_eval)]
        const #name: &__prebake::Baked = &#baked;
        #spawnable
    }
}

/// An expression for all that the program keeps of a prefab.
fn baked(call: &Call, layout: &Layout) -> TokenStream {
    let plans = Literal::byte_string(&layout.plans);
    let tags = layout.tag_lists.iter().map(|tags| {
        let tags = tags.iter().map(|tag| &**tag);
        quote!(&[#(#tags),*])
    });
    let parts = layout.parts.iter().map(|&part| {
        if shares_parts(call) {
            part_name(part).into_token_stream()
        } else {
            check::baked(call, part)
        }
    });
    quote!(__prebake::Baked { plans: #plans, tags: &[#(#tags),*], parts: &[#(&#parts),*] })
}

/// Whether the parts are statics of their own, and not inside the one prefab's constant.
fn shares_parts(call: &Call) -> bool {
    call.encoded.prefabs.len() > 1
}

pub fn baked_name(position: usize) -> Ident {
    format_ident!("__BAKED_{position}")
}

fn part_name(part: usize) -> Ident {
    format_ident!("__PART_{part}")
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
        impl<__H: #runtime::Host #(+ __prebake::Store<#bundles>)*>
            #runtime::Spawnable<__H> for #ty
        {
            #attrs
            fn drive<__J: __prebake::Job<__H>>(
                __variant: ::core::primitive::usize,
                __job: &mut __J
            ) {
                #body
            }
        }
    }
}

/// Whether the project lets a prefab have components that the registry lacks.
fn may_be_unknown(call: &Call) -> bool {
    let lints = &call.loader.diagnostics.lints;
    lints.level(Lint::Type(TypeLint::UnknownComponent)) != Level::Deny
}

fn key_name(key: usize) -> Ident {
    format_ident!("__Key{key}")
}

fn bundle_name(bundle: usize) -> Ident {
    format_ident!("__Bundle{bundle}")
}

/// The type of a bundle: one tuple, or a chain `More<A, More<B, C>>` of them.
fn bundle(call: &Call, slots: &[Slot]) -> TokenStream {
    let tuples = slots.chunks(TUPLE_LEN).map(|slots| tuple(call, slots));
    tuples
        .rev()
        .reduce(|rest, tuple| quote!(__prebake::More<#tuple, #rest>))
        .unwrap_or_else(|| quote!(()))
}

/// A tuple of the slots that are sure to be present. Each other one is added by `With`, if the
/// checker finds it present.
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
    let mut tuple = quote!((#(#types,)*));
    let lowered = lowered_name(0);
    for slot in &slots[sure..] {
        let ty = slot_type(slot);
        let key = slot.key;
        let is_false = slot.fill == Fill::False;
        let is_present = quote!(#lowered.keys[#key].is_present(#is_false));
        tuple = quote!(<#tuple as __prebake::With<#ty, { #is_present }>>::Slots);
    }
    tuple
}

/// The body of `drive`, which hands the job a function for each bundle, and any table.
fn run(layout: &Layout, baked: &Ident) -> TokenStream {
    let bundles = layout.bundles.iter().copied().map(bundle_name);
    let bundles = quote!(&[#(__J::shared::<#bundles>),*]);
    if layout.table.is_empty() {
        return quote!(__J::run(__job, #baked, #bundles););
    }
    let writers = layout.writers.iter().copied().map(bundle_name);
    let sets = layout.table.iter().map(|set| {
        let positions = set.iter().copied().map(Literal::usize_unsuffixed);
        quote!(&[#(#positions),*])
    });
    quote! {
        let __table = __prebake::Table::<__H> {
            writers: &[#(<__H as __prebake::Store<#writers>>::WRITER),*],
            sets: &[#(#sets),*],
        };
        __J::run_with_table(__job, #baked, #bundles, __table);
    }
}

/// Has the job give out all ids before it runs `body`, if the registry takes a component that names
/// a later entity. The condition is a constant, so only one branch is compiled.
fn on_reserved_ids(layout: &Layout, body: &TokenStream) -> TokenStream {
    let lowered = lowered_name(0);
    let keys = &layout.keys_ahead;
    quote! {
        if const { !__J::HAS_IDS && (#(#lowered.keys[#keys].is_present(false))||*) } {
            __J::run_on_reserved_ids::<Self>(__job);
        } else {
            #body
        }
    }
}

/// The body of `drive` for an `inline` prefab, which has no table.
fn line_per_entity(layout: &Layout, baked: &Ident) -> TokenStream {
    let (plans, _) = layout.plans.as_chunks();
    let lines = plans.iter().enumerate().map(|(position, plan)| {
        let bundle = bundle_name(layout.bundles[Plan::new(plan).bundle() as usize]);
        quote!(__job.inlined::<#bundle>(#baked.entity(#position));)
    });
    lines.collect()
}
