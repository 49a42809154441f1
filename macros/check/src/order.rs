//! Sorts a schedule's systems by their stages and their `before` and `after` constraints.
//!
//! `schedule!` cannot see the attributes of the systems that it lists. So each `#[system]` states
//! its own as a constant [`System`], and this const code turns those into an [`Order`], and into any
//! mistakes that stop the build. `graph` resolves the constraints, and [`Sorted::new`] is a
//! topological sort (Kahn's algorithm). Const code is slow, so nothing here looks at pairs of
//! systems.
//!
//! For the list `[report, attack, spawn]`, where `report` is `after = attack`, the order is
//! `[1, 0, 2]`: `report` must wait, but once it is free it is listed before `spawn`.

mod graph;
mod heap;
#[cfg(test)]
mod tests;

use core::fmt;

use graph::Graph;
use heap::Heap;

use crate::name::Name;
use crate::report::text::Text;

/// What `#[system]` says about a system.
#[derive(Clone, Copy)]
pub struct System {
    /// Its function's name, with a hash that tells apart systems of the same name.
    pub id: Name,
    /// The stage that it runs in.
    pub stage: Name,
    /// The systems that must run after it.
    pub before: &'static [Name],
    /// The systems that must run before it.
    pub after: &'static [Name],
}

/// How many constraints the systems have in all, which is the room that a sort needs for them.
pub const fn constraint_count(mut systems: &[System]) -> usize {
    let mut count = 0;
    while let [system, rest @ ..] = systems {
        count += system.before.len() + system.after.len();
        systems = rest;
    }
    count
}

/// The systems of a schedule, in order.
#[derive(Clone, Copy)]
pub struct Order<const SYSTEMS: usize, const STAGES: usize> {
    /// Positions in the schedule's list, stage by stage.
    sequence: [usize; SYSTEMS],
    /// Where each stage ends in `sequence`.
    ends: [usize; STAGES],
}

impl<const SYSTEMS: usize, const STAGES: usize> Order<SYSTEMS, STAGES> {
    /// The systems of one stage in running order, as positions in the schedule's list.
    pub const fn stage(&self, stage: usize) -> &[usize] {
        let start = if stage == 0 { 0 } else { self.ends[stage - 1] };
        self.sequence.split_at(self.ends[stage]).0.split_at(start).1
    }

    /// Shows each stage that has systems, with their names in running order. `systems` and `stages`
    /// are those that were sorted.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn debug(
        &self,
        systems: &[System; SYSTEMS],
        stages: &[Name; STAGES],
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let mut map = out.debug_map();
        for (stage, name) in stages.iter().enumerate() {
            let positions = self.stage(stage);
            if positions.is_empty() {
                continue;
            }
            let names = || positions.iter().map(|&system| systems[system].id.text);
            let list = fmt::from_fn(|out| out.debug_list().entries(names()).finish());
            map.entry(&name.text, &list);
        }
        map.finish()
    }
}

/// A schedule's order, and what is wrong with it.
pub struct Sorted<const SYSTEMS: usize, const STAGES: usize> {
    order: Order<SYSTEMS, STAGES>,
    mistakes: Mistakes,
}

impl<const SYSTEMS: usize, const STAGES: usize> Sorted<SYSTEMS, STAGES> {
    /// Sorts the systems. Of those that are free to run, the first listed does.
    ///
    /// `CONSTRAINTS` is at least their [`constraint_count`].
    pub const fn new<const CONSTRAINTS: usize>(
        systems: &[System; SYSTEMS],
        stages: &[Name; STAGES],
    ) -> Self {
        let mut mistakes = Mistakes::new();
        let mut graph = Graph::<SYSTEMS, CONSTRAINTS>::new(systems, stages, &mut mistakes);
        let order = sort(&mut graph);
        if STAGES > 0 && order.ends[STAGES - 1] < SYSTEMS {
            graph.report_cycles::<STAGES>(&mut mistakes);
        }
        Self { order, mistakes }
    }

    /// The order. With mistakes it is useless, but the build stops.
    pub const fn order(&self) -> Order<SYSTEMS, STAGES> {
        self.order
    }

    /// What is wrong, a line each. It is empty if all is well.
    pub const fn mistakes(&self) -> &str {
        self.mistakes.text.as_str()
    }
}

/// Places every system that has a stage and does not wait for a cycle.
const fn sort<const N: usize, const EDGES: usize, const STAGES: usize>(
    graph: &mut Graph<'_, N, EDGES>,
) -> Order<N, STAGES> {
    // A free system's key is `stage * N + position`, so the least is the one to run next.
    let mut free = Heap::<N>::new();
    let mut system = 0;
    while system < N {
        if let Some(stage) = graph.stages[system]
            && graph.waiting[system] == 0
        {
            free.push(stage * N + system);
        }
        system += 1;
    }

    let mut order = Order {
        sequence: [0; N],
        ends: [0; STAGES],
    };
    let mut len = 0;
    let mut stage = 0;
    while stage < STAGES {
        while let Some(key) = free.pop_below((stage + 1) * N) {
            let system = key - stage * N;
            order.sequence[len] = system;
            len += 1;
            let mut next = graph.first_edges[system];
            while let Some(edge) = next {
                let late = graph.edges[edge].late;
                graph.waiting[late] -= 1;
                if graph.waiting[late] == 0 {
                    free.push(stage * N + late);
                }
                next = graph.edges[edge].next;
            }
        }
        order.ends[stage] = len;
        stage += 1;
    }
    order
}

/// The message that stops the build.
struct Mistakes {
    text: Text,
    is_empty: bool,
}

impl Mistakes {
    const fn new() -> Self {
        Self {
            text: Text::new(),
            is_empty: true,
        }
    }

    /// Starts the line of another mistake.
    const fn new_line(&mut self) -> &mut Text {
        let separator = if self.is_empty { "" } else { "\n" };
        self.is_empty = false;
        self.text.put(separator)
    }
}
