//! The programs whose builds [`scale`](super) measures.

use std::fmt::Write;

use crate::Result;
use crate::workspace::Workspace;

/// A `main.rs` with its assets.
pub struct Program {
    code: String,
    /// The name and the content of each file in `assets`.
    assets: Vec<(String, String)>,
    /// What its build must fail with, if it must.
    pub error: Option<&'static str>,
}

impl Program {
    fn new(code: &str) -> Self {
        Self {
            code: format!(
                "#![allow(dead_code, unused_imports)]\nuse std::hint::black_box;\nuse prebake::*;\n{code}"
            ),
            assets: Vec::new(),
            error: None,
        }
    }

    fn with(mut self, name: &str, content: String) -> Self {
        self.assets.push((name.to_owned(), content));
        self
    }

    /// Makes it all that a package has.
    pub fn write(&self, workspace: &Workspace, package: &str) -> Result {
        workspace.remove(&format!("{package}/src"));
        workspace.remove(&format!("{package}/assets"));
        workspace.put(&format!("{package}/src/main.rs"), &self.code)?;
        for (name, content) in &self.assets {
            workspace.put(&format!("{package}/assets/{name}"), content)?;
        }
        Ok(())
    }
}

/// Whether a program's asset has its mistakes.
#[derive(Clone, Copy, PartialEq)]
pub enum Mistakes {
    Made,
    Mended,
}

/// What `piece` gives for each number below `count`, with `separator` between.
fn join(count: usize, separator: &str, piece: impl FnMut(usize) -> String) -> String {
    (0..count).map(piece).collect::<Vec<_>>().join(separator)
}

