//! Typed states and `AnyState`, for a stack of packs with a report.

use std::collections::HashSet;

use blocks::AnyState;
use blocks::demo::{lamp, stone, torch};
use prebake::blockstate::StateError;

prebake::include_blockstates!(mod blocks = ["./base", "./overlay"]);

fn models(state: AnyState) -> Vec<&'static str> {
    state
        .parts()
        .flat_map(prebake::blockstate::Part::choices)
        .map(|choice| choice.model().name())
        .collect()
}

#[test]
fn ids_and_defaults_are_the_reports_and_other_blocks_follow() {
    assert_eq!(
        AnyState::all().map(AnyState::id).collect::<Vec<_>>(),
        [5, 6, 7, 8, 20, 21, 22, 23, 24]
    );
    assert_eq!([4, 9, 25, u32::MAX].map(AnyState::from_id), [None; 4]);
    assert_eq!(
        lamp::State::default(),
        lamp::State {
            lit: true,
            power: lamp::Power::new(2).unwrap()
        }
    );
    assert_eq!(lamp::State::DEFAULT.to_any().id(), 6);
    assert_eq!(AnyState::ID_END, 25);
    assert_eq!(
        torch::State::DEFAULT.to_string(),
        "demo:torch[lit=false,power=1]"
    );
    assert_eq!(stone::State::DEFAULT.to_any().block().state_ids(), 20..21);
}

#[test]
fn a_number_is_range_checked() {
    assert_eq!(
        [0, 1, 2, 3].map(|number| lamp::Power::new(number).map(lamp::Power::get)),
        [None, Some(1), Some(2), None]
    );
}

#[test]
fn a_selection_is_a_constant() {
    const NAME: &str = lamp::State::DEFAULT
        .parts()
        .get(0)
        .unwrap()
        .choices()
        .get(0)
        .unwrap()
        .model()
        .name();
    assert_eq!(NAME, "demo:bright");
}

#[test]
fn a_higher_pack_replaces_only_the_states_that_it_covers() {
    let selected: Vec<_> = lamp::State::all()
        .flat_map(|state| models(state.into()))
        .collect();
    assert_eq!(
        selected,
        ["demo:lit", "demo:bright", "demo:dark", "demo:dark"]
    );
    assert_eq!(models(stone::State::DEFAULT.into()), ["demo:a", "demo:b"]);
}

#[test]
fn model_ids_are_dense_and_only_of_models_in_use() {
    let names: Vec<_> = blocks::models()
        .map(prebake::blockstate::Model::name)
        .collect();
    assert_eq!(
        names,
        [
            "demo:a",
            "demo:b",
            "demo:bright",
            "demo:dark",
            "demo:lit",
            "minecraft:builtin/missing"
        ]
    );
    assert!(
        blocks::models()
            .enumerate()
            .all(|(id, model)| model.id() == id && model.geometry().is_none())
    );
}

#[test]
fn a_waived_uncovered_state_selects_the_placeholder() {
    let is_placeholder = |state: torch::State| {
        state
            .models_with(0)
            .all(|choice| choice.model().is_placeholder())
    };
    assert_eq!(
        torch::State::all().map(is_placeholder).collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

#[test]
fn a_callers_number_falls_on_the_weights() {
    let drawn = |number| {
        stone::State::DEFAULT
            .models_with(number)
            .next()
            .unwrap()
            .model()
            .name()
    };
    assert_eq!(
        [0, 1, 2, 3, 5].map(drawn),
        ["demo:a", "demo:a", "demo:b", "demo:a", "demo:b"]
    );
}

#[test]
fn states_round_trip_through_text_and_any_state() {
    for state in lamp::State::all() {
        assert_eq!(state.to_string().parse(), Ok(state));
        assert_eq!(state.to_any().try_into(), Ok(state));
    }
    assert_eq!(lamp::State::all().collect::<HashSet<_>>().len(), 4);
    for text in [
        "lit=false",
        "[lit=false]",
        " demo:lamp[ power = 2, lit = false ] ",
    ] {
        assert_eq!(
            text.parse(),
            Ok(lamp::State {
                lit: false,
                ..Default::default()
            }),
            "{text}"
        );
    }
    assert_eq!("demo:stone".parse(), Ok(stone::State::DEFAULT.to_any()));
}

#[test]
fn what_is_no_state_says_why() {
    let error = |text: &str| text.parse::<AnyState>().unwrap_err().to_string();
    assert_eq!(error("lamp"), "there is no block `lamp`");
    assert_eq!(
        error("demo:lamp[wet=true]"),
        "`demo:lamp` has no property `wet`"
    );
    assert_eq!(
        error("demo:lamp[power=3]"),
        "the property `power` of `demo:lamp` has no value `3`"
    );
    assert_eq!(
        error("demo:lamp[lit=true,lit=true]"),
        "the property `lit` is given twice"
    );
    for text in ["", "lit=true", "demo:lamp[lit]", "demo:lamp[lit=true"] {
        assert_eq!(
            text.parse::<AnyState>(),
            Err(StateError::Malformed(text.into()))
        );
    }
    // The two blocks share a struct.
    let wrong = lamp::State::try_from(torch::State::DEFAULT.to_any()).unwrap_err();
    assert_eq!(
        wrong.to_string(),
        "expected a state of `demo:lamp`, found `demo:torch`"
    );
    assert_eq!("demo:torch".parse::<lamp::State>(), Err(wrong));
}

#[test]
fn a_world_files_unknown_properties_can_be_passed_over() {
    let pairs = [("wet", "true"), ("lit", "false"), ("power", "9")]
        .map(|(name, value)| (name.to_owned(), value));
    assert!(AnyState::from_properties("demo:lamp", &pairs).is_err());
    assert_eq!(
        AnyState::from_known_properties("demo:lamp", pairs),
        "demo:lamp[lit=false]".parse()
    );
}
