//! The village as blocks, laid out around its entities.
//!
//! Each blockstate file of `pack/` has become a module of `blocks`, whose `State` has a field for
//! each property. So a state that the block lacks does not compile. `AnyState` holds a state of any
//! block, and is what a map stores.

use std::collections::BTreeMap;

use prebake::blockstate::drawing::{Quad, mesh};
use prebake::hecs::{Entity, World};
use prebake::world_matrix;

use crate::blocks::AnyState;
use crate::blocks::village::{fence, flower, grass, lantern, planks, stairs, stone, water};
use crate::components::{Light, Walls};

/// x points east, y up and z south.
pub type Position = [i32; 3];

/// The x and z of each flower.
const FLOWERS: [[i32; 2]; 7] = [
    [-4, 6],
    [-3, 7],
    [-1, 6],
    [2, -2],
    [-3, -2],
    [3, 7],
    [11, 7],
];

#[derive(Default)]
pub struct Terrain {
    /// Where there is no block, there is air.
    blocks: BTreeMap<Position, AnyState>,
}

impl Terrain {
    /// Lays out a lawn, and builds the well, each house and each lamp where its entity is.
    pub fn new(world: &World, well: Entity) -> Self {
        let mut terrain = Self::default();
        terrain.fill([-5, -1, -4], [12, -1, 8], grass::State::DEFAULT);
        for [x, z] in FLOWERS {
            terrain.set([x, 0, z], flower::State::DEFAULT);
        }
        terrain.pen([5, 4], [9, 7]);

        terrain.well(position_of(world, well));
        for (entity, walls) in &mut world.query::<(Entity, &Walls)>() {
            terrain.house(position_of(world, entity), walls.height.into());
        }
        for entity in &mut world.query::<Entity>().with::<&Light>() {
            terrain.lamp(position_of(world, entity));
        }
        terrain
    }

    /// The faces that no neighbour hides.
    pub fn quads(&self) -> Vec<Quad> {
        let mut quads = Vec::new();
        let state_at = |position| self.blocks.get(&position).copied();
        mesh([-8..16, -1..16, -8..16], state_at, |visible| {
            quads.push(visible.quad);
        });
        quads
    }

    /// Water in a ring of stone.
    fn well(&mut self, [x, y, z]: Position) {
        self.fill([x - 1, y, z - 1], [x + 1, y, z + 1], stone::State::DEFAULT);
        self.set([x, y, z], water::State::DEFAULT);
    }

    /// A lantern on a post that reaches down to the ground.
    fn lamp(&mut self, [x, y, z]: Position) {
        self.fill([x, 0, z], [x, y - 1, z], fence::State::DEFAULT);
        self.set([x, y, z], lantern::State::DEFAULT);
    }

    /// A ring of fences, with a gap for a gate. Each connects to its neighbours.
    fn pen(&mut self, [west, north]: [i32; 2], [east, south]: [i32; 2]) {
        let gate = [west + 2, south];
        let is_fence = |x: i32, z: i32| {
            let is_inside = |margin| {
                (west + margin..=east - margin).contains(&x)
                    && (north + margin..=south - margin).contains(&z)
            };
            is_inside(0) && !is_inside(1) && [x, z] != gate
        };
        for x in west..=east {
            for z in (north..=south).filter(|&z| is_fence(x, z)) {
                let state = fence::State {
                    north: is_fence(x, z - 1),
                    south: is_fence(x, z + 1),
                    west: is_fence(x - 1, z),
                    east: is_fence(x + 1, z),
                };
                self.set([x, 0, z], state);
            }
        }
    }

    /// Four by four blocks of planks on a row of stone, under a gabled roof.
    fn house(&mut self, [west, floor, z]: Position, height: i32) {
        let east = west + 3;
        let north = z - 2;
        let south = z + 1;
        let eaves = floor + height - 1;
        let stone = stone::State::DEFAULT;
        let planks = planks::State::DEFAULT;
        self.fill([west, floor, north], [east, floor, south], stone);
        self.fill([west, floor + 1, north], [east, eaves, south], planks);

        // The gables, and then a slope of stairs from each side.
        self.fill(
            [west, eaves + 1, north + 1],
            [east, eaves + 1, south - 1],
            planks,
        );
        for step in 0..3 {
            let y = eaves + step;
            let mut row =
                |z, facing| self.fill([west, y, z], [east, y, z], stairs::State { facing });
            row(north - 1 + step, stairs::Facing::South);
            row(south + 1 - step, stairs::Facing::North);
        }

        // The door.
        self.blocks.remove(&[west, floor, north + 1]);
        self.blocks.remove(&[west, floor + 1, north + 1]);
    }

    fn set(&mut self, position: Position, state: impl Into<AnyState>) {
        self.blocks.insert(position, state.into());
    }

    /// Sets every block of a box. Both corners are part of it.
    fn fill(&mut self, from: Position, to: Position, state: impl Into<AnyState> + Copy) {
        for x in from[0]..=to[0] {
            for y in from[1]..=to[1] {
                for z in from[2]..=to[2] {
                    self.set([x, y, z], state);
                }
            }
        }
    }
}

/// The block that an entity is in.
#[expect(clippy::cast_possible_truncation, reason = "the village is small")]
fn position_of(world: &World, entity: Entity) -> Position {
    let [x, y, z, _] = world_matrix(world, entity).map_or([0.0; 4], |matrix| matrix[3]);
    [x.round(), y.floor(), z.round()].map(|coordinate| coordinate as i32)
}
