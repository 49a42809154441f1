//! A UI node's size and place.

use bevy_ui::{
    AlignContent, AlignItems, AlignSelf, BorderRadius, BoxSizing, CornerRadius, Display,
    FlexDirection, FlexWrap, GridAutoFlow, GridPlacement, GridTrack, InlineDirection,
    JustifyContent, JustifyItems, JustifySelf, Node, Overflow, OverflowAxis, OverflowClipMargin,
    PositionType, RepeatedGridTrack, UiRect, Val, VisualBox,
};

use crate::mirror::mirror;

mirror! {
    struct Node {
        display: Display,
        box_sizing: BoxSizing,
        position_type: PositionType,
        overflow: Overflow,
        scrollbar_width: f32,
        overflow_clip_margin: OverflowClipMargin,
        left: Val,
        right: Val,
        top: Val,
        bottom: Val,
        width: Val,
        height: Val,
        min_width: Val,
        min_height: Val,
        max_width: Val,
        max_height: Val,
        aspect_ratio: Option<f32>,
        align_items: AlignItems,
        justify_items: JustifyItems,
        align_self: AlignSelf,
        justify_self: JustifySelf,
        align_content: AlignContent,
        justify_content: JustifyContent,
        direction: InlineDirection,
        margin: UiRect,
        padding: UiRect,
        border: UiRect,
        border_radius: BorderRadius,
        flex_direction: FlexDirection,
        flex_wrap: FlexWrap,
        flex_grow: f32,
        flex_shrink: f32,
        flex_basis: Val,
        row_gap: Val,
        column_gap: Val,
        grid_auto_flow: GridAutoFlow,
        grid_template_rows: Vec<RepeatedGridTrack>,
        grid_template_columns: Vec<RepeatedGridTrack>,
        grid_auto_rows: Vec<GridTrack>,
        grid_auto_columns: Vec<GridTrack>,
        grid_row: GridPlacement,
        grid_column: GridPlacement,
    }
    struct UiRect { left: Val, right: Val, top: Val, bottom: Val } or Val => Self::all;
    struct BorderRadius {
        top_left: CornerRadius,
        top_right: CornerRadius,
        bottom_right: CornerRadius,
        bottom_left: CornerRadius,
    } or Val => Self::all;
    struct CornerRadius { x: Val, y: Val } or Val => Self::from;
    struct Overflow { x: OverflowAxis, y: OverflowAxis }
        or OverflowAxis => |axis| Self { x: axis, y: axis };
    struct OverflowClipMargin { visual_box: VisualBox, margin: f32 }

    enum Display { Flex, Grid, Block, None }
    enum BoxSizing { BorderBox, ContentBox }
    enum PositionType { Relative, Absolute }
    enum OverflowAxis { Visible, Clip, Hidden, Scroll }
    enum VisualBox { ContentBox, PaddingBox, BorderBox }
    enum InlineDirection { Ltr, Rtl }
    enum FlexDirection { Row, Column, RowReverse, ColumnReverse }
    enum FlexWrap { NoWrap, Wrap, WrapReverse }
    enum GridAutoFlow { Row, Column, RowDense, ColumnDense }
    enum AlignItems {
        Default, Start, End, FlexStart, FlexEnd, Center, Baseline, Stretch,
        StartSafe, EndSafe, FlexStartSafe, FlexEndSafe, CenterSafe,
    }
    enum AlignSelf {
        Auto, Start, End, FlexStart, FlexEnd, Center, Baseline, Stretch,
        StartSafe, EndSafe, FlexStartSafe, FlexEndSafe, CenterSafe,
    }
    enum AlignContent {
        Default, Start, End, FlexStart, FlexEnd, Center, Stretch, SpaceBetween, SpaceEvenly,
        SpaceAround, StartSafe, EndSafe, FlexStartSafe, FlexEndSafe, CenterSafe,
    }
    enum JustifyItems { Default, Start, End, Center, Baseline, Stretch, StartSafe, EndSafe, CenterSafe }
    enum JustifySelf { Auto, Start, End, Center, Baseline, Stretch, StartSafe, EndSafe, CenterSafe }
    enum JustifyContent {
        Default, Start, End, FlexStart, FlexEnd, Center, Stretch, SpaceBetween, SpaceEvenly,
        SpaceAround, StartSafe, EndSafe, FlexStartSafe, FlexEndSafe, CenterSafe,
    }
}
