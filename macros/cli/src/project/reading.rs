//! One read of a call's files, in the two steps that a build takes: without types, and with them.

use std::collections::HashSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prebake_formats::Loader;
use prebake_formats::blockstate::{self, Pack, Request};
use prebake_formats::embedded::Embedded;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{Data, Folder, Prefab, Table};
use prebake_formats::script::Script;
use prebake_formats::typecheck::typecheck;
use prebake_syntax::{Diagnostic, Source, Sources, SpannedStr};

use super::files::{Buffers, Overlay, Trail, real_path};
use crate::call::{Arguments, Call, Macro};
use crate::types::Types;

/// What all readings have in common.
#[derive(Clone, Default)]
pub struct Context {
    pub buffers: Buffers,
    /// The buffers that have no file yet.
    pub unsaved: Vec<PathBuf>,
    /// The features that the game does without.
    pub missing_features: Vec<&'static str>,
}

impl Context {
    fn files(&self) -> Arc<Overlay> {
        Arc::new(Overlay::new(self.buffers.clone(), self.unsaved.clone()))
    }

    fn loader_of(&self, files: Arc<Overlay>, call: &Call) -> Loader {
        let mut loader = Loader::new(files, call.site());
        loader.missing_features.clone_from(&self.missing_features);
        loader
    }

    /// A loader like that of the call's macro.
    pub fn loader(&self, call: &Call) -> Loader {
        self.loader_of(self.files(), call)
    }
}

/// The names that a call declares.
#[derive(Default)]
pub struct Declared {
    /// The ids of a table.
    pub ids: Vec<SpannedStr>,
    /// What messages call a folder of prefabs.
    pub folder: String,
    pub prefabs: Vec<FolderMember>,
}

/// A prefab of a folder.
pub struct FolderMember {
    pub name: String,
    pub path: PathBuf,
    /// The run-time paths by which an asset can name it too.
    pub spellings: Vec<String>,
}

/// Files that are read, and have yet to be checked against types.
pub struct Draft {
    files: Arc<Overlay>,
    loader: Loader,
    model: Option<Encoded>,
    pub declared: Declared,
}

impl Draft {
    fn new(call: &Call, context: &Context) -> Self {
        let files = context.files();
        Self {
            loader: context.loader_of(files.clone(), call),
            files,
            model: None,
            declared: Declared::default(),
        }
    }

    /// Reads all that a call names. The prefabs of a folder are only listed.
    pub fn whole(call: &Call, context: &Context) -> Self {
        let mut draft = Self::new(call, context);
        if let Err(error) = draft.read(call) {
            draft.loader.diagnostics.push(error);
        }
        // Without the compiler's word, it is not known whether there is a build script.
        if call.span.is_some()
            && !draft.loader.diagnostics.has_errors()
            && let Some(warning) = draft.loader.unwatched_folder()
        {
            draft.loader.diagnostics.push(warning);
        }
        draft
    }

    /// Reads one prefab of a call's folder.
    pub fn member(call: &Call, context: &Context, path: &Path) -> Self {
        let mut draft = Self::new(call, context);
        let written = &call.arguments.paths[0];
        let config = call.arguments.get("config");
        if let Some(member) = Folder::read_member(&mut draft.loader, written, config, path) {
            draft.encode(&member.prefab, true);
        }
        draft
    }

