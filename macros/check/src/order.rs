//! Sorts a schedule's systems by their stages and their `before` and `after` constraints.
//!
//! `schedule!` cannot see the attributes of the systems that it lists. So each `#[system]` states
//! its own as a constant [`System`], and this const code turns those into an [`Order`], or into the
//! [`Mistakes`] that stop the build. It is a topological sort of each stage (Kahn's algorithm).
//!
//! For the list `[report, attack, spawn]`, where `report` is `after = attack`, the order is
//! `[1, 0, 2]`: `report` must wait, but once it is free it is listed before `spawn`.

use core::fmt;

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

/// The systems of a schedule, in order.
pub struct Order<const SYSTEMS: usize, const STAGES: usize> {
    /// Positions in the schedule's list, stage by stage.
    sequence: [usize; SYSTEMS],
    /// Where each stage ends in `sequence`.
    ends: [usize; STAGES],
}

impl<const SYSTEMS: usize, const STAGES: usize> Order<SYSTEMS, STAGES> {
    /// Sorts the systems. Of those that are free to run, the first listed does.
    ///
    /// This never fails. With [`Mistakes`], the order is useless, but the build stops.
    pub const fn new(systems: &[System; SYSTEMS], stages: &[Name; STAGES]) -> Self {
        Sorter::new(systems, stages).sort()
    }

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

/// What is wrong with a schedule, a line each.
pub struct Mistakes(Text);

impl Mistakes {
    /// Checks a schedule.
    pub const fn new<const SYSTEMS: usize, const STAGES: usize>(
        systems: &[System; SYSTEMS],
        stages: &[Name; STAGES],
    ) -> Self {
        let mut sorter = Sorter::new(systems, stages);
        sorter.sort::<STAGES>();
        sorter.mistakes
    }

    /// The message, which is empty if all is well.
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Starts the line of another mistake.
    const fn new_line(&mut self) -> &mut Text {
        let is_first = self.as_str().is_empty();
        self.0.put(if is_first { "" } else { "\n" })
    }
}

/// Which of its two lists of constraints a system names another in.
#[derive(Clone, Copy)]
enum Relation {
    Before,
    After,
}

/// The graph of `N` systems, each known by its position in the schedule's list.
struct Sorter<'a, const N: usize> {
    systems: &'a [System; N],
    /// The position of each system's stage. It is `None` after a mistake about that system.
    stages: [Option<usize>; N],
    /// `waits[a][b]` says that `a` runs after `b`, in the same stage.
    waits: [[bool; N]; N],
    /// How many unplaced systems each one waits for.
    waiting: [usize; N],
    /// Whether each system has its place in the order.
    is_placed: [bool; N],
    mistakes: Mistakes,
}

impl<'a, const N: usize> Sorter<'a, N> {
    /// Builds the graph, and reports every mistake except cycles.
    const fn new(systems: &'a [System; N], stages: &[Name]) -> Self {
        let mut sorter = Self {
            systems,
            stages: [None; N],
            waits: [[false; N]; N],
            waiting: [0; N],
            is_placed: [false; N],
            mistakes: Mistakes(Text::new()),
        };
        let mut system = 0;
        while system < N {
            sorter.find_stage(system, stages);
            system += 1;
        }
        let mut system = 0;
        while system < N {
            sorter.constrain(system, Relation::Before, systems[system].before);
            sorter.constrain(system, Relation::After, systems[system].after);
            system += 1;
        }
        sorter
    }

    /// Places the systems stage by stage, and reports a cycle in each stage that gets stuck.
    const fn sort<const STAGES: usize>(&mut self) -> Order<N, STAGES> {
        let mut order = Order {
            sequence: [0; N],
            ends: [0; STAGES],
        };
        let mut len = 0;
        let mut stage = 0;
        while stage < STAGES {
            while let Some(next) = self.first_unplaced(stage, true) {
                self.place(next);
                order.sequence[len] = next;
                len += 1;
            }
            if let Some(stuck) = self.first_unplaced(stage, false) {
                self.report_cycle(stuck);
            }
            order.ends[stage] = len;
            stage += 1;
        }
        order
    }

    /// Looks up a system's stage, unless the system is listed already.
    const fn find_stage(&mut self, system: usize, stages: &[Name]) {
        let System { id, stage, .. } = self.systems[system];
        if matches!(self.position(id), Some(first) if first < system) {
            let line = self.mistakes.new_line();
            line.put("the system ").name(id.text);
            line.put(" is listed twice");
            return;
        }
        let mut position = 0;
        while position < stages.len() {
            if stages[position].hash == stage.hash {
                self.stages[system] = Some(position);
                return;
            }
            position += 1;
        }
        let line = self.mistakes.new_line();
        line.name(id.text).put(" runs in the stage ");
        line.name(stage.text).put(", which is not in `stages`");
    }

