//! A property: a bare default, or the fields of `property { .. }`.

use std::rc::Rc;
use std::sync::Arc;

use prebake_check::script::{
    DEFAULT_USAGE, EDITOR_USAGE, FAMILIES, Family, HINTS, LAST_STABLE_HINT, RPC_MODES,
};
use prebake_check::suggest::{self, suggest};
use prebake_syntax::{Diagnostic, Diagnostics, SpannedStr};

use super::fold::{Known, Number, Placed, constant_name, construct, named_type};
use super::follow::{Field, Key, Table};
use super::{Bounds, VariantType, class, hint};

/// Each field, under all its names. A digit is a position.
const FIELDS: [&[&str]; 8] = [
    &["default", "default_value", "1"],
    &["type", "2"],
    &["set", "setter"],
    &["get", "getter"],
    &["usage"],
    &["hint"],
    &["hint_string"],
    &["rset_mode"],
];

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
    value: &Placed,
    class: &Table,
    diagnostics: &mut Diagnostics,
) -> Option<Property> {
    let (
        [
            default,
            ty,
            setter,
            getter,
            usage,
            hint,
            hint_string,
            rset_mode,
        ],
        is_exported,
    ) = match &value.known {
        Known::Property {
            fields,
            is_exported,
        } => (sort(fields, diagnostics), *is_exported),
        _ => (
            [Some(value), None, None, None, None, None, None, None],
            false,
        ),
    };
    let setter_method = setter.and_then(|setter| diagnostics.take(accessor(setter, class))?);
    diagnostics.take(getter.map(|getter| accessor(getter, class)).transpose());
    let usage = usage
        .and_then(|usage| diagnostics.take(flags(usage)))
        .unwrap_or(DEFAULT_USAGE);
    let rset_mode =
        rset_mode.and_then(|mode| diagnostics.take(constant(mode, &RPC_MODES, i64::MAX)));
    let hint = hint.map(|hint| {
        Some((
            diagnostics.take(constant(hint, &HINTS, LAST_STABLE_HINT))?,
            hint.span,
        ))
    });
    let text = hint_string.map(|text| {
        diagnostics.take(text.as_str().ok_or_else(|| {
            Diagnostic::new(text.span, "`hint_string` takes constant text")
                .help("write it in quotes")
        }))
    });

    let declared = diagnostics.take(ty.map(declared_type).transpose())?;
    let (ty, resource) = match (declared, default) {
        (Some(declared), _) => declared,
        (None, Some(default)) if let Some(ty) = default.known.evident_type() => (ty, None),
        (None, Some(default)) => {
            let error = Diagnostic::new(
                default.span,
                format!(
                    "only running the script could tell the type of `{}`",
                    name.text
                ),
            );
            return diagnostics.take(Err(
                error.help("write `property { default, type = .. }`, or make it a local variable")
            ));
        }
        (None, None) if getter.is_some() => (VariantType::Nil, None),
        (None, None) => {
            let error = Diagnostic::new(
                name.span,
                format!("the property `{}` has no type", name.text),
            );
            return diagnostics.take(Err(error.help("give it a default, a `type` or a getter")));
        }
    };
    let default = diagnostics.take(default_of(ty, default)).flatten();
    let bounds = match (hint, &text) {
        (Some(Some((hint, span))), None | Some(Some(_))) => diagnostics.take(hint::check(
            hint,
            span,
            text.as_ref().and_then(Option::as_ref),
            ty,
        )),
        _ => None,
    };
    let (hint, text) = match (hint.flatten(), resource) {
        (None, Some(class)) => ("RESOURCE_TYPE", Some(class)),
        (hint, _) => (
            hint.map_or("NONE", |(name, _)| name),
            text.flatten().map(|text| text.text),
        ),
    };
    Some(Property {
        name,
        ty,
        default,
        usage: if is_exported {
            usage | EDITOR_USAGE
        } else {
            usage
        },
        hint,
        hint_string: text.unwrap_or_default(),
        bounds: bounds.unwrap_or_default(),
        rset_mode: rset_mode.unwrap_or("DISABLED"),
        has_getter: getter.is_some(),
        has_setter: setter.is_some(),
        setter_method,
    })
}

/// The value of each of [`FIELDS`].
fn sort<'a>(table: &'a Table, diagnostics: &mut Diagnostics) -> [Option<&'a Placed>; FIELDS.len()] {
    class::report_doubts(table, diagnostics);
    let mut sorted: [Option<&Field>; FIELDS.len()] = Default::default();
    for field in table
        .fields
        .iter()
        .filter(|field| !matches!(field.value.known, Known::Nil))
    {
        let name = match &field.key {
            Key::Index(index) => index.to_string(),
            Key::Name(name) => name.to_string(),
        };
        let Some(position) = FIELDS
            .iter()
            .position(|names| names.contains(&name.as_str()))
        else {
            let names = FIELDS
                .iter()
                .flat_map(|names| names.iter().copied())
                .filter(|name| name.len() > 1);
            let error =
                Diagnostic::new(field.key_span, format!("a property has no field `{name}`"));
            diagnostics.push(error.help(suggest(&name, names)));
            continue;
        };
        if let Some(first) = sorted[position].replace(field) {
            let error = Diagnostic::new(
                field.key_span,
                format!(
                    "`{}` is given twice, under different names",
                    FIELDS[position][0]
                ),
            );
            diagnostics.push(
                error
                    .help("keep one of the two")
                    .related(first.key_span, "first here"),
            );
        }
    }
    sorted.map(|field| Some(&field?.value))
}

/// The type, and the resource class if that is what stands for it.
fn declared_type(value: &Placed) -> Result<(VariantType, Option<Arc<str>>), Diagnostic> {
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
        Some(ty) => Ok((ty, None)),
        None if is_class => Ok((VariantType::Object, Some(name.clone()))),
        None => Err(
            Diagnostic::new(value.span, format!("there is no type `{name}`"))
                .help(suggest(name, names().skip(1))),
        ),
    }
}

fn default_of(ty: VariantType, default: Option<&Placed>) -> Result<Option<Constant>, Diagnostic> {
    use VariantType as T;
    let known = default.map_or_else(
        || construct(ty, &[]).unwrap_or(Known::Unknown),
        |default| default.known.clone(),
    );
    let is_list = ty as usize >= T::Array as usize;
    let fits = match (known.evident_type(), &known) {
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
    };
    if let Some(default) = default.filter(|_| !fits) {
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

/// The name of the method that an accessor is, if it is one.
fn accessor(value: &Placed, class: &Table) -> Result<Option<Arc<str>>, Diagnostic> {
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

fn flags(value: &Placed) -> Result<u32, Diagnostic> {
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

/// The usual name of one of a family's constants. A bare number above `stable` differs between engines.
fn constant(value: &Placed, family: &Family, stable: i64) -> Result<&'static str, Diagnostic> {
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

fn misspelt(value: &Placed, family: &Family) -> Option<Diagnostic> {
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
