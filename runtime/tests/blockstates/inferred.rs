//! With no configuration: properties from the files, odd names, and a pack that overlays the game.

use blocks::minecraft::grass_block;
use blocks::states_::{_3d_pipe, r#type};

// The overlay leaves a state to the game's own file, which is worth a warning.
#[expect(deprecated)]
mod overlay {
    prebake::include_blockstates!(pub mod blocks = "./inferred");
}
use overlay::blocks;

prebake::include_blockstate!(mod pipe = "./inferred/assets/states/blockstates/3d-pipe.json");

#[test]
fn variants_give_the_values_that_they_mention() {
    let first = r#type::State {
        r#type: r#type::Type::Self_,
        state: r#type::State_::new(2).unwrap(),
    };
    assert_eq!(r#type::State::default(), first);
    assert_eq!(r#type::Type::ALL, [r#type::Type::Self_, r#type::Type::_3d]);
    assert_eq!(
        [2, 3, 10].map(|number| r#type::State_::new(number).map(r#type::State_::get)),
        [Some(2), None, Some(10)]
    );
    assert!("type=other".parse::<r#type::State>().is_err());
}

#[test]
fn a_multipart_also_gives_other_which_any_unmentioned_value_parses_to() {
    let other = pipe::State {
        end: pipe::End::Other,
        level: pipe::Level::Other,
        wet: false,
    };
    assert_eq!(pipe::State::default(), other);
    assert_eq!("end=capped,level=9".parse(), Ok(other));
    assert_eq!(other.parts().len(), 0);
    assert_eq!(other.level.get(), 0);
    assert_eq!(pipe::Level::new(9), Some(pipe::Level::Other));
    assert!("[end=open]]".parse::<pipe::State>().is_err());
    assert_eq!(
        "end=other".parse::<pipe::State>().unwrap().end,
        pipe::End::Other_
    );
    assert!(pipe::State::all().all(|state| state.to_string().parse() == Ok(state)));
    assert_eq!(pipe::State::all().len(), 12);
    assert_eq!(_3d_pipe::State::all().len(), 12);
}

#[test]
fn an_overlay_compiles_without_the_games_files() {
    let model = |snowy| {
        grass_block::State { snowy }
            .models_at(0, 0, 0)
            .next()
            .unwrap()
            .model()
    };
    assert_eq!(model(false).name(), "minecraft:block/grass_block");
    assert!(model(true).is_placeholder());
    assert_eq!(
        "grass_block".parse(),
        Ok(grass_block::State::DEFAULT.to_any())
    );
}
