//! What resource packs in memory come to. The Cargo package is `/game`.

mod archives;
mod atlas;
mod atlas_files;
mod messages;
mod stacks;
mod third_party;

use std::path::PathBuf;
use std::sync::Arc;

use prebake_formats::Loader;
use prebake_formats::blockstate::encode::Encoded;
use prebake_formats::blockstate::{Options, Pack, Request};
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;

/// A model of one face, whose texture is `demo:block/lamp`.
const LAMP: &str = r##"{
    "textures": {"top": "demo:block/lamp"},
    "elements": [{"from": [0, 0, 0], "to": [16, 8, 16], "faces": {"up": {"texture": "#top"}}}]
}"##;

/// A blockstate file in which every state has this model.
fn always(model: &str) -> String {
    format!(r#"{{"variants": {{"": {{"model": "{model}"}}}}}}"#)
}

/// An RGBA image of this width.
fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let height = u32::try_from(pixels.len()).unwrap() / width;
    encode(width, height, pixels.as_flattened(), |encoder| {
        encoder.set_color(png::ColorType::Rgba);
    })
}

fn encode(
    width: u32,
    height: u32,
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    set_up(&mut encoder);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(data)
        .unwrap();
    file
}

/// The files and the call of a test.
#[derive(Clone)]
struct Project {
    files: Memory,
    packs: Vec<String>,
    options: Options,
}

impl Project {
    /// One pack, `pack`, with the correct block `demo:lamp`.
    fn new() -> Self {
        let empty = Self {
            files: Memory::default(),
            packs: vec!["pack".to_owned()],
            options: Options {
                quads: true,
                ..Options::default()
            },
        };
        empty
            .demo("blockstates/lamp.json", always("demo:block/lamp"))
            .demo("models/block/lamp.json", LAMP)
            .demo("textures/block/lamp.png", png(1, &[[1, 2, 3, 255]]))
    }

    fn file(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.write(format!("/game/{path}"), content);
        self
    }

    /// Writes a file of the namespace `demo` in `pack`.
    fn demo(self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.file(&format!("pack/assets/demo/{path}"), content)
    }

    /// Replaces some text of the lamp's model.
    fn lamp_with(self, from: &str, to: &str) -> Self {
        assert!(LAMP.contains(from));
        self.demo("models/block/lamp.json", LAMP.replace(from, to))
    }

    /// Writes the settings of `[blockstates]`.
    fn config(self, settings: &str) -> Self {
        self.file("prebake.toml", format!("[blockstates]\n{settings}"))
    }

    fn stack(mut self, packs: &[&str]) -> Self {
        self.packs = packs.iter().map(ToString::to_string).collect();
        self
    }

    fn with_atlas(mut self) -> Self {
        self.options.atlas = true;
        self
    }

    /// Reads the packs, and asserts that there is one message for each list, with all of its pieces.
    /// A message starts with `Error` or `Warning`.
    #[track_caller]
    fn says(self, expected: &[&[&str]]) -> Outcome {
        let mut loader = Loader::new(Arc::new(self.files), Site::new("/game"));
        let pack = Pack::read(&mut loader, Request::Packs(&self.packs), &self.options);
        let all = loader.diagnostics.sorted().into_iter();
        let said: Vec<String> = all
            .map(|one| format!("{:?}: {}", one.severity, one.render(&loader.sources)))
            .collect();
        assert_eq!(said.len(), expected.len(), "{}", said.join("\n"));
        for (message, pieces) in said.iter().zip(expected) {
            for piece in *pieces {
                assert!(message.contains(piece), "no {piece:?} in {message}");
            }
        }
        let mut quads = 0;
        if !loader.diagnostics.has_errors() {
            quads = Encoded::new(&pack, &self.options).quads.quads.bytes().len() / 8;
        }
        Outcome {
            pack,
            quads,
            watched: loader.named_files(),
        }
    }
}

struct Outcome {
    pack: Pack,
    /// How many rows of quads are baked.
    quads: usize,
    watched: Vec<PathBuf>,
}

impl Outcome {
    fn blocks(&self) -> Vec<String> {
        self.pack
            .blocks
            .iter()
            .map(|block| block.name.to_string())
            .collect()
    }

    /// The models of each state of `demo:lamp`, without their namespaces and folders.
    fn models(&self) -> Vec<String> {
        let mut blocks = self.pack.blocks.iter();
        let lamp = blocks
            .find(|block| block.name.to_string() == "demo:lamp")
            .unwrap();
        let models = |state| {
            let choices = lamp.parts_of(state).flat_map(|part| &part.choices);
            let names = choices.filter_map(|choice| choice.model.path.rsplit('/').next());
            names.collect::<Vec<_>>().join("+")
        };
        (0..lamp.states.len()).map(models).collect()
    }

    fn textures(&self) -> Vec<String> {
        self.pack.textures.iter().map(ToString::to_string).collect()
    }

    /// The pixels of each frame of the first texture.
    fn frames(&self) -> Vec<Vec<[u8; 4]>> {
        let atlas = self.pack.atlas.as_ref().unwrap();
        let pixels = atlas.pixels.as_chunks().0;
        let frames = atlas.sprites[0].frames.iter().map(|frame| {
            let row =
                |y: u32| &pixels[(y * atlas.width + frame.x) as usize..][..frame.width as usize];
            (frame.y..frame.y + frame.height)
                .flat_map(row)
                .copied()
                .collect()
        });
        frames.collect()
    }
}
