//! One field of a class's table as a [`Property`].
//!
//! `health = 10` is a bare default, and `health = property { 10, type = int }` has fields. `fields`
//! sorts those by meaning, `types` settles the type and the default, and this module reads the
//! rest. Every field is checked even after a mistake in another, so that one build reports all.

mod fields;
mod types;

use std::rc::Rc;
use std::sync::Arc;

use fields::Fields;
use prebake_check::script::{
    DEFAULT_USAGE, EDITOR_USAGE, FAMILIES, Family, HINTS, LAST_STABLE_HINT, RPC_MODES,
};
use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr};

use super::globals::constant_name;
use super::value::{Key, Known, Number, Spanned, Table};
use super::{Bounds, VariantType, hint};

/// A property.
#[derive(Debug)]
pub struct Property {
    /// Its name.
    pub name: SpannedStr,
    /// Its type, which is `Nil` if only a getter tells.
    pub ty: VariantType,
    /// Its default, unless that is left to run time.
    pub default: Option<Constant>,
    /// Its usage flags.
    pub usage: u32,
    /// The name of its hint.
    pub hint: &'static str,
    /// The text that goes with that.
    pub hint_string: Arc<str>,
    /// The numbers that a range hint allows.
    pub bounds: Bounds,
    /// The name of its RPC mode.
    pub rset_mode: &'static str,
    /// Whether it has a getter.
    pub has_getter: bool,
    /// Whether it has a setter.
    pub has_setter: bool,
    /// The method that is its setter, if one is.
    pub setter_method: Option<Arc<str>>,
}

impl Property {
    /// The values that an `ENUM` hint lists. A name without a number comes next after the one before it.
    pub fn choices(&self) -> Vec<Choice> {
        let items = self.hint_string.split(',').filter(|_| self.hint == "ENUM");
        let mut next = 0_i64;
        let choice = |item: &str| match self.ty {
            VariantType::String => Some(Choice {
                value: item.to_owned(),
                name: None,
            }),
            VariantType::Int => {
                let (name, number) = item.split_once(':').unwrap_or((item, ""));
                let number = number.trim().parse().unwrap_or(next);
                next = number.saturating_add(1);
                Some(Choice {
                    value: number.to_string(),
                    name: Some(name.trim().to_owned()),
                })
            }
            _ => None,
        };
        items.filter_map(choice).collect()
    }
}

/// One item of an `ENUM` hint.
#[derive(Debug)]
pub struct Choice {
    /// The text, or the integer in decimal.
    pub value: String,
    /// What the inspector shows for an integer.
    pub name: Option<String>,
}

/// A default that is known at compile time.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is documented in prebake-lua")]
pub enum Constant {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    Components(Vec<f32>),
}

/// Gives `None` if a mistake leaves it without a type.
pub(super) fn read(
    name: SpannedStr,
    value: &Spanned,
    class: &Table,
    diagnostics: &mut Diagnostics,
) -> Option<Property> {
    let fields = Fields::of(value, diagnostics);
    let setter_method = fields
        .setter
        .and_then(|setter| diagnostics.take(accessor(setter, class))?);
    if let Some(getter) = fields.getter {
        diagnostics.take(accessor(getter, class));
    }
    let mut usage = fields
        .usage
        .and_then(|usage| diagnostics.take(flags(usage)))
        .unwrap_or(DEFAULT_USAGE);
    if fields.is_exported {
        usage |= EDITOR_USAGE;
    }
    let rset_mode = fields
        .rset_mode
        .and_then(|mode| diagnostics.take(constant(mode, &RPC_MODES, i64::MAX)));
    let hint = fields
        .hint
        .and_then(|hint| diagnostics.take(Hint::read(hint)));
    let text = fields
        .hint_string
        .and_then(|text| diagnostics.take(hint_text(text)));

    let types::Type { ty, resource } = diagnostics.take(types::of(&name, &fields))?;
    let default = diagnostics
        .take(types::default_of(ty, fields.default))
        .flatten();

    // A `hint_string` with a mistake is not to be reported as missing too.
    let is_text_faulty = fields.hint_string.is_some() && text.is_none();
    let bounds = hint
        .filter(|_| !is_text_faulty)
        .and_then(|hint| diagnostics.take(hint::check(hint.name, hint.span, text.as_ref(), ty)));
    let text = text.map(|text| text.text);
    let (hint, hint_string) = match hint {
        Some(hint) => (hint.name, text),
        None if resource.is_some() => ("RESOURCE_TYPE", resource),
        None => ("NONE", text),
    };
    Some(Property {
        name,
        ty,
        default,
        usage,
        hint,
        hint_string: hint_string.unwrap_or_default(),
        bounds: bounds.unwrap_or_default(),
        rset_mode: rset_mode.unwrap_or("DISABLED"),
        has_getter: fields.getter.is_some(),
        has_setter: fields.setter.is_some(),
        setter_method,
    })
}

