//! The type of a property, and its default as a constant of that type.

use std::sync::Arc;

use prebake_check::suggest::{self, suggest};
use prebake_syntax::{Diagnostic, SpannedStr};

use super::Constant;
use super::fields::Fields;
use crate::script::VariantType;
use crate::script::builtin::construct;
use crate::script::globals::named_type;
use crate::script::value::{Known, Number, Spanned};

/// What a property holds.
pub(super) struct Type {
    pub ty: VariantType,
    /// The resource class that was written for the type, as in `type = Texture`.
    pub resource: Option<Arc<str>>,
}

/// The declared type, or else that of the default. With only a getter, it is `Nil`: any value.
pub(super) fn of(name: &SpannedStr, fields: &Fields<'_>) -> Result<Type, Diagnostic> {
    if let Some(declared) = fields.ty {
        return declared_type(declared);
    }
    let ty = match fields.default {
        Some(default) => default.known.evident_type().ok_or_else(|| {
            let message = format!(
                "only running the script could tell the type of `{}`",
                name.text
            );
            Diagnostic::new(default.span, message)
                .help("write `property { default, type = .. }`, or make it a local variable")
        })?,
        None if fields.getter.is_some() => VariantType::Nil,
        None => {
            let message = format!("the property `{}` has no type", name.text);
            let error = Diagnostic::new(name.span, message);
            return Err(error.help("give it a default, a `type` or a getter"));
        }
    };
    Ok(Type { ty, resource: None })
}

/// Reads the value of `type`. A capitalised name that is near no type is a resource class.
fn declared_type(value: &Spanned) -> Result<Type, Diagnostic> {
    let (Known::Global(name) | Known::Text(name)) = &value.known else {
        return Err(
            Diagnostic::new(value.span, "`type` takes the name of a type")
                .help("write it like `int` or `Vector2`"),
        );
    };
    let names = || VariantType::ALL.iter().map(|ty| ty.name());
    let is_class = name.starts_with(char::is_uppercase)
        && !name.contains('.')
        && suggest::closest(name, names()).is_none();
    match named_type(name) {
        Some(ty) => Ok(Type { ty, resource: None }),
        None if is_class => Ok(Type {
            ty: VariantType::Object,
            resource: Some(name.clone()),
        }),
        None => Err(
            Diagnostic::new(value.span, format!("there is no type `{name}`"))
                .help(suggest(name, names().skip(1))),
        ),
    }
}

/// Checks a default, and gives it if it is constant. Without one, it is the type's zero value.
pub(super) fn default_of(
    ty: VariantType,
    default: Option<&Spanned>,
) -> Result<Option<Constant>, Diagnostic> {
    use VariantType as T;
    let known = default.map_or_else(
        || construct(ty, &[]).unwrap_or(Known::Unknown),
        |default| default.known.clone(),
    );
    if let Some(default) = default.filter(|_| !fits(&known, ty)) {
        let help = known
            .evident_type()
            .map_or("a default is a value".to_owned(), |found| {
                format!("this is of the type `{}`", found.name())
            });
        return Err(Diagnostic::new(
            default.span,
            format!("this default does not fit the type `{}`", ty.name()),
        )
        .help(help));
    }
    Ok(match (ty, known) {
        (T::Bool, Known::Bool(value)) => Some(Constant::Bool(value)),
        (T::Int, known) => known.as_number().and_then(Number::int).map(Constant::Int),
        (T::Float, known) => known
            .as_number()
            .map(|number| Constant::Float(number.float())),
        (T::String, Known::Text(text)) => Some(Constant::Text(text)),
        (_, Known::Components(found, components)) if found == ty => {
            Some(Constant::Components(components))
        }
        _ => None,
    })
}

/// Whether a value may be the default of a `ty`. One that is unknown is left to run time.
fn fits(known: &Known, ty: VariantType) -> bool {
    use VariantType as T;
    let is_list = ty as usize >= T::Array as usize;
    match (known.evident_type(), known) {
        (None, Known::Unknown | Known::Global(_)) => true,
        (None, _) => false,
        (Some(T::Float), _) if ty == T::Int => known
            .as_number()
            .is_none_or(|number| number.int().is_some()),
        (Some(found), _) => {
            ty == T::Nil
                || found == ty
                || matches!((found, ty), (T::Int, T::Float) | (T::String, T::NodePath))
                || is_list && (found == T::Array || matches!(known, Known::Table(_)))
        }
    }
}
