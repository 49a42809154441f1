//! What each state of a block selects: its properties and its files in, a list of parts per state
//! out.
//!
//! Every state is evaluated here, so the program only has to index a table. The files are applied
//! from the lowest pack up, and each overwrites the states that it covers. On the way, keys that
//! overlap, states that no key covers and conditions that never vary are reported.

use std::collections::BTreeMap;

use prebake_check::tables::PLACEHOLDER_MODEL;
use prebake_syntax::{Diagnostic, Diagnostics, Lint, Span, limits};

use super::condition::{Condition, Test};
use super::definition::{Case, Definition, Variant};
use super::json::all_of;
use super::{Choice, Location, Part, Space, Version};

/// How many uncovered states a message lists.
const MAX_LISTED: usize = 4;
/// How many overlaps of a file are reported.
const MAX_OVERLAPS: usize = 40;
/// Once overlapping keys have matched this many states in all, a file's other keys are not applied.
const MAX_OVERLAPPING_STATES: usize = MAX_OVERLAPS * limits::BLOCK_STATES;

/// The selections of one block, as its files are applied from the lowest.
pub(super) struct Selector<'a> {
    space: &'a Space,
    version: Version,
    diagnostics: &'a mut Diagnostics,
    parts: Vec<Part>,
    /// The position of each distinct selection.
    selections: BTreeMap<Vec<usize>, usize>,
    /// Each state's selection, once a file has covered it.
    states: Vec<Option<usize>>,
    /// False if a mistake has left a key or a part out, which might have covered anything.
    is_whole: bool,
}

/// The fields of a [`Block`](super::Block) that its files decide.
pub(super) struct Selected {
    pub parts: Vec<Part>,
    pub selections: Vec<Vec<usize>>,
    pub states: Vec<usize>,
}

/// A test whose names have been looked up.
struct ResolvedTest {
    property: usize,
    /// Whether it holds, for each of the property's values.
    holds: Vec<bool>,
}

