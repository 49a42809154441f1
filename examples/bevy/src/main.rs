//! The village's prefabs in a headless Bevy app.
//!
//! `components` maps the keys of the files to Bevy components, and `play` spawns the prefabs and
//! plays a day. `engine` stands for a third party's crate, whose component a prefab fills in.
//!
//! With `--watch` it goes on running, and the lamps follow each save of their prefab.

mod components;
mod engine;
mod play;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy_app::{App, ScheduleRunnerPlugin, TaskPoolPlugin, Update};
use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_transform::TransformPlugin;
use prebake_reload::ReloadPlugin;

use crate::components::Light;
use crate::engine::{Image, ImageLoader, Textured};
use crate::play::Diary;

fn app() -> App {
    // The folder of the package `village` is Bevy's default source.
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../village/assets").to_owned();
    let asset_plugin = AssetPlugin {
        file_path,
        ..Default::default()
    };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), asset_plugin, TransformPlugin))
        .init_asset::<Image>()
        .register_asset_loader(ImageLoader)
        .add_plugins(play::plugin);
    app
}

fn main() {
    let mut app = app();
    for _hour in 0..24 {
        app.update();
    }

    let world = app.world_mut();
    println!("{}", world.resource::<Diary>().lines.join("\n"));
    for Textured { image, repeats } in world.query::<&Textured>().iter(world) {
        let images = world.resource::<Assets<Image>>();
        let bytes = images.get(image).map_or(0, |image| image.0.len());
        println!("the walls show an image of {bytes} bytes {repeats} times");
    }

    if std::env::args().any(|argument| argument == "--watch") {
        let frames = ScheduleRunnerPlugin::run_loop(Duration::from_millis(16));
        app.add_plugins((ReloadPlugin, frames))
            .add_systems(Update, show_lights)
            .run();
    }
}

/// A reload writes only what differs in the file, so Bevy's change detection tells what that was.
fn show_lights(lights: Query<&Light, Changed<Light>>) {
    for Light {
        color, intensity, ..
    } in lights
    {
        println!("a lamp shines {color:?} x {intensity}");
    }
}
