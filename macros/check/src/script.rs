//! The vocabulary of Lua class scripts: the types and constants of Godot 3.
//!
//! The macro evaluates a script's declarations at compile time, and the Lua runtime runs the same
//! script later. Both take their names and numbers from here, so they cannot disagree.

mod values;

pub use values::values;

/// Declares [`VariantType`] from each variant and its name in a script, in Godot's order.
macro_rules! variant_types {
    ($($variant:ident $name:literal,)*) => {
        /// The type of a property.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum VariantType {
            $(#[doc = concat!("`", $name, "`.")] $variant),*
        }

        impl VariantType {
            /// Every type, indexed by its number in Godot 3.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in a script.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

variant_types! {
    Nil "Nil",
    Bool "bool",
    Int "int",
    Float "float",
    String "String",
    Vector2 "Vector2",
    Rect2 "Rect2",
    Vector3 "Vector3",
    Transform2D "Transform2D",
    Plane "Plane",
    Quat "Quat",
    Aabb "AABB",
    Basis "Basis",
    Transform "Transform",
    Color "Color",
    NodePath "NodePath",
    Rid "RID",
    Object "Object",
    Dictionary "Dictionary",
    Array "Array",
    PoolByteArray "PoolByteArray",
    PoolIntArray "PoolIntArray",
    PoolRealArray "PoolRealArray",
    PoolStringArray "PoolStringArray",
    PoolVector2Array "PoolVector2Array",
    PoolVector3Array "PoolVector3Array",
    PoolColorArray "PoolColorArray",
}

/// A type's key in the Lua table `VariantType`.
pub const fn type_key(ty: VariantType) -> &'static str {
    match ty {
        VariantType::Bool => "Bool",
        VariantType::Int => "Int",
        VariantType::Float => "Real",
        _ => ty.name(),
    }
}

/// The base of a class that names none.
pub const DEFAULT_BASE: &str = "Reference";
/// The usage of a property that gives none: `STORAGE | EDITOR | NETWORK`.
pub const DEFAULT_USAGE: u32 = 7;
/// The usage flag that `export` adds.
pub const EDITOR_USAGE: u32 = 2;

/// Named integers, each of which is both `GD.PREFIX_NAME` and `Table.NAME`.
pub struct Family {
    /// The global table.
    pub table: &'static str,
    /// What the names start with in `GD`.
    pub prefix: &'static str,
    /// The names and their values. Where several names share a value, the first is the usual one.
    pub constants: &'static [(&'static str, i64)],
}

/// How the editor presents a property.
///
/// The numbers are those of Godot 3.6. Only those up to [`LAST_STABLE_HINT`] are the same in 3.2.
#[rustfmt::skip]
pub const HINTS: Family = Family { table: "PropertyHint", prefix: "PROPERTY_HINT_", constants: &[
    ("NONE", 0), ("RANGE", 1), ("EXP_RANGE", 2), ("ENUM", 3), ("EXP_EASING", 4), ("LENGTH", 5),
    ("LINK", 6), ("KEY_ACCEL", 8), ("FLAGS", 9), ("LAYERS_2D_RENDER", 10),
    ("LAYERS_2D_PHYSICS", 11), ("LAYERS_2D_NAVIGATION", 12), ("LAYERS_3D_RENDER", 13),
    ("LAYERS_3D_PHYSICS", 14), ("LAYERS_3D_NAVIGATION", 15), ("FILE", 16), ("DIR", 17),
    ("GLOBAL_FILE", 18), ("GLOBAL_DIR", 19), ("RESOURCE_TYPE", 20), ("MULTILINE_TEXT", 21),
    ("PLACEHOLDER_TEXT", 22), ("COLOR_NO_ALPHA", 23), ("IMAGE_COMPRESS_LOSSY", 24),
    ("IMAGE_COMPRESS_LOSSLESS", 25), ("ENUM_SUGGESTION", 40),
]};
/// The last of the [`HINTS`] whose number is the same in Godot 3.2 and 3.6.
pub const LAST_STABLE_HINT: i64 = 5;

