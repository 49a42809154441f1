//! From states to a picture: what the options `quads` and `atlas` of
//! [`include_blockstates!`](crate::include_blockstates) bake, and a mesher over that.
//!
//! [`mesh`] gives the [`Quad`]s that can be seen in a box of blocks. The [`Atlas`] is one image with
//! all their textures, and a texture's [`Sprite`] says where in that it is.

mod atlas;
mod mesh;
mod quad;
mod sides;

pub use atlas::{Atlas, Frame, Rect, Sprite};
pub use mesh::{Visible, mesh};
pub use prebake_check::tables::Opacity;
pub use quad::{Quad, Quads};
