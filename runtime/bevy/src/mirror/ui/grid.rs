//! The tracks of a grid, and a node's place in one.
//!
//! Bevy's types for these have no public fields, so they are written as in CSS: a track is `120`,
//! `"1fr"`, `auto` or `{min: 80 max: "1fr"}`, and several alike are `{repeat: 3 tracks: {"1fr"}}`.

use std::num::{NonZeroI16, NonZeroU16};

use bevy_ui::{
    GridPlacement, GridTrack, GridTrackRepetition, MaxTrackSizingFunction as Max,
    MinTrackSizingFunction as Min, RepeatedGridTrack,
};
use prebake::FromAsset;

use crate::mirror::measure::{WithUnit, units};
use crate::mirror::mirror;

/// One end of the range that a track's size may have.
#[derive(FromAsset)]
#[asset(untagged)]
enum Size {
    Auto,
    MinContent,
    MaxContent,
    Pixels(f32),
    WithUnit(WithUnit<Max>),
}

units! {
    Max:
    "px" => Self::Px, "%" => Self::Percent, "fr" => Self::Fraction, "vw" => Self::Vw, "vh" => Self::Vh,
    "vmin" => Self::VMin, "vmax" => Self::VMax, "em" => Self::Em, "rem" => Self::Rem,
}

impl From<Size> for Max {
    fn from(size: Size) -> Self {
        match size {
            Size::Auto => Self::Auto,
            Size::MinContent => Self::MinContent,
            Size::MaxContent => Self::MaxContent,
            Size::Pixels(pixels) => Self::Px(pixels),
            Size::WithUnit(WithUnit(size)) => size,
        }
    }
}

/// The same size as a track's least. A fraction cannot be that, and gives `auto` as in CSS.
fn least(size: Max) -> Min {
    match size {
        Max::Px(number) => Min::Px(number),
        Max::Percent(number) => Min::Percent(number),
        Max::Vw(number) => Min::Vw(number),
        Max::Vh(number) => Min::Vh(number),
        Max::VMin(number) => Min::VMin(number),
        Max::VMax(number) => Min::VMax(number),
        Max::Em(number) => Min::Em(number),
        Max::Rem(number) => Min::Rem(number),
        Max::MinContent => Min::MinContent,
        Max::MaxContent => Min::MaxContent,
        Max::Auto | Max::Fraction(_) | Max::FitContentPx(_) | Max::FitContentPercent(_) => {
            Min::Auto
        }
    }
}

#[derive(FromAsset)]
#[asset(untagged)]
enum Track {
    Size(#[asset(from = Size)] Max),
    Range {
        #[asset(from = Size)]
        min: Max,
        #[asset(from = Size)]
        max: Max,
    },
}

#[derive(FromAsset)]
#[asset(untagged)]
enum Tracks {
    One(GridTrack),
    Repeated {
        repeat: Repetition,
        #[asset(len = 1..)]
        tracks: Vec<GridTrack>,
    },
}

#[derive(FromAsset)]
#[asset(untagged)]
enum Repetition {
    AutoFill,
    AutoFit,
    Count(u16),
}

#[derive(FromAsset)]
struct Lines {
    start: Option<NonZeroI16>,
    span: Option<NonZeroU16>,
    end: Option<NonZeroI16>,
}

impl From<Lines> for GridPlacement {
    fn from(Lines { start, span, end }: Lines) -> Self {
        let span = span.map_or(1, NonZeroU16::get);
        match (start, end) {
            (Some(start), Some(end)) => Self::start_end(start.get(), end.get()),
            (Some(start), None) => Self::start_span(start.get(), span),
            (None, Some(end)) => Self::end_span(end.get(), span),
            (None, None) => Self::span(span),
        }
    }
}

mirror! {
    type GridTrack = Track => |track| match track {
        Track::Size(size) => Self::minmax(least(size), size),
        Track::Range { min, max } => Self::minmax(least(min), max),
    };
    type RepeatedGridTrack = Tracks => |tracks| match tracks {
        Tracks::One(track) => track.into(),
        Tracks::Repeated { repeat, tracks } => {
            let repetition = match repeat {
                Repetition::AutoFill => GridTrackRepetition::AutoFill,
                Repetition::AutoFit => GridTrackRepetition::AutoFit,
                Repetition::Count(count) => GridTrackRepetition::Count(count),
            };
            Self::repeat_many(repetition, tracks)
        }
    };
    type GridPlacement = Lines => Self::from;
}