/// How a property may be set over a network.
#[rustfmt::skip]
pub const RPC_MODES: Family = Family { table: "RPCMode", prefix: "RPC_MODE_", constants: &[
    ("DISABLED", 0), ("REMOTE", 1), ("MASTER", 2), ("PUPPET", 3), ("REMOTESYNC", 4),
    ("MASTERSYNC", 5), ("PUPPETSYNC", 6), ("SLAVE", 3), ("SYNC", 4),
]};

/// Every family.
#[rustfmt::skip]
pub const FAMILIES: [Family; 4] = [
    HINTS,
    RPC_MODES,
    Family { table: "PropertyUsage", prefix: "PROPERTY_USAGE_", constants: &[
        ("STORAGE", 1), ("EDITOR", 2), ("NETWORK", 4), ("EDITOR_HELPER", 8), ("CHECKABLE", 16),
        ("CHECKED", 32), ("INTERNATIONALIZED", 64), ("GROUP", 128), ("CATEGORY", 256),
        ("NO_INSTANCE_STATE", 2048), ("RESTART_IF_CHANGED", 4096), ("SCRIPT_VARIABLE", 8192),
        ("STORE_IF_NULL", 16384), ("ANIMATE_AS_TRIGGER", 32768), ("UPDATE_ALL_IF_MODIFIED", 65536),
        ("DEFAULT", 7), ("DEFAULT_INTL", 71), ("NOEDITOR", 5),
    ]},
    Family { table: "Error", prefix: "", constants: &[
        ("OK", 0), ("FAILED", 1), ("ERR_UNAVAILABLE", 2), ("ERR_UNCONFIGURED", 3),
        ("ERR_UNAUTHORIZED", 4), ("ERR_PARAMETER_RANGE_ERROR", 5), ("ERR_OUT_OF_MEMORY", 6),
        ("ERR_FILE_NOT_FOUND", 7), ("ERR_FILE_BAD_DRIVE", 8), ("ERR_FILE_BAD_PATH", 9),
        ("ERR_FILE_NO_PERMISSION", 10), ("ERR_FILE_ALREADY_IN_USE", 11), ("ERR_FILE_CANT_OPEN", 12),
        ("ERR_FILE_CANT_WRITE", 13), ("ERR_FILE_CANT_READ", 14), ("ERR_FILE_UNRECOGNIZED", 15),
        ("ERR_FILE_CORRUPT", 16), ("ERR_FILE_MISSING_DEPENDENCIES", 17), ("ERR_FILE_EOF", 18),
        ("ERR_CANT_OPEN", 19), ("ERR_CANT_CREATE", 20), ("ERR_QUERY_FAILED", 21),
        ("ERR_ALREADY_IN_USE", 22), ("ERR_LOCKED", 23), ("ERR_TIMEOUT", 24),
        ("ERR_CANT_CONNECT", 25), ("ERR_CANT_RESOLVE", 26), ("ERR_CONNECTION_ERROR", 27),
        ("ERR_CANT_ACQUIRE_RESOURCE", 28), ("ERR_CANT_FORK", 29), ("ERR_INVALID_DATA", 30),
        ("ERR_INVALID_PARAMETER", 31), ("ERR_ALREADY_EXISTS", 32), ("ERR_DOES_NOT_EXIST", 33),
        ("ERR_DATABASE_CANT_READ", 34), ("ERR_DATABASE_CANT_WRITE", 35),
        ("ERR_COMPILATION_FAILED", 36), ("ERR_METHOD_NOT_FOUND", 37), ("ERR_LINK_FAILED", 38),
        ("ERR_SCRIPT_FAILED", 39), ("ERR_CYCLIC_LINK", 40), ("ERR_INVALID_DECLARATION", 41),
        ("ERR_DUPLICATE_SYMBOL", 42), ("ERR_PARSE_ERROR", 43), ("ERR_BUSY", 44), ("ERR_SKIP", 45),
        ("ERR_HELP", 46), ("ERR_BUG", 47), ("ERR_PRINTER_ON_FIRE", 48),
    ]},
];
