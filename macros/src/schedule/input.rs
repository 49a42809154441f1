//! Parses the body of a `schedule!` call: `{ events: [..], systems: [..], .. }`.
//!
//! An item that is listed twice is reported and dropped. The schedule is then still emitted, so the
//! code that uses it adds no errors.

use std::collections::HashSet;

use proc_macro2::Span;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Ident, Path, Result, Token, Type, braced};

use crate::args;
use crate::system::DEFAULT_STAGE;

/// The stages that `begin` runs in every schedule, before and after the `on_ready` calls.
pub const BUILT_IN_STAGES: [&str; 2] = ["entity_init", "entity_remove"];

const KEYS: [&str; 6] = ["events", "systems", "stages", "world", "context", "crate"];

/// The body of a call.
#[derive(Default)]
pub struct Input {
    pub events: Vec<Type>,
    pub systems: Vec<Path>,
    /// In order, with the default stage among them and without [`BUILT_IN_STAGES`].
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
        args::named(&input, &KEYS, &[], |key| {
            input.parse::<Token![:]>()?;
            let errors = &mut parsed.errors;
            match key {
                "events" => parsed.events = distinct(list(&input)?, "event", errors),
                "systems" => parsed.systems = distinct(list(&input)?, "system", errors),
                "stages" => parsed.stages = distinct(list(&input)?, "stage", errors),
                "world" => parsed.world = Some(input.parse()?),
                "context" => parsed.context = Some(input.parse()?),
                _ => parsed.krate = Some(input.parse()?),
            }
            Ok(())
        })?;
        normalize_stages(&mut parsed.stages);
        Ok(parsed)
    }
}

/// Drops the built-in stages, and puts the default stage first unless it is listed.
fn normalize_stages(stages: &mut Vec<Ident>) {
    stages.retain(|stage| !BUILT_IN_STAGES.iter().any(|name| stage.unraw() == name));
    if !stages.iter().any(|stage| stage.unraw() == DEFAULT_STAGE) {
        stages.insert(0, Ident::new(DEFAULT_STAGE, Span::call_site()));
    }
}

/// An item of a list. Its `cfg`s are skipped: [`cfg`](super::cfg) resolves them from the tokens.
struct Item<T>(T);

impl<T: Parse> Parse for Item<T> {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        if let Some(other) = attrs.iter().find(|attr| !attr.path().is_ident("cfg")) {
            return Err(Error::new_spanned(other, "only `cfg` can go here"));
        }
        input.parse().map(Self)
    }
}

/// Parses `[a, #[cfg(..)] b]`.
fn list<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    let items = args::list(input)?;
    Ok(items.into_iter().map(|Item(item)| item).collect())
}

/// Reports and drops each item that is spelt as an earlier one.
fn distinct<T: ToTokens>(mut items: Vec<T>, what: &str, errors: &mut Vec<Error>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.retain(|item| {
        let spelling = item.to_token_stream().to_string().replace(' ', "");
        let is_new = seen.insert(spelling.clone());
        if !is_new {
            let message = format!("the {what} `{spelling}` is listed twice");
            errors.push(Error::new_spanned(item, message));
        }
        is_new
    });
    items
}
