//! Safe conversions for the engine's strings and variants.
//!
//! The engine's `variant_as_*` functions take a variant of any type, and convert it or give a zero
//! value. So reading a [`Value`] as the wrong type is never unsound.

use std::ffi::{CString, c_int};
use std::fmt;
use std::mem::MaybeUninit;

use prebake_lua::VariantType;

use super::sys::{
    Array, Dictionary, Floats, Name, NodePath, Rid, Text, Texts, Value, WideChar, api,
};

/// Calls a function that takes only references to the engine's values, and numbers that are in
/// range.
macro_rules! engine {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: such a function asks for no more than its types do.
        unsafe { (api().$function)($($argument),*) }
    };
}

/// Calls such a function to construct a value.
macro_rules! construct {
    ($function:ident($($argument:expr),*)) => {{
        let mut value = MaybeUninit::uninit();
        // SAFETY: it writes the whole value, which may then be moved.
        unsafe {
            (api().$function)(value.as_mut_ptr(), $($argument),*);
            value.assume_init()
        }
    }};
}

impl From<&str> for Text {
    /// It ends at the first NUL.
    fn from(text: &str) -> Self {
        let mut wide = Vec::<WideChar>::with_capacity(text.len());
        #[cfg(windows)]
        wide.extend(text.encode_utf16());
        #[cfg(not(windows))]
        wide.extend(text.chars().map(u32::from));
        let length = wide.len().try_into().unwrap_or(c_int::MAX);
        construct!(string_new_with_wide_string(wide.as_ptr(), length))
    }
}

impl From<&Text> for String {
    fn from(text: &Text) -> Self {
        let length = engine!(string_length(text)).try_into().unwrap_or(0);
        // SAFETY: these are its characters. Even an empty string has an address.
        let wide = unsafe { std::slice::from_raw_parts((api().string_wide_str)(text), length) };
        #[cfg(windows)]
        return Self::from_utf16_lossy(wide);
        #[cfg(not(windows))]
        wide.iter()
            .map(|&code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&String::from(self))
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        construct!(string_name_new(&text.into()))
    }
}

impl Default for Value {
    #[inline]
    fn default() -> Self {
        construct!(variant_new_nil())
    }
}

/// For each type: the engine's function that wraps it in a variant, then the name of our method
/// that unwraps it and the engine's function for that.
macro_rules! conversions {
    ($($ty:ty: $new:ident $(, $read:ident: $as:ident -> $result:ty)?;)*) => {$(
        impl From<$ty> for Value {
            #[inline]
            fn from(value: $ty) -> Self {
                construct!($new(value))
            }
        }

        $(impl Value {
            #[inline]
            pub fn $read(&self) -> $result {
                engine!($as(self))
            }
        })?
    )*};
}

conversions! {
    bool: variant_new_bool, to_bool: variant_as_bool -> bool;
    i64: variant_new_int, to_int: variant_as_int -> i64;
    f64: variant_new_real, to_float: variant_as_real -> f64;
    &Text: variant_new_string;
    &Rid: variant_new_rid, to_rid: variant_as_rid -> Rid;
    &Array: variant_new_array, to_array: variant_as_array -> Array;
    &Dictionary: variant_new_dictionary, to_dictionary: variant_as_dictionary -> Dictionary;
    &Texts: variant_new_pool_string_array, to_texts: variant_as_pool_string_array -> Texts;
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::from(&Text::from(text))
    }
}

/// Converts the types that are made of floats. The largest, `Transform`, has 12.
macro_rules! floats {
    ($($ty:ident: $new:ident $as:ident;)*) => {
        impl Value {
            /// The floats of a value type in the engine's order, followed by zeros.
            pub fn to_floats(&self) -> [f32; 12] {
                fn widen<const N: usize>(Floats(bytes): Floats<N>) -> [f32; 12] {
                    std::array::from_fn(|at| bytes.get(at).copied().map_or(0.0, f32::from_ne_bytes))
                }
                match self.ty() {
                    $(VariantType::$ty => widen(engine!($as(self))),)*
                    _ => [0.0; 12],
                }
            }

            /// A value of type `ty`, from its floats in the engine's order.
            pub fn from_floats(ty: VariantType, floats: &[f32]) -> Self {
                // Padded, so that the engine cannot read past the end whatever the type.
                let floats: [f32; 12] =
                    std::array::from_fn(|at| floats.get(at).copied().unwrap_or(0.0));
                match ty {
                    $(VariantType::$ty => construct!($new(floats.as_ptr())),)*
                    _ => Self::default(),
                }
            }
        }
    };
}

