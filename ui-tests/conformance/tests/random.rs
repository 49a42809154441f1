//! Random blockstate files: prebake against an evaluator that follows the format's rules word for
//! word.
//!
//! The evaluator works on the JSON itself, one state at a time, and shares no code with the reader.
//! Thousands of blocks go through the reader, and a sample of them through the macro.

use std::collections::BTreeMap;

use prebake::blockstate::{AnyState, Pack};
use prebake_conformance::random::{self, Block, PACKS, VERSIONS};
use prebake_conformance::selection::{checked, generated, messages, read};
use prebake_formats::blockstate::Request;
use serde_json::{Value, json};

prebake::include_blockstates!(mod old = ["$OUT_DIR/1.20.1/base", "$OUT_DIR/1.20.1/overlay"]);
prebake::include_blockstates!(mod new = ["$OUT_DIR/26.2/base", "$OUT_DIR/26.2/overlay"]);

type State = BTreeMap<&'static str, &'static str>;

/// Every state, with the last property fastest.
fn states(block: &Block) -> Vec<State> {
    let mut states = vec![State::new()];
    for (&name, &values) in &block.properties {
        for mut state in std::mem::take(&mut states) {
            for value in values {
                state.insert(name, value);
                states.push(state.clone());
            }
        }
    }
    states
}

/// Whether a file's text means this value. A number may have a sign or leading zeros.
fn is_value(written: &str, value: &str) -> bool {
    match written.parse::<i32>() {
        Ok(number) => number.to_string() == value,
        Err(_) => written == value,
    }
}

/// Whether the key of a variant, such as `age=1,lit=true`, covers a state.
fn matches(key: &str, state: &State) -> bool {
    key.split(',')
        .filter_map(|item| item.split_once('='))
        .all(|(name, written)| is_value(written, state[name]))
}

/// The format's rules, as one version of the game has them.
struct Naive {
    is_new: bool,
}

impl Naive {
    fn new(version: &str) -> Self {
        Self {
            is_new: version == VERSIONS[1],
        }
    }

    /// The parts of a state, from the highest pack that says anything about it.
    fn select(&self, block: &Block, state: &State) -> Value {
        for file in block.files.iter().rev() {
            let mut variants = file["variants"].as_object().into_iter().flatten();
            if let Some((_, list)) = variants.find(|(key, _)| matches(key, state)) {
                return json!([self.list(list)]);
            }
            if let Some(cases) = file["multipart"].as_array() {
                let drawn = cases
                    .iter()
                    .filter(|case| case.get("when").is_none_or(|when| self.holds(when, state)));
                return drawn.map(|case| self.list(&case["apply"])).collect();
            }
        }
        json!([[["minecraft:builtin/missing", 0, 0, 0, false, 1]]])
    }

    fn holds(&self, condition: &Value, state: &State) -> bool {
        let holds = |operand| self.holds(operand, state);
        let mut entries = condition.as_object().unwrap().iter();
        entries.all(|(key, value)| match (key.as_str(), value) {
            ("OR", Value::Array(operands)) => operands.iter().any(holds),
            ("AND", Value::Array(operands)) => operands.iter().all(holds),
            (name, Value::String(test)) => self.passes(test, state[name]),
            (name, bare) => is_value(&bare.to_string(), state[name]),
        })
    }

    /// Whether a value passes a test. `!a|b` is "not a, or b" in the later version, and "neither
    /// a nor b" in the earlier one.
    fn passes(&self, test: &str, value: &str) -> bool {
        if self.is_new {
            let passes =
                |term: &str| term.starts_with('!') != is_value(term.trim_start_matches('!'), value);
            return test.split('|').any(passes);
        }
        let mut terms = test.trim_start_matches('!').split('|');
        test.starts_with('!') != terms.any(|term| is_value(term, value))
    }

    fn list(&self, list: &Value) -> Value {
        match list {
            Value::Array(choices) => choices.iter().map(|choice| self.choice(choice)).collect(),
            choice => json!([self.choice(choice)]),
        }
    }

