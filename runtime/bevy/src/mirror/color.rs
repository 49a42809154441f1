//! Colors: `"#ff8800"`, a list of 3 or 4 channels, or a table that names another color space.

use bevy_color::{Color, ColorToComponents, ColorToPacked, Hsla, Hsva, LinearRgba, Oklcha, Srgba};
use prebake::__private::{Tape, Ty};
use prebake::FromAsset;

use super::mirror;

/// The checker has parsed it.
struct Hex(Srgba);

impl FromAsset for Hex {
    const TY: Ty = Ty::HexColor;

    #[inline(always)]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self(Srgba::from_u8_array(u32::read(tape).to_be_bytes()))
    }
}

#[derive(FromAsset)]
#[asset(untagged)]
enum Written {
    Hex(Hex),
    Opaque([f32; 3]),
    WithAlpha([f32; 4]),
    Space(ColorSpace),
}

#[derive(FromAsset)]
enum ColorSpace {
    LinearRgba(Channels),
    Hsla(Hsla),
    Hsva(Hsva),
    Oklcha(Oklcha),
}

#[derive(FromAsset)]
#[asset(untagged)]
enum Channels {
    Opaque([f32; 3]),
    WithAlpha([f32; 4]),
}

impl Written {
    /// The color, where a list has the channels of a `Space`.
    #[inline(always)]
    fn color<Space: ColorToComponents + Into<Color>>(self) -> Color {
        match self {
            Self::Hex(Hex(color)) => color.into(),
            Self::Opaque(channels) => Space::from_f32_array_no_alpha(channels).into(),
            Self::WithAlpha(channels) => Space::from_f32_array(channels).into(),
            Self::Space(space) => space.color(),
        }
    }
}

impl ColorSpace {
    fn color(self) -> Color {
        match self {
            Self::LinearRgba(Channels::Opaque([red, green, blue])) => {
                Color::linear_rgb(red, green, blue)
            }
            Self::LinearRgba(Channels::WithAlpha(all)) => LinearRgba::from_f32_array(all).into(),
            Self::Hsla(color) => color.into(),
            Self::Hsva(color) => color.into(),
            Self::Oklcha(color) => color.into(),
        }
    }
}

mirror! {
    type Color = Written => Written::color::<Srgba>;
    type Srgba = Written => |written| written.color::<Self>().into();
    type LinearRgba = Written => |written| written.color::<Self>().into();
    struct Hsla { hue: f32, saturation: f32, lightness: f32, alpha: f32 }
    struct Hsva { hue: f32, saturation: f32, value: f32, alpha: f32 }
    struct Oklcha { lightness: f32, chroma: f32, hue: f32, alpha: f32 }
}
