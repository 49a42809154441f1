//! Puts a schedule's systems in order. A macro cannot see another's attributes, so this is const code.

use crate::name::Name;
use crate::report::text::Text;

/// What `#[system]` says about a system.
#[derive(Clone, Copy)]
pub struct System {
    /// Its function's name, with a hash that differs between systems of one name.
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
        Sorter::run(systems, stages).0
    }

    /// The positions of one stage's systems.
    pub const fn stage(&self, stage: usize) -> &[usize] {
        let start = if stage == 0 { 0 } else { self.ends[stage - 1] };
        self.sequence.split_at(self.ends[stage]).0.split_at(start).1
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
        Sorter::run(systems, stages).1
    }

    /// The message, which is empty if all is well.
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }

    const fn add(&mut self) -> &mut Text {
        let is_first = self.as_str().is_empty();
        self.0.put(if is_first { "" } else { "\n" })
    }
}

struct Sorter<'a, const N: usize> {
    systems: &'a [System; N],
    /// The position of each system's stage, if the schedule has it.
    stages: [Option<usize>; N],
    /// `waits[a][b]` if `a` runs after `b` in one stage.
    waits: [[bool; N]; N],
    /// For how many that are not yet placed each system waits.
    waiting: [usize; N],
    is_placed: [bool; N],
    mistakes: Mistakes,
}

impl<'a, const N: usize> Sorter<'a, N> {
    const fn run<const STAGES: usize>(
        systems: &'a [System; N],
        stages: &[Name; STAGES],
    ) -> (Order<N, STAGES>, Mistakes) {
        let mistakes = Mistakes(Text::new());
        let mut sorter = Self {
            systems,
            stages: [None; N],
            waits: [[false; N]; N],
            waiting: [0; N],
            is_placed: [false; N],
            mistakes,
        };
        let mut system = 0;
        while system < N {
            sorter.admit(system, stages);
            system += 1;
        }
        while system > 0 {
            sorter.constrain(N - system, systems[N - system].before, true);
            sorter.constrain(N - system, systems[N - system].after, false);
            system -= 1;
        }

        let (mut order, mut len, mut stage) = (
            Order {
                sequence: [0; N],
                ends: [0; STAGES],
            },
            0,
            0,
        );
        while stage < STAGES {
            while let Some(next) = sorter.first_unplaced(stage, true) {
                sorter.place(next);
                order.sequence[len] = next;
                len += 1;
            }
            if let Some(stuck) = sorter.first_unplaced(stage, false) {
                sorter.report_cycle(stuck);
            }
            order.ends[stage] = len;
            stage += 1;
        }
        (order, sorter.mistakes)
    }

    /// Looks up a system's stage, unless the system is listed already.
    const fn admit(&mut self, system: usize, stages: &[Name]) {
        let System { id, stage, .. } = self.systems[system];
        if matches!(self.position(id), Some(first) if first < system) {
            self.mistakes
                .add()
                .put("the system ")
                .name(id.text)
                .put(" is listed twice");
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
        self.mistakes
            .add()
            .name(id.text)
            .put(" runs in the stage ")
            .name(stage.text)
            .put(", which is not in `stages`");
    }

    const fn constrain(&mut self, system: usize, mut others: &[Name], is_before: bool) {
        let (name, relation) = (
            self.systems[system].id.text,
            if is_before {
                " runs before "
            } else {
                " runs after "
            },
        );
        while let [id, rest @ ..] = others {
            others = rest;
            let Some(other) = self.position(*id) else {
                self.mistakes
                    .add()
                    .name(name)
                    .put(relation)
                    .name(id.text)
                    .put(", which is not in `systems`");
                continue;
            };
            let (early, late) = if is_before {
                (system, other)
            } else {
                (other, system)
            };
            let (Some(early_stage), Some(late_stage)) = (self.stages[early], self.stages[late])
            else {
                continue;
            };
            if early_stage > late_stage {
                let text = self
                    .mistakes
                    .add()
                    .name(name)
                    .put(relation)
                    .name(id.text)
                    .put(", but the stage ");
                text.name(self.systems[late].stage.text)
                    .put(" comes before ")
                    .name(self.systems[early].stage.text);
            } else if early_stage == late_stage && !self.waits[late][early] {
                self.waits[late][early] = true;
                self.waiting[late] += 1;
            }
        }
    }

    const fn position(&self, id: Name) -> Option<usize> {
        let mut system = 0;
        while system < N && self.systems[system].id.hash != id.hash {
            system += 1;
        }
        if system < N { Some(system) } else { None }
    }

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

    const fn place(&mut self, system: usize) {
        self.is_placed[system] = true;
        let mut other = 0;
        while other < N {
            self.waiting[other] -= self.waits[other][system] as usize;
            other += 1;
        }
    }

    /// The first system that a stuck one waits for. That is stuck too.
    const fn blocker(&self, system: usize) -> usize {
        let mut other = 0;
        while self.is_placed[other] || !self.waits[system][other] {
            other += 1;
        }
        other
    }

    const fn report_cycle(&mut self, mut system: usize) {
        // It may only wait for a cycle. Following its blockers leads into one.
        let mut is_seen = [false; N];
        while !is_seen[system] {
            is_seen[system] = true;
            system = self.blocker(system);
        }
        let first = system;
        self.mistakes
            .add()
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
