//! Random values go out through serde in four formats, and prebake reads back what serde does.
//!
//! The types have every serde attribute that `#[asset(serde)]` mirrors. Not every format can hold
//! every value: TOML has no null, and serde's own readers fail on some of what its writers write.
//! Such a text is passed over, and the test counts that most are not. `PREBAKE_SEEDS` lengthens it.

mod random;
mod types;

use std::fmt::Debug;
use std::sync::Arc;

use fastrand::Rng;
use prebake::FromAsset;
use prebake_conformance::native;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use random::Random;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Toml,
    Ron,
    Yaml,
}

impl Format {
    fn write(self, value: &impl Serialize, random: &mut Rng) -> Option<String> {
        match self {
            Self::Json if random.bool() => serde_json::to_string(value).ok(),
            Self::Json => serde_json::to_string_pretty(value).ok(),
            Self::Toml => toml::to_string(value).ok(),
            Self::Ron if random.u8(..4) == 0 => ron::to_string(value).ok(),
            Self::Ron => ron::ser::to_string_pretty(value, ron_style(random)).ok(),
            Self::Yaml => serde_norway::to_string(value).ok(),
        }
    }

    fn read<T: DeserializeOwned>(self, text: &str) -> Option<T> {
        match self {
            Self::Json => serde_json::from_str(text).ok(),
            Self::Toml => toml::from_str(text).ok(),
            Self::Ron => ron::from_str(text).ok(),
            Self::Yaml => serde_norway::from_str(text).ok(),
        }
    }

    fn file(self) -> String {
        format!("value.{self:?}").to_lowercase()
    }
}

fn ron_style(random: &mut Rng) -> PrettyConfig {
    let all = [
        Extensions::IMPLICIT_SOME,
        Extensions::UNWRAP_NEWTYPES,
        Extensions::UNWRAP_VARIANT_NEWTYPES,
    ];
    let extensions = all.into_iter().filter(|_| random.u8(..3) == 0).collect();
    PrettyConfig::new()
        .extensions(extensions)
        .struct_names(random.bool())
        .escape_strings(random.bool())
}

/// Compares the two readers on random values of `T`, in each format.
fn compare<T: Random + Serialize + DeserializeOwned + FromAsset + PartialEq + Debug>() {
    let seeds = std::env::var("PREBAKE_SEEDS").map_or(200, |seeds| seeds.parse().unwrap());
    for format in [Format::Json, Format::Toml, Format::Ron, Format::Yaml] {
        let mut compared = 0;
        for seed in 0..seeds {
            let random = &mut Rng::with_seed(seed);
            let Some(text) = format.write(&T::random(random), random) else {
                continue;
            };
            let Some(expected) = format.read::<T>(&text) else {
                continue;
            };
            let mut files = Memory::default();
            files.write(format!("/game/{}", format.file()), text.clone());
            let included =
                native::include::<T>(Arc::new(files), Site::new("/game"), &format.file(), None);
            assert!(
                included.messages.is_empty(),
                "seed {seed}:\n{text}\n{}",
                included.messages.join("\n")
            );
            assert_eq!(included.value, Some(expected), "seed {seed}:\n{text}");
            compared += 1;
        }
        assert!(
            compared > seeds / 5,
            "serde itself reads only {compared} of {seeds} in {format:?}"
        );
    }
}

#[test]
fn names_defaults_and_conversions() {
    compare::<types::Attributes>();
}

#[test]
fn the_four_forms_of_enum() {
    compare::<types::Enums>();
}

#[test]
fn flattened_fields() {
    compare::<types::Flattened>();
}

#[test]
fn standard_types() {
    compare::<types::Standard>();
}

#[test]
fn all_at_once() {
    compare::<types::Everything>();
}
