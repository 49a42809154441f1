//! `pub struct Name { events: [..], systems: [..], .. }`.

use std::collections::BTreeSet;

use proc_macro2::Span;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Ident, Path, Result, Token, Type, braced};

use crate::args;
use crate::system::DEFAULT_STAGE;

/// The stages that every schedule runs while it begins a frame, before and after the `on_ready` calls.
pub const LIFE_STAGES: [&str; 2] = ["entity_init", "entity_remove"];

#[derive(Default)]
pub struct Input {
    pub events: Vec<Type>,
    pub systems: Vec<Path>,
    /// In order, with the default stage among them and without [`LIFE_STAGES`].
    pub stages: Vec<Ident>,
    pub world: Option<Type>,
    pub context: Option<Type>,
    pub krate: Option<Path>,
    /// The mistakes that leave the rest usable.
    pub errors: Vec<Error>,
}

impl Input {
    pub fn parse(outer: ParseStream<'_>) -> Result<Self> {
        let input;
        braced!(input in outer);
        let mut parsed = Self::default();
        args::named(
            &input,
            &["events", "systems", "stages", "world", "context", "crate"],
            &[],
            |name| {
                input.parse::<Token![:]>()?;
                match name {
                    "events" => {
                        parsed.events = distinct(list(&input)?, "event", &mut parsed.errors)
                    }
                    "systems" => {
                        parsed.systems = distinct(list(&input)?, "system", &mut parsed.errors)
                    }
                    "stages" => {
                        parsed.stages = distinct(list(&input)?, "stage", &mut parsed.errors)
                    }
                    "world" => parsed.world = Some(input.parse()?),
                    "context" => parsed.context = Some(input.parse()?),
                    _ => parsed.krate = Some(input.parse()?),
                }
                Ok(())
            },
        )?;
        parsed
            .stages
            .retain(|stage| !LIFE_STAGES.iter().any(|built_in| stage.unraw() == built_in));
        if parsed
            .stages
            .iter()
            .all(|stage| stage.unraw() != DEFAULT_STAGE)
        {
            parsed
                .stages
                .insert(0, Ident::new(DEFAULT_STAGE, Span::call_site()));
        }
        Ok(parsed)
    }
}

/// An item of a list. Its `cfg`s are dealt with before the input is used.
struct Item<T>(T);

impl<T: Parse> Parse for Item<T> {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        match input
            .call(Attribute::parse_outer)?
            .iter()
            .find(|attr| !attr.path().is_ident("cfg"))
        {
            Some(other) => Err(Error::new_spanned(other, "only `cfg` can go here")),
            None => input.parse().map(Self),
        }
    }
}

fn list<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    Ok(args::list(input)?
        .into_iter()
        .map(|Item(item)| item)
        .collect())
}

/// Reports and drops each item that is spelt as an earlier one.
fn distinct<T: ToTokens>(mut items: Vec<T>, what: &str, errors: &mut Vec<Error>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.retain(|item| {
        let spelling = item.to_token_stream().to_string().replace(' ', "");
        let is_new = seen.insert(spelling.clone());
        if !is_new {
            errors.push(Error::new_spanned(
                item,
                format!("the {what} `{spelling}` is listed twice"),
            ));
        }
        is_new
    });
    items
}
