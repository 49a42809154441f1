//! The `animation` of an image's `.mcmeta`: how the image is cut into frames, and how those are played.

use prebake_syntax::{Diagnostic, Value, narrow};

use super::image::Size;
use crate::blockstate::json::{Object, Reader};

const KEYS: [&str; 5] = ["frametime", "frames", "interpolate", "width", "height"];

/// An image has no more frames than this, as an atlas has no place for them.
const MAX_FRAMES: u64 = 1 << 16;

pub(super) struct Animation {
    /// The size of a frame. The image holds them row by row.
    pub size: Size,
    /// At least one.
    pub steps: Vec<Step>,
    pub interpolates: bool,
}

/// The showing of one frame.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Its position among the image's frames.
    pub index: u32,
    pub ticks: u32,
}

impl Animation {
    /// That of an image which is one frame.
    pub fn still(size: Size) -> Self {
        Self {
            size,
            steps: vec![Step { index: 0, ticks: 1 }],
            interpolates: false,
        }
    }
}

impl Reader<'_> {
    /// Reads the `.mcmeta` of an image of this size. Its other keys are the game's own, or a mod's.
    pub(super) fn animation(&mut self, document: &Value, image: Size) -> Option<Animation> {
        let top = self.object(document, r#"{"animation": {"frametime": 2}}"#)?;
        self.warn_of_typos(&top, &["animation"]);
        let Some(value) = top.get("animation") else {
            return Some(Animation::still(image));
        };
        let object = self.object(value, r#"{"frametime": 2}"#)?;
        self.warn_of_typos(&object, &KEYS);
        let size = self.frame_size(value, &object, image)?;
        let count = narrow(usize::try_from(image.area() / size.area()).ok()?);
        let ticks = object
            .get("frametime")
            .map_or(Some(1), |time| self.positive(time))?;

        let listed = object
            .get("frames")
            .map_or(Some(&[][..]), |frames| self.list(frames))?;
        let mut steps: Vec<Step> = listed
            .iter()
            .filter_map(|step| self.step(step, count, ticks))
            .collect();
        if listed.is_empty() {
            steps.extend((0..count).map(|index| Step { index, ticks }));
        } else if steps.is_empty() {
            steps.push(Step { index: 0, ticks });
        }
        Some(Animation {
            size,
            steps,
            interpolates: self.flag(&object, "interpolate", false),
        })
    }

    /// Frames are squares of the image's shorter side. Where one length is given, the other is the
    /// image's own.
    fn frame_size(&mut self, value: &Value, object: &Object<'_>, image: Size) -> Option<Size> {
        let shorter = image.width.min(image.height);
        let size = match [object.get("width"), object.get("height")] {
            [None, None] => Size {
                width: shorter,
                height: shorter,
            },
            [width, height] => Size {
                width: width.map_or(Some(image.width), |width| self.positive(width))?,
                height: height.map_or(Some(image.height), |height| self.positive(height))?,
            },
        };
        let message = if !image.width.is_multiple_of(size.width)
            || !image.height.is_multiple_of(size.height)
        {
            format!("an image of {image} cannot be cut into frames of {size}")
        } else if image.area() / size.area() > MAX_FRAMES {
            format!("this image has more than the limit of {MAX_FRAMES} frames")
        } else {
            return Some(size);
        };
        let error = Diagnostic::new(value.span, message);
        self.diagnostics
            .push(error.help("resize the image, or give a frame's `width` and `height`"));
        None
    }

    /// Reads `3` or `{"index": 3, "time": 10}`, where the image has `count` frames.
    fn step(&mut self, value: &Value, count: u32, mut ticks: u32) -> Option<Step> {
        let mut index = value;
        if value.as_map().is_some() {
            let object = self.object(value, r#"{"index": 0, "time": 2}"#)?;
            index = self.required(value, &object, "index")?;
            ticks = object
                .get("time")
                .map_or(Some(ticks), |time| self.positive(time))?;
            self.warn_of_typos(&object, &["index", "time"]);
        }
        let number = self.integer(index)?;
        let Some(index) = u32::try_from(number).ok().filter(|&index| index < count) else {
            let error = Diagnostic::new(index.span, format!("this image has no frame {number}"));
            let help = format!("they count from 0, and the last is {}", count - 1);
            // The game leaves out only this frame.
            self.diagnostics.push(error.help(help).local());
            return None;
        };
        Some(Step { index, ticks })
    }

    fn positive(&mut self, value: &Value) -> Option<u32> {
        let number = u32::try_from(self.integer(value)?)
            .ok()
            .filter(|&number| number > 0);
        number.or_else(|| self.mismatch(value, "a whole number above 0", "write 1 or more"))
    }
}
