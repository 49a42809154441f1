//! Reloading in a Bevy app.

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::{Local, Message, World};
use prebake::__private::reload::{IS_ON, Target};

use crate::{Change, Outcome, ReloadWorld, Reloader, hub};

/// Polls at the start of each frame. It prints each [`Change`], and writes it as a message.
///
/// ```
/// # use bevy_app::{App, Update};
/// # use bevy_ecs::prelude::*;
/// use prebake_reload::{Change, ReloadPlugin};
///
/// fn refresh_prices(mut changes: MessageReader<Change>) {
///     for change in changes.read() {
///         if change.asset() == "assets/items.csv" { /* .. */ }
///     }
/// }
///
/// App::new().add_plugins(ReloadPlugin).add_systems(Update, refresh_prices);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ReloadPlugin;

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Change>();
        if IS_ON {
            hub::expect_bevy();
            app.add_systems(First, poll);
        }
    }
}

impl Message for Change {}

impl ReloadWorld for World {
    fn __target(&mut self) -> &mut impl Target {
        hub::expect_bevy();
        prebake_bevy::__private::target(self)
    }
}

fn poll(world: &mut World, mut reloader: Local<'_, Reloader>) {
    let changes = reloader.poll(world);
    if changes
        .iter()
        .any(|change| change.outcome() == Outcome::Reloaded)
    {
        prebake_bevy::__private::refresh_files(world);
    }
    for change in changes {
        eprintln!("{change}");
        world.write_message(change);
    }
}