/// An editor hint, and where it is written.
#[derive(Clone, Copy)]
struct Hint {
    name: &'static str,
    span: Span,
}

impl Hint {
    fn read(value: &Spanned) -> Result<Self, Diagnostic> {
        Ok(Self {
            name: constant(value, &HINTS, LAST_STABLE_HINT)?,
            span: value.span,
        })
    }
}

fn hint_text(value: &Spanned) -> Result<SpannedStr, Diagnostic> {
    value.as_str().ok_or_else(|| {
        Diagnostic::new(value.span, "`hint_string` takes constant text").help("write it in quotes")
    })
}

/// The name of the method that an accessor is, if it is one.
fn accessor(value: &Spanned, class: &Table) -> Result<Option<Arc<str>>, Diagnostic> {
    let mut methods =
        class
            .fields
            .iter()
            .filter_map(|field| match (&field.key, &field.value.known) {
                (Key::Name(name), Known::Function(function)) => Some((name, function)),
                _ => None,
            });
    match &value.known {
        Known::Function(own) => Ok(methods
            .find(|(_, function)| Rc::ptr_eq(function, own))
            .map(|(name, _)| name.clone())),
        Known::Unknown => Ok(None),
        Known::Text(name) if methods.clone().any(|(method, _)| method == name) => {
            Ok(Some(name.clone()))
        }
        Known::Text(name) => {
            let known = methods
                .clone()
                .next()
                .map(|_| suggest(name, methods.map(|(method, _)| &**method)));
            let error = Diagnostic::new(value.span, format!("this class has no method `{name}`"));
            Err(error.help(known.unwrap_or_else(|| "add that method".to_owned())))
        }
        _ => Err(Diagnostic::new(
            value.span,
            "an accessor is a function, or the name of a method",
        )
        .help("write a method's name in quotes, or define the function before this")),
    }
}

/// Reads the value of `usage`.
fn flags(value: &Spanned) -> Result<u32, Diagnostic> {
    let flags = value
        .known
        .as_number()
        .and_then(Number::int)
        .and_then(|flags| flags.try_into().ok());
    flags.ok_or_else(
        || match FAMILIES.iter().find_map(|family| misspelt(value, family)) {
            Some(error) => error,
            None => Diagnostic::new(value.span, "`usage` takes constant flags")
                .help("write them like `PropertyUsage.STORAGE + PropertyUsage.EDITOR`"),
        },
    )
}

/// The usual name of one of a family's constants. A bare number above `stable` is refused, as its
/// meaning differs between engines.
fn constant(value: &Spanned, family: &Family, stable: i64) -> Result<&'static str, Diagnostic> {
    let is_named =
        matches!(&value.known, Known::Global(path) if constant_name(path, family).is_some());
    let is_bare = !matches!(value.known, Known::Global(_));
    let number = value
        .known
        .as_number()
        .and_then(Number::int)
        .filter(|&number| is_named || (is_bare && number <= stable));
    let name = family
        .constants
        .iter()
        .find(|(_, own)| Some(*own) == number)
        .map(|(name, _)| *name);
    name.ok_or_else(|| {
        let help = format!(
            "write it by name, like `{}.{}`",
            family.table, family.constants[1].0
        );
        misspelt(value, family).unwrap_or_else(|| {
            Diagnostic::new(
                value.span,
                format!("expected a constant of `{}`", family.table),
            )
            .help(help)
        })
    })
}

/// The error for a path that is spelt like a constant of `family`, but is none.
fn misspelt(value: &Spanned, family: &Family) -> Option<Diagnostic> {
    let Known::Global(path) = &value.known else {
        return None;
    };
    let name = constant_name(path, family).filter(|_| !family.prefix.is_empty())?;
    let error = Diagnostic::new(value.span, format!("there is no constant `{path}`"));
    Some(error.help(suggest(
        name,
        family.constants.iter().map(|(name, _)| *name),
    )))
}
