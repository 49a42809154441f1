//! The part of Godot 3's C interface that this crate uses. It is the same from 3.2 to 3.6.
//!
//! This module has the types, and `functions` the functions. The order of each struct's fields is
//! the engine's.
//!
//! The engine's values are opaque bytes of alignment 1. Declared as anything else, even as the
//! floats that they hold, they would be passed in other registers and laid out at other offsets.

mod functions;

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::mem::offset_of;

pub use functions::{API, Api, api};

/// Declares the engine's value types, each with its size in bytes and its destructor.
macro_rules! opaque {
    ($($(#[$attr:meta])* $name:ident: $size:literal $(, $destroy:ident)?;)*) => {$(
        $(#[$attr])*
        #[repr(C)]
        pub struct $name([u8; $size]);

        $(impl Drop for $name {
            fn drop(&mut self) {
                // SAFETY: only the engine makes one, and this is its last use.
                unsafe { (api().$destroy)(self) }
            }
        })?
    )*};
}

opaque! {
    /// A `Variant`.
    Value: 24, variant_destroy;
    /// A `String`.
    Text: 8, string_destroy;
    /// A `StringName`.
    Name: 8, string_name_destroy;
    NodePath: 8, node_path_destroy;
    Array: 8, array_destroy;
    Dictionary: 8, dictionary_destroy;
    /// A `PoolByteArray`. The six below are the other pool arrays.
    Bytes: 8, pool_byte_array_destroy;
    Ints: 8, pool_int_array_destroy;
    Reals: 8, pool_real_array_destroy;
    Texts: 8, pool_string_array_destroy;
    Vector2s: 8, pool_vector2_array_destroy;
    Vector3s: 8, pool_vector3_array_destroy;
    Colors: 8, pool_color_array_destroy;
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    Rid: 8;
}

impl Name {
    /// What all names of one spelling share, as long as one of them exists: the address at which
    /// the engine has interned it.
    #[inline]
    pub fn key(&self) -> u64 {
        u64::from_ne_bytes(self.0)
    }
}

/// A value type of `N` floats.
#[repr(C)]
pub struct Floats<const N: usize>(pub [[u8; 4]; N]);

/// The address of an object, which may have been freed.
pub type Object = *mut c_void;
/// One of its methods, which also takes the number of arguments and their address.
pub type MethodBind = *mut c_void;
/// What the engine keeps for us, and passes back.
pub type Data = *mut c_void;
/// A list of C strings that ends in a null.
type Words = *const *const c_char;

#[cfg(windows)]
pub type WideChar = u16;
#[cfg(not(windows))]
pub type WideChar = u32;

pub const OK: c_int = 0;
pub const ERR_PARSE_ERROR: c_int = 43;
/// The number of `in` among a variant's operators.
pub const OPERATOR_IN: c_int = 24;

/// How a call went. `kind` is [`OK`] or one of the constants here.
#[repr(C)]
#[derive(Default)]
pub struct CallError {
    pub kind: c_int,
    /// The index of the wrong argument, or else the number of arguments that the method takes.
    pub argument: c_int,
    /// The number of the type that the wrong argument should have.
    pub expected: c_int,
}

impl CallError {
    pub const INVALID_METHOD: c_int = 1;
    pub const INVALID_ARGUMENT: c_int = 2;
    pub const TOO_MANY_ARGUMENTS: c_int = 3;
    pub const TOO_FEW_ARGUMENTS: c_int = 4;
}

/// What the engine passes when it loads the library.
#[repr(C)]
pub struct InitOptions {
    in_editor: bool,
    hashes: [u64; 3],
    report_version_mismatch: Data,
    pub report_loading_error: unsafe extern "C" fn(Object, *const c_char),
    pub library: Object,
    pub core: *const Core,
    library_path: *const Text,
}

/// What a table of functions starts with. `next` is its following version.
#[repr(C)]
pub struct Header {
    kind: c_uint,
    version: [c_uint; 2],
    next: *const Header,
}

/// The header of the core table, which also lists the tables of the extensions.
#[repr(C)]
pub struct Core {
    header: Header,
    extension_count: c_uint,
    extensions: *const *const Header,
}

/// A run of optional callbacks that are left null.
type Unused<const N: usize> = [Option<unsafe extern "C" fn()>; N];

/// A PluginScript language: its syntax, and the callbacks for the editor and for scripts.
#[repr(C)]
pub struct Language {
    pub name: *const c_char,
    pub kind: *const c_char,
    pub extension: *const c_char,
    pub recognized_extensions: Words,
    pub init: extern "C" fn() -> Data,
    pub finish: extern "C" fn(Data),
    pub reserved_words: Words,
    pub comment_delimiters: Words,
    pub string_delimiters: Words,
    pub has_named_classes: bool,
    pub supports_builtin_mode: bool,
    pub get_template: extern "C" fn(Data, &Text, &Text) -> Text,
    pub validate:
        extern "C" fn(Data, &Text, &mut c_int, &mut c_int, &mut Text, &Text, &mut Texts) -> bool,
    pub find_function: extern "C" fn(Data, &Text, &Text) -> c_int,
    pub make_function: extern "C" fn(Data, &Text, &Text, &Texts) -> Text,
    pub completion_and_indenting: Unused<2>,
    pub add_global_constant: extern "C" fn(Data, &Text, &Value),
    pub debugging_and_profiling: Unused<16>,
    pub script_init: unsafe extern "C" fn(Data, &Text, &Text, *mut c_int) -> Manifest,
    pub script_finish: extern "C" fn(Data),
    pub instance: Instance,
}

/// The callbacks for a script's instance. `init` gives the data that the others get.
#[repr(C)]
pub struct Instance {
    pub init: unsafe extern "C" fn(Data, Object) -> Data,
    pub finish: unsafe extern "C" fn(Data),
    pub set: unsafe extern "C" fn(Data, &Text, &Value) -> bool,
    pub get: unsafe extern "C" fn(Data, &Text, &mut Value) -> bool,
    pub call: unsafe extern "C" fn(Data, &Name, *const &Value, c_int, *mut CallError) -> Value,
    pub notification: unsafe extern "C" fn(Data, c_int),
    pub rpc_modes: Unused<2>,
    pub refcount_incremented: unsafe extern "C" fn(Data),
    pub refcount_decremented: unsafe extern "C" fn(Data) -> bool,
}

/// What a loaded script declares.
#[repr(C)]
pub struct Manifest {
    pub data: Data,
    pub name: Name,
    pub is_tool: bool,
    pub base: Name,
    pub member_lines: Dictionary,
    pub methods: Array,
    pub signals: Array,
    pub properties: Array,
}

/// A function of a native class, with the data that it gets.
#[repr(C)]
pub struct Callback<F> {
    pub function: F,
    pub data: Data,
    pub free_data: Unused<1>,
}

/// A native class's constructor. It takes the owner and the callback's data.
pub type Create = extern "C" fn(Object, Data) -> Data;
/// Its destructor, which also takes what the constructor gave.
pub type Destroy = unsafe extern "C" fn(Object, Data, Data);
pub type Method = unsafe extern "C" fn(Object, Data, Data, c_int, *const &Value) -> Value;

/// A signal of a native class.
#[repr(C)]
pub struct Signal {
    pub name: Text,
    pub argument_count: c_int,
    pub arguments: Data,
    pub default_count: c_int,
    pub defaults: Data,
}

// The sizes and offsets that a C compiler gives the engine's own declarations.
const _: () = {
    assert!(size_of::<usize>() == 8, "only the 64-bit layouts are known");
    assert!(align_of::<Value>() == 1);
    assert!(align_of::<Floats<2>>() == 1);
    assert!(size_of::<CallError>() == 12);
    assert!(size_of::<InitOptions>() == 72);
    assert!(offset_of!(InitOptions, core) == 56);
    assert!(size_of::<Header>() == 24);
    assert!(size_of::<Core>() == 40);
    assert!(size_of::<Language>() == 360);
    assert!(offset_of!(Language, get_template) == 80);
    assert!(offset_of!(Language, add_global_constant) == 128);
    assert!(size_of::<Instance>() == 80);
    assert!(size_of::<Manifest>() == 64);
    assert!(offset_of!(Manifest, base) == 17);
    assert!(offset_of!(Manifest, properties) == 49);
    assert!(size_of::<Callback<Method>>() == 24);
    assert!(size_of::<Signal>() == 40);
};
