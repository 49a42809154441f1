//! What the prefabs of a folder are called in Rust.
//!
//! `props/oil lamp.prefab` is the type `props::OilLamp`, with `props::OilLampTags` beside it, and
//! the variant `AnyPrefab::PropsOilLamp`. Two files that would share any of these are an error.

use std::collections::HashMap;

use prebake_syntax::Diagnostic;

use crate::names;

/// The enum that has a variant for each prefab.
pub const ANY_PREFAB: &str = "AnyPrefab";

/// What a prefab is called in Rust.
#[derive(Debug, Default)]
pub struct RustNames {
    /// The module of each folder on the way to it.
    pub modules: Vec<String>,
    /// Its type.
    pub ty: String,
    /// Its variant of [`ANY_PREFAB`].
    pub variant: String,
}

enum Owner {
    /// Every call declares the name.
    Macro,
    /// A file or a folder, as messages show it.
    Path(String),
}

/// Gives each path in Rust to one owner.
pub(super) struct Namer {
    owners: HashMap<String, Owner>,
}

impl Namer {
    pub fn new() -> Self {
        let reserved = [ANY_PREFAB.to_owned(), format!("{ANY_PREFAB}::ALL")];
        Self {
            owners: reserved.map(|path| (path, Owner::Macro)).into(),
        }
    }

    /// Names the prefab `name`, whose `file` is a path that ends in the same folders.
    pub fn name(&mut self, name: &str, file: &str) -> Result<RustNames, Diagnostic> {
        let folders_len = |path: &str| path.rfind('/').unwrap_or(0);
        let mut prefix = String::new();
        let mut modules = Vec::new();
        let mut start = 0;
        for (end, _) in name.match_indices('/') {
            let below = folders_len(name) - end;
            let folder = &file[..folders_len(file) - below];
            let module = self.claim(&prefix, names::snake(&name[start..end]), folder)?;
            prefix = format!("{prefix}{module}::");
            modules.push(module);
            start = end + 1;
        }
        let ty = self.claim(&prefix, names::camel(&name[start..]), file)?;
        self.claim(&prefix, Some(format!("{ty}Tags")), file)?;
        let variant = self.claim(&format!("{ANY_PREFAB}::"), names::camel(name), file)?;
        Ok(RustNames {
            modules,
            ty,
            variant,
        })
    }

    /// Takes `name` in the module or the enum `prefix`, unless another owner has it.
    fn claim(
        &mut self,
        prefix: &str,
        name: Option<String>,
        owner: &str,
    ) -> Result<String, Diagnostic> {
        let error = |message: String, help| Err(Diagnostic::unplaced(message).help(help));
        let Some(name) = name else {
            return error(
                format!("`{owner}` has no name in Rust"),
                "give it a letter or a digit",
            );
        };
        let path = format!("{prefix}{name}");
        match self
            .owners
            .entry(path.clone())
            .or_insert_with(|| Owner::Path(owner.to_owned()))
        {
            Owner::Path(first) if first == owner => Ok(name),
            Owner::Path(first) => error(
                format!("`{first}` and `{owner}` would both be `{path}`"),
                "rename one",
            ),
            Owner::Macro => error(
                format!("`{owner}` would be `{path}`, which is reserved"),
                "rename it",
            ),
        }
    }
}
