//! The Rust function that each member of a class gets on its handle.
//!
//! Two names that differ in Lua may be one in Rust, as `maxHealth` and `max_health` are. That is a
//! mistake in the script, so it is found here, where every front end reports it.

use std::collections::BTreeMap;

use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::{Class, Method};
use crate::names;

/// The functions that every handle has.
const RESERVED: [&str; 3] = ["new", "with_properties", "instance"];

/// The functions of a class's handle. A member whose name was refused has none.
#[derive(Debug, Default)]
pub struct Members {
    /// Two for each of [`Class::properties`].
    pub properties: Vec<Accessors>,
    /// One for each of [`Class::methods`], but for a setter that its property's function calls.
    pub methods: Vec<Function>,
    /// One for each of [`Class::signals`].
    pub signals: Vec<Function>,
}

/// The functions that read and write a property.
#[derive(Debug)]
pub struct Accessors {
    /// The property's position in the class.
    pub position: usize,
    /// Such as `max_health`. It names the field in the struct of properties too.
    pub getter: String,
    /// Such as `set_max_health`.
    pub setter: String,
}

/// The function of a method or a signal.
#[derive(Debug)]
pub struct Function {
    /// The member's position among the class's methods or signals.
    pub position: usize,
    /// Its name in Rust.
    pub name: String,
}

impl Members {
    /// Names the properties, then the signals, then the methods. Of two that clash, the later is
    /// reported.
    pub(super) fn name(class: &Class, diagnostics: &mut Diagnostics) -> Self {
        let mut namer = Namer {
            owners: BTreeMap::new(),
            diagnostics,
        };
        let mut members = Self::default();
        for (position, property) in class.properties.iter().enumerate() {
            if let Some(getter) = namer.claim("", &property.name)
                && let Some(setter) = namer.claim("set_", &property.name)
            {
                members.properties.push(Accessors {
                    position,
                    getter,
                    setter,
                });
            }
        }
        for (position, signal) in class.signals.iter().enumerate() {
            if let Some(name) = namer.claim("", &signal.name) {
                members.signals.push(Function { position, name });
            }
        }
        for (position, method) in class.methods.iter().enumerate() {
            if !members.has_as_setter(class, method)
                && let Some(name) = namer.claim("", &method.name)
            {
                members.methods.push(Function { position, name });
            }
        }
        members
    }

    /// Whether a method is a property's setter and is named like it, so one function serves both.
    fn has_as_setter(&self, class: &Class, method: &Method) -> bool {
        let function = spell("", &method.name.text);
        self.properties.iter().any(|accessors| {
            let property = &class.properties[accessors.position];
            property.setter_method.as_ref() == Some(&method.name.text)
                && function.as_ref() == Some(&accessors.setter)
        })
    }
}

/// In `snake_case`, keeping the underscores in front: `_ready` is not `ready`.
fn spell(prefix: &str, name: &str) -> Option<String> {
    let underscores = &name[..name.len() - name.trim_start_matches('_').len()];
    Some(format!("{prefix}{underscores}{}", names::snake(name)?))
}

/// Hands out each function name once.
struct Namer<'a> {
    /// The member that last asked for each name.
    owners: BTreeMap<String, &'a SpannedStr>,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Namer<'a> {
    /// Takes the name of a member's function, or reports why it cannot have it.
    fn claim(&mut self, prefix: &str, member: &'a SpannedStr) -> Option<String> {
        let name = self.try_claim(prefix, member);
        self.diagnostics.take(name)
    }

    fn try_claim(&mut self, prefix: &str, member: &'a SpannedStr) -> Result<String, Diagnostic> {
        let SpannedStr { text, span } = member;
        let Some(name) = spell(prefix, text) else {
            let error = Diagnostic::new(*span, format!("`{text}` cannot name a function"));
            return Err(error.help("give it a letter or a digit"));
        };
        if RESERVED.contains(&name.as_str()) {
            let message = format!("every handle has a function `{name}` already");
            return Err(Diagnostic::new(*span, message).help("rename this member"));
        }
        let Some(other) = self.owners.insert(name.clone(), member) else {
            return Ok(name);
        };
        let message = format!(
            "`{text}` and `{}` would both have the function `{name}`",
            other.text
        );
        let help = if name.starts_with("set_") {
            format!("rename one, or make it the property's setter: `set = \"{name}\"`")
        } else {
            "rename one".to_owned()
        };
        let error = Diagnostic::new(*span, message).help(help);
        Err(error.related(other.span, "the other"))
    }
}
