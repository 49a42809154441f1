//! Quads, the atlas and the mesher.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use prebake::blockstate::drawing::{Opacity, Quad, Rect, mesh};
use prebake::blockstate::{Choice, Side, StateError};

prebake::include_blockstates!(mod blocks = "assets/drawn", quads, atlas);
prebake::include_blockstates!(mod blind = "assets/drawn", quads, geometry, exclude = ["demo:s*"]);
prebake::include_blockstate!(mod glass = "assets/drawn/assets/demo/blockstates/glass.json", atlas);

use blocks::AnyState;

fn state(text: &str) -> AnyState {
    format!("demo:{text}").parse().unwrap()
}

fn choice(text: &str) -> Choice {
    state(text).models_with(0).next().unwrap()
}

fn facing(text: &str, side: Side) -> Quad {
    choice(text)
        .quads()
        .find(|quad| quad.facing == side)
        .unwrap()
}

#[test]
fn a_face_goes_anticlockwise_from_its_top_left() {
    let south = facing("slab[side=down]", Side::South);
    let top = 7.5 / 16.0;
    assert_eq!(
        south.positions,
        [
            [0.0, top, 1.0],
            [0.0, 0.0, 1.0],
            [1.0, 0.0, 1.0],
            [1.0, top, 1.0]
        ]
    );
    assert_eq!(
        south.uvs,
        [[0.0, 1.0 - top], [0.0, 1.0], [1.0, 1.0], [1.0, 1.0 - top]]
    );
    assert_eq!(south.texture.name(), "demo:block/bricks");
    assert_eq!(
        (south.cullface, south.tint, south.shade),
        (Some(Side::South), None, true)
    );
}

#[test]
fn a_choice_turns_its_cullfaces_and_uvlock_keeps_the_texture_upright() {
    assert_eq!(
        facing("slab[side=south]", Side::South).cullface,
        Some(Side::South)
    );
    assert_eq!(facing("slab[side=south]", Side::North).cullface, None);

    let is_upright = |quad: Quad| {
        let mut corners = quad.positions.into_iter().zip(quad.uvs);
        corners.all(|([_, y, z], uv)| uv == [z, 1.0 - y])
    };
    assert!(is_upright(facing("slab[side=west]", Side::West)));
    assert!(!is_upright(facing("slab[side=south]", Side::West)));
}

#[test]
fn an_element_is_turned_and_rescaled() {
    let [quad] = choice("flame").quads().collect::<Vec<_>>()[..] else {
        panic!("{:?}", choice("flame").quads())
    };
    let rounded = quad
        .positions
        .map(|corner| corner.map(|at| (at * 1e4).round() / 1e4));
    assert_eq!(
        rounded,
        [
            [0.0, 1.0, 1.0],
            [0.0, 0.0, 1.0],
            [1.0, 0.0, 0.0],
            [1.0, 1.0, 0.0]
        ]
    );
    assert_eq!(quad.uvs, [[0.0, 1.0], [0.5, 1.0], [0.5, 0.0], [0.0, 0.0]]);
    assert_eq!((quad.facing, quad.cullface), (Side::South, None));
    assert_eq!(
        (quad.tint, quad.shade, quad.light_emission),
        (Some(2), false, 9)
    );

    let model = choice("flame").model();
    assert_eq!(model.particle(), Some(quad.texture));
    assert!(!model.ambient_occlusion() && model.geometry().is_none());
}

#[test]
fn equal_choices_share_a_dense_id() {
    assert!(blocks::choices().map(Choice::id).eq(0..7));
    let all = AnyState::all()
        .flat_map(AnyState::parts)
        .flat_map(prebake::blockstate::Part::choices);
    assert_eq!(all.collect::<HashSet<_>>(), blocks::choices().collect());
    assert_eq!(choice("stack").id(), choice("slab[side=down]").id());
    assert_ne!(choice("slab[side=south]"), choice("slab[side=down]"));
}

