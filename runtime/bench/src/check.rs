//! The cost of `cargo check`, which is where the macros and the const checker do their work.
//!
//! [`compare`] generates the same entities as prefabs and as Rust literals, and checks both.
//! [`compare_folders`] shows how the time grows with the number of prefabs in a folder.

use std::fmt::{self, Write};

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

const PREFABS: u32 = 200;
const ENTITIES: u32 = 10;
const ROUNDS: u32 = 7;

/// Both crates have these types. Only the one with prefabs derives anything for them.
const TYPES: &str = "
DERIVE pub enum Kind { Directional, Point, Spot }
DERIVE pub struct Light { pub kind: Kind, pub color: [f32; 4], pub intensity: f32, \
    pub range: Option<f32> }
DERIVE pub struct Body { pub mass: f32, pub velocity: [f32; 3], pub fixed: bool }
DERIVE pub struct Health { pub current: u32, pub max: u32 }
DERIVE pub struct Name(pub &'static str);
";

pub fn compare() -> Result {
    let packages = [Package::Literals, Package::Prefabs];
    let workspace = Workspace::create(
        "bench-check",
        &packages.map(|package| [package.name(), PREBAKE]),
    )?;
    let mut full = packages.map(|_| Samples::default());
    let mut edit = packages.map(|_| Samples::default());
    for package in packages {
        package.write(&workspace, 0)?;
        workspace.cargo(&["check", "-p", package.name()])?;
    }
    let mut peak_bytes = [0; 2];
    for round in 0..ROUNDS {
        for (index, package) in packages.into_iter().enumerate() {
            workspace.cargo(&["clean", "-p", package.name()])?;
            let used = full[index].time(|| workspace.cargo(&["check", "-p", package.name()]))?;
            peak_bytes[index] = used.maxrss.max(peak_bytes[index]);
            package.write(&workspace, round + 1)?;
            edit[index].time(|| workspace.cargo(&["check", "-p", package.name()]))?;
        }
    }

    println!("cargo check of {PREFABS} prefabs of {ENTITIES} entities, dependencies built\n");
    println!(
        "{:<18}{:>12}{:>12}{:>8}",
        "", "literals", "prefabs", "ratio"
    );
    for (name, [literals, prefabs]) in [("first check", &full), ("after one edit", &edit)] {
        println!(
            "{name:<18}{:>10.2} s{:>10.2} s{:>8.2}",
            literals.median(),
            prefabs.median(),
            prefabs.ratio_to(literals)
        );
    }
    let [literals, prefabs] = peak_bytes.map(|bytes| bytes / 1_000_000);
    println!("{:<18}{literals:>9} MB{prefabs:>9} MB", "peak memory");
    let ratio = full[1].ratio_to(&full[0]);
    println!(
        "\nprefabs take {ratio:.2} times as long to check as literals (at most 5: {})\n",
        verdict(ratio <= 5.0)
    );
    Ok(())
}

/// One `include_prefabs!` of a growing folder.
pub fn compare_folders() -> Result {
    const SIZES: [u32; 2] = [100, 1000];
    let names = SIZES.map(|size| format!("folder{size}"));
    let workspace = Workspace::create(
        "bench-folders",
        &names.each_ref().map(|name| [name, PREBAKE]),
    )?;
    for (size, name) in SIZES.into_iter().zip(&names) {
        write_folder(&workspace, name, size)?;
    }

    workspace.cargo(&["check", "-p", &names[0]])?;
    let mut samples = SIZES.map(|_| Samples::default());
    for _ in 0..5 {
        for (name, samples) in names.iter().zip(&mut samples) {
            workspace.cargo(&["clean", "-p", name])?;
            samples.time(|| workspace.cargo(&["check", "-p", name]))?;
        }
    }
    let [small, large] = &samples;
    let ratio = large.ratio_to(small);
    println!(
        "cargo check of a folder: {:.2} s for 100 prefabs, {:.2} s for 1,000",
        small.median(),
        large.median()
    );
    println!(
        "ten times the prefabs take {ratio:.2} times as long (at most 10: {})\n",
        verdict(ratio <= 10.0)
    );
    Ok(())
}

/// Writes a package of `size` prefabs. Each also nests a common one, and names the next.
fn write_folder(workspace: &Workspace, name: &str, size: u32) -> Result {
    workspace.put(&format!("{name}/common.prefab"), "---\ndata: {scene: {}}")?;
    let path = |prefab: u32| format!("part{}/p{prefab}", prefab % 10);
    for prefab in 0..size {
        let entities = (1..ENTITIES).map(|at| Entity {
            position: at - 1,
            seed: prefab * ENTITIES + at,
            health: 0,
        });
        let next = path((prefab + 1) % size);
        let nested = format!("---\nprefab: ../../common.prefab\nmount: 1\ndata: {{next: {next}}}");
        let text = entities.map(Entity::datalist).collect::<String>() + &nested;
        workspace.put(&format!("{name}/assets/{}.prefab", path(prefab)), &text)?;
    }
    let types = derived_types().replace("name: Name", "name: Name, next: all::AnyPrefab");
    let code = "include_prefabs!(pub mod all: Game = \"assets\");
            pub fn spawn(world: &mut World, name: &str) { \
                world.create_instance(name.parse::<all::AnyPrefab>().unwrap()).spawn(); }";
    let library = format!("use prebake::*;\n{types}{code}");
    workspace.put(&format!("{name}/src/lib.rs"), &library)
}

/// `TYPES` as a crate with prefabs has them.
fn derived_types() -> String {
    let registry = "#[derive(Components)] pub struct Game { \
                    scene: Scene, light: Light, body: Body, health: Health, name: Name }\n";
    TYPES.replace("DERIVE", "#[derive(FromAsset)]") + registry
}

/// The two crates that [`compare`] checks.
#[derive(Clone, Copy)]
enum Package {
    Literals,
    Prefabs,
}

impl Package {
    fn name(self) -> &'static str {
        match self {
            Self::Literals => "literals",
            Self::Prefabs => "prefabs",
        }
    }

    /// `edit` changes one number of the first prefab.
    fn write(self, workspace: &Workspace, edit: u32) -> Result {
        let mut code = "use prebake::*;\n".to_owned();
        code += &match self {
            Self::Literals => TYPES.replace("DERIVE ", ""),
            Self::Prefabs => derived_types(),
        };
        for prefab in 0..PREFABS {
            let entities = (0..ENTITIES).map(|position| Entity {
                position,
                seed: prefab * ENTITIES + position,
                health: if prefab + position == 0 { edit } else { 0 },
            });
            match self {
                Self::Literals => write_literal_spawn(&mut code, prefab, entities)?,
                Self::Prefabs => {
                    let text: String = entities.map(Entity::datalist).collect();
                    workspace.put(&format!("prefabs/assets/{prefab}.prefab"), &text)?;
                    write_prefab_spawn(&mut code, prefab)?;
                }
            }
        }
        workspace.put(&format!("{}/src/lib.rs", self.name()), &code)
    }
}

