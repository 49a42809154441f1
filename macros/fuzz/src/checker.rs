//! The const checker at run time, on types of every kind.

#![expect(dead_code, reason = "the fields are only printed")]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use prebake::__private::{Data, read_data};
use prebake::{AssetPath, Components, EntityRef, FromAsset, Scene};
use prebake_check::lint::Level;
use prebake_check::lower::{Buffers, Context, Key, lower};
use prebake_check::mistake::Mistakes;
use prebake_check::report::{File, Report};
use prebake_check::schema::Record;
use prebake_formats::Loader;
use prebake_formats::prefab::encode::{Encoded, Part, Text};

use crate::Outcome;

#[derive(Components)]
struct Game {
    scene: Scene,
    name: String,
    #[asset(alias = "shown")]
    visible: Marker,
    light: Light,
    follow: Follow,
    all: All,
    walls: Walls,
    villager: Villager,
}

/// The village's, as is the next.
#[derive(FromAsset)]
struct Walls {
    texture: AssetPath,
    height: u8,
}

#[derive(FromAsset)]
struct Villager {
    greeting: String,
    workplace: EntityRef,
}

#[derive(FromAsset)]
struct Follow {
    target: EntityRef,
    others: Option<Vec<EntityRef>>,
}

#[derive(FromAsset, Debug, Default)]
#[asset(default)]
struct All {
    ints: (u8, i16, u32, i64, u128),
    floats: (f32, f64),
    #[asset(range = -1.0..=1.0, alias = "unit")]
    ranged: Vec<[f32; 2]>,
    #[asset(range = 1..10, from = u8)]
    small: u64,
    texts: Vec<Option<String>>,
    blob: &'static [u8],
    path: Option<AssetPath>,
    marker: Option<Marker>,
    by_name: BTreeMap<String, bool>,
    by_number: BTreeMap<i8, Masks>,
    by_word: BTreeMap<Kind, Light>,
    shapes: Vec<Shape>,
    colliders: Vec<Collider>,
    sizes: Vec<Size>,
    place: Option<Scene>,
    free: Option<prebake::Value>,
    next: Option<Box<All>>,
}

#[derive(FromAsset, Debug)]
struct Marker;

#[derive(FromAsset, Debug)]
struct Light {
    #[asset(rename = "type")]
    kind: Kind,
    intensity: f32,
    #[asset(default)]
    color: [f32; 3],
}

#[derive(FromAsset, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Point,
    #[asset(alias = "cone")]
    Spot,
}

#[derive(FromAsset, Debug)]
#[asset(flags)]
struct Masks {
    view: bool,
    shadow: bool,
}

#[derive(FromAsset, Debug)]
enum Shape {
    Dot,
    Ball(f32),
    Slab(u8, u8),
    Tube { radius: f32 },
    Group(Vec<Shape>),
}

#[derive(FromAsset, Debug)]
#[asset(tag = "kind")]
enum Collider {
    None,
    Capsule {
        radius: f32,
        inner: Option<Box<Collider>>,
    },
}

#[derive(FromAsset, Debug)]
#[asset(untagged)]
enum Size {
    Auto,
    Small(u8),
    Large(u64),
    Pair([f32; 2]),
    Named { size: Box<Size> },
    Many(Vec<Size>),
}

/// The checker wants what a macro would have made constants of. Equal values share their leak.
fn intern<T: Ord + Clone + Sync>(
    known: &Mutex<BTreeSet<&'static [T]>>,
    items: &[T],
) -> &'static [T] {
    let mut known = known.lock().unwrap();
    let items = known
        .get(items)
        .copied()
        .unwrap_or_else(|| items.to_vec().leak());
    known.insert(items);
    items
}

static BYTES: Mutex<BTreeSet<&[u8]>> = Mutex::new(BTreeSet::new());
static WORDS: Mutex<BTreeSet<&[u32]>> = Mutex::new(BTreeSet::new());
static TEXTS: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
static BLOBS: Mutex<BTreeSet<&[&[u8]]>> = Mutex::new(BTreeSet::new());