    fn read(&mut self, call: &Call) -> Result<(), Diagnostic> {
        let arguments = &call.arguments;
        let path = &arguments.paths[0];
        let config = arguments.get("config");
        let loader = &mut self.loader;
        match call.kind {
            Macro::Prefab => {
                if let Some(file) = loader.open_as(path, config, arguments.read_options()?.format) {
                    let prefab = Prefab::read(loader, file);
                    self.encode(&prefab, true);
                }
            }
            Macro::Prefabs => {
                let exclude = arguments.read_options()?.exclude;
                let folder = Folder::read_except(loader, path, config, &exclude);
                let members = folder.members.into_iter().map(|member| FolderMember {
                    name: member.name,
                    path: member.path,
                    spellings: member.paths,
                });
                self.declared.folder = folder.name;
                self.declared.prefabs = members.collect();
            }
            Macro::Data => {
                let data = Data::read(loader, path, config, &arguments.read_options()?);
                self.encode(&data.prefab, arguments.has("world"));
            }
            Macro::Table => {
                let options = arguments.read_options()?;
                let table = Table::read(loader, path, config, &options, arguments.get("key"));
                self.encode(&table.rows, false);
                self.declared.ids = table.ids;
            }
            Macro::Files => {
                Embedded::read(loader, path, config, &arguments.read_options()?.exclude);
            }
            Macro::Blockstate => _ = Pack::read(loader, Request::File(path), &pack(arguments)),
            Macro::Blockstates => {
                Pack::read(loader, Request::Packs(&arguments.paths), &pack(arguments));
            }
            Macro::Script => {
                if let Some(file) = loader.open(path, config) {
                    Script::read(loader, file);
                }
            }
        }
        Ok(())
    }

    fn encode(&mut self, prefab: &Prefab, has_world: bool) {
        let mut model = Encoded::new(&[prefab], &mut self.loader);
        model.lacks_world = !has_world;
        self.model = Some(model);
    }

    /// Adds the mistakes that only types can show, if those are known.
    pub fn check(mut self, types: Option<&Types>) -> Reading {
        let loader = &mut self.loader;
        if let Some((model, types)) = self.model.as_ref().zip(types) {
            typecheck(loader, model, types.registry());
        }
        let trail = mem::take(&mut *self.files.trail());
        // The search for a configuration goes through folders that are none of the game's business.
        let above_game = |folder: &&Path| {
            let site = &loader.site;
            let is_above = site.working_dir.starts_with(folder) && *folder != site.working_dir;
            is_above && !loader.targets.iter().any(|it| it.parent() == Some(folder))
        };
        let parents = trail.paths.iter().filter_map(|path| path.parent());
        let folders = parents.chain(trail.listed.iter().map(PathBuf::as_path));
        let folders: HashSet<&Path> = folders.filter(|it| !above_game(it)).collect();
        Reading {
            folders: folders.into_iter().map(Path::to_owned).collect(),
            diagnostics: loader.diagnostics.drain(),
            config: loader.config().file.clone(),
            sources: mem::take(&mut loader.sources),
            targets: mem::take(&mut loader.targets),
            declared: self.declared,
            trail,
        }
    }
}

fn pack(arguments: &Arguments) -> blockstate::Options {
    blockstate::Options {
        config: arguments.get("config").map(str::to_owned),
        geometry: arguments.has("geometry"),
        quads: arguments.has("quads"),
        atlas: arguments.has("atlas"),
        only: arguments.list("only").map(<[_]>::to_vec),
        exclude: arguments.list("exclude").unwrap_or_default().to_vec(),
    }
}

/// What a read has found.
#[derive(Default)]
pub struct Reading {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// Its `prebake.toml`.
    pub config: Option<PathBuf>,
    /// The files or the folders that the call's paths lead to.
    pub targets: Vec<PathBuf>,
    pub declared: Declared,
    pub trail: Trail,
    /// The folders to watch for its sake.
    pub folders: Vec<PathBuf>,
}

impl Reading {
    /// The asset whose [`real_path`] this is, if it was read. The configuration is none.
    pub fn source(&self, real: &Path) -> Option<&Source> {
        if !self.trail.paths.contains(real) {
            return None;
        }
        let all = self.sources.all().iter();
        let mut assets = all.filter(|source| Some(&source.path) != self.config.as_ref());
        let exact = assets.clone().find(|source| source.path == real);
        exact.or_else(|| assets.find(|source| real_path(&source.path) == real))
    }
}
