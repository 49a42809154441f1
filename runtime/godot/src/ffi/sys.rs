//! The part of Godot 3's C interface that this crate uses. It is the same from 3.2 to 3.6.
//!
//! The engine's values are opaque bytes of alignment 1. Declared as anything else, even as the floats
//! that they hold, they would be passed in other registers and laid out at other offsets.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::mem::{offset_of, transmute};
use std::sync::OnceLock;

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

/// A value type of `N` floats.
#[repr(C)]
pub struct Floats<const N: usize>(pub [[u8; 4]; N]);

pub type Object = *mut c_void;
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
pub const OPERATOR_IN: c_int = 24;

#[repr(C)]
#[derive(Default)]
pub struct CallError {
    pub kind: c_int,
    pub argument: c_int,
    pub expected: c_int,
}

impl CallError {
    pub const INVALID_METHOD: c_int = 1;
    pub const INVALID_ARGUMENT: c_int = 2;
    pub const TOO_MANY_ARGUMENTS: c_int = 3;
    pub const TOO_FEW_ARGUMENTS: c_int = 4;
}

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

#[repr(C)]
pub struct Core {
    header: Header,
    extension_count: c_uint,
    extensions: *const *const Header,
}

type Unused<const N: usize> = [Option<unsafe extern "C" fn()>; N];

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

pub type Create = extern "C" fn(Object, Data) -> Data;
pub type Destroy = unsafe extern "C" fn(Object, Data, Data);
pub type Method = unsafe extern "C" fn(Object, Data, Data, c_int, *const &Value) -> Value;

#[repr(C)]
pub struct Signal {
    pub name: Text,
    pub argument_count: c_int,
    pub arguments: Data,
    pub default_count: c_int,
    pub defaults: Data,
}

const _: () = {
    assert!(size_of::<usize>() == 8, "only the 64-bit layouts are known");
    assert!(
        align_of::<Value>() == 1 && align_of::<Floats<2>>() == 1 && size_of::<CallError>() == 12
    );
    assert!(size_of::<InitOptions>() == 72 && offset_of!(InitOptions, core) == 56);
    assert!(size_of::<Header>() == 24 && size_of::<Core>() == 40);
    assert!(size_of::<Language>() == 360 && size_of::<Instance>() == 80);
    assert!(
        offset_of!(Language, get_template) == 80
            && offset_of!(Language, add_global_constant) == 128
    );
    assert!(
        size_of::<Manifest>() == 64
            && offset_of!(Manifest, base) == 17
            && offset_of!(Manifest, properties) == 49
    );
    assert!(size_of::<Callback<Method>>() == 24 && size_of::<Signal>() == 40);
};

/// Where each table's functions start.
struct Tables {
    core: *const Data,
    core_1_1: *const Data,
    core_1_2: *const Data,
    nativescript: *const Data,
    pluginscript: *const Data,
}

impl Tables {
    const NATIVESCRIPT: c_uint = 1;
    const PLUGINSCRIPT: c_uint = 2;

    /// # Safety
    /// `core` is the engine's.
    unsafe fn find(core: *const Core) -> Option<Self> {
        // SAFETY: the engine's tables are constant, and each has its functions right after its header.
        unsafe {
            let functions =
                |table: *const Header| (!table.is_null()).then(|| table.add(1).cast::<Data>());
            let extensions =
                std::slice::from_raw_parts((*core).extensions, (*core).extension_count as usize);
            let extension =
                |kind| functions(*extensions.iter().find(|&&table| (*table).kind == kind)?);
            Some(Self {
                core: core.add(1).cast(),
                core_1_1: functions((*core).header.next)?,
                core_1_2: functions((*(*core).header.next).next)?,
                nativescript: extension(Self::NATIVESCRIPT)?,
                pluginscript: extension(Self::PLUGINSCRIPT)?,
            })
        }
    }
}

