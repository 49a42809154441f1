//! A Lua class as a reloader needs it. Unlike `script`, this is there without the feature `lua`: the
//! reloader cannot know whether a game has that on.

use crate::Loader;

/// What is embedded of a script, and what its Rust type is made from.
#[derive(Debug, Default)]
pub struct ScriptText {
    /// The `res://` path and the text of its own file, then of each module that it requires.
    pub files: Vec<(String, String)>,
    /// A line for its base class and for each member, such as "the signal `died(cause)`".
    pub signature: Vec<String>,
}

impl ScriptText {
    /// Reads what a call names. After a mistake, the result holds what could be read.
    #[cfg(feature = "lua")]
    pub fn read(loader: &mut Loader, written: &str, config: Option<&str>) -> Self {
        let Some(file) = loader.open(written, config) else {
            return Self::default();
        };
        let script = crate::script::Script::read(loader, file);
        let files = script.modules.iter().map(|module| {
            let text = String::from_utf8_lossy(&loader.sources[module.file].bytes);
            (module.path.clone(), text.into_owned())
        });
        Self {
            files: files.collect(),
            signature: script.class.signature(),
        }
    }

    /// Without the feature, no call names a script.
    #[cfg(not(feature = "lua"))]
    pub fn read(_: &mut Loader, _: &str, _: Option<&str>) -> Self {
        Self::default()
    }
}
