//! A block's files in, the block with its properties and ids out.
//!
//! Its properties are those that the configuration declares, else those of the report, else they
//! are inferred. It has the game's own ids if the report lists it with those properties. Every
//! other block is numbered after all that the report lists.

use std::path::Path;
use std::sync::Arc;

use prebake_check::suggest;
use prebake_syntax::{Diagnostic, Lint};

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
        Self {
            settings,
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

    /// A warning for a block whose properties are about to be inferred, if the configuration or the
    /// report was probably meant to give them.
    fn inference_warning(&self, name: &Location) -> Option<Diagnostic> {
        let is_near = |other: &&Location| suggest::closest(&name.path, [&*other.path]).is_some();
        let warning = |source| {
            Diagnostic::unplaced(format!(
                "{source} has no block `{name}`, so its properties are inferred"
            ))
        };
        if let Some(near) = self.unused.iter().copied().find(is_near) {
            return Some(
                warning("`[blockstates.blocks]`").help(format!("is `{near}` there meant for it?")),
            );
        }
        let report = self
            .report
            .as_ref()
            .filter(|_| !(&*name.namespace == GAME && ITEM_FRAMES.contains(&&*name.path)))?;
        Some(
            warning("the report").help(match report.blocks.keys().find(is_near) {
                Some(near) => format!("is the file meant for `{near}`?"),
                None => format!(r#"declare them in `[blockstates.blocks."{name}"]`"#),
            }),
        )
    }

    /// Adds a block, given at least one file. It is left out if its properties cannot be told.
    pub fn add(&mut self, loader: &mut Loader, name: &Location, definitions: &[Definition]) {
        let span = definitions[definitions.len() - 1].span;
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
            if let Some(warning) = self.inference_warning(name) {
                loader
                    .diagnostics
                    .push(warning.at(span).lint(Lint::UnknownBlock));
            }
            let Some(space) = infer::space(definitions, &mut loader.diagnostics) else {
                return;
            };
            space
        };

        let mut selector = Selector::new(&space, &mut loader.diagnostics);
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