/// A folder of 300 prefabs of 10 entities, which have so many sets of 24 components. The program
/// spawns any of them alone, in a batch and through a `World`.
pub fn sets(count: usize) -> Program {
    const KINDS: [(&str, &str); 4] = [
        (
            "{ value: f32, limits: [f32; 2] }",
            "{value: 1.5 limits: {0 9}}",
        ),
        ("{ count: u32, bonus: Option<u8> }", "{count: 3 bonus: 1}"),
        ("{ name: String }", "{name: thing}"),
        ("{ steps: Vec<u16> }", "{steps: {1 2 3}}"),
    ];
    const COMPONENTS: usize = 24;
    let types = join(COMPONENTS, "\n", |at| {
        format!(
            "#[derive(FromAsset)] struct C{at} {}",
            KINDS[at % KINDS.len()].0
        )
    });
    let keys = join(COMPONENTS, ", ", |at| format!("c{at}: C{at}"));
    let mut program = Program::new(&format!(
        "{types}
        #[derive(Components)] struct Game {{ scene: Scene, {keys} }}
        include_prefabs!(mod all: Game = \"assets\");
        fn main() {{
            let prefab = black_box(all::AnyPrefab::ALL)[0];
            let mut world = World::new();
            prefab.spawn(world.ecs_mut());
            prefab.spawner(world.ecs_mut()).spawn_many(100);
            world.create_instance(prefab).spawn();
            world.step();
            black_box(world);
        }}"
    ));

    let mut random = fastrand::Rng::with_seed(1);
    let mut sets = std::collections::BTreeSet::new();
    while sets.len() < count {
        let len = random.usize(3..=7);
        let mut set = random.choose_multiple(0..COMPONENTS, len);
        set.sort_unstable();
        sets.insert(set);
    }
    let mut sets = sets.iter().cycle();
    for prefab in 0..300 {
        let mut text = String::new();
        for (position, set) in sets.by_ref().take(10).enumerate() {
            let data = join(set.len(), " ", |at| {
                format!("c{}: {}", set[at], KINDS[set[at] % KINDS.len()].1)
            });
            let mount = if position == 0 {
                "tag: root"
            } else {
                "mount: 1"
            };
            _ = writeln!(text, "---\ndata: {{scene: {{}} {data}}}\n{mount}");
        }
        program = program.with(&format!("p{prefab}.prefab"), text);
    }
    program
}

/// A square of tiles, as both JSON and Rust write it.
fn grid(side: usize, mut tile: impl FnMut() -> String) -> String {
    let rows = join(side, ",\n", |_| {
        format!("[{}]", join(side, ", ", |_| tile()))
    });
    format!("[{rows}]")
}

fn tiles(side: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    grid(side, || random.u8(..200).to_string())
}

pub fn map(side: usize) -> Program {
    Program::new(r#"fn main() { black_box(include_data!(Vec<Vec<u8>> = "assets/map.json")); }"#)
        .with("map.json", tiles(side))
}

pub fn literal_map(side: usize) -> Program {
    let tiles = tiles(side);
    Program::new(&format!(
        "static MAP: [[u8; {side}]; {side}] = {tiles};\nfn main() {{ black_box(&MAP); }}"
    ))
}

/// A map of an enum's variants, as a literal and as a file.
pub fn maps_of_words() -> [Program; 2] {
    const GROUNDS: [&str; 6] = ["Grass", "Water", "Rock", "Sand", "Snow", "Road"];
    let grounds = |spell: fn(&str) -> String| {
        let mut random = fastrand::Rng::with_seed(1);
        grid(512, || spell(GROUNDS[random.usize(..GROUNDS.len())]))
    };
    let ground = format!("enum Ground {{ {} }}", GROUNDS.join(", "));
    let literal = Program::new(&format!(
        "{ground}\nstatic MAP: [[Ground; 512]; 512] = {};\nfn main() {{ black_box(&MAP); }}",
        grounds(|name| format!("Ground::{name}"))
    ));
    let included = Program::new(&format!(
        "#[derive(FromAsset)] {ground}
        fn main() {{ black_box(include_data!(Vec<Vec<Ground>> = \"assets/map.json\")); }}"
    ));
    let words = grounds(|name| format!("{:?}", name.to_lowercase()));
    [literal, included.with("map.json", words)]
}

/// The types of a table's rows. Each program says what a `List` is.
const ITEM: &str = "
    DERIVE struct Need { item: &'static str, count: u8 }
    DERIVE struct Item {
        name: &'static str, price: u32, weight: f32, tags: List<&'static str>, stats: [u8; 6],
        recipe: List<Need>,
    }";

/// Items of about twenty values.
pub fn table(items: usize) -> Program {
    let text = join(items, "\n", |item| {
        format!(
            "[item_{item}]\nname = 'Item {item}'\nprice = {item}\nweight = {}.5\n\
             tags = ['metal', 'rare']\nstats = [1, 2, 3, 4, 5, {}]\n\
             recipe = [{{item = 'item_{}', count = 2}}, {{item = 'item_1', count = 1}}]",
            item % 40,
            item % 200,
            item / 2,
        )
    });
    let types = ITEM.replace("DERIVE", "#[derive(FromAsset)]");
    Program::new(&format!(
        "{types}\ntype List<T> = Vec<T>;\ntype Items = std::collections::BTreeMap<&'static str, Item>;
        fn main() {{ black_box(include_data!(Items = \"assets/items.toml\")); }}"
    ))
    .with("items.toml", text)
}

/// The same items in a static, which is the literal that rustc builds fastest.
pub fn literal_table(items: usize) -> Program {
    let rows = join(items, ",\n", |item| {
        format!(
            r#"("item_{item}", Item {{ name: "Item {item}", price: {item}, weight: {}.5,
            tags: &["metal", "rare"], stats: [1, 2, 3, 4, 5, {}], recipe: &[
            Need {{ item: "item_{}", count: 2 }}, Need {{ item: "item_1", count: 1 }}] }})"#,
            item % 40,
            item % 200,
            item / 2,
        )
    });
    let types = ITEM.replace("DERIVE", "");
    Program::new(&format!(
        "{types}\ntype List<T> = &'static [T];\nstatic ITEMS: &[(&str, Item)] = &[{rows}];
        fn main() {{ black_box(ITEMS); }}"
    ))
}

/// A program that spawns `level.prefab`.
fn level(text: String) -> Program {
    Program::new(
        "#[derive(FromAsset)] enum Kind { Point, Spot }
        #[derive(FromAsset)]
        struct Light { kind: Kind, color: [f32; 4], intensity: f32, range: Option<f32> }
        #[derive(Components)] struct Game { scene: Scene, light: Light, health: u32 }
        include_prefab!(struct Level: Game = \"assets/level.prefab\");
        fn main() { black_box(Level::spawn(&mut hecs::World::new())); }",
    )
    .with("level.prefab", text)
}

/// An entity with a light.
fn lamp(height: usize) -> String {
    format!(
        "---\ndata:\n  scene: {{t: {{0 {height} 0}}}}\n  \
         light: {{kind: point color: {{1 0.5 0.25 1}} intensity: {height}.5 range: 8}}\n"
    )
}

/// A level that places one tree of ten entities so many times.
pub fn forest(trees: usize) -> Program {
    let branches = join(9, "", |height| lamp(height) + "mount: 1\n");
    let tree = format!("---\ndata: {{scene: {{}} health: 90}}\ntag: tree\n{branches}");
    let place = |x| format!("---\nprefab: tree.prefab\ndata: {{scene: {{t: {{{x} 0 0}}}}}}\n");
    level(join(trees, "", place)).with("tree.prefab", tree)
}

/// A level in which each entity has a tag of its own.
pub fn tags(count: usize) -> Program {
    level(join(count, "", |at| {
        format!("---\ndata: {{health: {at}}}\ntag: marker_{at}\n")
    }))
}

/// A level of 527 lights, each with one of three mistakes.
pub fn lights(mistakes: Mistakes) -> Program {
    const TYPOS: [[&str; 2]; 3] = [
        ["intensity", "intensty"],
        ["point", "piont"],
        ["8}", "far}"],
    ];
    if mistakes == Mistakes::Mended {
        return level(join(527, "", lamp));
    }
    let text = join(527, "", |at| {
        let [right, wrong] = TYPOS[at % TYPOS.len()];
        let lamp = lamp(at);
        let (start, end) = lamp.rsplit_once(right).unwrap_or_default();
        format!("{start}{wrong}{end}")
    });
    Program {
        error: Some("more than 40 mistakes"),
        ..level(text)
    }
}

/// A list that names 20 of 1,000 variants with similar names.
pub fn loot(mistakes: Mistakes) -> Program {
    const WORDS: [&str; 3] = [
        "Iron Gold Oak Frost Ember Bone Silk Jade Storm Ash",
        "Sword Axe Bow Helm Ring Boots Shield Staff Cloak Spear",
        "Minor Lesser Common Fine Greater Rare Epic Ancient Cursed Holy",
    ];
    let words = |number: usize| {
        let digits = [number / 100, number / 10 % 10, number % 10];
        let words = WORDS.iter().zip(digits);
        words
            .filter_map(|(words, digit)| words.split(' ').nth(digit))
            .collect::<Vec<_>>()
    };
    let variants = join(1000, ", ", |number| words(number).concat());
    let names = join(20, ", ", |at| {
        let mut name = words(at * 49 + 13).join("_").to_lowercase();
        if mistakes == Mistakes::Made {
            name.remove(5 + at % 4);
        }
        format!("{name:?}")
    });
    let program = Program::new(&format!(
        "#[derive(FromAsset)] enum Item {{ {variants} }}
        fn main() {{ black_box(include_data!(Vec<Item> = \"assets/loot.json\")); }}"
    ));
    Program {
        error: (mistakes == Mistakes::Made).then_some("20 mistakes"),
        ..program.with("loot.json", format!("[{names}]"))
    }
}