floats! {
    Vector2: variant_new_vector2 variant_as_vector2;
    Rect2: variant_new_rect2 variant_as_rect2;
    Vector3: variant_new_vector3 variant_as_vector3;
    Transform2D: variant_new_transform2d variant_as_transform2d;
    Plane: variant_new_plane variant_as_plane;
    Quat: variant_new_quat variant_as_quat;
    Aabb: variant_new_aabb variant_as_aabb;
    Basis: variant_new_basis variant_as_basis;
    Transform: variant_new_transform variant_as_transform;
    Color: variant_new_color variant_as_color;
}

fn items(array: &Array) -> Vec<Value> {
    (0..engine!(array_size(array)))
        .map(|position| engine!(array_get(array, position)))
        .collect()
}

impl Value {
    #[inline]
    pub fn ty(&self) -> VariantType {
        variant_type(engine!(variant_get_type(self)))
    }

    pub fn to_text(&self) -> String {
        String::from(&engine!(variant_as_string(self)))
    }

    pub fn node_path(path: &str) -> Self {
        let path: NodePath = construct!(node_path_new(&path.into()));
        construct!(variant_new_node_path(&path))
    }

    /// The items of any kind of array.
    pub fn to_items(&self) -> Vec<Self> {
        items(&self.to_array())
    }

    /// An array, or the pool array of type `ty`.
    pub fn from_items(ty: VariantType, items: &[Self]) -> Self {
        let mut array: Array = construct!(array_new());
        for item in items {
            engine!(array_append(&mut array, item));
        }
        let array = Self::from(&array);
        macro_rules! pools {
            ($($ty:ident: $new:ident $as:ident;)*) => {
                match ty {
                    $(VariantType::$ty => {
                        let pool = engine!($as(&array));
                        construct!($new(&pool))
                    })*
                    _ => array,
                }
            };
        }
        pools! {
            PoolByteArray: variant_new_pool_byte_array variant_as_pool_byte_array;
            PoolIntArray: variant_new_pool_int_array variant_as_pool_int_array;
            PoolRealArray: variant_new_pool_real_array variant_as_pool_real_array;
            PoolStringArray: variant_new_pool_string_array variant_as_pool_string_array;
            PoolVector2Array: variant_new_pool_vector2_array variant_as_pool_vector2_array;
            PoolVector3Array: variant_new_pool_vector3_array variant_as_pool_vector3_array;
            PoolColorArray: variant_new_pool_color_array variant_as_pool_color_array;
        }
    }

    /// The content of a `PoolByteArray`, in one copy.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pool = engine!(variant_as_pool_byte_array(self));
        let Ok(length @ 1..) = usize::try_from(engine!(pool_byte_array_size(&pool))) else {
            return Vec::new();
        };
        // SAFETY: the bytes stay in place until the access is destroyed.
        unsafe {
            let access = (api().pool_byte_array_read)(&pool);
            let start = (api().pool_byte_array_read_access_ptr)(access);
            let bytes = std::slice::from_raw_parts(start, length).to_vec();
            (api().pool_byte_array_read_access_destroy)(access);
            bytes
        }
    }

    /// The keys and values of a dictionary.
    pub fn to_entries(&self) -> impl Iterator<Item = (Self, Self)> + use<> {
        let dictionary = self.to_dictionary();
        let keys = items(&engine!(dictionary_keys(&dictionary)));
        let values = items(&engine!(dictionary_values(&dictionary)));
        keys.into_iter().zip(values)
    }

    pub fn from_entries(entries: &[(Self, Self)]) -> Self {
        let mut dictionary: Dictionary = construct!(dictionary_new());
        for (key, value) in entries {
            engine!(dictionary_set(&mut dictionary, key, value));
        }
        Self::from(&dictionary)
    }
}

/// The type that the engine has this number for. `VariantType::ALL` is in its order.
#[inline]
pub(super) fn variant_type(number: c_int) -> VariantType {
    usize::try_from(number)
        .ok()
        .and_then(|at| VariantType::ALL.get(at))
        .copied()
        .unwrap_or(VariantType::Nil)
}

/// A dictionary of the engine's global constants, such as `KEY_A`.
pub fn global_constants() -> Value {
    // SAFETY: it takes nothing.
    Value::from(&unsafe { (api().get_global_constants)() })
}

/// Text for a C function, with each NUL written as `\0`.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
