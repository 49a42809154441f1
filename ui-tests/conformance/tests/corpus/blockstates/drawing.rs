//! Quads and atlases of whole packs, against the corpus's quads and the packs' own images.

#![deny(deprecated)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use flate2::read::GzDecoder;
use prebake::blockstate::drawing::{Atlas, Opacity, Quad, Rect};
use prebake::blockstate::{Choice, Side};
use prebake_conformance::corpus::{PACKS, read_json};
use serde::Deserialize;

use crate::corpus;

include!(concat!(env!("OUT_DIR"), "/packs.rs"));

fn unzip(path: &str) -> String {
    io::read_to_string(GzDecoder::new(File::open(corpus(path)).unwrap())).unwrap()
}

#[derive(Deserialize)]
struct ExpectedChoice {
    model: String,
    x: u16,
    y: u16,
    z: u16,
    uvlock: bool,
    quads: Vec<ExpectedQuad>,
}

/// Its lengths are in sixteenths.
#[derive(Debug, Deserialize)]
struct ExpectedQuad {
    at: [[f32; 3]; 4],
    uv: [[f32; 2]; 4],
    texture: String,
    cull: String,
}

impl ExpectedQuad {
    /// Which corner comes first does not matter.
    fn is(&self, quad: &Quad) -> bool {
        let is_near = |ours: &[f32], theirs: &[f32]| {
            let mut pairs = ours.iter().zip(theirs);
            pairs.all(|(ours, theirs)| (16.0 * ours - theirs).abs() < 1e-3)
        };
        let starts_at = |first: usize| {
            (0..4).all(|corner| {
                let own = (first + corner) % 4;
                is_near(&quad.positions[own], &self.at[corner])
                    && is_near(&quad.uvs[own], &self.uv[corner])
            })
        };
        let cull = quad.cullface.map(|side| format!("{side:?}").to_lowercase());
        quad.texture.name() == self.texture
            && cull.unwrap_or_default() == self.cull
            && (0..4).any(starts_at)
    }
}

#[test]
fn the_quads_of_every_choice_equal_the_corpus() {
    let look = |choice: Choice| {
        (
            choice.model().name(),
            [choice.x(), choice.y(), choice.z()],
            choice.uvlock(),
        )
    };
    let choices: BTreeMap<_, _> = game::choices()
        .map(|choice| (look(choice), choice))
        .collect();
    let lines = unzip("blockstates/vanilla-26.2/quads.jsonl.gz");
    assert_eq!((choices.len(), lines.lines().count()), (6_816, 6_816));

    let mut count = 0;
    for line in lines.lines() {
        let expected: ExpectedChoice = serde_json::from_str(line).unwrap();
        let choice = choices[&(
            &*expected.model,
            [expected.x, expected.y, expected.z],
            expected.uvlock,
        )];
        let mut ours: Vec<Quad> = choice.quads().collect();
        for quad in &expected.quads {
            let found = ours.iter().position(|own| quad.is(own));
            ours.swap_remove(
                found.unwrap_or_else(|| panic!("{choice:?} lacks {quad:?}: {ours:?}")),
            );
        }
        assert_eq!(ours, [], "{choice:?}");
        count += expected.quads.len();
    }
    assert_eq!(count, 67_726);
}

#[test]
fn the_games_blocks_cover_and_hide_what_they_look_like() {
    for (state, covered, hidden) in [
        ("stone", "DUNSWE", "DUNSWE"),
        ("grass_block", "DUNSWE", "DUNSWE"),
        ("red_mushroom_block[up=false]", "DUNSWE", "DUNSWE"),
        ("glass", "DUNSWE", ""),
        ("oak_leaves", "DUNSWE", ""),
        ("oak_slab[type=top]", "U", "U"),
        ("oak_stairs[facing=east]", "DE", "DE"),
        (
            "oak_stairs[facing=north,half=top,shape=inner_left]",
            "UNW",
            "UNW",
        ),
        ("oak_fence", "", ""),
        ("air", "", ""),
    ] {
        let state: game::AnyState = state.parse().unwrap();
        let letters = |has: fn(game::AnyState, Side) -> bool| -> String {
            let sides = Side::ALL.into_iter().zip("DUNSWE".chars());
            sides
                .filter_map(|(side, letter)| has(state, side).then_some(letter))
                .collect()
        };
        assert_eq!(letters(game::AnyState::covers), covered, "{state}");
        assert_eq!(letters(game::AnyState::hides), hidden, "{state}");
    }
}

/// An image's width, and its pixels.
fn read_png(path: &Path) -> (u32, Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes
        .chunks(info.color_type.samples())
        .map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => pixel.try_into().unwrap(),
        });
    (info.width, pixels.collect())
}

/// The pixels of a part of an image that is so wide.
fn part(pixels: &[[u8; 4]], width: u32, rect: Rect) -> Vec<[u8; 4]> {
    let row = |y: u32| &pixels[(y * width + rect.x) as usize..][..rect.width as usize];
    (rect.y..rect.y + rect.height)
        .flat_map(row)
        .copied()
        .collect()
}

