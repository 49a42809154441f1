//! The globals whose meaning is fixed: constants, constructors and declarations.

use std::rc::Rc;

use prebake_check::script::{FAMILIES, Family, VALUES, type_key};

use super::{Known, Number, Placed};
use crate::script::VariantType;
use crate::script::follow::Table;

/// The name of a family's constant that `GD.PREFIX_NAME` or `Table.NAME` is spelt with.
pub(in crate::script) fn constant_name<'a>(path: &'a str, family: &Family) -> Option<&'a str> {
    match path.split_once('.')? {
        ("GD", name) => name.strip_prefix(family.prefix),
        (table, name) => (table == family.table).then_some(name),
    }
}

pub(super) fn constant(path: &str) -> Option<i64> {
    FAMILIES.iter().find_map(|family| {
        let name = constant_name(path, family)?;
        Some(family.constants.iter().find(|(known, _)| *known == name)?.1)
    })
}

/// The type that is spelt `int`, `string` or `VariantType.Int`.
pub(in crate::script) fn named_type(path: &str) -> Option<VariantType> {
    let is_meant = |&ty: &VariantType| match path.strip_prefix("VariantType.") {
        Some(key) => key == type_key(ty),
        None => path == ty.name() || (path == "string" && ty == VariantType::String),
    };
    VariantType::ALL.iter().copied().find(is_meant)
}

pub(super) fn field(owner: &str, name: &str) -> Known {
    match (owner, name) {
        ("math", "pi") => Known::Number(Number::Float(std::f64::consts::PI)),
        ("math", "huge") => Known::Number(Number::Float(f64::INFINITY)),
        ("Transform2D" | "Basis" | "Transform", "IDENTITY") => {
            named_type(owner).map_or(Known::Unknown, Known::OfType)
        }
        _ => match VALUES
            .iter()
            .find(|(ty, known, _)| ty.name() == owner && *known == name)
        {
            Some((ty, _, components)) => Known::Components(*ty, components.to_vec()),
            None => Known::Global(format!("{owner}.{name}").into()),
        },
    }
}

pub(super) fn call(function: &str, arguments: Vec<Placed>, tables: &[Table]) -> Known {
    let numbers: Option<Vec<Number>> = arguments
        .iter()
        .map(|argument| argument.known.as_number())
        .collect();
    match (function, &arguments[..]) {
        ("signal", _) => Known::Signal(arguments),
        ("property" | "export", _) => {
            let mut fields = Table::default();
            match arguments.first() {
                Some(&Placed {
                    known: Known::Table(table),
                    ..
                }) => fields = tables[table].clone(),
                Some(default) => fields.set(
                    &Known::Number(Number::Int(1)).at(default.span),
                    default.clone(),
                ),
                None => {}
            }
            Known::Property {
                fields: Rc::new(fields),
                is_exported: function == "export",
            }
        }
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
        (
            "String",
            [
                Placed {
                    known: text @ Known::Text(_),
                    ..
                },
            ],
        ) => text.clone(),
        (
            "bool",
            [
                Placed {
                    known: value @ Known::Bool(_),
                    ..
                },
            ],
        ) => value.clone(),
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

/// What a type's constructor makes of numbers. Without any, that is its zero value.
#[expect(clippy::cast_possible_truncation, reason = "a value type holds `f32`s")]
pub(in crate::script) fn construct(ty: VariantType, numbers: &[Number]) -> Option<Known> {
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
