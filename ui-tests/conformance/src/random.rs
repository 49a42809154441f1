//! Seeded random blocks, whose files use every form of the format. The build script shares this module.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use fastrand::Rng;
use serde_json::{Map, Value, json};

/// One version on each side of the changes to `!` and `z`.
pub const VERSIONS: [&str; 2] = ["1.20.1", "26.2"];
/// The packs, from the lowest.
pub const PACKS: [&str; 2] = ["base", "overlay"];

const PROPERTIES: [(&str, &[&str]); 5] = [
    ("age", &["1", "2", "3"]),
    ("facing", &["north", "south", "3d", "self"]),
    ("lit", &["true", "false"]),
    ("power", &["0", "15"]),
    ("type", &["true", "false"]),
];

/// A block and its files.
pub struct Block {
    /// The values of each property.
    pub properties: BTreeMap<&'static str, &'static [&'static str]>,
    /// Its file in each pack that has one.
    pub files: Vec<Value>,
}

/// The blocks that go through the macro.
#[must_use]
pub fn sample(version: &str) -> Vec<Block> {
    (0..60).map(|seed| Block::new(seed, version)).collect()
}

/// Writes packs in which block number N is `random:bN`, and a `prebake.toml` that declares them.
///
/// # Errors
/// If a file cannot be written.
pub fn write(folder: &Path, version: &str, blocks: &[Block]) -> io::Result<()> {
    let mut config = format!("blockstates.version = '{version}'\n");
    for lint in ["uncovered-state", "constant-condition", "ignored-key"] {
        _ = writeln!(config, "lints.{lint} = 'allow'");
    }
    for (layer, pack) in PACKS.iter().enumerate() {
        let blockstates = folder.join(pack).join("assets/random/blockstates");
        fs::create_dir_all(&blockstates)?;
        for (number, block) in blocks.iter().enumerate() {
            let path = blockstates.join(format!("b{number}.json"));
            match block.files.get(layer) {
                Some(file) => fs::write(
                    path,
                    format!("{}{file:#}", if number % 7 == 0 { "\u{feff}" } else { "" }),
                )?,
                None => _ = fs::remove_file(path),
            }
        }
    }
    for (number, block) in blocks.iter().enumerate() {
        let properties: Vec<String> = block
            .properties
            .iter()
            .map(|(name, values)| format!("{name} = {values:?}"))
            .collect();
        _ = writeln!(
            config,
            "blockstates.blocks.'random:b{number}' = {{ {} }}",
            properties.join(", ")
        );
    }
    fs::write(folder.join("prebake.toml"), config)
}

impl Block {
    /// A block whose keys do not overlap.
    #[must_use]
    pub fn new(seed: u64, version: &str) -> Self {
        let mut random = Rng::with_seed(seed);
        let properties: Vec<_> = PROPERTIES
            .into_iter()
            .filter(|_| random.u8(..3) > 0)
            .collect();
        let mut writer = Writer {
            random,
            properties: &properties,
            is_new: version == VERSIONS[1],
        };
        let files = (0..writer.random.u8(1..=2))
            .map(|_| writer.file())
            .collect();
        Self {
            properties: properties.iter().copied().collect(),
            files,
        }
    }
}

type Property = (&'static str, &'static [&'static str]);

struct Writer<'a> {
    random: Rng,
    properties: &'a [Property],
    is_new: bool,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    fn several<T>(&mut self, most: u8, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.u8(1..=most)).map(|_| make(self)).collect()
    }

    fn file(&mut self) -> Value {
        let (mut file, form) = (json!({}), self.random.u8(..3));
        if form != 0 {
            file["multipart"] = self.several(4, Self::case).into();
        }
        if form != 1 {
            let mut variants = Map::new();
            self.variants(&mut Vec::new(), self.properties.to_vec(), &mut variants);
            file["variants"] = variants.into();
        }
        file
    }

    /// Splits the states by one free property after another, and leaves some of the pieces out.
    fn variants(
        &mut self,
        key: &mut Vec<String>,
        mut free: Vec<Property>,
        variants: &mut Map<String, Value>,
    ) {
        if free.is_empty() || self.random.u8(..3) == 0 {
            if variants.is_empty() || self.random.u8(..5) > 0 {
                let separator = self.pick(&[",", ",", ",,"]);
                variants.insert(key.join(separator), self.list());
            }
            return;
        }
        let (name, values) = free.swap_remove(self.random.usize(..free.len()));
        for value in values {
            key.push(format!("{name}={}", self.spell(value)));
            self.variants(key, free.clone(), variants);
            key.pop();
        }
    }

    fn spell(&mut self, value: &str) -> String {
        format!(
            "{}{value}",
            if value.parse::<u8>().is_ok() {
                self.pick(&["", "", "0", "+"])
            } else {
                ""
            }
        )
    }

    fn case(&mut self) -> Value {
        let mut case = json!({"apply": self.list()});
        if !self.properties.is_empty() && self.random.u8(..5) > 0 {
            case["when"] = self.condition(3);
        }
        case
    }

    fn condition(&mut self, depth: u8) -> Value {
        if depth > 0 && self.random.bool() {
            return json!({self.pick(&["OR", "AND"]): self.several(3, |writer| writer.condition(depth - 1))});
        }
        let test = |writer: &mut Self| {
            let (name, values) = writer.pick(writer.properties);
            (name, writer.test(values))
        };
        self.several(2, test).into_iter().collect()
    }

    fn test(&mut self, values: &[&str]) -> Value {
        if self.random.u8(..4) == 0 {
            let value = self.pick(values);
            return serde_json::from_str(value).unwrap_or_else(|_| value.into());
        }
        let terms = self.several(3, |writer| {
            let value = writer.pick(values);
            format!(
                "{}{}",
                if writer.is_new {
                    writer.pick(&["", "!"])
                } else {
                    ""
                },
                writer.spell(value)
            )
        });
        if self.is_new {
            terms.join("|")
        } else {
            format!(
                "{}{}",
                self.pick(&["", "!"]),
                terms.join(self.pick(&["|", "||"]))
            )
        }
        .into()
    }

    fn list(&mut self) -> Value {
        if self.random.bool() {
            self.choice()
        } else {
            self.several(3, Self::choice).into()
        }
    }

    fn choice(&mut self) -> Value {
        let mut choice = json!({"model": format!("{}block/m{}", self.pick(&["", ":", "random:"]), self.random.u8(..20))});
        for key in ["x", "y", "z", "uvlock", "weight"] {
            choice[key] = match key {
                _ if self.random.bool() => continue,
                "uvlock" => self.random.bool().into(),
                "weight" => self.random.u8(1..).into(),
                _ => (self.random.i16(-5..=5) * 90).into(),
            };
        }
        choice
    }
}
