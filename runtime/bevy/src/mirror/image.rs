//! How a sprite or a UI node shows a part of an image: by an atlas, or in slices.

use bevy_asset::{UntypedAssetId, VisitAssetDependencies};
use bevy_image::TextureAtlasLayout;
use bevy_math::{URect, UVec2, Vec2};
use bevy_sprite::{BorderRect, SliceScaleMode, TextureSlicer};
use prebake::FromAsset;

use super::mirror;
use crate::asset::inline::Inline;

#[derive(FromAsset)]
struct TextureAtlas {
    layout: Inline<AtlasLayout, TextureAtlasLayout>,
    #[asset(default)]
    index: usize,
}

#[derive(FromAsset)]
#[asset(untagged)]
enum AtlasLayout {
    /// What `TextureAtlasLayout::from_grid` takes.
    Grid {
        tile_size: UVec2,
        #[asset(range = 1..=4096)]
        columns: u32,
        #[asset(range = 1..=4096)]
        rows: u32,
        padding: Option<UVec2>,
        offset: Option<UVec2>,
    },
    Rectangles {
        size: UVec2,
        textures: Vec<URect>,
    },
}

impl From<AtlasLayout> for TextureAtlasLayout {
    fn from(layout: AtlasLayout) -> Self {
        match layout {
            AtlasLayout::Grid {
                tile_size,
                columns,
                rows,
                padding,
                offset,
            } => Self::from_grid(tile_size, columns, rows, padding, offset),
            AtlasLayout::Rectangles { size, textures } => Self { size, textures },
        }
    }
}

impl VisitAssetDependencies for AtlasLayout {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

mirror! {
    type bevy_image::TextureAtlas = TextureAtlas => |atlas| Self {
        layout: atlas.layout.0,
        index: atlas.index,
    };
    struct TextureSlicer {
        border: BorderRect,
        center_scale_mode: SliceScaleMode,
        sides_scale_mode: SliceScaleMode,
        max_corner_scale: f32,
    }
    struct BorderRect { min_inset: Vec2, max_inset: Vec2 } or f32 => Self::all;
    enum SliceScaleMode { Stretch, Tile { stretch_value: f32 } }
}
