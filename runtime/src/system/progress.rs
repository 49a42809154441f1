//! How far a schedule has got with beginning a frame.
//!
//! A world lists its created and removed entities for one frame only. If a system panics while
//! they are shown, and the panic is caught, those after it would never see them, and so never free
//! what a removed entity refers to. So the next `begin` carries on before it steps the world.

/// How many systems of the built-in stages have been started, if a `begin` is under way.
#[derive(Debug, Default)]
pub struct Progress {
    is_under_way: bool,
    started: usize,
}

impl Progress {
    /// Whether the last `begin` has not reached its end.
    #[inline]
    #[must_use]
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// Notes that the world has been stepped.
    #[inline]
    pub fn start(&mut self) {
        self.is_under_way = true;
        self.started = 0;
    }

    /// Starts the next of a stage's `systems`, and gives it as a list of one. `earlier` is how many
    /// the stage before has.
    #[inline]
    pub fn next<'a>(&mut self, earlier: usize, systems: &'a [usize]) -> Option<&'a [usize]> {
        let system = systems.get(self.started - earlier)?;
        self.started += 1;
        Some(core::slice::from_ref(system))
    }

    /// Notes that the built-in stages are over.
    #[inline]
    pub fn finish(&mut self) {
        self.is_under_way = false;
    }
}
