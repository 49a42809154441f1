//! Prefabs. Each one of a folder is read by itself, so a save costs the same in a folder of any size.

use prebake::__private::reload::{Content, Recipe, Reloadable};
use prebake::__private::{Baked, NamedFile};
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{self, Folder};
use prebake_formats::typecheck::Checked;
use prebake_syntax::{Diagnostic, narrow};

use super::{Difference, Reading, Refusal, Source, leak_all, leak_part, leak_text};
use crate::patch::Patch;
use crate::unit::path_of;
use crate::{hub, identity};

#[derive(Clone, Copy)]
pub struct Prefab(pub &'static Reloadable);

#[derive(Clone, Copy)]
pub struct Version {
    recipe: Recipe,
    roots: &'static [u32],
    /// Where each compiled entity that has a tag is now.
    tagged: &'static [usize],
    files: &'static [NamedFile],
}

impl Source for Prefab {
    type Version = Version;

    /// Only its recipe is looked at.
    fn compiled(self) -> Version {
        Version {
            recipe: self.0.recipe,
            roots: &[],
            tagged: &[],
            files: &[],
        }
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: Version,
    ) -> Result<(Version, Difference), Refusal> {
        if matches!(reading.call.content, Content::Prefabs(_)) && !path_of(self.0.path).exists() {
            return Err(Refusal::Rebuild("its file is gone".to_owned()));
        }
        let prefab = self.read_file(reading).unwrap_or_default();
        let encoded = Encoded::new(&[&prefab], &mut reading.loader);
        let checked = reading.typecheck(&encoded)?;
        let compiled = &self.0.recipe;
        if prefab.entities.is_empty() && compiled.plans().len() > 0 {
            let error = Diagnostic::unplaced(format!(
                "`{}` has no entities",
                reading.loader.site.show(&path_of(self.0.path))
            ));
            reading
                .loader
                .diagnostics
                .push(error.help("if that is meant, rebuild"));
            return Err(Refusal::Mistakes);
        }

        let recipe = recipe(&encoded, &checked, compiled);
        let tagged = identity::by_tags(compiled, &recipe).map_err(Refusal::Rebuild)?;
        check_storage(compiled, &recipe)?;
        let layout = &encoded.prefabs[0];
        let files = layout.files.iter().map(|(path, readings)| NamedFile {
            path: leak_text(path),
            is_read_as_path: readings.iter().any(|&reading| checked.is_taken(reading)),
        });
        let version = Version {
            recipe,
            roots: leak_all(layout.roots.iter().map(|&root| narrow(root))),
            tagged: leak_all(tagged.into_iter().map(Option::unwrap_or_default)),
            files: leak_all(files),
        };
        let patch = Patch::new(old.recipe, recipe);
        let difference = if patch.loses() {
            Difference::Loses
        } else {
            Difference::harmless_unless(patch.is_empty())
        };
        Ok((version, difference))
    }

    fn publish(
        self,
        Version {
            recipe,
            roots,
            tagged,
            files,
        }: Version,
    ) {
        self.0.publish(recipe, roots, tagged, files);
    }
}

impl Prefab {
    fn read_file(self, reading: &mut Reading<'_>) -> Option<prefab::Prefab> {
        let call = reading.call;
        let format = reading.options().format;
        let loader = &mut reading.loader;
        if let Content::Prefabs(_) = call.content {
            let member = Folder::read_member(loader, call.path, call.config, &path_of(self.0.path));
            return member.map(|member| member.prefab);
        }
        let file = loader.open_as(call.path, call.config, format)?;
        Some(prefab::Prefab::read(loader, file))
    }
}

/// What the macro would have emitted for the one prefab of `encoded`.
fn recipe(encoded: &Encoded, checked: &Checked<'_>, compiled: &Recipe) -> Recipe {
    let layout = &encoded.prefabs[0];
    let parts = leak_all(
        layout
            .parts
            .iter()
            .map(|&part| leak_part(&checked.tapes[part])),
    );
    let tags = layout
        .tag_lists
        .iter()
        .map(|tags| leak_all(tags.iter().map(|tag| leak_text(tag))));
    let baked = Baked {
        plans: layout.plans.clone().leak(),
        tags: leak_all(tags),
        parts: leak_all(parts),
    };
    Recipe {
        baked: Box::leak(Box::new(baked)),
        sets: leak_all(encoded.sets_of(layout).into_iter().map(leak_all)),
        keys: checked.keys.clone().leak(),
        find_kind: compiled.find_kind,
    }
}

/// The compiler refuses a component that its world cannot store. A prefab is taken to be for Bevy if
/// the program polls a world of Bevy's, and that could store the compiled one.
fn check_storage(compiled: &Recipe, recipe: &Recipe) -> Result<(), Refusal> {
    let first_unfit = |recipe: &Recipe, is_for_bevy: bool| {
        let mut all = recipe.plans().flat_map(|plan| recipe.ingredients(plan));
        all.find(|one| {
            one.kind
                .is_none_or(|kind| is_for_bevy && kind.bevy.is_none())
        })
    };
    let is_for_bevy = hub::has_bevy() && first_unfit(compiled, true).is_none();
    match first_unfit(recipe, is_for_bevy) {
        Some(unfit) if first_unfit(compiled, false).is_none() => {
            let needed = if is_for_bevy {
                "a `Component`"
            } else {
                "`Send` and `Sync`"
            };
            Err(Refusal::Rebuild(format!(
                "the type of `{}` is not {needed}",
                unfit.member.name.text
            )))
        }
        _ => Ok(()),
    }
}

/// Which prefabs a folder has.
#[derive(Clone, Copy)]
pub struct Listing(pub &'static [Reloadable]);

impl Source for Listing {
    type Version = ();

    const HAS_CONTENT: bool = false;

    fn compiled(self) {}

    fn read(self, reading: &mut Reading<'_>, (): ()) -> Result<((), Difference), Refusal> {
        let call = reading.call;
        let known = self.0.iter().map(|prefab| path_of(prefab.path)).collect();
        let exclude = reading.options().exclude;
        let others = Folder::read_others(
            &mut reading.loader,
            call.path,
            call.config,
            &exclude,
            &known,
        );
        match others.first() {
            Some(new) => Err(Refusal::Rebuild(format!(
                "the prefab `{}` is new",
                new.name
            ))),
            None => reading.check().map(|()| ((), Difference::None)),
        }
    }

    fn publish(self, (): ()) {}
}