#[test]
fn a_side_is_covered_if_every_draw_fills_it() {
    let covered = |text| Side::ALL.map(|side| u8::from(state(text).covers(side)));
    assert_eq!(covered("bricks"), [1; 6]);
    assert_eq!(covered("flame"), [0; 6]);
    assert_eq!(covered("slab[side=west]"), [0, 0, 0, 0, 1, 0]);
    assert_eq!(covered("stack[top=always]"), [1; 6]);
    assert_eq!(covered("stack[top=maybe]"), [1, 0, 0, 0, 0, 0]);
}

#[test]
fn glass_covers_but_does_not_hide() {
    let glass = blocks::demo::glass::State::DEFAULT;
    assert!(glass.covers(Side::Up) && !glass.hides(Side::Up));
    assert!(state("bricks").hides(Side::Up));

    // Without an atlas, the render type tells.
    assert_eq!(
        choice("glass").model().render_type(),
        Some("minecraft:cutout")
    );
    assert_eq!(choice("bricks").model().render_type(), None);
    assert!(!blind::demo::glass::State::DEFAULT.hides(Side::Up));
    assert!(blind::demo::bricks::State::DEFAULT.hides(Side::Up));
    assert!("demo:slab".parse::<blind::AnyState>().is_err());
}

fn pixel(rect: Rect, [x, y]: [u32; 2]) -> [u8; 4] {
    let atlas = blocks::atlas();
    atlas.pixels().as_chunks().0[((rect.y + y) * atlas.width() + rect.x + x) as usize]
}

#[test]
fn a_sprite_has_its_place_its_opacity_and_its_frames() {
    let atlas = blocks::atlas();
    let [bricks, glass, glow] = blocks::textures()
        .map(|texture| atlas.sprite(texture))
        .collect::<Vec<_>>()[..]
    else {
        panic!("{:?}", blocks::textures().collect::<Vec<_>>())
    };
    let opacities = [bricks, glass, glow].map(prebake::blockstate::drawing::Sprite::opacity);
    assert_eq!(
        opacities,
        [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent]
    );
    assert_eq!(pixel(bricks.rect(), [1, 0]), [150, 70, 50, 255]);
    assert_eq!((bricks.frames().len(), bricks.interpolates()), (1, false));

    let frames = glow
        .frames()
        .map(|frame| (pixel(frame.rect, [15, 15])[1], frame.ticks));
    assert_eq!(frames.collect::<Vec<_>>(), [(200, 2), (100, 5), (200, 2)]);
    assert!(glow.interpolates());
    // The frame that is shown twice is there once, and the one that is never shown is not.
    assert_eq!((atlas.width(), atlas.height()), (32, 32));
    let at = |pixels: u32| f32::from(u8::try_from(pixels).unwrap()) / 32.0;
    assert_eq!(
        glow.uv([1.0, 0.5]),
        [at(glow.rect().x + 16), at(glow.rect().y + 8)]
    );
}

#[test]
#[should_panic = "of another pack"]
fn an_atlas_refuses_the_texture_of_another_call() {
    _ = glass::atlas().sprite(blocks::textures().next().unwrap());
}

/// The `facing` of each quad that is seen of the block at the origin.
fn seen_of(block: &str, neighbours: &[([i32; 3], &str)]) -> Vec<Side> {
    let mut world: HashMap<_, _> = neighbours
        .iter()
        .map(|&(at, text)| (at, state(text)))
        .collect();
    world.insert([0; 3], state(block));
    let mut sides = Vec::new();
    mesh(
        [0..1, 0..1, 0..1],
        |at| world.get(&at).copied(),
        |seen| sides.push(seen.quad.facing),
    );
    sides
}

#[test]
fn only_a_side_that_hides_culls_and_only_a_face_with_a_cullface() {
    let around = [
        ([0, -1, 0], "slab[side=down]"),
        ([0, 1, 0], "slab[side=down]"),
        ([0, 0, -1], "glass"),
        ([0, 0, 1], "bricks"),
        ([1, 0, 0], "slab[side=west]"),
    ];
    assert_eq!(
        seen_of("bricks", &around),
        [Side::Down, Side::North, Side::West]
    );
    let buried = Side::ALL.map(|side| (side.normal(), "bricks"));
    assert_eq!(seen_of("bricks", &buried), []);
    assert_eq!(seen_of("slab[side=down]", &buried), [Side::Up]);
}

