//! The blockstate files of a stack of packs: which are there, which are baked, and which are missing.

use std::collections::BTreeMap;
use std::path::PathBuf;

use prebake_syntax::{Diagnostic, Lint};

use crate::blockstate::blocks::Blocks;
use crate::blockstate::context::Context;
use crate::blockstate::filter::Filter;
use crate::blockstate::listing::{Listing, PackFile};
use crate::blockstate::{Location, Options, packs};

/// Each block's files, from the lowest pack up.
pub(super) type BlockFiles = BTreeMap<Location, Vec<PathBuf>>;

/// Finds the files of the blocks to bake, and reports those that are misnamed or missing.
pub(super) fn list(
    context: &mut Context<'_>,
    blocks: &mut Blocks<'_>,
    options: &Options,
) -> Option<BlockFiles> {
    if !check_packs(context) {
        return None;
    }
    let listing = Listing::new(context, "blockstates", ".json");
    let declared = blocks.settings.blocks.keys();
    blocks.unused = declared
        .filter(|name| !listing.files.contains_key(name))
        .collect();
    let names: Vec<&Location> = listing.files.keys().collect();
    let filter = Filter::new(options, &names, &mut context.loader.diagnostics);

    let mut files = BlockFiles::new();
    for (name, found) in listing.files.iter().filter(|(name, _)| filter.takes(name)) {
        if let Some(help) = name.fault() {
            let lower_case = Location::split(&name.to_string().to_lowercase());
            report_misnamed(context, found, &help, blocks.is_leftover(&lower_case));
        } else {
            let paths = found.iter().map(|file| file.path.clone());
            files.insert(name.clone(), paths.collect());
        }
    }
    if files.is_empty() && !context.loader.diagnostics.has_errors() {
        context
            .loader
            .diagnostics
            .push(if names.iter().any(|name| !filter.takes(name)) {
                Diagnostic::unplaced("`only` and `exclude` leave no block")
            } else {
                Diagnostic::unplaced("the packs have no blockstate files")
                    .help("they go in `assets/NAMESPACE/blockstates`")
            });
    }

    // In a namespace that is declared complete, each block of the report must have a file.
    let is_missing = |name: &&Location| {
        blocks.settings.complete.contains(&name.namespace)
            && !listing.files.contains_key(name)
            && filter.takes(name)
    };
    for name in blocks.reported_names().filter(is_missing) {
        let error = Diagnostic::unplaced(format!(
            "the report's block `{name}` has no blockstate file"
        ))
        .help("add it, or take its namespace out of `complete`")
        .lint(Lint::UncoveredState);
        let owner = listing
            .namespaces
            .get(&name.namespace)
            .map(|&pack| &context.packs[pack]);
        if let Some(owner) = owner.filter(|owner| owner.is_third_party) {
            context.blame(&owner.path.clone(), error);
            files.insert(name.clone(), Vec::new());
        } else {
            context.loader.diagnostics.push(error);
        }
    }
    Some(files)
}

/// Reports each pack that has no `assets`, and says whether there is none among the user's own. A mod
/// that is only code has none.
fn check_packs(context: &mut Context<'_>) -> bool {
    let files = context.loader.files.clone();
    let has_assets = |root: &PathBuf| files.is_folder(&root.join("assets"));
    let bare = context
        .packs
        .iter()
        .filter(|pack| !pack.roots.iter().any(has_assets));
    let bare: Vec<PathBuf> = bare.map(|pack| pack.path.clone()).collect();
    for pack in &bare {
        context.blame(pack, packs::no_pack(context.loader, pack));
    }
    bare.iter().all(|pack| context.excuses(pack))
}

/// The game skips a file such as `lamp - Copy.json`. That is no error where the report shows that it
/// is meant for no block.
fn report_misnamed(context: &mut Context<'_>, files: &[PackFile], help: &str, is_leftover: bool) {
    for PackFile { path, .. } in files {
        let message = format!(
            "the name of `{}` is no resource location",
            context.loader.site.show(path)
        );
        let mistake = Diagnostic::unplaced(message).help(help);
        context.blame(
            path,
            if is_leftover {
                mistake.lint(Lint::UnknownBlock)
            } else {
                mistake
            },
        );
    }
}
