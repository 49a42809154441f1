//! A block's files in, the block with its properties and ids out.
//!
//! Its properties are those that the configuration declares, else those of the report, else they
//! are inferred. It has the game's own ids if the report lists it with those properties. Every
//! other block is numbered after all that the report lists.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use prebake_check::suggest::closest;
use prebake_syntax::{Diagnostic, Lint, Span};

use super::definition::Definition;
use super::report::Report;
use super::select::{Selected, Selector};
use super::{Block, Location, infer};
use crate::Loader;
use crate::block::location::GAME;
use crate::config::BlockSettings;

/// These have files, but are entities, so no report lists them.
const ITEM_FRAMES: [&str; 2] = ["item_frame", "glow_item_frame"];

/// The blocks that have been read so far, and what is known of blocks apart from their files.
pub(super) struct Blocks<'a> {
    pub settings: &'a BlockSettings,
    report: Option<Arc<Report>>,
    /// The namespaces of which the report has a block.
    reported_namespaces: BTreeSet<Arc<str>>,
    /// The declared blocks that the packs have no file for.
    pub unused: Vec<&'a Location>,
    pub list: Vec<Block>,
    /// The first id of the next block that is in no report.
    pub next_id: usize,
    /// False for a file that is not under `assets/NAMESPACE/blockstates`.
    pub is_in_pack: bool,
}

impl<'a> Blocks<'a> {
    pub fn new(settings: &'a BlockSettings, report: Option<Arc<Report>>) -> Self {
        let names = report.iter().flat_map(|report| report.blocks.keys());
        Self {
            settings,
            reported_namespaces: names.map(|name| name.namespace.clone()).collect(),
            next_id: report.as_ref().map_or(0, |report| report.id_end),
            report,
            unused: Vec::new(),
            list: Vec::new(),
            is_in_pack: true,
        }
    }

    /// The blocks of the report, if there is one.
    pub fn reported_names(&self) -> impl Iterator<Item = &Location> {
        self.report.iter().flat_map(|report| report.blocks.keys())
    }

    /// The block of a file that is in no pack: a declared one of that name, or else the game's.
    pub fn loose_name(&self, file: &Path) -> Location {
        let path: Arc<str> = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        let mut known = self.settings.blocks.keys().chain(self.reported_names());
        known
            .find(|name| name.path == path)
            .cloned()
            .unwrap_or(Location {
                namespace: GAME.into(),
                path,
            })
    }

    /// Whether the report lists the blocks of this one's namespace, and neither it nor the
    /// configuration has this one. The game would then never apply its files.
    pub fn is_leftover(&self, name: &Location) -> bool {
        let is_item_frame = &*name.namespace == GAME && ITEM_FRAMES.contains(&&*name.path);
        let is_reported = self
            .report
            .as_ref()
            .is_some_and(|report| report.blocks.contains_key(name));
        self.reported_namespaces.contains(&name.namespace)
            && !(is_reported || is_item_frame || self.settings.blocks.contains_key(name))
    }

    /// What to do about a leftover.
    pub fn leftover_help(&self, name: &Location) -> String {
        match name.nearest(self.reported_names()) {
            Some(near) => format!("is the file meant for `{near}`?"),
            None => format!(
                r#"remove the file, or declare the block in `[blockstates.blocks."{name}"]`"#
            ),
        }
    }

    /// A warning for a block whose properties are about to be inferred, if the configuration or the
    /// report was probably meant to give them.
    fn inference_warning(&self, name: &Location) -> Option<Diagnostic> {
        let warning = |source| {
            Diagnostic::unplaced(format!(
                "{source} has no block `{name}`, so its properties are inferred"
            ))
        };
        let is_alike = |other: &&Location| closest(&name.path, [&*other.path]).is_some();
        if let Some(near) = name.nearest(self.unused.iter().copied().filter(is_alike)) {
            let help = format!("is `{near}` there meant for it?");
            return Some(warning("`[blockstates.blocks]`").help(help));
        }
        let is_leftover = self.is_leftover(name);
        is_leftover.then(|| warning("the report").help(self.leftover_help(name)))
    }

    /// Adds a block. It is left out if its properties cannot be told. States that its files do not
    /// cover are reported at `span`, if there is one.
    pub fn add(
        &mut self,
        loader: &mut Loader,
        name: &Location,
        definitions: &[Definition],
        span: Option<Span>,
    ) {
        let declared = self.settings.blocks.get(name);
        let reported = self
            .report
            .as_ref()
            .and_then(|report| report.blocks.get(name));
        let reported =
            reported.filter(|reported| declared.is_none_or(|declared| *declared == reported.space));
        let space = if let Some(space) = declared.or(reported.map(|reported| &reported.space)) {
            space.clone()
        } else {
            let Some(highest) = definitions.last() else {
                return;
            };
            if let Some(warning) = self.inference_warning(name) {
                loader
                    .diagnostics
                    .push(warning.at(highest.span).lint(Lint::UnknownBlock));
            }
            let Some(space) = infer::space(definitions, &mut loader.diagnostics) else {
                return;
            };
            space
        };

        let mut selector = Selector::new(&space, self.settings.version, &mut loader.diagnostics);
        for definition in definitions {
            selector.apply(definition);
        }
        // A pack that restyles one of the game's blocks may leave states to the game's own file.
        let is_overlay = self.is_in_pack
            && &*name.namespace == GAME
            && !self.settings.complete.contains(&name.namespace);
        let uncovered = if is_overlay {
            Lint::PartialOverlay
        } else {
            Lint::UncoveredState
        };
        let Selected {
            parts,
            selections,
            states,
        } = selector.finish(span, uncovered);
        let first_id = reported.map_or(self.next_id, |reported| reported.first_id);
        let default = reported.map_or_else(|| space.plain_default(), |reported| reported.default);
        self.next_id = self.next_id.max(first_id + states.len());
        self.list.push(Block {
            name: name.clone(),
            space,
            default,
            first_id,
            parts,
            selections,
            states,
        });
    }
}
