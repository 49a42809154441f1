//! Images and their animations.

use png::{BitDepth, ColorType};

use crate::{Project, encode, png};

const IMAGE: &str = "textures/block/lamp.png";
const METADATA: &str = "textures/block/lamp.png.mcmeta";

fn with_image(file: Vec<u8>) -> Project {
    Project::new().with_atlas().demo(IMAGE, file)
}

#[test]
fn every_colour_type_and_depth_becomes_rgba() {
    let black_and_white = [[0, 0, 0, 255], [255; 4]];
    let clear_and_white = [[0; 4], [255; 4]];
    let cases: [(ColorType, BitDepth, &[u8], &[u8], _); 9] = [
        (
            ColorType::Grayscale,
            BitDepth::One,
            &[0b0100_0000],
            &[],
            black_and_white,
        ),
        (
            ColorType::Grayscale,
            BitDepth::Four,
            &[0x0f],
            &[0, 0],
            clear_and_white,
        ),
        (
            ColorType::Grayscale,
            BitDepth::Sixteen,
            &[0, 0, 255, 255],
            &[],
            black_and_white,
        ),
        (
            ColorType::GrayscaleAlpha,
            BitDepth::Eight,
            &[0, 0, 255, 255],
            &[],
            clear_and_white,
        ),
        (
            ColorType::Indexed,
            BitDepth::Two,
            &[0b0001_0000],
            &[],
            black_and_white,
        ),
        (
            ColorType::Indexed,
            BitDepth::Eight,
            &[0, 1],
            &[0],
            clear_and_white,
        ),
        (
            ColorType::Rgb,
            BitDepth::Eight,
            &[0, 0, 0, 255, 255, 255],
            &[0; 6],
            clear_and_white,
        ),
        (
            ColorType::Rgb,
            BitDepth::Sixteen,
            &[[0; 6], [255; 6]].concat(),
            &[],
            black_and_white,
        ),
        (
            ColorType::Rgba,
            BitDepth::Sixteen,
            &[[0; 8], [255; 8]].concat(),
            &[],
            clear_and_white,
        ),
    ];
    for (color, depth, data, clear, expected) in cases {
        let file = encode(2, 1, data, |encoder| {
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette(vec![0, 0, 0, 255, 255, 255]);
            }
            if !clear.is_empty() {
                encoder.set_trns(clear.to_vec());
            }
        });
        assert_eq!(
            with_image(file).says(&[]).frames(),
            [expected],
            "{color:?} {depth:?}"
        );
    }
}

#[test]
fn a_broken_or_oversized_image_is_an_error_where_it_is_named() {
    let whole = png(4, &[[9; 4]; 16]);
    let one_bit = |width: u32, height: u32| {
        let data = vec![0; (width.div_ceil(8) * height) as usize];
        encode(width, height, &data, |encoder| {
            encoder.set_depth(BitDepth::One);
        })
    };
    for (file, cause) in [
        (Vec::new(), "is no valid PNG"),
        (
            b"\xff\xd8\xff\xe0 a JPEG by another name".to_vec(),
            "is no valid PNG",
        ),
        (whole[..whole.len() - 20].to_vec(), "is no valid PNG"),
        (
            one_bit(4097, 4096),
            "has 4097 by 4096 pixels, which is over the limit",
        ),
        (one_bit(8200, 1), "over the limit of 8192 a side"),
    ] {
        with_image(file).says(&[&[
            "Error",
            "block/lamp.png`",
            cause,
            "--> pack/assets/demo/models/block/lamp.json:2:25",
        ]]);
    }
}

#[test]
fn no_damage_to_an_image_is_worse_than_an_error() {
    let whole = png(4, &[[9; 4]; 16]);
    for at in 0..whole.len() {
        let mut file = whole.clone();
        file[at] ^= 0x55;
        // A third party's checksums are not looked at, so the damage reaches the decoder.
        let project =
            with_image(file).config("third-party = ['pack']\n[lints]\nthird-party = 'allow'");
        assert_eq!(project.says(&[]).frames().len(), 1);
    }
}

