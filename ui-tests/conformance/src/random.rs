//! Seeded random blocks, whose files use every form of the format.
//!
//! A seed always gives the same block. So the build script, which shares this module, can write
//! packs for the macro, and a test can make the same blocks again to work out what they mean.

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

/// A name and its values.
type Property = (&'static str, &'static [&'static str]);

/// Some of these names and values are no Rust identifiers.
const PROPERTIES: [Property; 5] = [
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
            let byte_order_mark = if number % 7 == 0 { "\u{feff}" } else { "" };
            match block.files.get(layer) {
                Some(file) => fs::write(path, format!("{byte_order_mark}{file:#}"))?,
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
        let mut generator = Generator {
            random,
            properties: &properties,
            is_new: version == VERSIONS[1],
        };
        let files = (0..generator.random.u8(1..=2))
            .map(|_| generator.file())
            .collect();
        Self {
            properties: properties.iter().copied().collect(),
            files,
        }
    }
}

/// Makes up the files of one block.
struct Generator<'a> {
    random: Rng,
    properties: &'a [Property],
    /// Whether the files are for the later of [`VERSIONS`].
    is_new: bool,
}

impl Generator<'_> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    /// From one to `most` items.
    fn several<T>(&mut self, most: u8, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.u8(1..=most)).map(|_| make(self)).collect()
    }

    /// A multipart, variants, or both.
    fn file(&mut self) -> Value {
        let mut file = json!({});
        let form = self.random.u8(..3);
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

    /// A number may be written as `01` or `+1` too.
    fn spell(&mut self, value: &str) -> String {
        if value.parse::<u8>().is_err() {
            return value.to_owned();
        }
        format!("{}{value}", self.pick(&["", "", "0", "+"]))
    }

    /// One entry of a multipart.
    fn case(&mut self) -> Value {
        let mut case = json!({"apply": self.list()});
        if !self.properties.is_empty() && self.random.u8(..5) > 0 {
            case["when"] = self.condition(3);
        }
        case
    }

    fn condition(&mut self, depth: u8) -> Value {
        if depth > 0 && self.random.bool() {
            let operator = self.pick(&["OR", "AND"]);
            let operands = self.several(3, |generator| generator.condition(depth - 1));
            return json!({operator: operands});
        }
        let test = |generator: &mut Self| {
            let (name, values) = generator.pick(generator.properties);
            (name, generator.test(values))
        };
        self.several(2, test).into_iter().collect()
    }

    /// What a condition asks of one property: a bare value, or terms such as `north|!south`.
    fn test(&mut self, values: &[&str]) -> Value {
        if self.random.u8(..4) == 0 {
            let value = self.pick(values);
            return serde_json::from_str(value).unwrap_or_else(|_| value.into());
        }
        // In the later version `!` negates one term, and in the earlier one all of them.
        let terms = self.several(3, |generator| {
            let value = generator.pick(values);
            let negation = if generator.is_new {
                generator.pick(&["", "!"])
            } else {
                ""
            };
            format!("{negation}{}", generator.spell(value))
        });
        if self.is_new {
            return terms.join("|").into();
        }
        let negation = self.pick(&["", "!"]);
        let separator = self.pick(&["|", "||"]);
        format!("{negation}{}", terms.join(separator)).into()
    }

    /// One model, or several to draw from.
    fn list(&mut self) -> Value {
        if self.random.bool() {
            self.choice()
        } else {
            self.several(3, Self::choice).into()
        }
    }

    fn choice(&mut self) -> Value {
        let namespace = self.pick(&["", ":", "random:"]);
        let model = format!("{namespace}block/m{}", self.random.u8(..20));
        let mut choice = json!({"model": model});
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