    /// Adds an edge between `system` and each of `others` that shares its stage. Across stages, a
    /// constraint either holds already or cannot hold.
    const fn constrain(&mut self, system: usize, relation: Relation, mut others: &[Name]) {
        while let [id, rest @ ..] = others {
            others = rest;
            let Some(other) = self.position(*id) else {
                let line = self.report_constraint(system, relation, *id);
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
                let line = self.report_constraint(system, relation, *id);
                line.put(", but the stage ").name(first);
                line.put(" comes before ").name(second);
            } else if early_stage == late_stage && !self.waits[late][early] {
                self.waits[late][early] = true;
                self.waiting[late] += 1;
            }
        }
    }

    /// Starts a mistake with "`system` runs before `other`", for the caller to finish.
    const fn report_constraint(
        &mut self,
        system: usize,
        relation: Relation,
        other: Name,
    ) -> &mut Text {
        let verb = match relation {
            Relation::Before => " runs before ",
            Relation::After => " runs after ",
        };
        let line = self.mistakes.new_line();
        line.name(self.systems[system].id.text);
        line.put(verb).name(other.text)
    }

    /// Where a system is first listed.
    const fn position(&self, id: Name) -> Option<usize> {
        let mut system = 0;
        while system < N && self.systems[system].id.hash != id.hash {
            system += 1;
        }
        if system < N { Some(system) } else { None }
    }

    /// The first system of a stage that has no place yet and, if `must_be_free`, waits for none.
    const fn first_unplaced(&self, stage: usize, must_be_free: bool) -> Option<usize> {
        let mut system = 0;
        while system < N {
            if !self.is_placed[system]
                && matches!(self.stages[system], Some(own) if own == stage)
                && !(must_be_free && self.waiting[system] > 0)
            {
                return Some(system);
            }
            system += 1;
        }
        None
    }

    /// Marks a system as placed, so that no other waits for it any longer.
    const fn place(&mut self, system: usize) {
        self.is_placed[system] = true;
        let mut other = 0;
        while other < N {
            self.waiting[other] -= self.waits[other][system] as usize;
            other += 1;
        }
    }

    /// The first unplaced system that a stuck one waits for. There is one, and it is stuck too.
    const fn blocker(&self, system: usize) -> usize {
        let mut other = 0;
        while self.is_placed[other] || !self.waits[system][other] {
            other += 1;
        }
        other
    }

    /// Reports the cycle that keeps `system` from being placed.
    const fn report_cycle(&mut self, mut system: usize) {
        // The system may be outside the cycle, but following its blockers leads into it.
        let mut is_seen = [false; N];
        while !is_seen[system] {
            is_seen[system] = true;
            system = self.blocker(system);
        }
        let first = system;
        self.mistakes
            .new_line()
            .put("these systems form a cycle: ")
            .name(self.systems[first].id.text)
            .put(" runs after ");
        system = self.blocker(system);
        while system != first {
            self.mistakes
                .0
                .name(self.systems[system].id.text)
                .put(", which runs after ");
            system = self.blocker(system);
        }
        self.mistakes.0.name(self.systems[first].id.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAGES: [Name; 2] = [Name::new("early"), Name::new("late")];
    const A: Name = Name::new("a");
    const B: Name = Name::new("b");
    const C: Name = Name::new("c");
    const D: Name = Name::new("d");

    fn system(id: Name, stage: usize, before: &'static [Name], after: &'static [Name]) -> System {
        System {
            id,
            stage: STAGES[stage],
            before,
            after,
        }
    }

    #[test]
    fn the_listed_order_holds_where_nothing_else_does() {
        let systems = [
            system(A, 1, &[], &[D, B]),
            system(B, 0, &[], &[]),
            system(C, 1, &[], &[]),
            system(D, 1, &[A], &[]),
        ];
        let order = Order::new(&systems, &STAGES);
        assert_eq!((order.stage(0), order.stage(1)), (&[1][..], &[2, 3, 0][..]));
        assert_eq!(Mistakes::new(&systems, &STAGES).as_str(), "");
    }

    #[test]
    fn a_cycle_names_only_its_members() {
        let systems = [
            system(A, 0, &[], &[B]),
            system(B, 0, &[C], &[C]),
            system(C, 0, &[], &[]),
            system(D, 1, &[D], &[]),
        ];
        assert_eq!(
            Mistakes::new(&systems, &STAGES).as_str(),
            "these systems form a cycle: `b` runs after `c`, which runs after `b`\n\
             these systems form a cycle: `d` runs after `d`"
        );
    }
}
