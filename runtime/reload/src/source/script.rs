//! Lua classes. Each `Runtime` of prebake-lua runs the new text when it is next called.

use prebake::__private::reload::{ScriptFiles, replace};
use prebake_formats::script_text::ScriptText;

use super::{Difference, Reading, Refusal, Source, compare_names, leak_all, leak_text};

#[derive(Clone, Copy)]
pub struct Script {
    pub files: &'static ScriptFiles,
    pub signature: &'static [&'static str],
}

impl Source for Script {
    type Version = ScriptFiles;

    fn compiled(self) -> ScriptFiles {
        self.files
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: ScriptFiles,
    ) -> Result<(ScriptFiles, Difference), Refusal> {
        let ScriptText { files, signature } =
            ScriptText::read(&mut reading.loader, reading.call.path, reading.call.config);
        reading.check()?;
        let signature: Vec<&str> = signature.iter().map(String::as_str).collect();
        compare_names(self.signature, &signature, str::to_owned)?;
        let new = leak_all(
            files
                .iter()
                .map(|(path, text)| (leak_text(path), leak_text(text))),
        );
        Ok((new, Difference::harmless_unless(new == old)))
    }

    fn publish(self, files: ScriptFiles) {
        replace(self.files, files);
    }
}