#[test]
fn any_box_of_a_random_world_is_meshed_as_block_by_block() {
    let mut random = fastrand::Rng::with_seed(1);
    let states: Vec<AnyState> = AnyState::all().collect();
    let inside = |[xs, ys, zs]: [Range<i32>; 3]| {
        let layer = move |y| {
            let xs = xs.clone();
            zs.clone()
                .flat_map(move |z| xs.clone().map(move |x| [x, y, z]))
        };
        ys.flat_map(layer)
    };
    let mut world = HashMap::new();
    for position in inside([-5..6, -5..6, -5..6]) {
        world.extend(
            states
                .get(random.usize(..states.len() + 2))
                .map(|&state| (position, state)),
        );
    }
    let mut total = 0;
    for _ in 0..200 {
        let bounds = [(); 3].map(|()| random.i32(-4..=0)..random.i32(-1..=4));
        let mut expected = Vec::new();
        for position @ [x, y, z] in inside(bounds.clone()) {
            let is_hidden = |side: Side| {
                let beside = world.get(&[0, 1, 2].map(|axis| position[axis] + side.normal()[axis]));
                beside.is_some_and(|other| other.hides(side.opposite()))
            };
            let choices = world
                .get(&position)
                .into_iter()
                .flat_map(|state| state.models_at(x, y, z));
            let quads = choices
                .flat_map(Choice::quads)
                .filter(|quad| !quad.cullface.is_some_and(is_hidden));
            expected.extend(quads.map(|quad| (position, quad.facing)));
        }

        let mut asked = HashSet::new();
        let state_at = |position| {
            assert!(asked.insert(position), "{position:?} is asked for twice");
            world.get(&position).copied()
        };
        let mut seen = Vec::new();
        mesh(bounds.clone(), state_at, |one| {
            seen.push((one.position, one.quad.facing));
        });
        assert_eq!(seen, expected, "{bounds:?}");
        total += seen.len();
    }
    assert!(total > 10_000, "{total}");
}

#[test]
fn a_box_far_out_has_the_games_draws_and_exact_corners() {
    let stack = state("stack[top=maybe]");
    let start = i32::MAX - 32;
    let mut drawn = HashSet::new();
    let state_at = |[_, y, z]: [i32; 3]| (y == -64 && z == i32::MIN).then_some(stack);
    mesh(
        [start..i32::MAX, -65..-60, i32::MIN..i32::MIN + 1],
        state_at,
        |seen| {
            let [x, y, z] = seen.position;
            assert!(stack.models_at(x, y, z).any(|choice| choice == seen.choice));
            let offset = f32::from(u8::try_from(x - start).unwrap());
            let moved = |quad: Quad| quad.positions.map(|[x, y, z]| [x + offset, y + 1.0, z]);
            assert!(
                seen.choice
                    .quads()
                    .any(|quad| moved(quad) == seen.quad.positions)
            );
            drawn.insert(seen.choice);
        },
    );
    assert_eq!(drawn.len(), 3);
}

#[test]
fn one_property_can_be_changed() {
    let slab = state("slab");
    assert_eq!(slab.with("side", "west"), Ok(state("slab[side=west]")));
    assert!(matches!(
        slab.with("side", "up"),
        Err(StateError::UnknownValue { .. })
    ));
    assert!(matches!(
        slab.with("wet", "true"),
        Err(StateError::UnknownProperty { .. })
    ));
}

#[test]
fn a_saved_value_that_this_version_lacks_is_reported() {
    let saved = AnyState::from_saved("demo:slab", [("waterlogged", "true"), ("side", "west")]);
    assert_eq!(saved, Ok(state("slab[side=west]")));
    // The second is of a multipart, where any other word would be `Other`.
    for (block, property) in [("demo:slab", "side"), ("demo:stack", "top")] {
        let error = AnyState::from_saved(block, [(property, "true")]).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the property `{property}` of `{block}` has no value `true`")
        );
    }
}
