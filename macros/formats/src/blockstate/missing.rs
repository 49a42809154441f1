//! Models and textures that have no file: which of them are mistakes, and what was meant.
//!
//! A pack often builds on files that only the game has, so a missing file is a mistake only in a
//! namespace that the packs hold. Each name gets one message, however many places have it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span};

use super::Location;
use super::context::Context;
use super::listing::Listing;
use crate::block::location::{GAME, Mention};

/// Searching every name for the nearest is too slow to do for more mistakes than this.
const MAX_HINTS: usize = 100;
/// How many names a message lists.
const MAX_LISTED: usize = 6;

/// What it means that a name has no file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Absence {
    /// The packs hold its namespace, so there is no such file.
    Mistake,
    /// The game may have it, but the packs have its path in a namespace that was likely meant.
    Suspect,
    /// The game or another mod may have it.
    Elsewhere,
}

/// The names of one kind that have no file.
pub(super) struct Missing<'a> {
    /// `model` or `texture`.
    what: &'static str,
    lint: Lint,
    listing: &'a Listing,
    /// The namespaces that the packs hold in full.
    complete: &'a [Arc<str>],
    names: BTreeMap<Location, Name>,
}

/// A name that is to be reported.
struct Name {
    absence: Absence,
    /// Where: the first place that the user can mend, if there is one.
    span: Span,
    /// The same path in the namespace that was likely meant.
    meant: Option<Location>,
    /// Whether it is written without a namespace.
    is_bare: bool,
    places: BTreeSet<Span>,
}

impl<'a> Missing<'a> {
    pub fn new(
        what: &'static str,
        lint: Lint,
        listing: &'a Listing,
        complete: &'a [Arc<str>],
    ) -> Self {
        Self {
            what,
            lint,
            listing,
            complete,
            names: BTreeMap::new(),
        }
    }

    /// Notes a name that has no file. `own` is the namespace of the file that has the name.
    pub fn note(&mut self, context: &Context<'_>, mention: &Mention, own: &Arc<str>) -> Absence {
        let Mention { location, written } = mention;
        let namespaces = &self.listing.namespaces;
        let is_held = self.complete.contains(&location.namespace)
            || (&*location.namespace != GAME && namespaces.contains_key(&location.namespace));
        let is_bare = !written.text.contains(':');
        let namespace = if is_bare {
            Some(&**own)
        } else {
            closest(&location.namespace, namespaces.keys().map(|name| &**name))
        };
        let meant = namespace.map(|namespace| Location {
            namespace: namespace.into(),
            path: location.path.clone(),
        });
        let meant = meant.filter(|meant| self.listing.files.contains_key(meant));
        let absence = match meant {
            _ if is_held => Absence::Mistake,
            Some(_) => Absence::Suspect,
            None => return Absence::Elsewhere,
        };

        let name = Name {
            absence,
            span: written.span,
            meant,
            is_bare,
            places: BTreeSet::from([written.span]),
        };
        match self.names.get_mut(location) {
            None => _ = self.names.insert(location.clone(), name),
            Some(known) => {
                known.places.insert(name.span);
                if context.is_excused(known.span) && !context.is_excused(name.span) {
                    known.span = name.span;
                }
            }
        }
        absence
    }

    /// Reports the names that have been noted since the last call.
    pub fn report(&mut self, context: &mut Context<'_>) {
        let mut hints = 0;
        for (location, name) in std::mem::take(&mut self.names) {
            let (lint, place) = match name.absence {
                Absence::Mistake => (self.lint, ""),
                _ => (Lint::MissingNamespace, " in the packs"),
            };
            let diagnostics = &context.loader.diagnostics;
            if diagnostics.allows(self.lint) || diagnostics.allows(lint) {
                continue;
            }
            let often = match name.places.len() {
                1 => String::new(),
                count => format!(", which is named in {count} places"),
            };
            let message = format!("there is no {} `{location}`{place}{often}", self.what);
            let mut mistake = Diagnostic::new(name.span, message).lint(lint);
            if context.is_shown(name.span) && hints < MAX_HINTS {
                hints += 1;
                mistake = mistake.help(self.help(&location, &name));
            }
            if name.absence == Absence::Suspect && !name.is_bare {
                context.loader.diagnostics.push_leniently(mistake);
            } else {
                context.loader.diagnostics.push(mistake);
            }
        }
    }

    fn help(&self, location: &Location, name: &Name) -> String {
        let Location { namespace, path } = location;
        let files = &self.listing.files;
        let in_block = Location {
            path: format!("block/{path}").into(),
            ..location.clone()
        };
        if let Some(meant) = name.meant.as_ref().filter(|_| name.is_bare) {
            format!("without a namespace it is `{GAME}`'s; did you mean `{meant}`?")
        } else if files.contains_key(&in_block) {
            format!("did you mean `{in_block}`? Since 1.13 the game does not add `block/`")
        } else if let Some((stem, "json" | "png")) = path.rsplit_once('.') {
            format!("leave out the extension: `{namespace}:{stem}`")
        } else if let Some(meant) = name
            .meant
            .as_ref()
            .or_else(|| location.nearest(files.keys()))
        {
            format!("did you mean `{meant}`?")
        } else {
            format!("no pack has it in `assets/{namespace}/{}s`", self.what)
        }
    }
}

/// Something that a call asks for, and that is not in the packs. That is no mistake of theirs.
#[derive(Clone)]
pub(super) enum Outside {
    /// A model, or its parent.
    Model(Mention),
    /// A model that a mod's own code reads, and the key that says so.
    Loader(Location, Span),
    /// The pixels of a texture.
    Texture(Mention),
}

/// Warns once for each kind. A single forgotten pack is the cause of hundreds.
pub(super) fn warn_of_outside(all: &[Outside], diagnostics: &mut Diagnostics) {
    let mut kinds = BTreeMap::<[&str; 2], BTreeMap<&Location, Span>>::new();
    for outside in all {
        let (wording, location, span) = match outside {
            Outside::Model(Mention { location, written }) => {
                let what = "some blocks lack their faces, as these models are in no pack";
                ([what, ADD_PACK], location, written.span)
            }
            Outside::Loader(location, span) => {
                let what = "some blocks lack their faces, as a mod's own code builds these models";
                (
                    [
                        what,
                        "replace them in a pack of your own, or `exclude` their blocks",
                    ],
                    location,
                    *span,
                )
            }
            Outside::Texture(Mention { location, written }) => {
                let what = "the atlas has the placeholder for these textures, which are in no pack";
                ([what, ADD_PACK], location, written.span)
            }
        };
        kinds
            .entry(wording)
            .or_default()
            .entry(location)
            .or_insert(span);
    }
    for ([what, help], names) in kinds {
        let listed = names.keys().take(MAX_LISTED);
        let mut listed: Vec<String> = listed.map(|name| format!("`{name}`")).collect();
        if names.len() > MAX_LISTED {
            listed.push(format!("and {} more", names.len() - MAX_LISTED));
        }
        let mut warning = Diagnostic::unplaced(format!("{what}: {}", listed.join(", ")));
        warning.span = names.values().next().copied();
        diagnostics.push(warning.help(help).lint(Lint::OutsidePacks));
    }
}

const ADD_PACK: &str = "add the pack that has this, such as the game's own, below the others";
