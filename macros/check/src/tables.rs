//! The packed tables of a blockstate pack, which the macro writes and the runtime reads.
//!
//! A table is one byte string of rows, and a row is little-endian words. Byte strings cost rustc
//! next to nothing, and need no relocations in the program.
//!
//! A state's id leads to a [`Run`] of [`PartRow`]s, each of which lists the [`ChoiceRow`]s that the
//! game draws one from. A choice names a [`ModelRow`], which lists [`ElementRow`]s, and each of
//! those lists [`FaceRow`]s. ("Part" is the game's word here, as in `multipart`.)
//!
//! With `quads`, a choice's id leads to a [`Run`] of [`QuadRow`]s. A quad is a [`ShapeRow`] and a
//! [`PaintRow`], as all stairs have the same shapes and all that is of oak the same paint. With
//! `atlas`, a texture's id leads to a [`SpriteRow`], which lists [`FrameRow`]s.
//!
//! # Example
//!
//! A pack's only block has one state, and the models `a` and `b` have the ids 0 and 1:
//!
//! ```json
//! {"variants": {"": [{"model": "a"}, {"model": "b", "y": 90, "weight": 3}]}}
//! ```
//!
//! | table | row | content | meaning |
//! |---|---|---|---|
//! | states | 0 | `first: 0, len: 1` | one part |
//! | parts | 0 | `first: 0, len_and_kind: 4` | two choices, not of a multipart |
//! | choices | 0 | `model: 0, weight: 1, id_and_pose: 0` | `a` |
//! | choices | 1 | `model: 1, weight: 3, id_and_pose: 0x104` | `b`, with a quarter turn about y |

/// A row of `WORDS` words.
pub type Row<const WORDS: usize> = [[u8; 4]; WORDS];

/// In place of an index or a number: there is none.
pub const NONE: u32 = u32::MAX;

/// Views a byte string as a table.
pub const fn rows<const WORDS: usize>(table: &[u8]) -> &[Row<WORDS>] {
    table.as_chunks().0.as_chunks().0
}

/// Declares a struct of `u32`s for each kind of row, so that writer and reader share a layout.
macro_rules! rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name { $($(#[$field_doc])* pub $field: u32),* }

        impl $name {
            /// How many words the row takes.
            pub const WORDS: usize = [$(stringify!($field)),*].len();

            /// Decodes a row.
            #[inline]
            pub const fn read([$($field),*]: &Row<{ Self::WORDS }>) -> Self {
                Self { $($field: u32::from_le_bytes(*$field)),* }
            }

            /// Encodes the row.
            pub const fn write(self) -> Row<{ Self::WORDS }> {
                [$(self.$field.to_le_bytes()),*]
            }
        }
    )*};
}

rows! {
    /// Adjacent rows of another table, or bytes of a text. In the state table, an id that names no
    /// state has `first` set to [`NONE`].
    Run {
        /// Where it starts.
        first,
        /// How long it is.
        len,
    }

    /// A weighted list of models.
    PartRow {
        /// Its first choice.
        first,
        /// Twice the number of choices, plus one in a multipart, which seeds its draw differently.
        len_and_kind,
    }

    /// One entry of such a list.
    ChoiceRow {
        /// The model's id.
        model,
        /// At least 1.
        weight,
        /// Its id, above a byte that has two bits each, lowest first: quarter turns about x, y and
        /// z, and `uvlock`.
        id_and_pose,
    }

    /// A block. The table is sorted by `first_id`.
    BlockRow {
        /// The id of its first state.
        first_id,
        /// The id of its default state.
        default_id,
        /// The position of its list of properties.
        properties,
    }

    /// A model with its parents flattened, at its id.
    ModelRow {
        /// Its first element, or [`NONE`] if its elements are unknown or not asked for.
        first,
        /// How many elements it has.
        len,
        /// The id of its particle texture, or [`NONE`].
        particle,
        /// 0 or 1.
        ambient_occlusion,
        /// The position of its render type among the pack's, or [`NONE`].
        render_type,
    }

    /// A box of a model.
    ElementRow {
        /// The first of six floats: `from`, then `to`.
        corners,
        /// The first of six floats (the origin, then the degrees about each axis), or [`NONE`].
        rotation,
        /// 0 or 1.
        rescale,
        /// 0 or 1.
        shade,
        /// 0 to 15.
        light_emission,
        /// Its first face.
        first,
        /// How many faces it has.
        len,
    }

    /// A face of such a box.
    FaceRow {
        /// The first of four floats.
        uv,
        /// The texture's id.
        texture,
        /// The `tintindex`, or [`NONE`].
        tint,
        /// A byte each, lowest first: its side, its `cullface` (6 for none), the texture's quarter
        /// turns, and `force_translucent`. Sides count in the order of [`SIDES`].
        pose,
    }

    /// A finished face of a choice.
    QuadRow {
        /// Its shape.
        shape,
        /// Its paint, above a byte that has four bits each, lowest first: its `cullface` (6 for
        /// none) and the side that it faces.
        paint_and_sides,
    }

    /// Where a quad is, and which part of its texture it shows.
    ShapeRow {
        /// Its row of twelve floats: four corners, in blocks.
        positions,
        /// Its row of eight floats: the same corners in the texture, from 0 to 1.
        uvs,
    }

    /// How a quad is coloured.
    PaintRow {
        /// The texture's id.
        texture,
        /// The `tintindex`, or [`NONE`].
        tint,
        /// A byte each, lowest first: `shade`, `light_emission` and `force_translucent`.
        light,
    }

    /// What a mesher asks of a state. Each is a set of sides, with a bit for each of [`SIDES`].
    SidesRow {
        /// A byte each, lowest first: the sides that it covers, those that it hides, and the
        /// `cullface`s of its quads, among which bit 6 stands for none.
        sets,
    }

    /// A texture in the atlas, at its id.
    SpriteRow {
        /// Its first frame.
        first,
        /// How many frames it has: at least 1.
        len,
        /// A byte each, lowest first: its [`Opacity`], and whether its frames blend.
        look,
    }

    /// A rectangle of the atlas, in pixels, and how long it is shown.
    FrameRow {
        /// Its left edge.
        x,
        /// Its top edge.
        y,
        /// Its width.
        width,
        /// Its height.
        height,
        /// At least 1.
        ticks,
    }
}

/// How much of what lies behind a texture shows through it. That decides the pass that draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Opacity {
    /// Nothing does.
    Opaque,
    /// Each pixel is either opaque or clear, so an alpha test will do.
    Cutout,
    /// Some pixel is in between, so it has to be blended.
    Translucent,
}

/// The sides of a block.
pub const SIDES: [&str; 6] = ["down", "up", "north", "south", "west", "east"];

/// The model of a state that no file covers. The game knows its placeholder cube by this name.
pub const PLACEHOLDER_MODEL: &str = "minecraft:builtin/missing";

/// The texture of a face whose slot is unresolved. It has no file.
pub const PLACEHOLDER_TEXTURE: &str = "minecraft:missingno";

/// How the game turns its generator's output into a number below a total weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// Up to 1.21.1: the absolute value of a long's low half, modulo the total.
    LongModulo,
    /// Since 1.21.2: an unbiased bounded integer.
    BoundedInt,
}