struct Lowered {
    mistakes: Mistakes,
    words: Vec<u32>,
    texts: Vec<&'static str>,
    blobs: Vec<&'static [u8]>,
}

fn lower_part(part: &Part, keys: usize, registry: Option<&'static Record>) -> Lowered {
    let read = |file: &std::path::PathBuf| intern(&BYTES, &std::fs::read(file).unwrap());
    let text = |text: &Text| match text {
        Text::Written(text) => str::from_utf8(intern(&BYTES, text.as_bytes())).unwrap(),
        Text::File(file) => str::from_utf8(read(file)).unwrap(),
    };
    let texts = intern(&TEXTS, &part.texts.iter().map(text).collect::<Vec<_>>());
    let blobs = intern(&BLOBS, &part.blobs.iter().map(read).collect::<Vec<_>>());
    let (context, literals) = (
        Context {
            registry,
            nodes: &[],
            texts,
            blobs,
            levels: [Level::Deny; 3],
        },
        texts.len() + blobs.len(),
    );
    let run = |length| {
        let (mut words, mut texts, mut blobs) =
            (vec![0; length], vec![""; literals], vec![&[][..]; literals]);
        let buffers = Buffers {
            tape: &mut words,
            literals: &mut vec![0; literals],
            texts: &mut texts,
            blobs: &mut blobs,
            taken: &mut vec![false; part.nodes.len()],
            keys: &mut vec![Key::UNKNOWN; keys],
        };
        let outcome = lower(&part.nodes, &context, buffers);
        texts.truncate(outcome.texts);
        (
            outcome.words,
            Lowered {
                mistakes: outcome.mistakes,
                words,
                texts,
                blobs,
            },
        )
    };
    // As in a build, a tape that is too short tells how long it must be.
    let (length, _) = run(1);
    let (again, lowered) = run(length);
    assert_eq!(length, again);
    lowered
}

fn check(
    encoded: &Encoded,
    loader: &Loader,
    registry: Option<&'static Record>,
) -> Result<Vec<Lowered>, String> {
    let parts: Vec<Lowered> = encoded
        .parts
        .iter()
        .map(|part| lower_part(part, encoded.keys.len(), registry))
        .collect();
    for warning in encoded.parts.iter().flat_map(|part| &part.warnings) {
        warning
            .diagnostic
            .spans()
            .for_each(|span| crate::read::check_span(&loader.sources, span));
    }
    let mistakes: Vec<&Mistakes> = parts.iter().map(|part| &part.mistakes).collect();
    if !Report::is_due(&mistakes) {
        return Ok(parts);
    }
    let sources = loader.sources.all();
    let starts: Vec<Vec<u8>> = sources
        .iter()
        .map(prebake_formats::Source::line_start_bytes)
        .collect();
    let files = sources
        .iter()
        .zip(&starts)
        .map(|(source, line_starts)| File {
            path: &source.name,
            bytes: &source.bytes,
            line_starts,
            syntax: source.syntax(),
        });
    Err(
        Report::new("the asset", &mistakes, &files.collect::<Vec<_>>())
            .as_str()
            .to_owned(),
    )
}

pub fn prefab(encoded: &Encoded, loader: &Loader) -> Outcome {
    check(encoded, loader, Game::REGISTRY).map(|parts| {
        format!(
            "{:?}",
            parts
                .iter()
                .map(|part| (&part.words, &part.texts))
                .collect::<Vec<_>>()
        )
    })
}

/// The runtime must be able to read whatever the checker has passed.
pub fn data(encoded: &Encoded, loader: &Loader) -> Outcome {
    let Lowered {
        words,
        texts,
        blobs,
        ..
    } = &check(encoded, loader, Data::<All>::REGISTRY)?[0];
    if loader.diagnostics.has_errors() {
        return Ok(String::new());
    }
    let (words, texts, blobs) = (
        intern(&WORDS, words),
        intern(&TEXTS, texts),
        intern(&BLOBS, blobs),
    );
    let part = Box::leak(Box::new(prebake::__private::Part {
        plans: &[],
        tags: &[],
        words,
        texts,
        blobs,
    }));
    Ok(format!("{:?}", read_data::<All>(part)))
}
