//! Lets assets fill Bevy's own types.
//!
//! The derive needs a type's definition, so each has a *mirror*: a private type of the same name and
//! fields, which is read in its place. The engine tests hold each against Bevy's reflection data.

#[cfg(feature = "__camera")]
mod camera;
mod color;
mod entity;
#[cfg(feature = "__2d")]
mod image;
#[cfg(feature = "pbr")]
mod light;
#[cfg(feature = "pbr")]
mod material;
mod math;
#[cfg(feature = "__2d")]
mod measure;
#[cfg(feature = "mesh2d")]
mod mesh2d;
#[cfg(feature = "__shape")]
mod shape;
#[cfg(feature = "sprite")]
mod sprite;
#[cfg(feature = "__2d")]
mod text;
#[cfg(feature = "ui")]
mod ui;

/// Implements `FromAsset` for types that the calling module has imported.
///
/// | item | the type is written as |
/// |---|---|
/// | `type T = Source => function;` | a `Source`, which the function converts |
/// | `struct T;` | a marker |
/// | `struct T { field: Type }` | any of these fields. The others have Bevy's defaults |
/// | `struct T { .. } or Short => function;` | either that or a `Short` |
/// | `enum T { A, B(name: Type), C { field: Type } }` | one of these variants |
///
/// Where a mirror is in scope, its name means the mirror, and `self::T` is Bevy's type.
macro_rules! mirror {
    () => {};
    (type $ty:ty = $source:ty => $convert:expr; $($rest:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl prebake::FromAsset<prebake::__private::Foreign<$crate::Bevy>> for $ty {
            const TY: prebake::__private::Ty =
                prebake::__private::Ty::Same(<$source as prebake::FromAsset<_>>::SCHEMA);

            #[inline]
            fn read(tape: &mut prebake::__private::Tape<'_>) -> Self {
                $crate::mirror::convert(<$source as prebake::FromAsset<_>>::read(tape), $convert)
            }
        }
        mirror!($($rest)*);
    };
    (struct $name:ident; $($rest:tt)*) => {
        const _: () = {
            #[derive(prebake::FromAsset)]
            struct $name;
            mirror!(type self::$name = $name => |_| self::$name;);
        };
        mirror!($($rest)*);
    };
    (struct $name:ident $fields:tt or $short:ty => $convert:expr; $($rest:tt)*) => {
        const _: () = {
            #[derive(prebake::FromAsset)]
            #[asset(untagged)]
            enum Either {
                Short($short),
                Fields($name),
            }
            mirror!(@fields $name $fields);
            mirror!(type self::$name = Either => |either| match either {
                Either::Short(short) => $crate::mirror::convert(short, $convert),
                Either::Fields(fields) => fields.into(),
            };);
        };
        mirror!($($rest)*);
    };
    (struct $name:ident $fields:tt $($rest:tt)*) => {
        const _: () = {
            mirror!(@fields $name $fields);
            mirror!(type self::$name = $name => Self::from;);
        };
        mirror!($($rest)*);
    };
    (@fields $name:ident { $($(#[$attr:meta])* $field:ident: $ty:ty),* $(,)? }) => {
        #[derive(prebake::FromAsset)]
        #[asset(default)]
        #[allow(clippy::struct_excessive_bools, clippy::struct_field_names, reason = "as in Bevy")]
        struct $name {
            $($(#[$attr])* $field: $ty,)*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                let self::$name { $($field,)* .. } = Default::default();
                Self { $($field,)* }
            }
        }

        #[allow(clippy::needless_update, reason = "some mirrors leave fields out")]
        impl From<$name> for self::$name {
            #[inline]
            fn from(mirror: $name) -> Self {
                Self { $($field: mirror.$field,)* ..Default::default() }
            }
        }
    };
    (
        enum $name:ident {$(
            $(#[$attr:meta])*
            $variant:ident $(($item:ident: $item_ty:ty))? $({ $($field:ident: $ty:ty),* $(,)? })?
        ),* $(,)?}
        $($rest:tt)*
    ) => {
        const _: () = {
            #[derive(prebake::FromAsset)]
            #[allow(clippy::enum_variant_names, reason = "as in Bevy")]
            enum $name {
                $($(#[$attr])* $variant $(($item_ty))? $({ $($field: $ty),* })?,)*
            }
            mirror!(type self::$name = $name => |mirror| match mirror {$(
                $name::$variant $(($item))? $({ $($field),* })?
                    => Self::$variant $(($item))? $({ $($field),* })?,
            )*};);
        };
        mirror!($($rest)*);
    };
}

pub(crate) use mirror;

/// Calls `function`. A closure that is passed in needs no type on its parameter.
#[inline(always)]
pub(crate) fn convert<Source, T>(source: Source, function: impl FnOnce(Source) -> T) -> T {
    function(source)
}
