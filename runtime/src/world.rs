//! The world that a schedule runs on.

/// A hecs world that a [`schedule!`](crate::schedule) steps once a frame.
#[derive(Default)]
pub struct World {
    ecs: hecs::World,
}

impl World {
    /// An empty world.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The entities, to query.
    #[must_use]
    pub fn ecs(&self) -> &hecs::World {
        &self.ecs
    }

    /// The entities, to change or to spawn a prefab into.
    pub fn ecs_mut(&mut self) -> &mut hecs::World {
        &mut self.ecs
    }

    /// Starts a frame: the entities that were reserved become real. A schedule calls it.
    pub fn step(&mut self) {
        self.ecs.flush();
    }
}
