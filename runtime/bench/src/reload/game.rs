//! The program of the `reload` benchmark. It spawns as many instances as its argument says, and prints
//! the seconds of each measurement after its kind.

#![allow(dead_code)]

use std::time::{Duration, Instant};
use std::{env, fs, thread};

use prebake::{Components, FromAsset, Scene, Spawner, hecs, include_prefabs};
use prebake_reload::{Outcome, Reloader};

#[derive(FromAsset)]
struct Light {
    color: [f32; 3],
    intensity: u32,
}

#[derive(Components)]
struct Game {
    scene: Scene,
    name: String,
    light: Light,
    health: u32,
    loot: Vec<&'static str>,
}

include_prefabs!(mod prefabs: Game = "assets");

const SAVES: u32 = 31;
const POLLS: u32 = 10_000;

fn main() {
    let instances: usize = env::args().nth(1).unwrap().parse().unwrap();
    let all = prefabs::AnyPrefab::ALL;
    let mut world = hecs::World::new();
    for &prefab in all.iter().cycle().take(instances) {
        Spawner::new(prefab, &mut world).spawn();
    }
    if env::args().len() > 2 {
        return;
    }

    let mut reloader = Reloader::new();
    // The first save waits for the reading of all the files, which a start takes.
    let mut intensity = 2000;
    save(&mut world, &mut reloader, "level0", intensity);
    for round in 0..SAVES {
        for (kind, prefabs_reached) in [("level", 1), ("prop", 10)] {
            intensity += 1;
            let time = save(&mut world, &mut reloader, &format!("{kind}{}", round % 2), intensity);
            let lights = world.query_mut::<&Light>().into_iter();
            let changed = lights.filter(|light| light.intensity == intensity).count();
            assert_eq!(changed, instances / all.len() * prefabs_reached);
            println!("{kind} {}", time.as_secs_f64());
        }
        let start = Instant::now();
        for _ in 0..POLLS {
            assert!(reloader.poll(&mut world).is_empty());
        }
        println!("idle {}", (start.elapsed() / POLLS).as_secs_f64());
    }
}

/// Changes a prefab's own light, and gives the time until the world has followed.
fn save(world: &mut hecs::World, reloader: &mut Reloader, name: &str, intensity: u32) -> Duration {
    let path = format!("{}/assets/{name}.prefab", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap();
    let (before, _) = text.rsplit_once("intensity").unwrap();
    let start = Instant::now();
    fs::write(&path, format!("{before}intensity: {intensity}}}}}\n")).unwrap();
    loop {
        if let Some(change) = reloader.poll(world).first() {
            assert_eq!(change.outcome(), Outcome::Reloaded, "{change}");
            return start.elapsed();
        }
        thread::sleep(Duration::from_micros(500));
    }
}
