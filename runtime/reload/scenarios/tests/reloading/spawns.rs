//! Each way to spawn takes the new version, and its instances follow the next.

use prebake::{include_prefab, include_prefabs};
use prebake_bevy::prelude::*;

use crate::playtest::Playtest;
use crate::worlds::{Worlds, hecs_rows, outline, spawn};
use crate::{Game, TORCH};

fn torches(count: usize, light: u32) -> String {
    vec![format!("torch x2 light{light} health10"); count].join(", ")
}

#[test]
fn single_batched_deferred_and_named_spawns() {
    include_prefabs!(mod prefabs: Game = "$OUT_DIR/paths/prefabs");
    use prefabs::{AnyPrefab, Torch};

    let mut game = Playtest::new("paths");
    game.edit(TORCH, "800", "900");
    game.reloaded(TORCH);

    let worlds = &mut game.worlds;
    spawn!(*worlds, Torch);
    spawn!(*worlds, "torch".parse::<AnyPrefab>().unwrap());
    Torch::spawner(&mut worlds.plain).spawn_many(40);
    for _ in 0..40 {
        worlds.managed.create_instance(Torch).spawn();
    }
    worlds.managed.step();
    worlds.bevy.prefab(Torch).spawn_many(20);
    worlds.bevy.commands().prefab(Torch).spawn_many(19);
    worlds.bevy.commands().spawn_prefab(Torch);
    worlds.bevy.flush();
    assert_eq!(worlds.outline(), torches(42, 900));

    game.edit(TORCH, "900", "950");
    assert_eq!(game.reloaded(TORCH), torches(42, 950));
}

#[test]
fn a_spawn_that_waits_through_a_save_ends_as_the_new_version() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/waiting/prefabs/torch.prefab");
    let mut game = Playtest::new("waiting");
    let mut waiting = Worlds::default();
    Torch::spawn(&mut waiting.plain);
    waiting.managed.create_instance(Torch).spawn();
    waiting.bevy.commands().spawn_prefab(Torch);

    game.edit(
        TORCH,
        "health: 10\n",
        "health: 7\n---\ndata: {label: rock}\n",
    );
    game.reloaded(TORCH);
    waiting.bevy.flush();
    waiting.managed.step();
    waiting.poll(&mut game.reloader);
    assert_eq!(waiting.outline(), "rock, torch x2 light800 health7");
}

#[test]
fn a_pool_gives_the_new_version() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/pooled/prefabs/torch.prefab");
    let mut game = Playtest::new("pooled");
    let shown = |game: &Playtest| outline(&hecs_rows(game.worlds.managed.ecs()));
    let world = &mut game.worlds.managed;
    let [parked, alive] = [(); 2].map(|()| world.create_instance(Torch).pooled().spawn());
    world.step();
    world.remove_instance(&parked);
    world.step();
    world.step();
    assert_eq!(world.parked(Torch), 1);

    game.edit(
        TORCH,
        "health: 10\n",
        "health: 7\n---\ndata: {label: rock}\n",
    );
    game.expect(TORCH, prebake_reload::Outcome::Reloaded);
    let world = &mut game.worlds.managed;
    let new = world.create_instance(Torch).pooled().spawn();
    world.step();
    assert_eq!(
        shown(&game),
        "rock, rock, torch x2 light800 health7, torch x2 light800 health7"
    );

    let world = &mut game.worlds.managed;
    world.remove_instance(&new);
    world.remove_instance(&alive);
    world.step();
    world.step();
    game.worlds.poll(&mut game.reloader);
    assert_eq!(shown(&game), "");
}
