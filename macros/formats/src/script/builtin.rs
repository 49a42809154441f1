//! The fields and functions of globals whose meaning is fixed, such as `math.pi`, `Vector2(1, 2)`
//! and `property { .. }`.
//!
//! A global is named by its dotted path. Any that is not listed here gives an unknown value.

use std::rc::Rc;

use prebake_check::script::values;

use super::VariantType;
use super::globals::named_type;
use super::value::{Known, Number, Spanned, Table};

/// The value of `owner.name`. One that is not known stays a path, as it may be called next.
pub(super) fn field(owner: &str, name: &str) -> Known {
    use VariantType as T;
    match (owner, name) {
        ("math", "pi") => Known::Number(Number::Float(std::f64::consts::PI)),
        ("math", "huge") => Known::Number(Number::Float(f64::INFINITY)),
        ("Vector2" | "Vector3", "AXIS_X") => Known::Number(Number::Int(0)),
        ("Vector2" | "Vector3", "AXIS_Y") => Known::Number(Number::Int(1)),
        ("Vector3", "AXIS_Z") => Known::Number(Number::Int(2)),
        _ => match values().find(|(ty, known, _)| ty.name() == owner && *known == name) {
            Some((ty @ (T::Plane | T::Transform2D | T::Basis | T::Transform), ..)) => {
                Known::OfType(ty)
            }
            Some((ty, _, components)) => Known::Components(ty, components),
            None => Known::Global(format!("{owner}.{name}").into()),
        },
    }
}

/// The result of calling the global at the path `function`.
pub(super) fn call(function: &str, arguments: Vec<Spanned>, tables: &[Table]) -> Known {
    let numbers: Option<Vec<Number>> = arguments
        .iter()
        .map(|argument| argument.known.as_number())
        .collect();
    match (function, &arguments[..]) {
        ("signal", _) => Known::Signal(arguments),
        ("property" | "export", _) => Known::Property {
            fields: Rc::new(property_fields(arguments.first(), tables)),
            is_exported: function == "export",
        },
        ("setmetatable", [table, _]) => table.known.clone(),
        ("bit.bor" | "bit32.bor", _) => {
            let bits = numbers.and_then(|all| {
                all.iter()
                    .try_fold(0, |bits, number| Some(bits | number.int()?))
            });
            bits.map_or(Known::OfType(VariantType::Float), |bits| {
                Known::Number(Number::Int(bits))
            })
        }
        ("String", [only]) if matches!(only.known, Known::Text(_)) => only.known.clone(),
        ("bool", [only]) if matches!(only.known, Known::Bool(_)) => only.known.clone(),
        ("tostring" | "string.format" | "string.rep" | "GD.str", _) => {
            Known::OfType(VariantType::String)
        }
        _ if function.starts_with("math.") && function != "math.type" => {
            Known::OfType(VariantType::Float)
        }
        _ => match named_type(function).filter(|ty| ty.name() == function) {
            Some(ty) => numbers
                .and_then(|numbers| construct(ty, &numbers))
                .unwrap_or(Known::OfType(ty)),
            None => Known::Unknown,
        },
    }
}

/// The fields that `property` is given. `property(5)` is short for `property { 5 }`.
fn property_fields(argument: Option<&Spanned>, tables: &[Table]) -> Table {
    let Some(argument) = argument else {
        return Table::default();
    };
    if let Known::Table(table) = argument.known {
        return tables[table].clone();
    }
    let mut fields = Table::default();
    let first = Known::Number(Number::Int(1)).at(argument.span);
    fields.set(&first, argument.clone());
    fields
}

/// What a type's constructor makes of numbers. Without any, that is its zero value.
#[expect(clippy::cast_possible_truncation, reason = "a value type holds `f32`s")]
pub(super) fn construct(ty: VariantType, numbers: &[Number]) -> Option<Known> {
    use VariantType as T;
    let parts: Vec<f32> = numbers.iter().map(|number| number.float() as f32).collect();
    let components = match (ty, numbers) {
        (T::Bool, []) => return Some(Known::Bool(false)),
        (T::Int, []) => return Some(Known::Int(0)),
        (T::Int, [number]) => {
            return number
                .int()
                .or(Number::Float(number.float().trunc()).int())
                .map(Known::Int);
        }
        (T::Float, [] | [_]) => {
            return Some(Known::Number(
                numbers.first().copied().unwrap_or(Number::Int(0)),
            ));
        }
        (T::String, []) => return Some(Known::Text("".into())),
        (T::Vector2, []) => vec![0.0; 2],
        (T::Vector3, []) => vec![0.0; 3],
        (T::Vector2, [_]) => vec![parts[0]; 2],
        (T::Vector3, [_]) => vec![parts[0]; 3],
        (T::Rect2, []) => vec![0.0; 4],
        (T::Quat | T::Color, []) => vec![0.0, 0.0, 0.0, 1.0],
        (T::Color, [_, _, _]) => [parts, vec![1.0]].concat(),
        (T::Vector2, [_, _])
        | (T::Vector3, [_, _, _])
        | (T::Rect2 | T::Quat | T::Color, [_, _, _, _]) => parts,
        _ => return None,
    };
    Some(Known::Components(ty, components))
}
