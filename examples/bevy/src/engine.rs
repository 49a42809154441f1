//! What a renderer's crate would provide. It knows nothing of prebake.

use std::io;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

/// The bytes of an image file. The example has no window, so nothing decodes them.
#[derive(Asset, TypePath)]
pub struct Image(pub Vec<u8>);

/// Covers its entity with an image.
#[derive(Component)]
pub struct Textured {
    pub image: Handle<Image>,
    pub repeats: u8,
}

#[derive(TypePath)]
pub struct ImageLoader;

impl AssetLoader for ImageLoader {
    type Asset = Image;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Image> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Image(bytes))
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}