macro_rules! api {
    ($($table:ident { $($position:literal $name:ident($($argument:ty),*) $(-> $result:ty)?;)* })*) => {
        /// The engine's functions, without `godot_` in their names. One whose first parameter is a `*mut` of a
        /// value constructs or destroys that value.
        pub struct Api {
            $($(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*)*
        }

        impl Api {
            /// Reads the engine's tables, unless it lacks one. It allocates nothing.
            ///
            /// # Safety
            /// `core` is the engine's.
            #[expect(clippy::missing_transmute_annotations, reason = "each is the type of its field")]
            pub unsafe fn read(core: *const Core) -> Option<Self> {
                // SAFETY: each position and signature is as `gdnative_api.json` lists it.
                unsafe {
                    let tables = Tables::find(core)?;
                    Some(Self { $($($name: transmute(*tables.$table.add($position)),)*)* })
                }
            }
        }
    };
}

api! {
    core {
        165 pool_byte_array_read(&Bytes) -> Data;
        169 pool_byte_array_size(&Bytes) -> c_int;
        170 pool_byte_array_destroy(*mut Bytes);
        186 pool_int_array_destroy(*mut Ints);
        202 pool_real_array_destroy(*mut Reals);
        218 pool_string_array_destroy(*mut Texts);
        234 pool_vector2_array_destroy(*mut Vector2s);
        250 pool_vector3_array_destroy(*mut Vector3s);
        266 pool_color_array_destroy(*mut Colors);
        268 pool_byte_array_read_access_ptr(Data) -> *const u8;
        270 pool_byte_array_read_access_destroy(Data);
        323 array_new(*mut Array);
        333 array_get(&Array, c_int) -> Value;
        336 array_append(&mut Array, &Value);
        356 array_size(&Array) -> c_int;
        361 array_destroy(*mut Array);
        362 dictionary_new(*mut Dictionary);
        364 dictionary_destroy(*mut Dictionary);
        372 dictionary_keys(&Dictionary) -> Array;
        373 dictionary_values(&Dictionary) -> Array;
        375 dictionary_set(&mut Dictionary, &Value, &Value);
        381 node_path_new(*mut NodePath, &Text);
        383 node_path_destroy(*mut NodePath);
        507 variant_get_type(&Value) -> c_int;
        509 variant_new_nil(*mut Value);
        510 variant_new_bool(*mut Value, bool);
        512 variant_new_int(*mut Value, i64);
        513 variant_new_real(*mut Value, f64);
        514 variant_new_string(*mut Value, &Text);
        515 variant_new_vector2(*mut Value, *const f32);
        516 variant_new_rect2(*mut Value, *const f32);
        517 variant_new_vector3(*mut Value, *const f32);
        518 variant_new_transform2d(*mut Value, *const f32);
        519 variant_new_plane(*mut Value, *const f32);
        520 variant_new_quat(*mut Value, *const f32);
        521 variant_new_aabb(*mut Value, *const f32);
        522 variant_new_basis(*mut Value, *const f32);
        523 variant_new_transform(*mut Value, *const f32);
        524 variant_new_color(*mut Value, *const f32);
        525 variant_new_node_path(*mut Value, &NodePath);
        526 variant_new_rid(*mut Value, &Rid);
        527 variant_new_object(*mut Value, Object);
        528 variant_new_dictionary(*mut Value, &Dictionary);
        529 variant_new_array(*mut Value, &Array);
        530 variant_new_pool_byte_array(*mut Value, &Bytes);
        531 variant_new_pool_int_array(*mut Value, &Ints);
        532 variant_new_pool_real_array(*mut Value, &Reals);
        533 variant_new_pool_string_array(*mut Value, &Texts);
        534 variant_new_pool_vector2_array(*mut Value, &Vector2s);
        535 variant_new_pool_vector3_array(*mut Value, &Vector3s);
        536 variant_new_pool_color_array(*mut Value, &Colors);
        537 variant_as_bool(&Value) -> bool;
        539 variant_as_int(&Value) -> i64;
        540 variant_as_real(&Value) -> f64;
        541 variant_as_string(&Value) -> Text;
        542 variant_as_vector2(&Value) -> Floats<2>;
        543 variant_as_rect2(&Value) -> Floats<4>;
        544 variant_as_vector3(&Value) -> Floats<3>;
        545 variant_as_transform2d(&Value) -> Floats<6>;
        546 variant_as_plane(&Value) -> Floats<4>;
        547 variant_as_quat(&Value) -> Floats<4>;
        548 variant_as_aabb(&Value) -> Floats<6>;
        549 variant_as_basis(&Value) -> Floats<9>;
        550 variant_as_transform(&Value) -> Floats<12>;
        551 variant_as_color(&Value) -> Floats<4>;
        553 variant_as_rid(&Value) -> Rid;
        554 variant_as_object(&Value) -> Object;
        555 variant_as_dictionary(&Value) -> Dictionary;
        556 variant_as_array(&Value) -> Array;
        557 variant_as_pool_byte_array(&Value) -> Bytes;
        558 variant_as_pool_int_array(&Value) -> Ints;
        559 variant_as_pool_real_array(&Value) -> Reals;
        560 variant_as_pool_string_array(&Value) -> Texts;
        561 variant_as_pool_vector2_array(&Value) -> Vector2s;
        562 variant_as_pool_vector3_array(&Value) -> Vector3s;
        563 variant_as_pool_color_array(&Value) -> Colors;
        570 variant_destroy(*mut Value);
        576 string_new_with_wide_string(*mut Text, *const WideChar, c_int);
        579 string_wide_str(&Text) -> *const WideChar;
        583 string_length(&Text) -> c_int;
        721 string_destroy(*mut Text);
        722 string_name_new(*mut Name, &Text);
        729 string_name_destroy(*mut Name);
        730 object_destroy(Object);
        731 global_get_singleton(*const c_char) -> Object;
        732 method_bind_get_method(*const c_char, *const c_char) -> MethodBind;
        733 method_bind_ptrcall(MethodBind, Object, *const Data, Data);
        734 method_bind_call(MethodBind, Object, *const &Value, c_int, &mut CallError) -> Value;
        736 get_global_constants() -> Dictionary;
        739 realloc(Data, c_int) -> Data;
        740 free(Data);
        741 print_error(*const c_char, *const c_char, *const c_char, c_int);
        742 print_warning(*const c_char, *const c_char, *const c_char, c_int);
        743 print(&Text);
    }
    core_1_1 {
        29 is_instance_valid(Object) -> bool;
        34 variant_evaluate(c_int, &Value, &Value, &mut Value, &mut bool);
    }
    core_1_2 {
        15 get_class_tag(&Name) -> Data;
        16 object_cast_to(Object, Data) -> Object;
    }
    nativescript {
        1 register_tool_class(Data, *const c_char, *const c_char, Callback<Create>, Callback<Destroy>);
        2 register_method(Data, *const c_char, *const c_char, c_int, Callback<Method>);
        4 register_signal(Data, *const c_char, &Signal);
    }
    pluginscript {
        0 register_language(&Language);
    }
}

/// Set once, and for good: to the engine's, or to none if memory was asked for first.
pub static API: OnceLock<Option<Api>> = OnceLock::new();

#[inline]
pub fn api() -> &'static Api {
    API.get()
        .and_then(Option::as_ref)
        .expect("nothing is registered with an engine whose functions are not known")
}

impl Name {
    /// What all names of one spelling share, as long as one of them exists.
    #[inline]
    pub fn key(&self) -> u64 {
        u64::from_ne_bytes(self.0)
    }
}
