//! From a macro's arguments to a checked pack.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prebake_check::suggest;
use prebake_syntax::{Diagnostic, Lint, limits};

use super::definition::Definition;
use super::folders::{self, Files};
use super::json::{self, Reader};
use super::models::Models;
use super::report::{self, Report};
use super::select::{Selected, Selector};
use super::{Block, Location, Pack, Space, infer};
use crate::Loader;
use crate::block::location::GAME;
use crate::config::BlockSettings;
use crate::loader::PathKind;

/// These have files, but are entities, so no report lists them.
const ITEM_FRAMES: [&str; 2] = ["item_frame", "glow_item_frame"];

/// What a macro call names.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// One blockstate file.
    File(&'a str),
    /// Folders that hold `assets`, from the lowest pack up.
    Packs(&'a [String]),
}

pub(super) fn read(
    loader: &mut Loader,
    request: Request<'_>,
    config: Option<&str>,
) -> Option<Pack> {
    let mut paths = match request {
        Request::File(file) => loader.open_all(&[file], PathKind::File, config)?,
        Request::Packs(packs) => loader.open_all(
            &packs.iter().map(String::as_str).collect::<Vec<_>>(),
            PathKind::Folder,
            config,
        )?,
    };
    let config = loader.config.clone();
    let settings = &config.blockstates;
    let report = settings
        .report
        .as_ref()
        .map(|path| report::read(loader, path))
        .transpose();
    let report = loader.diagnostics.take(report)?;
    let next_id = report.as_ref().map_or(0, |report| report.id_end);
    let mut blocks = Blocks {
        settings,
        report,
        unused: Vec::new(),
        list: Vec::new(),
        next_id,
        is_in_pack: true,
    };

    let files = match request {
        Request::File(_) => {
            let file = paths.pop()?;
            let (pack, name) = folders::place_of(&file).unzip();
            blocks.is_in_pack = pack.is_some();
            paths.extend(pack.inspect(|pack| loader.reach(pack)));
            BTreeMap::from([(name.unwrap_or_else(|| blocks.loose_name(&file)), vec![file])])
        }
        Request::Packs(_) => {
            let files = list_blocks(loader, &paths, &blocks)?;
            blocks.unused = settings
                .blocks
                .keys()
                .filter(|name| !files.contains_key(name))
                .collect();
            files
        }
    };

    let mut mentions = Vec::new();
    for (name, paths) in files {
        let definitions: Vec<Definition> = paths
            .iter()
            .filter_map(|path| definition(loader, path, settings))
            .collect();
        if definitions.len() == paths.len() {
            blocks.add(loader, &name, &definitions);
        }
        if blocks.next_id > limits::STATE_IDS {
            let message = format!(
                "with `{name}`, the blocks have more than the limit of {} states in all",
                limits::STATE_IDS
            );
            loader.diagnostics.push(Diagnostic::unplaced(message));
            return None;
        }
        mentions.extend(
            definitions
                .into_iter()
                .map(|definition| (name.namespace.clone(), definition.mentions)),
        );
    }
    let complete = if blocks.is_in_pack {
        &settings.complete[..]
    } else {
        &[]
    };
    let mut models = Models::new(loader, &paths, settings.version, complete);
    for (own, mentions) in &mentions {
        for mention in mentions {
            models.check(mention, own);
        }
    }
    blocks.list.sort_by_key(|block| block.first_id);
    Some(Pack {
        version: settings.version,
        blocks: blocks.list,
        geometry: models.geometry,
    })
}

fn definition(loader: &mut Loader, path: &Path, settings: &BlockSettings) -> Option<Definition> {
    let document = json::read(loader, path, settings.version)?;
    Reader {
        version: settings.version,
        diagnostics: &mut loader.diagnostics,
    }
    .definition(&document)
}

/// Each block's files, from the lowest pack up.
fn list_blocks(
    loader: &mut Loader,
    packs: &[PathBuf],
    blocks: &Blocks<'_>,
) -> Option<BTreeMap<Location, Vec<PathBuf>>> {
    if let Some(pack) = packs
        .iter()
        .find(|pack| !loader.files.is_folder(&pack.join("assets")))
    {
        let error = Diagnostic::unplaced(format!(
            "`{}` is not a resource pack",
            loader.site.show(pack)
        ));
        loader
            .diagnostics
            .push(error.help("name the folder that holds `assets`"));
        return None;
    }
    let mut files = Files::list(loader, packs, "blockstates", ".json").paths;
    files.retain(|name, paths| {
        let Some(help) = name.fault() else {
            return true;
        };
        let error = Diagnostic::unplaced(format!(
            "the name of `{}` is no resource location",
            loader.site.show(&paths[0])
        ));
        loader.diagnostics.push(error.help(help));
        false
    });
    if files.is_empty() && !loader.diagnostics.has_errors() {
        let error = Diagnostic::unplaced("the packs have no blockstate files");
        loader
            .diagnostics
            .push(error.help("they go in `assets/NAMESPACE/blockstates`"));
    }
    let reported = blocks.report.iter().flat_map(|report| report.blocks.keys());
    for name in reported.filter(|name| {
        blocks.settings.complete.contains(&name.namespace) && !files.contains_key(name)
    }) {
        let error = Diagnostic::unplaced(format!(
            "the report's block `{name}` has no blockstate file"
        ));
        loader.diagnostics.push(
            error
                .help("add it, or take its namespace out of `complete`")
                .lint(Lint::UncoveredState),
        );
    }
    Some(files)
}

struct Blocks<'a> {
    settings: &'a BlockSettings,
    report: Option<Arc<Report>>,
    /// The declared blocks that the packs have no file for.
    unused: Vec<&'a Location>,
    list: Vec<Block>,
    /// The first id of the next block that is in no report.
    next_id: usize,
    /// False for a file that is not under `assets/NAMESPACE/blockstates`.
    is_in_pack: bool,
}

