//! Which systems wait for which: the constraints, with their names resolved.
//!
//! A system is known by its position in the schedule's list. Const code cannot allocate, so the
//! hash table of names and each system's edges are linked lists that are threaded through arrays.

use super::{Mistakes, System};
use crate::name::Name;
use crate::report::text::Text;

/// The graph of `N` systems, with room for `EDGES` constraints.
pub struct Graph<'a, const N: usize, const EDGES: usize> {
    systems: &'a [System; N],
    /// The first system in each bucket of the hash table.
    buckets: [Option<usize>; N],
    /// The system after each in its bucket.
    next_in_bucket: [Option<usize>; N],
    /// The position of each system's stage. It is `None` after a mistake about that system.
    pub stages: [Option<usize>; N],
    /// The first of the edges that lead from each system.
    pub first_edges: [Option<usize>; N],
    pub edges: [Edge; EDGES],
    edge_count: usize,
    /// How many edges lead to each system from those that have no place yet.
    pub waiting: [usize; N],
}

/// A constraint within one stage.
#[derive(Clone, Copy)]
pub struct Edge {
    early: usize,
    pub late: usize,
    /// The next edge from `early`.
    pub next: Option<usize>,
}

/// Which of its two lists of constraints a system names another in.
#[derive(Clone, Copy)]
enum Relation {
    Before,
    After,
}

impl<'a, const N: usize, const EDGES: usize> Graph<'a, N, EDGES> {
    /// Builds the graph, and reports every mistake except cycles.
    pub const fn new(systems: &'a [System; N], stages: &[Name], mistakes: &mut Mistakes) -> Self {
        let unused = Edge {
            early: 0,
            late: 0,
            next: None,
        };
        let mut graph = Self {
            systems,
            buckets: [None; N],
            next_in_bucket: [None; N],
            stages: [None; N],
            first_edges: [None; N],
            edges: [unused; EDGES],
            edge_count: 0,
            waiting: [0; N],
        };
        let mut system = 0;
        while system < N {
            graph.add_system(system, stages, mistakes);
            system += 1;
        }
        let mut system = 0;
        while system < N {
            graph.constrain(system, Relation::Before, systems[system].before, mistakes);
            graph.constrain(system, Relation::After, systems[system].after, mistakes);
            system += 1;
        }
        graph
    }

    /// Files a system under its name and looks up its stage, unless it is listed already.
    const fn add_system(&mut self, system: usize, stages: &[Name], mistakes: &mut Mistakes) {
        let System { id, stage, .. } = self.systems[system];
        if self.position(id).is_some() {
            let line = mistakes.new_line();
            line.put("the system ").name(id.text);
            line.put(" is listed twice");
            return;
        }
        self.next_in_bucket[system] = self.buckets[Self::bucket(id)].replace(system);

        let mut position = 0;
        while position < stages.len() {
            if stages[position].hash == stage.hash {
                self.stages[system] = Some(position);
                return;
            }
            position += 1;
        }
        let line = mistakes.new_line();
        line.name(id.text).put(" runs in the stage ");
        line.name(stage.text).put(", which is not in `stages`");
    }

    #[expect(clippy::cast_possible_truncation, reason = "it is less than `N`")]
    const fn bucket(id: Name) -> usize {
        (id.hash % N as u64) as usize
    }

    /// Where a system is first listed.
    const fn position(&self, id: Name) -> Option<usize> {
        let mut next = self.buckets[Self::bucket(id)];
        while let Some(system) = next
            && self.systems[system].id.hash != id.hash
        {
            next = self.next_in_bucket[system];
        }
        next
    }

    /// Adds an edge between `system` and each of `others` that shares its stage. Across stages, a
    /// constraint either holds already or cannot hold.
    const fn constrain(
        &mut self,
        system: usize,
        relation: Relation,
        mut others: &[Name],
        mistakes: &mut Mistakes,
    ) {
        let own = self.systems[system].id;
        while let [id, rest @ ..] = others {
            others = rest;
            let Some(other) = self.position(*id) else {
                let line = report_constraint(own, relation, *id, mistakes);
                line.put(", which is not in `systems`");
                continue;
            };
            let (early, late) = match relation {
                Relation::Before => (system, other),
                Relation::After => (other, system),
            };
            let Some(early_stage) = self.stages[early] else {
                continue;
            };
            let Some(late_stage) = self.stages[late] else {
                continue;
            };
            if early_stage > late_stage {
                let first = self.systems[late].stage.text;
                let second = self.systems[early].stage.text;
                let line = report_constraint(own, relation, *id, mistakes);
                line.put(", but the stage ").name(first);
                line.put(" comes before ").name(second);
            } else if early_stage == late_stage {
                let next = self.first_edges[early].replace(self.edge_count);
                self.edges[self.edge_count] = Edge { early, late, next };
                self.edge_count += 1;
                self.waiting[late] += 1;
            }
        }
    }

    /// After a sort, reports a cycle in each stage that has got stuck.
    pub const fn report_cycles<const STAGES: usize>(&self, mistakes: &mut Mistakes) {
        let mut first_stuck = [None; STAGES];
        let mut system = N;
        while system > 0 {
            system -= 1;
            if let Some(stage) = self.stages[system]
                && self.waiting[system] > 0
            {
                first_stuck[stage] = Some(system);
            }
        }

        let blockers = self.blockers();
        let mut is_seen = [false; N];
        let mut stage = 0;
        while stage < STAGES {
            if let Some(mut system) = first_stuck[stage] {
                // The system may be outside the cycle, but following its blockers leads into it.
                while !is_seen[system] {
                    is_seen[system] = true;
                    system = blockers[system];
                }
                self.report_cycle(system, &blockers, mistakes);
            }
            stage += 1;
        }
    }

    /// For each stuck system, the first listed of the stuck ones that it waits for. There is one.
    const fn blockers(&self) -> [usize; N] {
        let mut blockers = [usize::MAX; N];
        let mut edge = 0;
        while edge < self.edge_count {
            let Edge { early, late, .. } = self.edges[edge];
            if self.waiting[early] > 0 && early < blockers[late] {
                blockers[late] = early;
            }
            edge += 1;
        }
        blockers
    }

    /// Reports the cycle that `first` is in.
    const fn report_cycle(&self, first: usize, blockers: &[usize; N], mistakes: &mut Mistakes) {
        let line = mistakes.new_line();
        line.put("these systems form a cycle: ");
        line.name(self.systems[first].id.text).put(" runs after ");
        let mut system = blockers[first];
        while system != first {
            line.name(self.systems[system].id.text);
            line.put(", which runs after ");
            system = blockers[system];
        }
        line.name(self.systems[first].id.text);
    }
}

/// Starts a mistake with "`system` runs before `other`", for the caller to finish.
const fn report_constraint(
    system: Name,
    relation: Relation,
    other: Name,
    mistakes: &mut Mistakes,
) -> &mut Text {
    let verb = match relation {
        Relation::Before => " runs before ",
        Relation::After => " runs after ",
    };
    let line = mistakes.new_line();
    line.name(system.text).put(verb).name(other.text)
}
