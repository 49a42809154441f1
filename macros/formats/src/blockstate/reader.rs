//! From a macro's arguments to a checked [`Pack`]: the stages, in order.
//!
//! A single file is read as a pack of one block. If it lies where the game would look for it, the
//! models of the pack around it are checked too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use prebake_syntax::{Diagnostic, Lint, limits, sort};

use super::blocks::Blocks;
use super::definition::Definition;
use super::folders::{self, Files};
use super::json::{self, Reader};
use super::models::Models;
use super::{Location, Pack, report};
use crate::Loader;
use crate::block::location::Mention;
use crate::config::BlockSettings;
use crate::loader::PathKind;

/// What a macro call names.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// One blockstate file.
    File(&'a str),
    /// Folders that hold `assets`, from the lowest pack up.
    Packs(&'a [String]),
}

/// Each block's files, from the lowest pack up.
type BlockFiles = BTreeMap<Location, Vec<PathBuf>>;

/// Gives `None` after a mistake that leaves nothing to go on with.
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
    let mut blocks = Blocks::new(settings, report);

    let files = match request {
        Request::File(_) => {
            let file = paths.pop()?;
            let (pack, name) = folders::place_of(&file).unzip();
            blocks.is_in_pack = pack.is_some();
            // From here on, `paths` holds the packs to find models in.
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

    let mentions = add_blocks(loader, files, &mut blocks)?;
    let complete = if blocks.is_in_pack {
        &settings.complete[..]
    } else {
        &[]
    };
    let mut models = Models::new(loader, &paths, settings.version, complete);
    for (block, mentions) in &mentions {
        for mention in mentions {
            models.check(mention, &block.namespace);
        }
    }
    sort::by_key(&mut blocks.list, |block| block.first_id);
    Some(Pack {
        version: settings.version,
        blocks: blocks.list,
        geometry: models.geometry,
    })
}

/// Reads and adds each block, and gives the models that its files name.
fn add_blocks(
    loader: &mut Loader,
    files: BlockFiles,
    blocks: &mut Blocks<'_>,
) -> Option<BTreeMap<Location, Vec<Mention>>> {
    let mut mentions = BTreeMap::new();
    for (name, paths) in files {
        let definitions: Vec<Definition> = paths
            .iter()
            .filter_map(|path| definition(loader, path, blocks.settings))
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
        let named = definitions.into_iter().flat_map(|file| file.mentions);
        mentions.insert(name, named.collect());
    }
    Some(mentions)
}

fn definition(loader: &mut Loader, path: &Path, settings: &BlockSettings) -> Option<Definition> {
    let document = json::read(loader, path, settings.version)?;
    Reader {
        version: settings.version,
        diagnostics: &mut loader.diagnostics,
    }
    .definition(&document)
}

/// Finds the blockstate files of the packs, and reports those that are misnamed or missing.
fn list_blocks(loader: &mut Loader, packs: &[PathBuf], blocks: &Blocks<'_>) -> Option<BlockFiles> {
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
    report_missing_files(loader, &files, blocks);
    Some(files)
}

/// In a namespace that is declared complete, each block of the report must have a file.
fn report_missing_files(loader: &mut Loader, files: &BlockFiles, blocks: &Blocks<'_>) {
    for name in blocks.reported_names().filter(|name| {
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
}