impl Blocks<'_> {
    /// The block of a file that is in no pack: a declared one of that name, or else the game's.
    fn loose_name(&self, file: &Path) -> Location {
        let path: Arc<str> = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        let mut known = self
            .settings
            .blocks
            .keys()
            .chain(self.report.iter().flat_map(|report| report.blocks.keys()));
        known
            .find(|name| name.path == path)
            .cloned()
            .unwrap_or(Location {
                namespace: GAME.into(),
                path,
            })
    }

    /// Why a block's properties may not be meant to be inferred.
    fn doubt(&self, name: &Location) -> Option<Diagnostic> {
        let is_near = |other: &&Location| suggest::closest(&name.path, [&*other.path]).is_some();
        let doubt = |source| {
            Diagnostic::unplaced(format!(
                "{source} has no block `{name}`, so its properties are inferred"
            ))
        };
        if let Some(near) = self.unused.iter().copied().find(is_near) {
            return Some(
                doubt("`[blockstates.blocks]`").help(format!("is `{near}` there meant for it?")),
            );
        }
        let report = self
            .report
            .as_ref()
            .filter(|_| !(&*name.namespace == GAME && ITEM_FRAMES.contains(&&*name.path)))?;
        Some(
            doubt("the report").help(match report.blocks.keys().find(is_near) {
                Some(near) => format!("is the file meant for `{near}`?"),
                None => format!(r#"declare them in `[blockstates.blocks."{name}"]`"#),
            }),
        )
    }

    fn add(&mut self, loader: &mut Loader, name: &Location, definitions: &[Definition]) {
        let span = definitions[definitions.len() - 1].span;
        let declared = self.settings.blocks.get(name);
        let reported = self
            .report
            .as_ref()
            .and_then(|report| report.blocks.get(name));
        let reported =
            reported.filter(|reported| declared.is_none_or(|declared| *declared == reported.space));
        let space: Space =
            if let Some(space) = declared.or(reported.map(|reported| &reported.space)) {
                space.clone()
            } else {
                if let Some(warning) = self.doubt(name) {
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
        let is_overlay = self.is_in_pack
            && &*name.namespace == GAME
            && !self.settings.complete.contains(&name.namespace);
        let Selected {
            parts,
            selections,
            states,
        } = selector.finish(
            span,
            if is_overlay {
                Lint::PartialOverlay
            } else {
                Lint::UncoveredState
            },
        );
        let (first_id, default) = reported
            .map_or((self.next_id, space.plain_default()), |reported| {
                (reported.first_id, reported.default)
            });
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
