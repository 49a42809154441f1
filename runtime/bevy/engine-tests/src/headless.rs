//! An app without a window, and pictures of what it draws.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::settings::WgpuSettings;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use prebake_bevy::EmbeddedAssets;

/// Whether an app draws. Mesa's software driver will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Gpu {
    Off,
    On,
}

/// An app that is ready to update. It loads from `folder`, and a frame lasts 20 ms.
pub fn app(folder: &str, gpu: Gpu, plugin: impl Plugin) -> App {
    finish(App::new(), folder, gpu, plugin)
}

/// An [`app`] that has no folder to load from.
pub fn app_with(assets: EmbeddedAssets, gpu: Gpu, plugin: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins(assets);
    finish(app, "nowhere", gpu, plugin)
}

fn finish(mut app: App, folder: &str, gpu: Gpu, plugin: impl Plugin) -> App {
    let mut settings = WgpuSettings::default();
    if gpu == Gpu::Off {
        settings.backends = None;
    }
    let plugins = DefaultPlugins
        .set(AssetPlugin {
            file_path: folder.to_owned(),
            ..default()
        })
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<LogPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>();
    app.add_plugins((plugins, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        20,
    )));
    app.finish();
    app.cleanup();
    app
}

/// Updates the app until `condition` holds.
#[track_caller]
pub fn run_until(app: &mut App, mut condition: impl FnMut(&mut World) -> bool) {
    let start = Instant::now();
    while !condition(app.world_mut()) {
        assert!(
            start.elapsed() < Duration::from_mins(2),
            "it never happened"
        );
        app.update();
    }
}

/// An image that cameras draw into.
pub struct Canvas(Handle<Image>);

/// How many frames Bevy takes to upload new assets and draw them.
const SETTLING_FRAMES: usize = 6;

impl Canvas {
    pub fn new(world: &mut World, width: u32, height: u32) -> Self {
        let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        Self(world.add_asset(image))
    }

    /// What to give a camera.
    #[must_use]
    pub fn target(&self) -> RenderTarget {
        self.0.clone().into()
    }

    /// Takes a picture, saves it to be looked at, and gives its pixels.
    pub fn capture(&self, app: &mut App, path: &Path) -> Vec<[u8; 3]> {
        (0..SETTLING_FRAMES).for_each(|_| app.update());
        let (sender, receiver) = mpsc::channel();
        let send = move |shot: On<ScreenshotCaptured>| sender.send(shot.image.clone()).unwrap();
        app.world_mut()
            .spawn(Screenshot::image(self.0.clone()))
            .observe(send);
        let mut image = None;
        run_until(app, |_| {
            image = receiver.try_recv().ok();
            image.is_some()
        });
        let picture = image.unwrap().try_into_dynamic().unwrap().to_rgb8();
        picture.save(path).unwrap();
        picture.pixels().map(|pixel| pixel.0).collect()
    }
}
