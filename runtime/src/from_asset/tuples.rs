//! Tuples, whose items may each have another `Via`.
//!
//! A tuple of [`Own`](super::Own) types is one itself. Any other has an impl for the position of
//! its first [`Foreign`] item. So exactly one impl applies, and rustc can rule out each of the rest
//! by looking at a single item, which is what inference needs.

use prebake_check::schema::Ty;

use super::Foreign;
use crate::FromAsset;
use crate::tape::Tape;

/// Implements `FromAsset<$via>` for the tuple of the `$item`s.
macro_rules! tuple {
    ([$($generics:tt)*] $via:ty: $($item:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> FromAsset<$via> for ($($item,)*) {
            const TY: Ty = Ty::Tuple(&[$($item::SCHEMA),*]);

            #[inline(always)]
            fn read(tape: &mut Tape<'_>) -> Self {
                ($($item::read(tape),)*)
            }
        }
    };
}

/// The tuple of these parameters and each shorter one, without foreign items.
macro_rules! own_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        tuple!([$first: FromAsset, $($rest: FromAsset),*] super::Own: $first $($rest)*);
        own_tuples!($($rest)*);
    };
}

own_tuples!(A B C D E F G H I J K L);

/// The same with foreign items. Each parameter is followed by that of its `Via`.
macro_rules! foreign_tuples {
    () => {};
    ($first:ident $via:ident $($rest:ident)*) => {
        foreign_tuples!(@after [] $first $via $($rest)*);
        foreign_tuples!($($rest)*);
    };
    (@after [$($own:ident)*]) => {};
    (@after [$($own:ident)*] $first:ident $via:ident $($rest:ident $rest_via:ident)*) => {
        tuple!(
            [
                $($own: FromAsset,)*
                $via, $first: FromAsset<Foreign<$via>>,
                $($rest_via, $rest: FromAsset<$rest_via>),*
            ]
            Foreign<($via, $($rest_via),*)>: $($own)* $first $($rest)*
        );
        foreign_tuples!(@after [$($own)* $first] $($rest $rest_via)*);
    };
}

foreign_tuples!(A ViaA B ViaB C ViaC D ViaD E ViaE F ViaF);
