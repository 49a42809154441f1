//! From a macro's arguments to a checked [`Pack`]: the stages, in order.
//!
//! A single file is read as a pack of one block. If it lies where the game would look for it, the
//! models of the pack around it are checked too.

mod files;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use files::BlockFiles;
use prebake_check::tables::{PLACEHOLDER_MODEL, PLACEHOLDER_TEXTURE};
use prebake_syntax::{Diagnostic, Lint, Severity, limits, sort};

use super::atlas::Wanted;
use super::blocks::Blocks;
use super::context::Context;
use super::listing::{self, Listing};
use super::missing::{self, Outside};
use super::models::{Followed, Models};
use super::sprites::Sprites;
use super::{Location, Pack, atlas, overlays, packs, report};
use crate::Loader;
use crate::block::location::Mention;
use crate::loader::PathKind;

/// What a macro call names.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// One blockstate file.
    File(&'a str),
    /// Folders that hold `assets`, or archives, from the lowest pack up.
    Packs(&'a [String]),
}

/// The options of a macro call.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The configuration to use instead of the nearest.
    pub config: Option<String>,
    /// Whether to bake each model's elements.
    pub geometry: bool,
    /// Whether to bake each choice's quads.
    pub quads: bool,
    /// Whether to bake the textures' pixels.
    pub atlas: bool,
    /// Patterns for the blocks to bake, if not all are.
    pub only: Option<Vec<String>>,
    /// Patterns for the blocks to leave out.
    pub exclude: Vec<String>,
}

impl Options {
    /// Whether more of a model is baked than its name.
    pub(super) fn bakes_models(&self) -> bool {
        self.geometry || self.quads || self.atlas
    }
}

/// Models that blockstate files name, each beside the namespace of its file.
type Mentions = Vec<(Mention, Arc<str>)>;

/// Gives `None` after a mistake that leaves nothing to go on with.
pub(super) fn read(loader: &mut Loader, request: Request<'_>, options: &Options) -> Option<Pack> {
    let config = options.config.as_deref();
    let mut paths = match request {
        Request::File(file) => loader.open_all(&[file], PathKind::File, config)?,
        Request::Packs(packs) => {
            let written: Vec<&str> = packs.iter().map(String::as_str).collect();
            loader.open_all(&written, PathKind::Either, config)?
        }
    };
    let config = loader.config.clone();
    let settings = &config.blockstates;
    let report = settings
        .report
        .as_ref()
        .map(|path| report::read(loader, path));
    let report = loader.diagnostics.take(report.transpose())?;
    let mut blocks = Blocks::new(settings, report);

    let mut single = None;
    if let Request::File(_) = request {
        let file = paths.pop()?;
        let (pack, name) = listing::place_of(&file).unzip();
        blocks.is_in_pack = pack.is_some();
        // From here on, `paths` holds the packs to find models in.
        paths.extend(pack.inspect(|pack| loader.reach(pack)));
        single = Some((name.unwrap_or_else(|| blocks.loose_name(&file)), file));
    }
    let layers = packs::open(loader, settings, paths)?;
    let mut context = Context::new(loader, settings, layers);
    for pack in 0..context.packs.len() {
        let root = context.packs[pack].roots[0].clone();
        let overlays = overlays::read(&mut context, &root);
        context.packs[pack].roots.extend(overlays);
    }

    let pack = read_stack(&mut context, blocks, single, options);
    context.sum_up();
    pack
}

/// Reads all the blocks of the packs, or the `single` one that has this file.
fn read_stack<'a>(
    context: &mut Context<'a>,
    mut blocks: Blocks<'a>,
    single: Option<(Location, PathBuf)>,
    options: &Options,
) -> Option<Pack> {
    let mut mentions = Mentions::new();
    let mut of_leftovers = Mentions::new();
    let is_single = single.is_some();
    let files = match single {
        Some((name, file)) => BlockFiles::from([(name, vec![file])]),
        None => files::list(context, &mut blocks, options)?,
    };
    for (name, paths) in &files {
        if !is_single && blocks.is_leftover(name) {
            of_leftovers.extend(add_leftover(context, &mut blocks, name, paths));
        } else {
            mentions.extend(add_block(context, &mut blocks, name, paths));
        }
        if blocks.next_id > limits::STATE_IDS {
            context.sift();
            context.loader.diagnostics.push(too_many_states(name));
            return None;
        }
    }

    let complete = if blocks.is_in_pack {
        &context.settings.complete[..]
    } else {
        &[]
    };
    let model_files = Listing::new(context, "models", ".json");
    let sprites = Sprites::read(context);
    let mut models = Models::new(&model_files, &sprites, complete);
    models.check_all(context, &mentions);
    // The game never loads these, so what is wrong with them stops nothing.
    let ((), found) = context.aside(|context| models.check_all(context, &of_leftovers));
    for warning in found
        .into_iter()
        .filter(|found| found.severity == Severity::Warning)
    {
        context.loader.diagnostics.restore(warning);
    }
    context.sift();

    sort::by_key(&mut blocks.list, |block| block.first_id);
    let mut pack = Pack {
        version: context.settings.version,
        blocks: blocks.list,
        ..Pack::default()
    };
    add_models(
        context,
        &mut pack,
        models.followed,
        &sprites,
        &mentions,
        options,
    );
    Some(pack)
}

