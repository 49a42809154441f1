//! The plugin, in an app.

use std::io;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::Reader;
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoader, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use prebake::{include_files, include_prefab};
use prebake_bevy::EmbeddedAssets;
use prebake_bevy::prelude::*;
use prebake_reload::{Change, ReloadPlugin};

use crate::playtest::{Playtest, until};
use crate::{Game, Health, Light};

#[test]
fn the_plugin_writes_a_message_and_only_what_differs_counts_as_changed() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/plugin/prefabs/torch.prefab");
    let files = Playtest::new("plugin");
    let mut app = App::new();
    app.add_plugins(ReloadPlugin);
    let [torch] = app.world_mut().spawn_prefab(Torch).tags.torch;
    app.update();

    files.edit("prefabs/torch.prefab", "800", "900");
    until(|| {
        app.update();
        let mut changes = app.world_mut().resource_mut::<Messages<Change>>();
        changes
            .drain()
            .find(|change| change.asset().ends_with("plugin/prefabs/torch.prefab"))
    });
    let torch = app.world().entity(torch);
    let light = torch.get_ref::<Light>().unwrap();
    let health = torch.get_ref::<Health>().unwrap();
    assert_eq!(light.0, 900);
    assert_ne!(light.last_changed(), light.added());
    assert_eq!(health.last_changed(), health.added());
}

#[derive(Asset, TypePath)]
struct Sign(Vec<u8>);

#[derive(TypePath)]
struct SignLoader;

impl AssetLoader for SignLoader {
    type Asset = Sign;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Sign> {
        let mut sign = Sign(Vec::new());
        reader.read_to_end(&mut sign.0).await.map(|_| sign)
    }
}

#[test]
fn bevy_loads_an_embedded_file_again() {
    include_files!(mod art = "$OUT_DIR/embedded/art");
    let files = Playtest::new("embedded");
    let mut app = App::new();
    app.add_plugins((
        EmbeddedAssets::new(art::ALL),
        TaskPoolPlugin::default(),
        AssetPlugin::default(),
        ReloadPlugin,
    ))
    .init_asset::<Sign>()
    .register_asset_loader(SignLoader);
    let sign: Handle<Sign> = app.world().resource::<AssetServer>().load("sign.txt");
    let mut wait_for = |text: &[u8]| {
        until(|| {
            app.update();
            (app.world().resource::<Assets<Sign>>().get(&sign)?.0 == text).then_some(())
        });
    };
    wait_for(b"The Plough\n");
    files.write("art/sign.txt", "The Harrow");
    wait_for(b"The Harrow");
}
