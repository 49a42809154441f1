//! How text looks, in the UI or in a 2D world.

use bevy_asset::Handle;
use bevy_color::Color;
use bevy_text::{
    Font, FontSize, FontSmoothing, FontSource, FontStyle, FontWeight, FontWidth, GenericFontFamily,
    Justify, LetterSpacing, LineBreak, LineHeight, TextBounds, TextColor, TextFont, TextLayout,
    TextSpan,
};
use prebake::FromAsset;

use super::measure::lengths;
use super::mirror;

lengths! {
    FontSize { Px = "px", Vw = "vw", Vh = "vh", VMin = "vmin", VMax = "vmax", Rem = "rem", }
}

#[derive(FromAsset)]
#[asset(untagged)]
enum FontChoice {
    File(Handle<Font>),
    Installed(InstalledFont),
}

#[derive(FromAsset)]
enum InstalledFont {
    Family(&'static str),
    Families(&'static str),
    Generic(GenericFontFamily),
}

/// `Oblique` holds an `Option`, which a file could not leave out.
#[derive(FromAsset)]
#[asset(untagged)]
enum Slant {
    Normal,
    Italic,
    Oblique,
    Angle(f32),
}

mirror! {
    struct TextFont {
        font: FontSource,
        font_size: FontSize,
        #[asset(range = 1..=1000)]
        weight: FontWeight,
        width: FontWidth,
        style: FontStyle,
        font_smoothing: FontSmoothing,
    }
    type FontSource = FontChoice => |choice| match choice {
        FontChoice::File(font) => Self::Handle(font),
        FontChoice::Installed(InstalledFont::Family(name)) => Self::Family(name.into()),
        FontChoice::Installed(InstalledFont::Families(names)) => Self::Families(names.into()),
        FontChoice::Installed(InstalledFont::Generic(family)) => Self::Generic(family),
    };
    enum GenericFontFamily {
        Serif, SansSerif, Cursive, Fantasy, Monospace, SystemUi, UiSerif, UiSansSerif, UiMonospace,
        UiRounded, Emoji, Math, FangSong,
    }
    type FontWeight = u16 => Self;
    type FontWidth = f32 => Self;
    type FontStyle = Slant => |slant| match slant {
        Slant::Normal => Self::Normal,
        Slant::Italic => Self::Italic,
        Slant::Oblique => Self::Oblique(None),
        Slant::Angle(degrees) => Self::Oblique(Some(degrees)),
    };
    enum FontSmoothing { None, AntiAliased }

    type TextColor = Color => Self;
    type TextSpan = String => Self;
    struct TextLayout { justify: Justify, linebreak: LineBreak }
    enum Justify { Left, Center, Right, Justified, Start, End }
    enum LineBreak { WordBoundary, AnyCharacter, WordOrCharacter, NoWrap }
    enum LineHeight { Px(pixels: f32), RelativeToFont(factor: f32) }
    enum LetterSpacing { Px(pixels: f32), Rem(factor: f32) }
    struct TextBounds { width: Option<f32>, height: Option<f32> }
}
