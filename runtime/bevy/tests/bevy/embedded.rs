//! Embedded files as an asset source.

use std::path::Path;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::prelude::*;
use bevy_platform::future::block_on;
use prebake_bevy::EmbeddedAssets;

prebake::include_files!(mod files = "assets/signs");

#[test]
fn each_source_has_the_files_and_their_settings() {
    let assets = EmbeddedAssets::new(files::ALL);
    let mut app = App::new();
    app.add_plugins((assets.clone(), assets.named("signs")));
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));

    let server = app.world().resource::<AssetServer>();
    for source in [None, Some("signs")] {
        let reader = server.get_source(source).unwrap().reader();
        let path = Path::new("inn.txt");
        let mut bytes = Vec::new();
        block_on(block_on(reader.read(path)).unwrap().read_to_end(&mut bytes)).unwrap();
        assert_eq!(bytes, b"The Plough\n");
        assert_eq!(
            block_on(reader.read_meta_bytes(path)).unwrap(),
            b"its settings\n"
        );
    }
}

#[test]
#[should_panic = "add `EmbeddedAssets` before `DefaultPlugins`"]
fn adding_it_too_late_says_so() {
    App::new().add_plugins((AssetPlugin::default(), EmbeddedAssets::new(files::ALL)));
}
