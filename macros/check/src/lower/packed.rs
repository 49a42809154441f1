//! Lowers a long list whose scalars are in [runs](crate::run).
//!
//! Where its witnesses can stand for a run, only they go the usual way. Otherwise the run is
//! unpacked, and each item does.

use super::Lowering;
use crate::findings::Findings;
use crate::mistake::Mistakes;
use crate::node::{Flags, Kind, Node};
use crate::run::{MAX_LEN, MAX_PALETTE, Run, copy_words};
use crate::schema::{Int, Rule, Schema, Ty, ValueTag};

/// What is to be done with each item of a list.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Lower it as this type.
    Lower(Schema),
    /// Check it against a rule.
    Obey(Schema, &'static Rule),
}

/// Whether the witnesses of `run` tell how all its items suit this type.
pub(super) const fn witnesses_suffice(run: &Run<'_>, schema: Schema) -> bool {
    matches!(run.node.kind, Kind::PALETTE_RUN)
        || matches!(schema.bare(), Ty::Int(_) | Ty::F32 | Ty::F64 | Ty::Value)
}

impl<'a> Lowering<'a, '_> {
    /// Lowers a packed list that has the length which `ty` asks for.
    pub(super) const fn packed(&mut self, list: &Node, ty: &'static Ty) {
        match ty {
            Ty::List(item) => {
                push!(self, list.len);
                self.each_packed(list, Task::Lower(*item));
            }
            Ty::Array(item, _) => self.each_packed(list, Task::Lower(*item)),
            Ty::Tuple(items) => {
                let mut index = 0;
                while index < items.len() {
                    self.lower_item(list, index, items[index]);
                    index += 1;
                }
            }
            _ => {}
        }
    }

    /// Does the same for each item of a packed list.
    pub(super) const fn each_packed(&mut self, list: &Node, task: Task) {
        let mut at = list.first as usize;
        let end = at + list.bits as usize;
        while at < end && !self.mistakes.overflowed {
            let piece = &self.nodes[at];
            match self.run(piece) {
                None => self.perform(piece, task),
                Some(run) if self.perform_at_once(&run, task) => {}
                Some(run) => self.perform_unpacked(run.unpack().split_at(run.len).0, task),
            }
            at += 1;
        }
    }

    /// Lowers one item of a packed list whose items differ in type.
    pub(super) const fn lower_item(&mut self, list: &Node, index: usize, schema: Schema) {
        self.perform_unpacked(&[self.item(list, index)], Task::Lower(schema));
    }

    /// The item at `index` of any list. In a packed one that is slow.
    pub(super) const fn item(&self, list: &Node, mut index: usize) -> Node {
        let mut at = list.first as usize;
        if !list.flags.has(Flags::PACKED) {
            return self.nodes[at + index];
        }
        loop {
            match self.run(&self.nodes[at]) {
                Some(run) if index < run.len => return run.unpack()[index],
                Some(run) => index -= run.len,
                None if index == 0 => return self.nodes[at],
                None => index -= 1,
            }
            at += 1;
        }
    }

    /// The run that a child of a packed list is, unless it is a single item.
    pub(super) const fn run(&self, piece: &'a Node) -> Option<Run<'a>> {
        Run::at(piece, self.nodes, self.context.runs)
    }

    const fn perform(&mut self, node: &'a Node, task: Task) {
        match task {
            Task::Lower(schema) => self.check(node, schema),
            Task::Obey(schema, rule) => self.each_item(node, schema, rule),
        }
    }

    /// The same for scalars that are not among the nodes, and so live too briefly for `self`.
    const fn perform_unpacked(&mut self, mut items: &[Node], task: Task) {
        let mut brief = Lowering {
            tape: self.tape,
            literals: self.literals,
            used_texts: self.used_texts,
            used_blobs: self.used_blobs,
            marks: self.marks,
            warned: Findings::NONE,
            mistakes: Mistakes::NONE,
            ..*self
        };
        while let [item, rest @ ..] = items
            && !self.mistakes.overflowed
        {
            brief.perform(item, task);
            // The items that are spelt alike share a reading, which has the place of the first.
            if brief.mistakes.len > 0 {
                self.mistakes.merge_at(item.place, &brief.mistakes);
                brief.mistakes = Mistakes::NONE;
            }
            items = rest;
        }
        self.words = brief.words;
        self.texts = brief.texts;
        self.blobs = brief.blobs;
    }

    /// Does a task for a whole run, if its witnesses show that no item has a mistake.
    const fn perform_at_once(&mut self, run: &Run<'_>, task: Task) -> bool {
        let is_of_ints = matches!(run.node.kind, Kind::INT_RUN);
        let is_palette = matches!(run.node.kind, Kind::PALETTE_RUN);
        match task {
            Task::Lower(schema) if is_palette => self.push_palette(run, schema),
            Task::Obey(_, rule) if is_palette || matches!(rule, Rule::Range(_)) => {
                self.witnesses_pass(run, task)
            }
            Task::Lower(schema)
                if witnesses_suffice(run, schema) && self.witnesses_pass(run, task) =>
            {
                match schema.bare() {
                    Ty::Int(Int { words: 1, .. }) if is_of_ints => self.push_column(run.narrow()),
                    ty if is_of_ints => self.push_widened(run, ty),
                    Ty::F32 => self.push_column(run.narrow()),
                    Ty::F64 => self.push_column(run.wide()),
                    _ => return false,
                }
                true
            }
            _ => false,
        }
    }

    /// Tries a task on the witnesses. Their mistakes are kept, as they are items too.
    const fn witnesses_pass(&mut self, run: &Run<'_>, task: Task) -> bool {
        let Self { words, faults, .. } = *self;
        let mut at = run.node.first;
        while at < run.node.first + run.node.len {
            self.perform(&self.nodes[at as usize], task);
            at += 1;
        }
        self.words = words;
        self.faults == faults
    }

    /// Lowers each witness once, and then repeats its words for each item that equals it.
    const fn push_palette(&mut self, run: &Run<'_>, schema: Schema) -> bool {
        /// Room for the words of all witnesses. Hardly any scalar takes more than this each.
        const ROOM: usize = 8 * MAX_PALETTE;
        let Self {
            words: start,
            faults,
            ..
        } = *self;
        let mut bounds = [0; MAX_PALETTE + 1];
        let mut witness = 0;
        while witness < run.node.len as usize {
            self.check(&self.nodes[run.node.first as usize + witness], schema);
            witness += 1;
            bounds[witness] = self.words - start;
        }
        self.words = start;
        if self.faults != faults || bounds[witness] > ROOM {
            return false;
        }
        let mut saved = [0; ROOM];
        let mut at = 0;
        while at < bounds[witness] && start + at < self.capacity {
            saved[at] = self.tape[start + at];
            at += 1;
        }

        let mut choices = [0; MAX_LEN];
        let (choices, _) = choices.split_at_mut(run.len);
        copy_words(run.narrow(), choices);
        let mut choices = &*choices;
        while let [choice, rest @ ..] = choices {
            let mut at = bounds[*choice as usize];
            let end = bounds[*choice as usize + 1];
            while at < end {
                push!(self, saved[at]);
                at += 1;
            }
            choices = rest;
        }
        true
    }

    const fn push_column(&mut self, column: &[[u8; 4]]) {
        let start = self.words;
        self.words += column.len();
        if self.words <= self.capacity {
            let (filled, _) = self.tape.split_at_mut(self.words);
            copy_words(column, filled.split_at_mut(start).1);
        }
    }

    /// Pushes a run of integers as a type that takes more than their words.
    const fn push_widened(&mut self, run: &Run<'_>, ty: &Ty) {
        let mut words = [0; MAX_LEN];
        copy_words(run.narrow(), words.split_at_mut(run.len).0);
        let mut index = 0;
        while index < run.len {
            let word = words[index];
            let int = if run.is_signed {
                word as i32 as i64
            } else {
                word as i64
            };
            match ty {
                Ty::F32 => push!(self, (int as f32).to_bits()),
                Ty::Int(Int { words: 4, .. }) => self.push_wide(int as u128, 4),
                _ => {
                    let mut bits = int as u64;
                    match ty {
                        Ty::F64 => bits = (int as f64).to_bits(),
                        Ty::Value => push!(self, ValueTag::Int as u32),
                        _ => {}
                    }
                    push!(self, bits as u32);
                    push!(self, (bits >> 32) as u32);
                }
            }
            index += 1;
        }
    }
}
