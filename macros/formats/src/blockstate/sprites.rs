//! Where each texture's pixels come from, as `assets/minecraft/atlases/blocks.json` says.
//!
//! Those files add up over all packs. Each lists *sources* that make sprites out of images, or remove
//! earlier sprites, so the last source that knows a name decides.

mod source;

use prebake_syntax::{Diagnostic, Lint};
pub(super) use source::Edit;
use source::Source;

use super::context::Context;
use super::json::Reader;
use super::listing::{Listing, PackFile};
use super::{Location, Version};
use crate::block::location::Mention;

/// The folders that the game's own atlas file has. They count even if its pack is left out.
const FOLDERS: [&str; 6] = [
    "block",
    "item",
    "entity/bell",
    "entity/conduit",
    "entity/decorated_pot",
    "entity/enchantment",
];

/// The images of the packs, and the sources that make sprites of them.
pub(super) struct Sprites {
    pub images: Listing,
    /// From the lowest up.
    sources: Vec<Source>,
    /// Whether any image may be loaded: in an old version, or through a mod's own type of source.
    takes_any: bool,
}

/// How a texture is made.
#[cfg_attr(
    not(feature = "atlas"),
    expect(dead_code, reason = "only an atlas has pixels")
)]
pub(super) struct Supply<'a> {
    /// The name of the image that it is made from.
    pub image: &'a Location,
    /// That image's file.
    pub file: &'a PackFile,
    /// What is done to it.
    pub edit: Option<&'a Edit>,
    /// False if no source has it, so that the game shows its placeholder.
    pub is_loaded: bool,
}

impl Sprites {
    pub fn read(context: &mut Context<'_>) -> Self {
        let images = Listing::new(context, "textures", ".png");
        if context.settings.version < Version::ATLAS_FILES {
            return Self {
                images,
                sources: Vec::new(),
                takes_any: true,
            };
        }
        let mut sources = Vec::from(FOLDERS.map(|folder| Source::Directory {
            folder: folder.into(),
            prefix: format!("{folder}/").into(),
        }));
        let mut atlases = Listing::new(context, "atlases", ".json");
        for file in atlases
            .files
            .remove(&Location::split("blocks"))
            .unwrap_or_default()
        {
            let read = context.read_metadata(&file.path, |reader: &mut Reader<'_>, document| {
                reader.sources(document)
            });
            sources.extend(read.unwrap_or_default());
        }
        Self {
            images,
            takes_any: sources
                .iter()
                .any(|source| matches!(source, Source::Unknown)),
            sources,
        }
    }

    /// Gives `None` if no image has anything to do with this name.
    pub fn find(&self, texture: &Location) -> Option<Supply<'_>> {
        for source in self.sources.iter().rev() {
            let supply = match source {
                Source::Directory { folder, prefix } => {
                    let Some(name) = texture.path.strip_prefix(&**prefix) else {
                        continue;
                    };
                    let image = Location {
                        namespace: texture.namespace.clone(),
                        path: format!("{folder}/{name}").trim_start_matches('/').into(),
                    };
                    self.supply(&image, None, true)
                }
                Source::Sprites(sprites) => {
                    let sprite = sprites.get(texture);
                    sprite.and_then(|sprite| self.supply(&sprite.image, sprite.edit.as_ref(), true))
                }
                Source::Filter(filter) if filter.removes(texture) => break,
                Source::Filter(_) | Source::Unknown => None,
            };
            if supply.is_some() {
                return supply;
            }
        }
        self.supply(texture, None, self.takes_any)
    }

    fn supply<'a>(
        &'a self,
        image: &Location,
        edit: Option<&'a Edit>,
        is_loaded: bool,
    ) -> Option<Supply<'a>> {
        let (image, files) = self.images.files.get_key_value(image)?;
        Some(Supply {
            image,
            file: files.last()?,
            edit,
            is_loaded,
        })
    }

    /// The warning for a texture whose [`Supply`] is not loaded.
    pub fn outside_atlas(Mention { location, written }: &Mention) -> Diagnostic {
        let message =
            format!("the texture `{location}` is in no atlas, so the game shows its placeholder");
        let help = format!(
            r#"move it into `block/`, or add {{"type": "single", "resource": "{location}"}} to the `sources` of `assets/minecraft/atlases/blocks.json`"#
        );
        Diagnostic::new(written.span, message)
            .help(help)
            .lint(Lint::OutsideAtlas)
    }
}