    /// A choice with its defaults filled in. The earlier version ignores `z`.
    fn choice(&self, choice: &Value) -> Value {
        let model = choice["model"].as_str().unwrap().trim_start_matches(':');
        let namespace = if model.contains(':') {
            ""
        } else {
            "minecraft:"
        };
        let degrees = |axis: &str| choice[axis].as_i64().unwrap_or(0).rem_euclid(360);
        json!([
            format!("{namespace}{model}"),
            degrees("x"),
            degrees("y"),
            if self.is_new { degrees("z") } else { 0 },
            choice["uvlock"] == true,
            choice["weight"].as_u64().unwrap_or(1)
        ])
    }
}

fn read_blocks(
    version: &str,
    blocks: &[Block],
) -> (prebake_formats::blockstate::Pack, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    random::write(folder.path(), version, blocks).unwrap();
    let (pack, loader) = read(folder.path(), Request::Packs(&PACKS.map(String::from)));
    (pack, messages(&loader))
}

#[test]
fn the_checked_model_selects_as_the_rules_say() {
    for version in VERSIONS {
        let blocks: Vec<Block> = (1_000..2_000)
            .map(|seed| Block::new(seed, version))
            .collect();
        let (pack, messages) = read_blocks(version, &blocks);
        assert_eq!((messages, pack.blocks.len()), (vec![], blocks.len()));
        for read in &pack.blocks {
            // Block number N is named `bN`.
            let block = &blocks[read.name.path[1..].parse::<usize>().unwrap()];
            for (position, state) in states(block).iter().enumerate() {
                let expected = Naive::new(version).select(block, state);
                assert_eq!(
                    checked(read, position),
                    expected,
                    "{state:?} of {:#?}",
                    block.files
                );
            }
        }
    }
}

#[test]
fn a_further_key_is_refused_exactly_if_it_shares_a_state() {
    let mut outcomes = [0; 2];
    for seed in 0..300 {
        let mut block = Block::new(seed, VERSIONS[1]);
        let mut random = fastrand::Rng::with_seed(seed);
        let states = states(&block);
        let items = random
            .choice(&states)
            .unwrap()
            .iter()
            .filter(|_| random.u8(..4) > 0);
        // The commas keep its text apart from that of every key that is there already.
        let key = items.fold(",,,".to_owned(), |key, (name, value)| {
            format!("{key}{name}={value},")
        });
        let Some(variants) = block.files[0]
            .get_mut("variants")
            .and_then(Value::as_object_mut)
        else {
            continue;
        };
        let overlaps = states
            .iter()
            .any(|state| matches(&key, state) && variants.keys().any(|old| matches(old, state)));
        variants.insert(key, json!({"model": "x"}));

        let (_, messages) = read_blocks(VERSIONS[1], &[block]);
        assert!(
            messages.iter().all(|message| message.contains("overlap")),
            "{messages:?}"
        );
        assert_eq!(!messages.is_empty(), overlaps, "seed {seed}");
        outcomes[usize::from(overlaps)] += 1;
    }
    assert!(
        outcomes.iter().all(|&count| count >= 5),
        "both outcomes must be exercised: {outcomes:?}"
    );
}

fn assert_macro_agrees<P: Pack>(version: &str) {
    for (number, block) in random::sample(version).iter().enumerate() {
        for state in states(block) {
            let any = AnyState::<P>::from_properties(&format!("random:b{number}"), &state).unwrap();
            let expected = Naive::new(version).select(block, &state);
            assert_eq!(
                generated(any.parts()),
                expected,
                "{any} of {:#?}",
                block.files
            );
        }
    }
}

#[test]
fn the_macro_selects_as_the_rules_say() {
    assert_macro_agrees::<old::Pack>(VERSIONS[0]);
    assert_macro_agrees::<new::Pack>(VERSIONS[1]);
}
