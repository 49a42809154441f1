//! What the script editor asks for. `support/editor.lua` has the answers.

use mlua::BString;
use prebake_lua::__private::Core;
use prebake_lua::Result;

/// The first mistake that Lua's parser finds in a script.
pub struct SyntaxError {
    pub line: i32,
    pub message: String,
}

/// The editor's questions. None of them runs the script.
pub struct Editor<'a>(pub &'a Core);

impl Editor<'_> {
    /// The text of a new script.
    pub fn template(&self, class: &str, base: &str) -> Result<String> {
        self.0.call("template", (class, base))
    }

    /// Each method as `name:line`, or else the first mistake of syntax.
    pub fn validate(&self, source: &str) -> Result<std::result::Result<Vec<String>, SyntaxError>> {
        let code = BString::from(self.0.files.admit("editor", source.as_bytes()));
        let (message, line): (Option<BString>, Option<i32>) = self.0.call("syntax_error", code)?;
        let Some(message) = message else {
            return self.0.call("outline", source).map(Ok);
        };
        Ok(Err(SyntaxError {
            line: line.unwrap_or(1),
            message: message.to_string(),
        }))
    }

    /// The line on which a method starts.
    pub fn find_method(&self, name: &str, source: &str) -> Result<Option<i32>> {
        self.0.call("find_method", (name, source))
    }

    /// The text that the editor appends to a script for a new connection.
    pub fn make_method(&self, name: &str, parameters: Vec<String>) -> Result<String> {
        self.0.call("make_method", (name, parameters))
    }
}
