//! The macros' output against the oracles. It must also compile without a warning.
//!
//! An oracle lists each block's states with the last property fastest, and shares what repeats. A
//! state is an index into `sets`, a set has an index into `lists` for each part, and a list holds
//! that part's choices. So `states: [0, 0], sets: [[1]]` is two states that both show `lists[1]`.

#![deny(deprecated)]

use std::collections::BTreeSet;

use prebake::blockstate::{AnyState, Pack, Parts};
use prebake_conformance::corpus::read_json;
use prebake_conformance::selection::generated;
use serde_json::Value;

use crate::corpus;

/// What a block's typed states say.
struct Typed {
    name: &'static str,
    default: vanilla::AnyState,
    states: Vec<TypedState>,
}

struct TypedState {
    any: vanilla::AnyState,
    parts: Parts,
    /// The `Debug` of each field, or of none.
    fields: Vec<String>,
}

/// A function that gives the [`Typed`] of a block. The build script writes a call for each block.
macro_rules! typed {
    ($name:literal, $block:ident; $($field:ident)*) => {
        || {
            use vanilla::minecraft::$block::State;
            let mut states = Vec::new();
            for state in State::all() {
                states.push(TypedState {
                    any: state.to_any(),
                    parts: state.parts(),
                    fields: vec![$(format!("{:?}", state.$field)),*],
                });
            }
            Typed { name: $name, default: State::DEFAULT.to_any(), states }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/blockstates.rs"));

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn at<'a>(list: &'a Value, index: &Value) -> &'a Value {
    &list[usize::try_from(index.as_u64().unwrap()).unwrap()]
}

/// Each state of an oracle's block: its properties, and its parts.
fn oracle_states(block: &Value) -> impl Iterator<Item = (Vec<(&str, &str)>, Value)> {
    let states = items(&block["states"]).iter().enumerate();
    states.map(|(position, set)| {
        let lists = items(at(&block["sets"], set)).iter();
        let parts = lists.map(|list| at(&block["lists"], list).clone());
        (properties_at(block, position), parts.collect())
    })
}

/// The name and the value of each property, in the state at `position`.
fn properties_at(block: &Value, mut position: usize) -> Vec<(&str, &str)> {
    let mut properties = Vec::new();
    for (name, values) in block["properties"].as_object().unwrap().iter().rev() {
        let count = items(values).len();
        properties.push((name.as_str(), values[position % count].as_str().unwrap()));
        position /= count;
    }
    properties.reverse();
    properties
}

#[test]
fn every_vanilla_state_equals_the_oracle_typed_and_as_any_state() {
    let oracle = read_json(&corpus("blockstates/vanilla-26.2/oracle.json"));
    let mut count = 0;
    for Typed { name, states, .. } in TYPED.iter().map(|typed| typed()) {
        assert_eq!(states.len(), items(&oracle[name]["states"]).len(), "{name}");
        for (typed, (properties, parts)) in states.into_iter().zip(oracle_states(&oracle[name])) {
            let any = vanilla::AnyState::from_properties(name, &properties).unwrap();
            assert_eq!(generated(typed.parts), parts, "{any}");
            assert_eq!(generated(any.parts()), parts, "{any}");
            assert_eq!(typed.any, any);
            assert_eq!(any.to_string().parse(), Ok(any));
            for (field, (_, value)) in typed.fields.iter().zip(&properties) {
                assert_eq!(field.to_lowercase(), value.replace('_', ""), "{any}");
            }
            count += 1;
        }
    }
    assert_eq!(count, 32_370);
    assert_eq!(vanilla::AnyState::all().count(), count);
}

#[test]
fn ids_and_defaults_equal_the_report() {
    let report = read_json(&corpus("blockstates/vanilla-26.2/blocks.json"));
    let mut count = 0;
    for Typed { name, default, .. } in TYPED.iter().map(|typed| typed()) {
        // Item frames have blockstate files, but are no blocks.
        if name.ends_with("item_frame") {
            continue;
        }
        assert_eq!(name.parse(), Ok(default));
        for state in items(&report[name]["states"]) {
            let any = vanilla::AnyState::from_id(state["id"].as_u64().unwrap().try_into().unwrap())
                .unwrap();
            let properties: Value = any.properties().collect();
            assert_eq!(any.block(), name);
            assert_eq!(
                properties,
                state
                    .get("properties")
                    .cloned()
                    .unwrap_or(serde_json::json!({})),
                "{any}"
            );
            assert_eq!(any == default, state["default"] == true, "{any}");
            count += 1;
        }
    }
    assert_eq!(count, 32_366);
}

#[test]
fn every_vanilla_model_is_resolved_to_textures_that_exist() {
    let listed = std::fs::read_to_string(corpus("blockstates/vanilla-26.2/textures.txt")).unwrap();
    let listed: BTreeSet<&str> = listed.lines().chain(["minecraft:missingno"]).collect();
    assert!(vanilla::textures().all(|texture| listed.contains(texture.name())));

    let models: Vec<_> = vanilla::models()
        .map(|model| model.geometry().unwrap())
        .collect();
    assert_eq!(models.len(), 2_380);
    assert_eq!(models.iter().filter(|model| model.is_empty()).count(), 59);
    let mut faces = models
        .iter()
        .flat_map(|model| model.elements())
        .flat_map(|element| element.faces());
    assert!(faces.all(|face| face.texture.name() != "minecraft:missingno"));
}

/// Compares the one block of a mod's file with its oracle, and gives the number of its states.
fn assert_equals_oracle<P: Pack>(folder: &str, name: &str) -> usize {
    let oracle = read_json(&corpus(&format!("blockstates/mods/{folder}/oracle.json")));
    for (properties, parts) in oracle_states(&oracle[name]) {
        let any = AnyState::<P>::from_properties(name, properties).unwrap();
        assert_eq!(generated(any.parts()), parts, "{any}");
    }
    assert_eq!(
        AnyState::<P>::all().count(),
        items(&oracle[name]["states"]).len(),
        "{name}"
    );
    AnyState::<P>::all().count()
}

#[test]
fn every_valid_mod_file_equals_its_oracle() {
    assert_eq!(MOD_FILES.iter().map(|check| check()).sum::<usize>(), 2_072);
}

/// Each model of the pack is named after the draw that selects it.
fn assert_draws<P: Pack>(era: &str) {
    let vectors = read_json(&corpus("blockstates/random-vectors.json"));
    assert_eq!(items(&vectors["vectors"]).len(), 200);
    for vector in items(&vectors["vectors"]) {
        let [x, y, z] = serde_json::from_value(vector["pos"].clone()).unwrap();
        for (kind, parts) in [("variant", 1), ("part", 2)] {
            for (total, draw) in items(&vectors["totals"])
                .iter()
                .zip(items(&vector[format!("{kind}_{era}")]))
            {
                let state: AnyState<P> = format!("draw:{kind}_{total}").parse().unwrap();
                let drawn: Vec<&str> = state
                    .models_at(x, y, z)
                    .map(|choice| choice.model().name())
                    .collect();
                assert_eq!(
                    drawn,
                    vec![format!("draw:{}", draw.as_i64().unwrap().max(0)); parts],
                    "{state} {era} at {x} {y} {z}"
                );
            }
        }
    }
}

#[test]
fn draws_equal_those_of_javas_generator() {
    assert_draws::<old::Pack>("old");
    assert_draws::<new::Pack>("new");
}
