//! Derived enums and flag sets.

use prebake::{Components, FromAsset, include_prefab};

use crate::baked;

#[derive(Components)]
struct Game {
    shapes: Vec<Shape>,
    lights: Vec<Light>,
    skies: Vec<Sky>,
    sizes: Vec<Size>,
    masks: Vec<Masks>,
}

include_prefab!(struct Enums: Game = "./assets/values/enums.prefab");

#[derive(FromAsset, Debug, PartialEq)]
enum Shape {
    EmptySpace,
    #[asset(rename = "dot", alias = "point")]
    Speck,
    Ball(f32),
    Slab(u8, u8),
    #[asset(rename_all = "UPPERCASE")]
    Tube {
        r: f32,
        h: Option<f32>,
    },
    Group(Vec<Shape>),
    #[asset(skip)]
    #[expect(dead_code, reason = "no asset can name it")]
    Live(std::time::Duration),
}

#[test]
fn a_variant_is_a_word_or_a_table_of_one_key() {
    use Shape::{Ball, EmptySpace, Group, Slab, Speck, Tube};
    assert_eq!(
        baked::<Vec<Shape>>(Enums),
        [[
            EmptySpace,
            Speck,
            Speck,
            Ball(2.0),
            Slab(3, 4),
            Tube { r: 1.0, h: None },
            Group(vec![Speck, Ball(1.0)])
        ]]
    );
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(tag = "type")]
enum Light {
    Off,
    Point { range: f32 },
    Spot(Cone),
}

#[derive(FromAsset, Debug, PartialEq)]
struct Cone {
    angle: f32,
}

#[test]
fn a_tag_field_picks_the_variant_wherever_it_stands() {
    let expected = [
        Light::Off,
        Light::Off,
        Light::Point { range: 5.0 },
        Light::Spot(Cone { angle: 0.5 }),
    ];
    assert_eq!(baked::<Vec<Light>>(Enums), [expected]);
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(untagged)]
enum Sky {
    #[asset(rename = "false")]
    None,
    Cube {
        facesize: u16,
    },
    Dome {
        radius: f32,
    },
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(untagged)]
enum Size {
    Auto,
    Small(u8),
    Large(f64),
    Named(String),
    Flat([u8; 2]),
    Solid([u8; 3]),
}

#[test]
fn an_untagged_enum_takes_the_first_variant_that_fits() {
    assert_eq!(
        baked::<Vec<Sky>>(Enums),
        [[
            Sky::None,
            Sky::Dome { radius: 9.0 },
            Sky::Cube { facesize: 512 }
        ]]
    );
    let named = Size::Named("big".into());
    let expected = [
        Size::Auto,
        Size::Small(7),
        Size::Large(700.0),
        named,
        Size::Solid([1, 2, 3]),
        Size::Flat([1, 2]),
    ];
    assert_eq!(baked::<Vec<Size>>(Enums), [expected]);
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(flags)]
struct Masks {
    main_view: bool,
    #[asset(alias = "shadow")]
    cast_shadow: bool,
}

#[test]
fn flags_are_joined_by_bars_or_listed() {
    let flags = [
        (true, true),
        (false, true),
        (false, false),
        (true, true),
        (true, false),
        (false, false),
    ];
    assert_eq!(
        baked::<Vec<Masks>>(Enums),
        [flags.map(|(main_view, cast_shadow)| Masks {
            main_view,
            cast_shadow
        })]
    );
}