fn too_many_states(block: &Location) -> Diagnostic {
    Diagnostic::unplaced(format!(
        "with `{block}`, the blocks have more than the limit of {} states in all",
        limits::STATE_IDS
    ))
}

/// Reads and adds a block, and gives the models that its files name.
fn add_block(
    context: &mut Context<'_>,
    blocks: &mut Blocks<'_>,
    name: &Location,
    paths: &[PathBuf],
) -> Mentions {
    let mut definitions = Vec::new();
    let mut has_own_mistake = false;
    for path in paths {
        let is_excused = context.excuses(path);
        let definition = context.read(path, |reader, document| {
            reader.definition(document, is_excused)
        });
        has_own_mistake |= definition.is_none() && !is_excused;
        definitions.extend(definition);
    }
    if !has_own_mistake {
        // The states of a file that is skipped are uncovered through a mistake that is known.
        let highest = definitions
            .last()
            .filter(|_| definitions.len() == paths.len());
        blocks.add(
            context.loader,
            name,
            &definitions,
            highest.map(|file| file.span),
        );
    }
    let mentions = definitions.into_iter().flat_map(|file| file.mentions);
    mentions
        .map(|mention| (mention, name.namespace.clone()))
        .collect()
}

/// The same for files that the game has no block for. If they have errors, they are skipped.
fn add_leftover(
    context: &mut Context<'_>,
    blocks: &mut Blocks<'_>,
    name: &Location,
    paths: &[PathBuf],
) -> Mentions {
    let count = blocks.list.len();
    let next_id = blocks.next_id;
    let (mentions, found) = context.aside(|context| add_block(context, blocks, name, paths));
    // Whoever denies this lint wants to be stopped.
    let is_fault = |found: &Diagnostic| {
        found.severity == Severity::Error && found.lint != Some(Lint::UnknownBlock)
    };
    if !found.iter().any(is_fault) {
        for finding in found {
            context.loader.diagnostics.restore(finding);
        }
        return mentions;
    }
    blocks.list.truncate(count);
    blocks.next_id = next_id;
    for path in paths {
        let file = context.loader.site.show(path);
        let message =
            format!("`{file}` is skipped, as it has mistakes and the report has no block `{name}`");
        let warning = Diagnostic::unplaced(message).help(blocks.leftover_help(name));
        context.blame(path, warning.lint(Lint::UnknownBlock));
    }
    Mentions::new()
}

/// Gives a pack its models, and as much of their textures as the options ask for. The models that
/// are not among `in_use` are those of leftovers.
fn add_models(
    context: &mut Context<'_>,
    pack: &mut Pack,
    followed: Followed,
    sprites: &Sprites,
    in_use: &Mentions,
    options: &Options,
) {
    let placeholder = Location::split(PLACEHOLDER_MODEL);
    if !followed.replaced.is_empty() {
        let parts = pack.blocks.iter_mut().flat_map(|block| &mut block.parts);
        let choices = parts.flat_map(|part| &mut part.choices);
        for choice in choices.filter(|choice| followed.replaced.contains(&choice.model)) {
            choice.model = placeholder.clone();
        }
    }
    pack.geometry = followed.geometry;
    if !options.bakes_models() {
        return;
    }

    let mut outside = Vec::new();
    // Each with the first place that names it. None names the placeholder of a bare face.
    let mut textures = BTreeMap::<Location, Option<&Mention>>::new();
    let mut has_bare_face = false;
    for model in pack.models() {
        // `geometry` shows a model without a file as `None`, so there nothing is lost in silence.
        let is_silent = |lack: &&Outside| {
            options.quads
                || options.atlas
                || !matches!(lack, Outside::Model(named) if named.location == *model)
        };
        outside.extend(followed.outside.get(model).filter(is_silent).cloned());
        has_bare_face |= options.quads && *model == placeholder;
        let Some(geometry) = pack.geometry.get(model) else {
            continue;
        };
        has_bare_face |= geometry.has_bare_face();
        for mention in geometry.textures.values().map(|sprite| &sprite.mention) {
            textures
                .entry(mention.location.clone())
                .or_insert(Some(mention));
        }
    }
    if has_bare_face {
        textures.insert(Location::split(PLACEHOLDER_TEXTURE), None);
    }
    if options.atlas {
        let named = textures.values().flatten().copied();
        let elsewhere = named.filter(|named| followed.textures_elsewhere.contains(&named.location));
        outside.extend(elsewhere.cloned().map(Outside::Texture));
        let in_use = in_use
            .iter()
            .filter_map(|(model, _)| pack.geometry.get(&model.location));
        let needed = in_use.flat_map(|geometry| geometry.textures.values());
        let needed: HashSet<&Location> = needed.map(|sprite| &sprite.mention.location).collect();
        let wanted = textures.iter().map(|(name, &mention)| Wanted {
            mention,
            is_spare: !needed.contains(name),
        });
        pack.atlas = atlas::build(context, sprites, &wanted.collect::<Vec<_>>());
    }
    missing::warn_of_outside(&outside, &mut context.loader.diagnostics);
    pack.textures = textures.into_keys().collect();
}
