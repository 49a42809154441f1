//! The members of a class, with the names of their functions.

use std::collections::BTreeMap;

use prebake_formats::script::{Class, Method, Property, Signal};
use prebake_syntax::value::SpannedStr;
use prebake_syntax::{Diagnostic, Diagnostics};
use proc_macro2::Ident;

use crate::names;

/// What every handle has.
const RESERVED: [&str; 3] = ["new", "with_properties", "instance"];

pub struct Members<'a> {
    pub properties: Vec<NamedProperty<'a>>,
    /// Each with its position in the class.
    pub methods: Vec<(usize, &'a Method, Ident)>,
    pub signals: Vec<(&'a Signal, Ident)>,
}

pub struct NamedProperty<'a> {
    pub property: &'a Property,
    pub getter: Ident,
    pub setter: Ident,
}

impl<'a> Members<'a> {
    /// A member whose name is taken is reported and left out.
    pub fn name(class: &'a Class, diagnostics: &mut Diagnostics) -> Self {
        let mut namer = Namer {
            owners: BTreeMap::new(),
            diagnostics,
        };
        let name_property = |property: &'a Property| {
            let getter = namer.claim("", &property.name)?;
            Some(NamedProperty {
                property,
                getter,
                setter: namer.claim("set_", &property.name)?,
            })
        };
        let properties: Vec<_> = class.properties.iter().filter_map(name_property).collect();
        let signals = class
            .signals
            .iter()
            .filter_map(|signal| Some((signal, namer.claim("", &signal.name)?)))
            .collect();

        let is_own_setter = |Method { name, .. }: &Method| {
            let spelt = spell("", &name.text).map(|spelt| names::ident(&spelt));
            properties.iter().any(|named| {
                named.property.setter_method.as_ref() == Some(&name.text)
                    && Some(&named.setter) == spelt.as_ref()
            })
        };
        let methods = class
            .methods
            .iter()
            .enumerate()
            .filter(|(_, method)| !is_own_setter(method));
        let methods = methods
            .filter_map(|(position, method)| {
                Some((position, method, namer.claim("", &method.name)?))
            })
            .collect();
        Self {
            properties,
            methods,
            signals,
        }
    }
}

/// In `snake_case`, keeping the underscores in front: `_ready` is not `ready`.
fn spell(prefix: &str, name: &str) -> Option<String> {
    let underscores = &name[..name.len() - name.trim_start_matches('_').len()];
    Some(format!("{prefix}{underscores}{}", names::snake(name)?))
}

struct Namer<'a, 'd> {
    owners: BTreeMap<String, &'a SpannedStr>,
    diagnostics: &'d mut Diagnostics,
}

impl<'a> Namer<'a, '_> {
    fn claim(&mut self, prefix: &str, member: &'a SpannedStr) -> Option<Ident> {
        let SpannedStr { text, span } = member;
        let error = match spell(prefix, text) {
            None => Diagnostic::new(*span, format!("`{text}` cannot name a function"))
                .help("give it a letter or a digit"),
            Some(name) if RESERVED.contains(&name.as_str()) => Diagnostic::new(
                *span,
                format!("every handle has a function `{name}` already"),
            )
            .help("rename this member"),
            Some(name) => {
                let Some(first) = self.owners.insert(name.clone(), member) else {
                    return Some(names::ident(&name));
                };
                let help = if name.starts_with("set_") {
                    format!("rename one, or make it the property's setter: `set = \"{name}\"`")
                } else {
                    "rename one".to_owned()
                };
                Diagnostic::new(
                    *span,
                    format!(
                        "`{text}` and `{}` would both have the function `{name}`",
                        first.text
                    ),
                )
                .help(help)
                .related(first.span, "the other")
            }
        };
        self.diagnostics.push(error);
        None
    }
}
