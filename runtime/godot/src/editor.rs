//! What the script editor asks for. `support/editor.lua` has the answers.

use mlua::BString;
use prebake_lua::__private::Core;
use prebake_lua::Result;

use crate::ffi::SyntaxError;

pub struct Editor<'a>(pub &'a Core);

impl Editor<'_> {
    pub fn template(&self, class: &str, base: &str) -> Result<String> {
        self.0.call("template", (class, base))
    }

    /// Each method as `name:line`, or else the first mistake of syntax.
    pub fn validate(&self, source: &str) -> Result<std::result::Result<Vec<String>, SyntaxError>> {
        let code = BString::from(self.0.files.admit("editor", source.as_bytes()));
        Ok(
            match self
                .0
                .call::<(Option<BString>, Option<i32>)>("syntax_error", code)?
            {
                (Some(message), line) => Err(SyntaxError {
                    line: line.unwrap_or(1),
                    message: message.to_string(),
                }),
                (None, _) => Ok(self.0.call("outline", source)?),
            },
        )
    }

    /// Its line.
    pub fn find_method(&self, name: &str, source: &str) -> Result<Option<i32>> {
        self.0.call("find_method", (name, source))
    }

    pub fn make_method(&self, name: &str, parameters: Vec<String>) -> Result<String> {
        self.0.call("make_method", (name, parameters))
    }
}
