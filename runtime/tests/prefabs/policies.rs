//! Policies, and lints that a project has waived.

use prebake::hecs::World;
use prebake::{Components, FromAsset, Scene, include_prefab};

use crate::baked;

#[derive(Components)]
struct Game {
    scene: Scene,
    light: u8,
    visible: Visible,
    haunted: Haunted,
    #[asset(default = full)]
    fuel: u32,
    label: String,
    flicker: Flicker,
}

fn full() -> u32 {
    100
}

#[derive(FromAsset, Debug, PartialEq)]
struct Visible;

#[derive(FromAsset, Debug, PartialEq)]
struct Haunted;

#[derive(FromAsset, Debug, PartialEq)]
struct Flicker {
    rate: Option<u8>,
}

include_prefab!(struct Lamps: Game = "./assets/policies/lamps.prefab");
include_prefab!(
    struct Sloppy: Game = "./assets/policies/sloppy.prefab",
    config = "./assets/policies/lenient.toml",
);

#[test]
fn an_optional_member_is_present_unless_it_is_a_false_marker() {
    assert_eq!(baked::<u32>(Lamps), [100, 5, 9]);
    assert_eq!(baked::<String>(Lamps), ["", "porch"]);
    assert_eq!(
        baked::<Flicker>(Lamps),
        [Flicker { rate: None }, Flicker { rate: Some(3) }]
    );
    assert_eq!(baked::<Visible>(Lamps), [Visible]);
}

#[test]
fn an_included_policy_adds_its_members() {
    assert_eq!(baked::<Scene>(Lamps), [Scene::IDENTITY; 2]);
}

#[test]
fn a_marker_needs_no_policy() {
    assert_eq!(baked::<Haunted>(Lamps), [Haunted]);
}

#[test]
fn waived_mistakes_leave_the_rest_intact() {
    assert_eq!(baked::<u32>(Sloppy), [5]);
    assert_eq!(baked::<Flicker>(Sloppy), [Flicker { rate: Some(3) }]);
    assert_eq!(baked::<u8>(Sloppy), [4]);
    assert_eq!(Sloppy::spawn(&mut World::new()).tags.a.len(), 1);
}
