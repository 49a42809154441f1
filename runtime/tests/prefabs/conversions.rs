//! Foreign types, through `from` and `with`.

use std::net::Ipv4Addr;
use std::time::Duration;

use prebake::hecs::{Entity, World};
use prebake::{Components, FromAsset, include_prefab};

use crate::{baked, get};

#[derive(Components)]
struct Game {
    #[asset(from = [u8; 4])]
    address: Ipv4Addr,
    #[asset(with = Duration::from_millis, range = 1..)]
    delay: Duration,
    server: Server,
    percent: Fraction,
    #[asset(with = load)]
    sound: Handle,
    playlist: Playlist,
}

include_prefab!(struct Converted: Game = "./assets/values/conversions.prefab");

#[derive(FromAsset, Debug, PartialEq)]
struct Server {
    #[asset(from = u32)]
    mirrors: Vec<Ipv4Addr>,
    #[asset(with = Duration::from_secs)]
    timeouts: Option<Vec<Duration>>,
    #[asset(with = Duration::from_secs)]
    retry: Option<Duration>,
}

#[derive(FromAsset, Debug, PartialEq)]
#[asset(from = Percent)]
struct Fraction {
    value: f32,
}

#[derive(FromAsset)]
struct Percent(u8);

impl From<Percent> for Fraction {
    fn from(Percent(percent): Percent) -> Self {
        Self {
            value: f32::from(percent) / 100.0,
        }
    }
}

#[test]
fn a_component_a_field_or_a_whole_type_is_converted() {
    assert_eq!(baked::<Ipv4Addr>(Converted), [Ipv4Addr::new(192, 0, 2, 1)]);
    assert_eq!(baked::<Duration>(Converted), [Duration::from_millis(250)]);
    assert_eq!(baked::<Fraction>(Converted), [Fraction { value: 0.5 }]);
    let timeouts = Some(vec![Duration::from_secs(1), Duration::from_secs(2)]);
    assert_eq!(
        baked::<Server>(Converted),
        [Server {
            mirrors: vec![Ipv4Addr::new(192, 0, 2, 2)],
            timeouts,
            retry: None
        }]
    );
}

#[derive(Clone, Copy)]
struct Handle(Entity);

#[derive(FromAsset, Clone)]
struct Playlist(#[asset(with = load)] Vec<Handle>);

fn load(name: String, world: &mut World) -> Handle {
    Handle(world.spawn((name,)))
}

#[test]
fn with_may_use_the_world_singly_and_in_a_batch() {
    let mut world = World::new();
    let instances = [
        Converted::spawn(&mut world),
        Converted::spawn_many(&mut world, 50)[49],
    ];
    for &entity in instances.iter().flat_map(prebake::Instance::entities) {
        let name = |Handle(loaded)| get::<String>(&world, loaded);
        assert_eq!(name(get(&world, entity)), "bell");
        let Playlist(tracks) = get(&world, entity);
        let names: Vec<String> = tracks.into_iter().map(name).collect();
        assert_eq!(names, ["one", "two"]);
    }
    assert_eq!(world.len(), 51 * 4);
}
