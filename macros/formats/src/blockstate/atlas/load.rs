//! Textures in, their frames out. One that cannot be loaded is reported, and shows the placeholder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use prebake_check::tables::Opacity;
use prebake_syntax::{Diagnostic, limits};

use super::Wanted;
use super::animation::Animation;
use super::image::{Image, Size};
use crate::block::location::Mention;
use crate::blockstate::Location;
use crate::blockstate::context::Context;
use crate::blockstate::listing::Listing;
use crate::blockstate::sprites::{Edit, Sprites, Supply};

/// All the textures of an atlas.
#[derive(Default)]
pub(super) struct Loaded {
    /// Each picture that some texture shows, once however often it is shown.
    pub pictures: Vec<Image>,
    pub textures: Vec<Texture>,
}

#[derive(Clone)]
pub(super) struct Texture {
    pub frames: Vec<Frame>,
    pub opacity: Opacity,
    pub interpolates: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its position in [`Loaded::pictures`].
    pub picture: usize,
    pub ticks: u32,
}

/// Gives `None` as soon as there are more pixels than an atlas holds.
pub(super) fn all(
    context: &mut Context<'_>,
    sprites: &Sprites,
    textures: &[Wanted<'_>],
) -> Option<Loaded> {
    let mut reader = Reader {
        metadata: &Listing::new(context, "textures", ".png.mcmeta"),
        context,
        sprites,
        shared: HashMap::new(),
    };
    let mut loaded = Loaded::default();
    let mut placeholder = None;
    let mut area = 0;
    for texture in textures {
        let known = loaded.pictures.len();
        let texture = if let Some((image, animation)) = reader.wanted(texture) {
            loaded.cut(&image, &animation)
        } else {
            let image = Image::placeholder();
            placeholder
                .get_or_insert_with(|| loaded.cut(&image, &Animation::still(image.size)))
                .clone()
        };
        loaded.textures.push(texture);
        area += loaded.pictures[known..]
            .iter()
            .map(|picture| picture.size.area())
            .sum::<u64>();
        if area > u64::from(limits::ATLAS_SIDE).pow(2) {
            return None;
        }
    }
    Some(loaded)
}

impl Loaded {
    /// Adds the frames of an image that its animation shows.
    fn cut(&mut self, image: &Image, animation: &Animation) -> Texture {
        let first = self.pictures.len();
        let size = animation.size;
        let columns = image.size.width / size.width;
        let mut pictures = HashMap::new();
        let mut frames = Vec::new();
        for step in &animation.steps {
            let picture = *pictures.entry(step.index).or_insert_with(|| {
                let corner = [
                    step.index % columns * size.width,
                    step.index / columns * size.height,
                ];
                self.pictures
                    .push(image.crop(corner, size).unwrap_or_else(Image::placeholder));
                self.pictures.len() - 1
            });
            frames.push(Frame {
                picture,
                ticks: step.ticks,
            });
        }
        Texture {
            frames,
            opacity: self.pictures[first..]
                .iter()
                .map(Image::opacity)
                .fold(Opacity::Opaque, Opacity::max),
            interpolates: animation.interpolates,
        }
    }
}

struct Reader<'a, 'c> {
    context: &'a mut Context<'c>,
    sprites: &'a Sprites,
    /// The `.mcmeta` files, by the names of their images.
    metadata: &'a Listing,
    /// The images that several textures may be made from, or `None` for those that are broken.
    shared: HashMap<PathBuf, Option<Rc<Image>>>,
}

impl Reader<'_, '_> {
    fn wanted(&mut self, wanted: &Wanted<'_>) -> Option<(Image, Animation)> {
        let mention = wanted.mention?;
        if !wanted.is_spare {
            return self.texture(mention);
        }
        let (texture, _unreported) = self.context.aside(|context| {
            let mut reader = Reader {
                context,
                sprites: self.sprites,
                metadata: self.metadata,
                shared: HashMap::new(),
            };
            reader.texture(mention)
        });
        texture
    }

    /// Gives `None` too for a texture without a file, which is reported already.
    fn texture(&mut self, texture: &Mention) -> Option<(Image, Animation)> {
        let Supply {
            image: name,
            file,
            edit,
            ..
        } = self.sprites.find(&texture.location)?;
        let Some(edit) = edit else {
            let image = self.image(&file.path, texture)?;
            // A higher pack's image does not take the animation of the one that it replaces.
            let animation = match self
                .metadata
                .top(name)
                .filter(|metadata| metadata.pack >= file.pack)
            {
                Some(metadata) => self.animation(&metadata.path.clone(), image.size)?,
                None => Animation::still(image.size),
            };
            return self.fitting(&file.path, texture, image, animation);
        };
        let image = self.shared_image(&file.path, texture)?;
        let edited = self.edit(&image, edit, texture)?;
        let image = edited
            .map_err(|cause| self.refuse(&file.path, texture, &cause))
            .ok()?;
        let animation = Animation::still(image.size);
        self.fitting(&file.path, texture, image, animation)
    }

    fn animation(&mut self, file: &Path, image: Size) -> Option<Animation> {
        let (animation, found) = self.context.aside(|context| {
            context.read(file, |reader, document| reader.animation(document, image))
        });
        for mistake in found {
            self.context.blame(file, mistake);
        }
        animation
    }

    /// The same, if its frames are no larger than an atlas.
    fn fitting(
        &mut self,
        file: &Path,
        texture: &Mention,
        image: Image,
        animation: Animation,
    ) -> Option<(Image, Animation)> {
        let size = animation.size;
        let limit = limits::ATLAS_SIDE;
        if size.width > limit || size.height > limit {
            self.refuse(
                file,
                texture,
                &format!("has {size}, which is over the limit of {limit} a side"),
            );
            return None;
        }
        Some((image, animation))
    }

    /// Gives `None` if another image that it needs is broken, and an error if this one does not suit.
    fn edit(
        &mut self,
        image: &Image,
        edit: &Edit,
        texture: &Mention,
    ) -> Option<Result<Image, String>> {
        match edit {
            Edit::Crop {
                corner,
                size,
                whole,
            } => {
                #[expect(
                    clippy::cast_possible_truncation,
                    clippy::cast_sign_loss,
                    reason = "the game rounds down too"
                )]
                let in_pixels = |[x, y]: [f32; 2]| {
                    let scale = |at: f32, pixels: u32, whole: f32| {
                        (f64::from(at) * f64::from(pixels) / f64::from(whole)) as u32
                    };
                    [
                        scale(x, image.size.width, whole[0]),
                        scale(y, image.size.height, whole[1]),
                    ]
                };
                let [width, height] = in_pixels(*size);
                let part = image.crop(in_pixels(*corner), Size { width, height });
                let part = part.filter(|_| corner.iter().all(|&at| at >= 0.0));
                Some(
                    part.ok_or_else(|| {
                        "lacks the region that an atlas file cuts out of it".to_owned()
                    }),
                )
            }
            Edit::Recolor { key, palette } => {
                let file_of = |name: &Location| {
                    let file = self.sprites.images.top(name);
                    file.ok_or_else(|| format!("is recoloured by `{name}`, which has no file"))
                };
                match file_of(key).and_then(|key| Ok([key, file_of(palette)?])) {
                    Ok([key, palette]) => {
                        let key = self.shared_image(&key.path, texture)?;
                        let palette = self.shared_image(&palette.path, texture)?;
                        Some(image.clone().recolor(&key, &palette))
                    }
                    Err(cause) => Some(Err(cause)),
                }
            }
        }
    }

    fn shared_image(&mut self, file: &Path, texture: &Mention) -> Option<Rc<Image>> {
        if let Some(known) = self.shared.get(file) {
            return known.clone();
        }
        let image = self.image(file, texture).map(Rc::new);
        self.shared.insert(file.to_owned(), image.clone());
        image
    }

    fn image(&mut self, file: &Path, texture: &Mention) -> Option<Image> {
        let bytes = self.context.loader.read_image(file);
        let bytes = bytes
            .map_err(|error| self.context.blame(file, error.at(texture.written.span)))
            .ok()?;
        let image = Image::decode(&bytes, self.context.excuses(file));
        image
            .map_err(|cause| self.refuse(file, texture, &cause))
            .ok()
    }

    /// Reports what is wrong with an image, at the place that names its texture.
    fn refuse(&mut self, file: &Path, texture: &Mention, cause: &str) {
        let message = format!("`{}` {cause}", self.context.loader.site.show(file));
        let error = Diagnostic::new(texture.written.span, message);
        self.context
            .blame(file, error.help("it is needed for this texture"));
    }
}
