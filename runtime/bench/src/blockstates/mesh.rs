//! The cost of meshing saved chunks.
//!
//! The peer is a mesher as one would write it by hand, over nested lists of ready quads. It has the
//! same short cuts: air and buried blocks draw no lots. Both fill the same vertex buffer.

use std::fs::File;
use std::hint::black_box;
use std::io;

use flate2::read::GzDecoder;
use prebake::blockstate::drawing::mesh;
use prebake::blockstate::{Choice, Side};

use super::drawn::{self, AnyState};
use crate::Result;
use crate::stats::{Samples, verdict};

const CHUNKS: [&str; 3] = ["1.17.1", "21w44a-test1", "forge-1.20.1"];
const ROUNDS: usize = 101;

/// A column of 16 by 16 blocks, with x fastest, then z, then y.
#[derive(Clone)]
struct Chunk {
    floor: i32,
    states: Vec<AnyState>,
}

impl Chunk {
    /// Reads the form that the example `viewer` describes. A block that the pack lacks is air.
    fn read(name: &str) -> Result<Self> {
        let file = File::open(format!("{}/../chunks/{name}.txt.gz", env!("VANILLA")))?;
        let air: AnyState = "air".parse()?;
        let mut floor = None;
        let mut states = Vec::new();
        let mut palette = Vec::new();
        for line in io::read_to_string(GzDecoder::new(file))?.lines() {
            match line.split_once(' ').ok_or("a line has no letter")? {
                ("S", y) => {
                    floor.get_or_insert(16 * y.parse::<i32>()?);
                    palette.clear();
                }
                ("P", state) => palette.push(
                    format!("{}]", state.replace(' ', "["))
                        .parse()
                        .unwrap_or(air),
                ),
                (_, indexes) => {
                    for index in indexes.split_whitespace() {
                        states.push(palette[index.parse::<usize>()?]);
                    }
                }
            }
        }
        Ok(Self {
            floor: floor.unwrap_or(0),
            states,
        })
    }

    fn ceiling(&self) -> i32 {
        self.floor + i32::try_from(self.states.len() / 256).unwrap_or(0)
    }