/// Writes a function that spawns the entities one by one.
fn write_literal_spawn(
    code: &mut String,
    prefab: u32,
    entities: impl Iterator<Item = Entity>,
) -> fmt::Result {
    writeln!(
        code,
        "pub fn spawn_{prefab}(world: &mut hecs::World) -> [hecs::Entity; {ENTITIES}] {{"
    )?;
    code.extend(entities.map(Entity::literal));
    let names: Vec<String> = (0..ENTITIES)
        .map(|position| format!("e{position}"))
        .collect();
    writeln!(code, "    [{}]\n}}", names.join(", "))
}

/// Writes the macro call for a prefab, and a function that spawns it.
fn write_prefab_spawn(code: &mut String, prefab: u32) -> fmt::Result {
    writeln!(
        code,
        "include_prefab!(pub struct P{prefab}: Game = \"assets/{prefab}.prefab\");"
    )?;
    writeln!(
        code,
        "pub fn spawn_{prefab}(world: &mut hecs::World) -> Instance<P{prefab}> {{ \
         P{prefab}::spawn(world) }}"
    )
}

/// An entity of five components and 32 values, which differ from entity to entity.
#[derive(Clone, Copy)]
struct Entity {
    /// Its index in its prefab.
    position: u32,
    /// The number that its values are made from.
    seed: u32,
    /// The one value that an edit changes.
    health: u32,
}

impl Entity {
    /// The entities of a prefab form a binary tree.
    fn parent(self) -> Option<u32> {
        self.position.checked_sub(1).map(|before| before / 2)
    }

    /// The entity as an entry of a prefab.
    fn datalist(self) -> String {
        let Self {
            seed: n, health, ..
        } = self;
        let kind = ["directional", "point", "spot"][n as usize % 3];
        let mount = self.parent().map_or("tag: root".to_owned(), |parent| {
            format!("mount: {}", parent + 1)
        });
        format!(
            "---
data:
  scene:
    s: 1.{n}
    r: {{0, 0.6, 0, 0.8}}
    t: {{{n}.5, 2, -{n}.25}}
  light:
    kind: {kind}
    color: {{0.{n}, 0.5, 0.25, 1}}
    intensity: {n}.75
    range: 1{n}
  body: {{mass: {n}.125 velocity: {{0, -1.{n}, 0}} fixed: false}}
  health: {{current: {health} max: {n}}}
  name: entity_{n}
{mount}
"
        )
    }

    /// The entity as a statement that spawns it.
    fn literal(self) -> String {
        let Self {
            position,
            seed: n,
            health,
        } = self;
        let kind = ["Directional", "Point", "Spot"][n as usize % 3];
        let parent = self
            .parent()
            .map(|parent| format!("Parent(e{parent}),"))
            .unwrap_or_default();
        format!(
            "    let e{position} = world.spawn((
        Scene {{ scale: [1.{n}; 3], rotation: [0.0, 0.6, 0.0, 0.8], \
            translation: [{n}.5, 2.0, -{n}.25], up: None }},
        Light {{ kind: Kind::{kind}, color: [0.{n}, 0.5, 0.25, 1.0], \
            intensity: {n}.75, range: Some(1{n}.0) }},
        Body {{ mass: {n}.125, velocity: [0.0, -1.{n}, 0.0], fixed: false }},
        Health {{ current: {health}, max: {n} }},
        Name(\"entity_{n}\"),
        {parent}
    ));
"
        )
    }
}
