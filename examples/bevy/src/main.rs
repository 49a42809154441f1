//! The village's prefabs in a headless Bevy app.

mod components;
mod engine;
mod play;
#[cfg(test)]
mod tests;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_transform::TransformPlugin;
use engine::{Image, ImageLoader, Textured};

fn app() -> App {
    // The folder of the package `village` is Bevy's default source.
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../village/assets").to_owned();
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin {
            file_path,
            ..Default::default()
        },
        TransformPlugin,
    ));
    app.init_asset::<Image>()
        .register_asset_loader(ImageLoader)
        .add_plugins(play::plugin);
    app
}

fn main() {
    let mut app = app();
    (0..24).for_each(|_| app.update());
    let world = app.world_mut();
    println!("{}", world.resource::<play::Diary>().lines.join("\n"));
    for Textured { image, repeats } in world.query::<&Textured>().iter(world) {
        let bytes = world
            .resource::<Assets<Image>>()
            .get(image)
            .map_or(0, |image| image.0.len());
        println!("the walls show an image of {bytes} bytes {repeats} times");
    }
}
