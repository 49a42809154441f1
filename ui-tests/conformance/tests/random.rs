//! Random blockstate files: prebake against an evaluator that follows the format's rules word for word.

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
    block
        .properties
        .iter()
        .fold(vec![State::new()], |states, (&name, values)| {
            let with =
                |state: &State, value| state.clone().into_iter().chain([(name, value)]).collect();
            states
                .iter()
                .flat_map(|state| values.iter().map(move |&value| with(state, value)))
                .collect()
        })
}

fn is_value(written: &str, value: &str) -> bool {
    written
        .parse::<i32>()
        .map_or(written == value, |number| number.to_string() == value)
}

fn matches(key: &str, state: &State) -> bool {
    key.split(',')
        .filter_map(|item| item.split_once('='))
        .all(|(name, written)| is_value(written, state[name]))
}

struct Naive {
    is_new: bool,
}

impl Naive {
    fn select(&self, block: &Block, state: &State) -> Value {
        for file in block.files.iter().rev() {
            if let Some((_, list)) = file["variants"]
                .as_object()
                .into_iter()
                .flatten()
                .find(|(key, _)| matches(key, state))
            {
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
        condition
            .as_object()
            .unwrap()
            .iter()
            .all(|(key, value)| match (key.as_str(), value) {
                ("OR", Value::Array(any)) => {
                    any.iter().any(|condition| self.holds(condition, state))
                }
                ("AND", Value::Array(all)) => {
                    all.iter().all(|condition| self.holds(condition, state))
                }
                (name, Value::String(test)) if self.is_new => test.split('|').any(|term| {
                    term.starts_with('!') != is_value(term.trim_start_matches('!'), state[name])
                }),
                (name, Value::String(test)) => {
                    test.starts_with('!')
                        != test
                            .trim_start_matches('!')
                            .split('|')
                            .any(|term| is_value(term, state[name]))
                }
                (name, bare) => is_value(&bare.to_string(), state[name]),
            })
    }

    fn list(&self, list: &Value) -> Value {
        let choice = |choice: &Value| {
            let model = choice["model"].as_str().unwrap().trim_start_matches(':');
            let model = if model.contains(':') {
                model.to_owned()
            } else {
                format!("minecraft:{model}")
            };
            let [x, y, z] =
                ["x", "y", "z"].map(|axis| choice[axis].as_i64().unwrap_or(0).rem_euclid(360));
            json!([
                model,
                x,
                y,
                if self.is_new { z } else { 0 },
                choice["uvlock"] == true,
                choice["weight"].as_u64().unwrap_or(1)
            ])
        };
        list.as_array()
            .map_or(std::slice::from_ref(list), Vec::as_slice)
            .iter()
            .map(choice)
            .collect()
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
            let block = &blocks[read.name.path[1..].parse::<usize>().unwrap()];
            for (position, state) in states(block).iter().enumerate() {
                let expected = Naive {
                    is_new: version == VERSIONS[1],
                }
                .select(block, state);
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
        let (mut block, mut random) = (
            Block::new(seed, VERSIONS[1]),
            fastrand::Rng::with_seed(seed),
        );
        let states = states(&block);
        let items = random
            .choice(&states)
            .unwrap()
            .iter()
            .filter(|_| random.u8(..4) > 0);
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
            let expected = Naive {
                is_new: version == VERSIONS[1],
            }
            .select(block, &state);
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
