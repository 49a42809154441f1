//! Editor hints: which types each fits, and the grammar of its `hint_string`.
//!
//! A range such as `"0,100,5,or_greater"` also gives [`Bounds`], here at least 0, which hold for
//! the values that an asset writes.

use prebake_syntax::{Diagnostic, Span, SpannedStr};

use super::VariantType;

/// The ends of a range hint that are not open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    /// The least value.
    pub min: Option<f64>,
    /// The greatest value.
    pub max: Option<f64>,
}

/// The types that a hint fits.
fn types(hint: &str) -> &'static [VariantType] {
    use VariantType as T;
    match hint {
        "NONE" => T::ALL,
        "RANGE" => &[
            T::Int,
            T::Float,
            T::Vector2,
            T::Vector3,
            T::Rect2,
            T::Transform2D,
            T::Plane,
            T::Quat,
            T::Aabb,
            T::Basis,
            T::Transform,
        ],
        "EXP_RANGE" | "EXP_EASING" => &[T::Float],
        "ENUM" => &[T::Int, T::String],
        "FLAGS" | "KEY_ACCEL" => &[T::Int],
        _ if hint.starts_with("LAYERS_") => &[T::Int],
        "LINK" => &[T::Vector2, T::Vector3],
        "COLOR_NO_ALPHA" => &[T::Color],
        "RESOURCE_TYPE" | "IMAGE_COMPRESS_LOSSY" | "IMAGE_COMPRESS_LOSSLESS" => &[T::Object],
        _ => &[T::String],
    }
}

/// Checks a hint that is written at `span`, and its `text`.
pub(super) fn check(
    hint: &str,
    span: Span,
    text: Option<&SpannedStr>,
    ty: VariantType,
) -> Result<Bounds, Diagnostic> {
    let fitting = types(hint);
    if !fitting.contains(&ty) && ty != VariantType::Nil {
        let names: Vec<&str> = fitting.iter().map(|ty| ty.name()).collect();
        let error = Diagnostic::new(
            span,
            format!("the hint `{hint}` does not fit the type `{}`", ty.name()),
        );
        let note = if ty == VariantType::Float {
            "; a bare number is a `float`"
        } else {
            ""
        };
        return Err(error.help(format!("it is for `{}`{note}", names.join("`, `"))));
    }
    let form = match hint {
        "RANGE" | "EXP_RANGE" => "min,max[,step][,or_greater][,or_lesser]",
        "ENUM" if ty == VariantType::Int => "Name[:value],...",
        "ENUM" | "FLAGS" => "Name,...",
        "RESOURCE_TYPE" => "ClassName",
        "FILE" | "GLOBAL_FILE" if text.is_some_and(|text| !text.text.is_empty()) => "*.png,*.wav",
        _ => return Ok(Bounds::default()),
    };
    let help = format!("write `hint_string = \"{form}\"`");
    let Some(text) = text.filter(|text| !text.text.trim().is_empty()) else {
        return Err(
            Diagnostic::new(span, format!("the hint `{hint}` needs a `hint_string`")).help(help),
        );
    };
    check_text(hint, text, ty).map_err(|error| error.help(help))
}

/// Checks a `hint_string` that is not empty.
fn check_text(hint: &str, text: &SpannedStr, ty: VariantType) -> Result<Bounds, Diagnostic> {
    let items = text.split(',');
    let has_whole_value = |item: &&SpannedStr| {
        item.text
            .split_once(':')
            .is_none_or(|(_, value)| value.trim().parse::<i64>().is_ok())
    };
    let (faulty, problem) = match hint {
        "RANGE" | "EXP_RANGE" => return range(text, &items),
        "ENUM" if let Some(empty) = items.iter().find(|item| item.text.is_empty()) => {
            (Some(empty), "this item has no name")
        }
        "ENUM" | "FLAGS" if ty == VariantType::Int => (
            items.iter().find(|item| !has_whole_value(item)),
            "this item's value is no integer",
        ),
        "FILE" | "GLOBAL_FILE" => (
            items.iter().find(|item| !item.text.contains(['*', '.'])),
            "this is no filter",
        ),
        _ => (None, ""),
    };
    faulty.map_or(Ok(Bounds::default()), |item| {
        Err(Diagnostic::new(item.span, problem))
    })
}

/// Reads `min,max[,step][,or_greater][,or_lesser]`. `items` is `text`, split at its commas.
fn range(text: &SpannedStr, items: &[SpannedStr]) -> Result<Bounds, Diagnostic> {
    let number = |item: &SpannedStr| {
        let number = item
            .text
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite());
        number.ok_or_else(|| Diagnostic::new(item.span, format!("`{}` is no number", item.text)))
    };
    let [min, max, rest @ ..] = items else {
        return Err(Diagnostic::new(text.span, "a range has two ends"));
    };
    let min = number(min)?;
    let max = number(max)?;
    if min > max {
        return Err(Diagnostic::new(
            text.span,
            "this range ends before it starts",
        ));
    }
    let mut bounds = Bounds {
        min: Some(min),
        max: Some(max),
    };
    for (position, item) in rest.iter().enumerate() {
        match item.text.trim() {
            "or_greater" => bounds.max = None,
            "or_lesser" => bounds.min = None,
            _ if position == 0 => _ = number(item)?,
            other => {
                return Err(Diagnostic::new(
                    item.span,
                    format!("a range has no option `{other}`"),
                ));
            }
        }
    }
    Ok(bounds)
}