/// An image that is so wide, and whose pixels count up from 0.
fn counting(width: u32, count: u8) -> Project {
    with_image(png(
        width,
        &(0..count).map(|at| [at, 0, 0, 255]).collect::<Vec<_>>(),
    ))
}

#[test]
fn frames_are_squares_unless_their_size_is_given() {
    for (width, metadata, expected) in [
        (
            2,
            r#"{"animation": {}}"#,
            &[&[0, 1, 2, 3][..], &[4, 5, 6, 7]][..],
        ),
        (
            4,
            r#"{"animation": {"frames": []}}"#,
            &[&[0, 1, 4, 5], &[2, 3, 6, 7]],
        ),
        (
            4,
            r#"{"animation": {"height": 1}}"#,
            &[&[0, 1, 2, 3], &[4, 5, 6, 7]],
        ),
        (
            4,
            r#"{"animation": {"width": 2, "height": 1, "frames": [3, 1]}}"#,
            &[&[6, 7], &[2, 3]],
        ),
        (
            2,
            r#"{"texture": {"blur": true}, "ctm": 1}"#,
            &[&[0, 1, 2, 3, 4, 5, 6, 7]],
        ),
    ] {
        let frames = counting(width, 8)
            .demo(METADATA, metadata)
            .says(&[])
            .frames();
        let reds = frames
            .iter()
            .map(|frame| frame.iter().map(|pixel| pixel[0]).collect::<Vec<_>>());
        assert_eq!(reds.collect::<Vec<_>>(), expected, "{metadata}");
    }
}

#[test]
fn a_mistake_in_an_animation_has_its_place() {
    for (animation, severity, message) in [
        (r#"{"frames": [0, 2]}"#, "Error", "has no frame 2"),
        (r#"{"frametime": 0}"#, "Error", "above 0"),
        (
            r#"{"height": 3}"#,
            "Error",
            "2 by 4 pixels cannot be cut into frames of 2 by 3",
        ),
        (
            r#"{"frameTime": 3}"#,
            "Warning",
            "did you mean `frametime`?",
        ),
    ] {
        let project = counting(2, 8).demo(METADATA, format!(r#"{{"animation": {animation}}}"#));
        project.says(&[&[severity, message, "lamp.png.mcmeta:1:"]]);
    }
}

#[test]
fn an_image_takes_the_animation_of_its_own_pack_or_a_higher_one() {
    let strip = png(1, &[[1; 4], [2; 4]]);
    let base = Project::new().with_atlas().stack(&["pack", "top"]);
    let replaced = base
        .clone()
        .demo(METADATA, r#"{"animation": {}}"#)
        .file(&format!("top/assets/demo/{IMAGE}"), strip.clone());
    assert_eq!(replaced.says(&[]).frames().len(), 1);
    let retimed = base.demo(IMAGE, strip).file(
        &format!("top/assets/demo/{METADATA}"),
        r#"{"animation": {}}"#,
    );
    assert_eq!(retimed.says(&[]).frames().len(), 2);
}

#[test]
fn an_image_in_the_atlas_is_watched_even_where_named_files_are_not() {
    let project = Project::new().file("prebake.toml", "paths.watch-named = false");
    assert_eq!(project.clone().says(&[]).watched.len(), 0);
    assert!(project.with_atlas().says(&[]).watched[0].ends_with(IMAGE));
}

#[test]
fn a_texture_of_the_game_that_is_in_no_pack_shows_the_placeholder() {
    let project = Project::new()
        .with_atlas()
        .lamp_with("demo:block/lamp", "block/stone");
    let outcome = project.says(&[&["Warning", "`minecraft:block/stone` [outside-packs]"]]);
    assert_eq!(outcome.frames()[0][8], [248, 0, 248, 255]);
}
