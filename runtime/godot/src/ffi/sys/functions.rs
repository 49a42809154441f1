//! The engine's functions, which are read from its tables once, when the library is loaded.
//!
//! The engine passes a C struct of function pointers for each part and version of its interface.
//! Only a few are needed, so they are picked by position rather than by declaring whole structs.
//! The line `165 pool_byte_array_read(&Bytes) -> Data;` under `core` says that pointer 165 of the
//! core table is `godot_pool_byte_array_read`, as the engine's `gdnative_api.json` lists it.

use std::ffi::{c_char, c_int, c_uint};
use std::mem::transmute;
use std::sync::OnceLock;

use super::{
    Array, Bytes, CallError, Callback, Colors, Core, Create, Data, Destroy, Dictionary, Floats,
    Header, Ints, Language, Method, MethodBind, Name, NodePath, Object, Reals, Rid, Signal, Text,
    Texts, Value, Vector2s, Vector3s, WideChar,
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

    /// Gives nothing if the engine lacks a table, as those before 3.2 do.
    ///
    /// # Safety
    /// `core` is the engine's.
    unsafe fn find(core: *const Core) -> Option<Self> {
        // SAFETY: the engine's tables are constant, and each has its functions right after its
        // header.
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

/// Declares [`Api`], with a field for each function, and the code that fills it.
macro_rules! api {
    ($($table:ident {
        $($position:literal $name:ident($($argument:ty),*) $(-> $result:ty)?;)*
    })*) => {
        /// The engine's functions, without `godot_` in their names. One whose first parameter is a
        /// `*mut` of a value constructs or destroys that value.
        pub struct Api {
            $($(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*)*
        }

        impl Api {
            /// Reads the engine's tables, unless it lacks one. It allocates nothing.
            ///
            /// # Safety
            /// `core` is the engine's.
            #[expect(
                clippy::missing_transmute_annotations,
                reason = "each is the type of its field"
            )]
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
        564 variant_call(&mut Value, &Text, *const &Value, c_int, &mut CallError) -> Value;
        565 variant_has_method(&Value, &Text) -> bool;
        568 variant_hash_compare(&Value, &Value) -> bool;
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
        1 register_tool_class(
            Data, *const c_char, *const c_char, Callback<Create>, Callback<Destroy>
        );
        2 register_method(Data, *const c_char, *const c_char, c_int, Callback<Method>);
        4 register_signal(Data, *const c_char, &Signal);
    }
    pluginscript {
        0 register_language(&Language);
    }
}

/// Set once and for good: to the engine's functions, or to `None` if anything has allocated before
/// they were known. So a block is always freed by the allocator that it came from.
pub static API: OnceLock<Option<Api>> = OnceLock::new();

/// The engine's functions. No callback is registered unless they are known.
#[inline]
pub fn api() -> &'static Api {
    API.get()
        .and_then(Option::as_ref)
        .expect("nothing is registered with an engine whose functions are not known")
}