fn in_atlas(atlas: Atlas, rect: Rect) -> Vec<[u8; 4]> {
    part(atlas.pixels().as_chunks().0, atlas.width(), rect)
}

#[test]
fn each_frame_in_the_atlas_has_the_pixels_and_the_time_of_its_file() {
    let atlas = modded::atlas();
    let mut opacities = BTreeSet::new();
    let mut animated = 0;
    for texture in modded::textures().filter(|texture| texture.name() != "minecraft:missingno") {
        let name = texture.name().replace(':', "/textures/");
        let mut files = PACKS
            .iter()
            .rev()
            .map(|pack| corpus(&format!("blockstates/{pack}/assets/{name}.png")));
        let file = files.find(|file| file.exists()).unwrap();
        let (width, pixels) = read_png(&file);
        let metadata = file.with_added_extension("mcmeta");
        let metadata = if metadata.exists() {
            read_json(&metadata)
        } else {
            serde_json::Value::Null
        };
        let animation = &metadata["animation"];

        let sprite = atlas.sprite(texture);
        let size = sprite.rect();
        let in_file = pixels.len() / (size.width * size.height) as usize;
        let listed = animation["frames"].as_array();
        assert_eq!(
            sprite.frames().len(),
            listed.map_or(in_file, Vec::len),
            "{name}"
        );
        assert_eq!(
            sprite.interpolates(),
            animation["interpolate"] == true,
            "{name}"
        );
        let mut alphas = BTreeSet::new();
        for (step, frame) in sprite.frames().enumerate() {
            let index = animation["frames"][step].as_u64().unwrap_or(step as u64);
            let along = u32::try_from(index).unwrap() * size.width;
            let rect = Rect {
                x: along % width,
                y: along / width * size.height,
                ..size
            };
            let expected = part(&pixels, width, rect);
            assert!(
                in_atlas(atlas, frame.rect) == expected,
                "{name}, frame {step}"
            );
            assert_eq!(
                u64::from(frame.ticks),
                animation["frametime"].as_u64().unwrap_or(1),
                "{name}"
            );
            alphas.extend(expected.iter().map(|pixel| pixel[3]));
        }
        let opacity = match alphas.iter().find(|&&alpha| alpha > 0) {
            Some(..=254) => Opacity::Translucent,
            _ if alphas.contains(&0) => Opacity::Cutout,
            _ => Opacity::Opaque,
        };
        assert_eq!(sprite.opacity(), opacity, "{name}");
        opacities.insert(opacity);
        animated += usize::from(sprite.frames().len() > 1);
    }
    assert_eq!(opacities.len(), 3);
    assert!(
        animated > 100 && modded::textures().len() > 1_500,
        "{animated} of {}",
        modded::textures().len()
    );
}

#[test]
fn archives_give_what_their_folders_give() {
    let ours =
        modded::AnyState::all().map(|state| format!("{} {state} {:?}", state.id(), state.parts()));
    assert!(ours.eq(zipped::AnyState::all().map(|state| format!(
        "{} {state} {:?}",
        state.id(),
        state.parts()
    ))));
    let quads = |choice: Choice| format!("{:?} {:?}", choice.model().render_type(), choice.quads());
    assert!(
        modded::choices()
            .map(quads)
            .eq(zipped::choices().map(quads))
    );
    assert!(modded::atlas().pixels() == zipped::atlas().pixels());

    let rice: zipped::AnyState = "farmersdelight:rice".parse().unwrap();
    let choice = rice.models_with(0).next().unwrap();
    assert_eq!(choice.model().render_type(), Some("minecraft:cutout"));
    assert_ne!(choice.quads().len(), 0);
    assert!(
        "techreborn:fishing_station"
            .parse::<zipped::AnyState>()
            .is_ok()
    );
}

/// The pictures stay in `target/tmp`, to be looked at.
#[test]
fn the_viewer_draws_each_chunk() {
    for chunk in ["1.17.1", "21w44a-test1", "forge-1.20.1"] {
        let quads =
            viewer::quads::<game::Pack>(&unzip(&format!("blockstates/chunks/{chunk}.txt.gz")))
                .unwrap();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("chunk-{chunk}.png"));
        _ = fs::remove_file(&path);
        viewer::picture::save(&quads, game::atlas(), &path).unwrap();

        // The lowest layer is bedrock, so both of the sides that are seen end in a solid band.
        let (width, pixels) = read_png(&path);
        assert_eq!(width, 2 * 16 * 24, "{chunk}");
        let height = u32::try_from(pixels.len()).unwrap() / width;
        let foot = Rect {
            x: width / 2 - 8,
            y: height - 24,
            width: 16,
            height: 16,
        };
        let is_grey =
            |[red, green, blue, alpha]: [u8; 4]| red == green && green == blue && alpha == 255;
        assert!(
            part(&pixels, width, foot).into_iter().all(is_grey),
            "{chunk}"
        );
        let colors: BTreeSet<&[u8; 4]> = pixels.iter().collect();
        assert!(
            colors.len() > 100 && quads.len() < 16_000,
            "{chunk}: {} quads",
            quads.len()
        );
    }
}
