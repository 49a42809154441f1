//! The constants and types that the runtime defines, looked up by the dotted paths that scripts
//! write.

use prebake_check::script::{FAMILIES, Family, VariantType, type_key};

/// The name of a family's constant that `GD.PREFIX_NAME` or `Table.NAME` is spelt with.
pub(super) fn constant_name<'a>(path: &'a str, family: &Family) -> Option<&'a str> {
    match path.split_once('.')? {
        ("GD", name) => name.strip_prefix(family.prefix),
        (table, name) => (table == family.table).then_some(name),
    }
}

/// The value of a constant of any family.
pub(super) fn constant(path: &str) -> Option<i64> {
    FAMILIES.iter().find_map(|family| {
        let name = constant_name(path, family)?;
        Some(family.constants.iter().find(|(known, _)| *known == name)?.1)
    })
}

/// The type that is spelt `int`, `string` or `VariantType.Int`.
pub(super) fn named_type(path: &str) -> Option<VariantType> {
    let is_meant = |&ty: &VariantType| match path.strip_prefix("VariantType.") {
        Some(key) => key == type_key(ty),
        None => path == ty.name() || (path == "string" && ty == VariantType::String),
    };
    VariantType::ALL.iter().copied().find(is_meant)
}
