//! The static that holds all of a pack's data.

use std::collections::{BTreeMap, BTreeSet};

use prebake_formats::blockstate::Property;
use prebake_formats::blockstate::encode::{Encoded, Names};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;

pub fn expand(
    Emitter {
        pack,
        encoded,
        runtime,
        ..
    }: &Emitter<'_>,
) -> TokenStream {
    let private = runtime.private();
    let rows = |bytes: &[u8]| {
        let bytes = Literal::byte_string(bytes);
        quote!(#private::rows(#bytes))
    };
    let names = |Names { text, runs }: &Names| {
        let runs = rows(runs.bytes());
        quote!(#private::Names { text: #text, runs: #runs })
    };
    let Encoded {
        first_id,
        states,
        parts,
        choices,
        blocks,
        blocks_by_name,
        models,
        elements,
        faces,
        floats,
        ..
    } = encoded;
    let fields = [
        ("states", rows(states.bytes())),
        ("parts", rows(parts.bytes())),
        ("choices", rows(choices.bytes())),
        ("blocks", rows(blocks.bytes())),
        ("blocks_by_name", rows(blocks_by_name.bytes())),
        ("block_names", names(&encoded.block_names)),
        ("properties", properties(encoded, &private)),
        ("model_names", names(&encoded.model_names)),
        ("texture_names", names(&encoded.texture_names)),
        ("models", rows(models.bytes())),
        ("elements", rows(elements.bytes())),
        ("faces", rows(faces.bytes())),
        ("floats", rows(floats.bytes())),
    ];
    let (fields, values): (Vec<_>, Vec<_>) = fields
        .into_iter()
        .map(|(field, value)| (format_ident!("{field}"), value))
        .unzip();
    let draw = format_ident!("{}", format!("{:?}", pack.version.draw()));
    quote! {
        static TABLES: #private::Tables = #private::Tables { draw: #private::Draw::#draw, first_id: #first_id, #(#fields: #values),* };

        impl #runtime::blockstate::Pack for Pack {
            const TABLES: &'static #private::Tables = &TABLES;
        }
    }
}

fn properties(encoded: &Encoded<'_>, private: &TokenStream) -> TokenStream {
    let distinct: BTreeSet<&Property> = encoded
        .spaces
        .iter()
        .flat_map(|space| &space.properties)
        .collect();
    let positions: BTreeMap<&Property, usize> = distinct.iter().copied().zip(0..).collect();
    let all = distinct.iter().map(
        |Property {
             name,
             texts,
             is_open,
             ..
         }| {
            let (name, texts) = (&**name, texts.iter().map(|text| &**text));
            quote!(#private::Property { name: #name, values: &[#(#texts),*], is_open: #is_open })
        },
    );
    let lists = encoded.spaces.iter().map(|space| {
        let positions = space.properties.iter().map(|property| positions[property]);
        quote!(&[#(&ALL[#positions]),*])
    });
    let len = distinct.len();
    quote!({
        static ALL: [#private::Property; #len] = [#(#all),*];
        &[#(#lists),*]
    })
}
