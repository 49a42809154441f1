//! The models and the textures that a resource pack's JSON can name.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use prebake_formats::paths;
use walkdir::WalkDir;

use super::cursor::{Cursor, Into, Role};
use super::{Choice, Definition, Document, Kind};

/// The namespace of a name that has none.
const GAME: &str = "minecraft";

impl Document<'_> {
    /// Those of the packs that are folders, the highest pack's first.
    pub(super) fn resources(&self, cursor: &Cursor) -> Vec<Choice> {
        let keys = cursor.steps.iter().map(|step| match &step.into {
            Into::Key(key) => &**key,
            Into::Item(_) => "",
        });
        let (folder, extension) = match (&cursor.role, &keys.collect::<Vec<_>>()[..]) {
            (Role::Value, ["parent"] | [.., "model"]) => ("models", "json"),
            (Role::Value, ["textures", _] | ["textures", _, "sprite"]) => ("textures", "png"),
            _ => return Vec::new(),
        };
        let packs = self.asset.whole.targets.iter().rev();
        let own = self.path.ancestors().find(|it| it.ends_with("assets"));
        let tops = packs
            .map(|pack| pack.join("assets"))
            .chain(own.map(Path::to_owned));

        let mut choices = Vec::new();
        let has_namespace = cursor.word(&[]).contains(':');
        for namespace in tops.flat_map(fs::read_dir).flatten().flatten() {
            let name = namespace.file_name().to_string_lossy().into_owned();
            let is_implied = name == GAME && !has_namespace;
            let prefix = if is_implied {
                String::new()
            } else {
                name + ":"
            };
            let top = namespace.path().join(folder);
            let files = WalkDir::new(&top).sort_by_file_name().into_iter().flatten();
            for file in files.filter(|it| it.path().extension() == Some(OsStr::new(extension))) {
                let path = paths::relative(&top, &file.path().with_extension(""));
                choices.push(Choice {
                    definition: Some(Definition::file(file.into_path())),
                    ..Choice::new(format!("{prefix}{path}"), Kind::File)
                });
            }
        }
        choices
    }
}
