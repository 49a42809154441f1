//! The static that holds all of a pack's data.
//!
//! `prebake-formats` has encoded the tables, and each becomes one byte string here. Only the
//! properties are written as Rust values.

use std::collections::{BTreeMap, BTreeSet};

use prebake_formats::blockstate::Property;
use prebake_formats::blockstate::encode::{Encoded, Names, QuadTables};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;

pub fn expand(emitter: &Emitter<'_>) -> TokenStream {
    let Emitter {
        pack,
        encoded,
        runtime,
        ..
    } = emitter;
    let private = runtime.private();
    let rows = |bytes| rows(&private, bytes);
    let names = |Names { text, runs }: &Names| {
        let runs = self::rows(&private, runs.bytes());
        quote!(#private::Names { text: #text, runs: #runs })
    };
    let first_id = encoded.first_id;
    let states = rows(encoded.states.bytes());
    let parts = rows(encoded.parts.bytes());
    let choices = rows(encoded.choices.bytes());
    let blocks = rows(encoded.blocks.bytes());
    let blocks_by_name = rows(encoded.blocks_by_name.bytes());
    let block_names = names(&encoded.block_names);
    let properties = properties(encoded, &private);
    let model_names = names(&encoded.model_names);
    let texture_names = names(&encoded.texture_names);
    let models = rows(encoded.models.bytes());
    let render_types = names(&encoded.render_types);
    let elements = rows(encoded.elements.bytes());
    let faces = rows(encoded.faces.bytes());
    let floats = rows(encoded.floats.bytes());
    let quads = quads(&encoded.quads, &private);
    let draw = format_ident!("{}", format!("{:?}", pack.version.draw()));
    quote! {
        static TABLES: #private::Tables = #private::Tables {
            draw: #private::Draw::#draw,
            first_id: #first_id,
            states: #states,
            parts: #parts,
            choices: #choices,
            blocks: #blocks,
            blocks_by_name: #blocks_by_name,
            block_names: #block_names,
            properties: #properties,
            model_names: #model_names,
            texture_names: #texture_names,
            models: #models,
            render_types: #render_types,
            elements: #elements,
            faces: #faces,
            floats: #floats,
            quads: #quads
        };

        impl #runtime::blockstate::Pack for Pack {
            const TABLES: &'static #private::Tables = &TABLES;
        }
    }
}

fn rows(private: &TokenStream, table: &[u8]) -> TokenStream {
    let bytes = Literal::byte_string(table);
    quote!(#private::rows(#bytes))
}

fn quads(tables: &QuadTables, private: &TokenStream) -> TokenStream {
    let choices = rows(private, tables.choices.bytes());
    let runs = rows(private, tables.runs.bytes());
    let quads = rows(private, tables.quads.bytes());
    let shapes = rows(private, tables.shapes.bytes());
    let positions = rows(private, tables.positions.bytes());
    let uvs = rows(private, tables.uvs.bytes());
    let paints = rows(private, tables.paints.bytes());
    let sides = rows(private, tables.sides.bytes());
    quote! {
        #private::QuadTables {
            choices: #choices,
            runs: #runs,
            quads: #quads,
            shapes: #shapes,
            positions: #positions,
            uvs: #uvs,
            paints: #paints,
            sides: #sides
        }
    }
}

/// The function `atlas`, which has a static of its own.
pub fn atlas(emitter: &Emitter<'_>) -> TokenStream {
    let Emitter {
        pack,
        encoded,
        runtime,
        ..
    } = emitter;
    let private = runtime.private();
    // There is no atlas where an editor hides the calling file.
    let width = pack.atlas.as_ref().map_or(0, |atlas| atlas.width);
    let height = pack.atlas.as_ref().map_or(0, |atlas| atlas.height);
    let pixels = Literal::byte_string(pack.atlas.as_ref().map_or(&[], |atlas| &atlas.pixels));
    let sprites = rows(&private, encoded.sprites.bytes());
    let frames = rows(&private, encoded.frames.bytes());
    quote! {
        /// All the textures, in one image.
        #[must_use]
        pub const fn atlas() -> #runtime::blockstate::drawing::Atlas {
            static ATLAS: #private::AtlasTables = #private::AtlasTables {
                pack: &TABLES,
                width: #width,
                height: #height,
                pixels: #pixels,
                sprites: #sprites,
                frames: #frames
            };
            ATLAS.atlas()
        }
    }
}

/// The properties of each of [`Encoded::spaces`]. One that several have is written once.
fn properties(encoded: &Encoded<'_>, private: &TokenStream) -> TokenStream {
    let distinct: BTreeSet<&Property> = encoded
        .spaces
        .iter()
        .flat_map(|space| &space.properties)
        .collect();
    let positions: BTreeMap<&Property, usize> = distinct.iter().copied().zip(0..).collect();
    let all = distinct.iter().map(|property| {
        let name = &*property.name;
        let texts = property.texts.iter().map(|text| &**text);
        let is_open = property.is_open;
        quote!(#private::Property { name: #name, values: &[#(#texts),*], is_open: #is_open })
    });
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
