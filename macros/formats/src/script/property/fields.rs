//! The fields of `property { .. }`, sorted by meaning. Several have more than one name.

use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Diagnostics};

use crate::script::value::{Field, Key, Known, Spanned, Table};

/// Each field, under all its names. A digit is a position.
const NAMES: [&[&str]; 8] = [
    &["default", "default_value", "1"],
    &["type", "2"],
    &["set", "setter"],
    &["get", "getter"],
    &["usage"],
    &["hint"],
    &["hint_string"],
    &["rset_mode"],
];

/// What a property's declaration gives. A field that is `nil` counts as left out.
#[derive(Default)]
pub(super) struct Fields<'a> {
    pub default: Option<&'a Spanned>,
    pub ty: Option<&'a Spanned>,
    pub setter: Option<&'a Spanned>,
    pub getter: Option<&'a Spanned>,
    pub usage: Option<&'a Spanned>,
    pub hint: Option<&'a Spanned>,
    pub hint_string: Option<&'a Spanned>,
    pub rset_mode: Option<&'a Spanned>,
    /// Whether it is declared with `export`, which shows it in an editor.
    pub is_exported: bool,
}

impl<'a> Fields<'a> {
    /// The fields of a call of `property` or `export`. Any other value is a bare default.
    pub fn of(value: &'a Spanned, diagnostics: &mut Diagnostics) -> Self {
        let Known::Property {
            fields,
            is_exported,
        } = &value.known
        else {
            return Self {
                default: Some(value),
                ..Self::default()
            };
        };
        let [
            default,
            ty,
            setter,
            getter,
            usage,
            hint,
            hint_string,
            rset_mode,
        ] = sort(fields, diagnostics);
        Self {
            default,
            ty,
            setter,
            getter,
            usage,
            hint,
            hint_string,
            rset_mode,
            is_exported: *is_exported,
        }
    }
}

/// The value of each of [`NAMES`]. Unknown and repeated fields are reported.
fn sort<'a>(table: &'a Table, diagnostics: &mut Diagnostics) -> [Option<&'a Spanned>; NAMES.len()] {
    table.report_dynamic_writes(diagnostics);
    let mut sorted: [Option<&Field>; NAMES.len()] = Default::default();
    for field in &table.fields {
        if matches!(field.value.known, Known::Nil) {
            continue;
        }
        let Some(position) = diagnostics.take(position(field)) else {
            continue;
        };
        if let Some(first) = sorted[position].replace(field) {
            let name = NAMES[position][0];
            let message = format!("`{name}` is given twice, under different names");
            let error = Diagnostic::new(field.key_span, message).help("keep one of the two");
            diagnostics.push(error.related(first.key_span, "first here"));
        }
    }
    sorted.map(|field| Some(&field?.value))
}

/// Where a field's key is in [`NAMES`].
fn position(field: &Field) -> Result<usize, Diagnostic> {
    let name = match &field.key {
        Key::Index(index) => index.to_string(),
        Key::Name(name) => name.to_string(),
    };
    let position = NAMES.iter().position(|names| names.contains(&&*name));
    position.ok_or_else(|| {
        let all = NAMES.iter().flat_map(|names| names.iter().copied());
        let help = suggest(&name, all.filter(|name| name.len() > 1));
        Diagnostic::new(field.key_span, format!("a property has no field `{name}`")).help(help)
    })
}
