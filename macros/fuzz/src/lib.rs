//! Runs prebake's readers and its const checker as the macros do, on input that nobody would write.
//!
//! They may refuse anything, but must not panic, and each span must lie inside its file, on
//! character boundaries. A [`Read`] stands for a macro call and a [`Project`] for its package. The
//! [`TARGETS`] are for fuzzing, and the [`SHAPES`] for measuring how costs grow.

mod baked;
mod growth;
mod project;
mod read;
mod types;

use std::fs;
use std::path::Path;

pub use growth::{SHAPES, Shape};
pub use project::{Project, files_in};
pub use read::{Outcome, Read};

/// The checkout.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// What one run of the fuzzer tries: some files of `macros/fuzz/project`. An input's first byte
/// picks one of them, and the rest replaces its content.
#[derive(Clone, Copy)]
pub struct Target {
    /// What it tries.
    pub name: &'static str,
    slots: &'static [Slot],
}

/// A file that an input can replace.
struct Slot {
    file: &'static str,
    /// A file of the checkout is a seed if its path has this text, and its extension is the same.
    seeds: &'static str,
    /// The call that reaches the file.
    read: Read,
}

impl Slot {
    fn is_seed(&self, file: &Path) -> bool {
        let relative = file.strip_prefix(ROOT).unwrap();
        let path = relative.to_string_lossy().replace('\\', "/");
        let is_same_format = file.extension() == Path::new(self.file).extension();
        path.ends_with(self.file) || (path.contains(self.seeds) && is_same_format)
    }
}

const fn slot(file: &'static str, seeds: &'static str, read: Read) -> Slot {
    Slot { file, seeds, read }
}

const PACK: Read = Read::Pack("pack");

/// Every target.
pub static TARGETS: [Target; 9] = [
    Target {
        name: "datalist",
        slots: &[slot(
            "main.prefab",
            ".prefab",
            Read::DataList("main.prefab"),
        )],
    },
    Target {
        name: "prefab",
        slots: &[
            slot("main.prefab", ".prefab", Read::Prefab("main.prefab")),
            slot("inner.prefab", ".prefab", Read::Prefab("main.prefab")),
            slot("main.toml", "formats/", Read::Prefab("main.toml")),
            slot("main.json", "formats/", Read::Prefab("main.json")),
            slot("prebake.toml", "prebake.toml", Read::Prefab("main.prefab")),
        ],
    },
    Target {
        name: "checker",
        slots: &[
            slot("data.list", "fuzz/project/data", Read::Data("data.list")),
            slot("data.json", "fuzz/project/data", Read::Data("data.json")),
            slot("data.jsonc", "fuzz/project/data", Read::Data("data.jsonc")),
        ],
    },
    Target {
        name: "ron",
        slots: &[
            slot("data.ron", "assets/formats/", Read::Data("data.ron")),
            slot("data.ron", "assets/formats/", Read::Parse("data.ron")),
            slot("main.ron", "formats/prefabs/", Read::Prefab("main.yaml")),
        ],
    },
    Target {
        name: "yaml",
        slots: &[
            slot("data.yaml", "assets/formats/", Read::Data("data.yaml")),
            slot("data.yaml", "assets/formats/", Read::Parse("data.yaml")),
            slot("main.yaml", "formats/prefabs/", Read::Prefab("main.yaml")),
        ],
    },
    Target {
        name: "csv",
        slots: &[
            slot("data.csv", "fuzz/project/data", Read::Table("data.csv")),
            slot("data.csv", ".csv", Read::Parse("data.csv")),
        ],
    },
    Target {
        name: "gltf",
        slots: &[
            slot("model.gltf", ".gltf", Read::Prefab("model.gltf")),
            slot("model.glb", ".glb", Read::Prefab("model.glb")),
        ],
    },
    Target {
        name: "blockstates",
        slots: &[
            slot(
                "pack/assets/demo/blockstates/inferred.json",
                "/blockstates/",
                PACK,
            ),
            slot("pack/assets/demo/blockstates/lamp.json", "/lamp.json", PACK),
            slot("pack/assets/demo/models/child.json", "/models/", PACK),
            slot("pack/blocks.json", "blocks.json", PACK),
            slot("pack/prebake.toml", "prebake.toml", PACK),
        ],
    },
    Target {
        name: "script",
        slots: &[slot("class.lua", ".lua", Read::Script("class.lua"))],
    },
];

#[expect(clippy::missing_panics_doc, reason = "a panic is what it looks for")]
impl Target {
    /// Inputs to start from.
    #[must_use]
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let folders = [
            "examples",
            "macros/fuzz/project",
            "runtime",
            "ui-tests/cases",
        ];
        let files: Vec<_> = folders
            .iter()
            .flat_map(|folder| files_in(&Path::new(ROOT).join(folder)))
            .collect();
        let mut seeds = Vec::new();
        for (number, slot) in (0..).zip(self.slots) {
            for file in files.iter().filter(|file| slot.is_seed(file)) {
                seeds.push([vec![number], fs::read(file).unwrap()].concat());
            }
        }
        seeds
    }

    /// Reads an input in a copy of the fixture, and says whether it was accepted.
    #[must_use]
    pub fn run(&self, project: &Project, input: &[u8]) -> bool {
        let Some((&number, content)) = input.split_first() else {
            return false;
        };
        let slot = &self.slots[usize::from(number) % self.slots.len()];
        project
            .with(slot.file, content, || slot.read.run(project.path()))
            .is_ok()
    }
}