    #[inline]
    fn get(&self, [x, y, z]: [i32; 3]) -> Option<AnyState> {
        let is_inside = (0..16).contains(&x) && (0..16).contains(&z);
        let index = usize::try_from((y - self.floor) * 256 + z * 16 + x).ok();
        self.states.get(index.filter(|_| is_inside)?).copied()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Vertex {
    position: [f32; 3],
    uv: [f32; 2],
    texture: u16,
    facing: u8,
    is_tinted: bool,
}

fn vertices(quad: prebake::blockstate::drawing::Quad) -> [Vertex; 4] {
    [0, 1, 2, 3].map(|corner| Vertex {
        position: quad.positions[corner],
        uv: quad.uvs[corner],
        #[expect(clippy::cast_possible_truncation, reason = "the textures are few")]
        texture: quad.texture.id() as u16,
        facing: quad.facing as u8,
        is_tinted: quad.tint.is_some(),
    })
}

#[inline(never)]
fn with_prebake(chunk: &Chunk, out: &mut Vec<Vertex>) {
    let bounds = [0..16, chunk.floor..chunk.ceiling(), 0..16];
    mesh(
        bounds,
        |at| chunk.get(at),
        |seen| out.extend(vertices(seen.quad)),
    );
}

/// The quads of a choice, each with the bit of its `cullface`.
struct Weighted {
    weight: u32,
    quads: Vec<(u8, [Vertex; 4])>,
}

/// All that the hand-written mesher knows, by a state's id.
#[derive(Default)]
struct Ready {
    hides: Vec<u8>,
    cullfaces: Vec<u8>,
    parts: Vec<Vec<Vec<Weighted>>>,
}

impl Ready {
    fn new() -> Self {
        let weighted = |choice: Choice| Weighted {
            weight: choice.weight(),
            quads: choice
                .quads()
                .map(|quad| {
                    (
                        1 << quad.cullface.map_or(6, |side| side as u8),
                        vertices(quad),
                    )
                })
                .collect(),
        };
        let mut ready = Self::default();
        for state in drawn::AnyState::all() {
            let parts: Vec<Vec<_>> = state
                .parts()
                .map(|part| part.choices().map(weighted).collect())
                .collect();
            let quads = parts.iter().flatten().flat_map(|choice| &choice.quads);
            let hidden = Side::ALL.into_iter().filter(|&side| state.hides(side));
            ready
                .hides
                .push(hidden.fold(0, |all, side| all | 1 << side as u8));
            ready
                .cullfaces
                .push(quads.fold(0, |all, (bit, _)| all | bit));
            ready.parts.push(parts);
        }
        ready
    }

    #[inline(never)]
    #[expect(clippy::cast_precision_loss, reason = "a chunk is small")]
    fn mesh(&self, chunk: &Chunk, out: &mut Vec<Vertex>) {
        for y in chunk.floor..chunk.ceiling() {
            for z in 0..16 {
                for x in 0..16 {
                    let Some(state) = chunk.get([x, y, z]) else {
                        continue;
                    };
                    let shown = self.shown(chunk, state, [x, y, z]);
                    if shown == 0 {
                        continue;
                    }
                    let offset = [x as f32, (y - chunk.floor) as f32, z as f32];
                    for part in &self.parts[state.id() as usize] {
                        let quads = pick(part, [x, y, z]).quads.iter();
                        for (_, quad) in quads.filter(|(bit, _)| shown & bit != 0) {
                            out.extend(quad.map(|vertex| Vertex {
                                position:
                                    [0, 1, 2].map(|axis| vertex.position[axis] + offset[axis]),
                                ..vertex
                            }));
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn shown(&self, chunk: &Chunk, state: AnyState, [x, y, z]: [i32; 3]) -> u8 {
        let mut shown = self.cullfaces[state.id() as usize];
        if shown == 0 {
            return 0;
        }
        let around = [
            [x, y - 1, z],
            [x, y + 1, z],
            [x, y, z - 1],
            [x, y, z + 1],
            [x - 1, y, z],
            [x + 1, y, z],
        ];
        for (side, at) in around.into_iter().enumerate() {
            let hides = |other: AnyState| self.hides[other.id() as usize] >> (side ^ 1) & 1 != 0;
            if shown >> side & 1 != 0 && chunk.get(at).is_some_and(hides) {
                shown &= !(1 << side);
            }
        }
        shown
    }
}

/// The game's draw for a variant. No multipart in these chunks has a choice to make.
#[inline]
fn pick(part: &[Weighted], [x, y, z]: [i32; 3]) -> &Weighted {
    if let [only] = part {
        return only;
    }
    let hash = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781) ^ i64::from(y);
    let seed = hash.wrapping_mul(hash.wrapping_mul(42_317_861).wrapping_add(11)) >> 16;
    let stepped = (seed.cast_unsigned() ^ 0x5_deec_e66d)
        .wrapping_mul(0x5_deec_e66d)
        .wrapping_add(11);
    let bits = stepped >> 17 & 0x7fff_ffff;
    let total: u64 = part.iter().map(|choice| u64::from(choice.weight)).sum();
    let mut left = if total.is_power_of_two() {
        (bits * total) >> 31
    } else {
        bits % total
    };
    for choice in part {
        match left.checked_sub(choice.weight.into()) {
            Some(rest) => left = rest,
            None => return choice,
        }
    }
    &part[0]
}

pub fn compare() -> Result {
    let ready = Ready::new();
    let saved = CHUNKS
        .map(Chunk::read)
        .into_iter()
        .collect::<Result<Vec<_>>>()?;
    let all: Vec<AnyState> = AnyState::all()
        .filter(|state| state.parts().all(|part| part.choices().len() == 1))
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let jumble = Chunk {
        floor: 0,
        states: (0..4096).map(|_| all[random.usize(..all.len())]).collect(),
    };
    for (name, chunks) in [
        ("the three saved chunks", saved.clone()),
        (
            "ten copies of each",
            std::iter::repeat_n(saved, 10).flatten().collect(),
        ),
        ("a section of random states", vec![jumble]),
    ] {
        let mut ours = (Samples::default(), Vec::new());
        let mut theirs = (Samples::default(), Vec::new());
        for _ in 0..ROUNDS {
            ours.1.clear();
            theirs.1.clear();
            ours.0.time(|| {
                for chunk in &chunks {
                    with_prebake(black_box(chunk), &mut ours.1);
                }
            });
            theirs.0.time(|| {
                for chunk in &chunks {
                    ready.mesh(black_box(chunk), &mut theirs.1);
                }
            });
        }
        if ours.1 != theirs.1 {
            return Err(format!("the two meshers differ on {name}").into());
        }
        let ratio = ours.0.ratio_to(&theirs.0);
        println!(
            "meshing {name} gives {} quads in {:.2} ms, {ratio:.2} times hand-written (at most 1.1: {})",
            ours.1.len() / 4,
            ours.0.median() * 1e3,
            verdict(ratio <= 1.1)
        );
    }
    Ok(())
}