impl<'a> Selector<'a> {
    pub fn new(space: &'a Space, version: Version, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            space,
            version,
            diagnostics,
            parts: Vec::new(),
            selections: BTreeMap::new(),
            states: vec![None; space.count()],
            is_whole: true,
        }
    }

    /// Applies the next file. If it has both, its variants take priority over its multipart.
    pub fn apply(&mut self, definition: &Definition) {
        self.is_whole &= definition.is_whole;
        let conditions = self.conditions(&definition.multipart);
        // For one unknown property or value in a condition, the game gives up the whole file.
        if definition.is_excused && conditions.iter().any(Option::is_none) {
            self.is_whole = false;
            return;
        }
        if !definition.multipart.is_empty() {
            self.multipart(&definition.multipart, conditions);
        }
        self.variants(definition);
    }

    /// Reports the states that no file covers, as `lint` and at `span` if there is one, and gives
    /// them the placeholder.
    pub fn finish(mut self, span: Option<Span>, lint: Lint) -> Selected {
        let uncovered: Vec<usize> = (0..self.states.len())
            .filter(|&state| self.states[state].is_none())
            .collect();
        let mut placeholder = 0;
        if !uncovered.is_empty() {
            if let Some(span) = span.filter(|_| self.is_whole) {
                self.diagnostics
                    .push(uncovered_error(self.space, &uncovered, span, lint));
            }
            placeholder = self.placeholder();
        }
        let mut selections = vec![Vec::new(); self.selections.len()];
        for (selection, position) in self.selections {
            selections[position] = selection;
        }
        Selected {
            parts: self.parts,
            selections,
            states: self
                .states
                .iter()
                .map(|state| state.unwrap_or(placeholder))
                .collect(),
        }
    }

    /// The position of the selection of these parts, which is added if it is new.
    fn selection(&mut self, parts: &[usize]) -> usize {
        if let Some(&known) = self.selections.get(parts) {
            return known;
        }
        let position = self.selections.len();
        self.selections.insert(parts.to_vec(), position);
        position
    }

    /// Adds a part, and gives the selection of it alone.
    fn single(&mut self, part: Part) -> usize {
        self.parts.push(part);
        self.selection(&[self.parts.len() - 1])
    }

    /// The selection of the placeholder.
    fn placeholder(&mut self) -> usize {
        let choice = Choice {
            model: Location::split(PLACEHOLDER_MODEL),
            turns: [0; 3],
            uvlock: false,
            weight: 1,
        };
        self.single(Part {
            choices: vec![choice],
            is_of_multipart: false,
        })
    }

    /// Gives each state that a key matches the part of that key.
    fn variants(&mut self, definition: &Definition) {
        let mut owners: Vec<Option<&Variant>> = vec![None; self.states.len()];
        let mut overlaps = 0;
        let mut overlapping_states = 0;
        for variant in &definition.variants {
            let is_in_limit = overlapping_states < MAX_OVERLAPPING_STATES;
            let Some(mut states) = is_in_limit.then(|| self.matching(&variant.tests)).flatten()
            else {
                self.is_whole = false;
                continue;
            };
            let selection = self.single(variant.part.clone());
            let clash = states
                .iter()
                .enumerate()
                .find_map(|(at, &state)| Some((at, owners[state]?)));
            if let Some((at, owner)) = clash {
                let state = states[at];
                overlaps += 1;
                overlapping_states += states.len();
                if overlaps <= MAX_OVERLAPS {
                    self.diagnostics
                        .push(overlap_error(self.space, owner, variant, state));
                }
                // The game gives up the key at the first state that another has.
                if definition.is_excused {
                    states.truncate(at);
                    self.is_whole = false;
                    let wins = self.version.lets_later_key_win();
                    self.states[state] = Some(if wins { selection } else { self.placeholder() });
                }
            }
            for state in states {
                owners[state].get_or_insert(variant);
                self.states[state] = Some(selection);
            }
        }
    }

    /// The states that a variant's key matches.
    fn matching(&mut self, tests: &[Test]) -> Option<Vec<usize>> {
        let space = self.space;
        let look_up = |test: &Test| {
            let property = space.position(&test.property)?;
            Ok((
                property,
                space.properties[property].position(&test.terms[0].value)?,
            ))
        };
        let fixed = all_of(
            tests
                .iter()
                .map(|test| self.diagnostics.take(look_up(test))),
        )?;
        let first: usize = fixed
            .iter()
            .map(|&(property, value)| value * space.strides[property])
            .sum();

        // Each property that the key leaves out multiplies the states by its values.
        let is_free = |property: &usize| fixed.iter().all(|(other, _)| other != property);
        let mut states = vec![first];
        for free in (0..space.properties.len()).filter(is_free) {
            let steps =
                (0..space.properties[free].texts.len()).map(|value| value * space.strides[free]);
            states = states
                .iter()
                .flat_map(|&state| steps.clone().map(move |step| state + step))
                .collect();
        }
        Some(states)
    }

    /// The condition of each case, unless it has a mistake.
    fn conditions(&mut self, cases: &[Case]) -> Vec<Option<Condition<ResolvedTest>>> {
        let resolve = |case: &Case| match &case.when {
            Some((condition, _)) => condition.try_map(&mut |test| self.resolve(test)),
            None => Some(Condition::All(Vec::new())),
        };
        cases.iter().map(resolve).collect()
    }

    /// Gives every state the parts of all the cases that hold for it.
    fn multipart(&mut self, cases: &[Case], conditions: Vec<Option<Condition<ResolvedTest>>>) {
        let first = self.parts.len();
        self.parts
            .extend(cases.iter().map(|case| case.part.clone()));

        // How many states each case holds for.
        let mut hits = vec![0; cases.len()];
        // Reused, as a block may have a million states.
        let mut values = Vec::new();
        let mut parts = Vec::new();
        for state in 0..self.states.len() {
            values.clear();
            values.extend(
                (0..self.space.properties.len()).map(|property| self.space.value(state, property)),
            );
            parts.clear();
            for (case, condition) in conditions.iter().enumerate() {
                if let Some(condition) = condition
                    && condition.holds(&|test| test.holds[values[test.property]])
                {
                    hits[case] += 1;
                    parts.push(first + case);
                }
            }
            self.states[state] = Some(self.selection(&parts));
        }

        for ((case, condition), hits) in cases.iter().zip(conditions).zip(hits) {
            // A constant test has a warning of its own.
            if let Some((_, span)) = case.when
                && (hits == 0 || hits == self.states.len())
                && let Some(condition) = condition
                && condition
                    .tests()
                    .iter()
                    .all(|test| test.constant().is_none())
            {
                self.warn_of_constant(span, "condition", hits > 0);
            }
        }
    }

    /// Looks up a test's property and values, and works out its outcome for each value.
    fn resolve(&mut self, test: &Test) -> Option<ResolvedTest> {
        let position = self.diagnostics.take(self.space.position(&test.property))?;
        let property = &self.space.properties[position];
        let values = all_of(
            test.terms
                .iter()
                .map(|term| self.diagnostics.take(property.position(&term.value))),
        )?;
        let holds = |value| {
            let mut terms = test.terms.iter().zip(&values);
            let any_holds = terms.any(|(term, &own)| (own == value) != term.is_negated);
            any_holds != test.is_negated
        };
        let resolved = ResolvedTest {
            property: position,
            holds: (0..property.texts.len()).map(holds).collect(),
        };
        if let Some(is_true) = resolved.constant() {
            self.warn_of_constant(test.property.span, "test", is_true);
        }
        Some(resolved)
    }

    fn warn_of_constant(&mut self, span: Span, what: &str, is_true: bool) {
        let (when, help) = if is_true {
            ("always", "remove it, or test fewer values")
        } else {
            ("never", "no state passes it")
        };
        self.diagnostics.push(
            Diagnostic::new(span, format!("this {what} is {when} true"))
                .help(help)
                .lint(Lint::ConstantCondition),
        );
    }
}

impl ResolvedTest {
    /// Its outcome, if that is the same for every value.
    fn constant(&self) -> Option<bool> {
        self.holds
            .iter()
            .all(|&holds| holds == self.holds[0])
            .then_some(self.holds[0])
    }
}

fn overlap_error(space: &Space, earlier: &Variant, later: &Variant, state: usize) -> Diagnostic {
    let message = format!(
        "the keys `{}` and `{}` overlap: both match `{}`",
        earlier.key.text,
        later.key.text,
        space.key(state)
    );
    Diagnostic::new(later.key.span, message)
        .help("neither takes priority, so make them differ in a value")
        .related(earlier.key.span, "the other key")
}

fn uncovered_error(space: &Space, states: &[usize], span: Span, lint: Lint) -> Diagnostic {
    let mut listed: Vec<String> = states
        .iter()
        .take(MAX_LISTED)
        .map(|&state| format!("`{}`", space.key(state)))
        .collect();
    if states.len() > MAX_LISTED {
        listed.push(format!("and {} more", states.len() - MAX_LISTED));
    }
    let states = if states.len() == 1 { "state" } else { "states" };
    let help = match lint {
        Lint::PartialOverlay => {
            "the game's own file covers the rest; to use it here, put the game's pack below \
             this one"
        }
        _ => "add the missing keys; a key matches every value of a property that it leaves out",
    };
    Diagnostic::new(
        span,
        format!("no key covers the {states} {}", listed.join(", ")),
    )
    .help(help)
    .lint(lint)
}
