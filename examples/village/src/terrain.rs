//! The village as blocks, laid out around its entities.

use std::collections::BTreeMap;

use prebake::hecs::{Entity, World};
use prebake::world_matrix;

use crate::blocks::AnyState;
use crate::blocks::village::{fence, flower, grass, lantern, planks, stairs, stone, water};
use crate::components::{Light, Walls};

/// x points east, y up and z south.
pub type Position = [i32; 3];

#[derive(Default)]
pub struct Terrain(pub BTreeMap<Position, AnyState>);

impl Terrain {
    pub fn new(world: &World, well: Entity) -> Self {
        let mut terrain = Self::default();
        terrain.fill([-5, -1, -4], [12, -1, 8], grass::State::DEFAULT);
        for [x, z] in [
            [-4, 6],
            [-3, 7],
            [-1, 6],
            [2, -2],
            [-3, -2],
            [3, 7],
            [11, 7],
        ] {
            terrain.set([x, 0, z], flower::State::DEFAULT);
        }
        terrain.pen([5, 4], [9, 7]);

        let [x, y, z] = block_of(world, well);
        terrain.fill([x - 1, y, z - 1], [x + 1, y, z + 1], stone::State::DEFAULT);
        terrain.set([x, y, z], water::State::DEFAULT);
        for (entity, walls) in &mut world.query::<(Entity, &Walls)>() {
            terrain.house(block_of(world, entity), walls.height.into());
        }
        for (entity, _) in &mut world.query::<(Entity, &Light)>() {
            let [x, y, z] = block_of(world, entity);
            terrain.fill([x, 0, z], [x, y - 1, z], fence::State::DEFAULT);
            terrain.set([x, y, z], lantern::State::DEFAULT);
        }
        terrain
    }

    /// A ring of fences, with a gap for a gate. Each connects to its neighbours.
    fn pen(&mut self, [west, north]: [i32; 2], [east, south]: [i32; 2]) {
        let is_fence = |x: i32, z: i32| {
            let is_inside = |margin| {
                (west + margin..=east - margin).contains(&x)
                    && (north + margin..=south - margin).contains(&z)
            };
            is_inside(0) && !is_inside(1) && [x, z] != [west + 2, south]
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

    fn house(&mut self, [x, y, z]: Position, height: i32) {
        let top = y + height;
        self.fill([x, y, z - 2], [x + 3, y, z + 1], stone::State::DEFAULT);
        self.fill(
            [x, y + 1, z - 2],
            [x + 3, top - 1, z + 1],
            planks::State::DEFAULT,
        );
        self.fill([x, top, z - 1], [x + 3, top, z], planks::State::DEFAULT);
        for step in 0..3 {
            let (y, north, south) = (top - 1 + step, z - 3 + step, z + 2 - step);
            self.fill(
                [x, y, north],
                [x + 3, y, north],
                stairs::State {
                    facing: stairs::Facing::South,
                },
            );
            self.fill(
                [x, y, south],
                [x + 3, y, south],
                stairs::State {
                    facing: stairs::Facing::North,
                },
            );
        }
        self.0
            .retain(|position, _| ![[x, y, z - 1], [x, y + 1, z - 1]].contains(position));
    }

    fn set(&mut self, position: Position, state: impl Into<AnyState>) {
        self.0.insert(position, state.into());
    }

    fn fill(&mut self, from: Position, to: Position, state: impl Into<AnyState> + Copy) {
        for x in from[0]..=to[0] {
            for y in from[1]..=to[1] {
                (from[2]..=to[2]).for_each(|z| self.set([x, y, z], state));
            }
        }
    }
}

/// The block that an entity is in.
#[expect(clippy::cast_possible_truncation, reason = "the village is small")]
fn block_of(world: &World, entity: Entity) -> Position {
    let [x, y, z, _] = world_matrix(world, entity).map_or([0.0; 4], |matrix| matrix[3]);
    [x.round(), y.floor(), z.round()].map(|part| part as i32)
}
