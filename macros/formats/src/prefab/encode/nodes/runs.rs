//! Packs the scalars of a long list into the runs that `prebake_check::run` describes.
//!
//! A tile map has millions of them, and a macro is usually built without optimisation. So the loops
//! here that go over every number are plain ones, with few calls.

mod palette;

use std::sync::Arc;

use palette::Palette;
use prebake_check::node::{Flags, Kind as NodeKind, Node};
use prebake_check::run::{Extent, MAX_LEN};
use prebake_syntax::value::Kind;
use prebake_syntax::{Value, narrow};

use super::{NodeWriter, place};

/// Fewer items than this are checked faster one by one.
const MIN_LEN: usize = 32;

/// An `f64` holds every integer up to this one.
const MAX_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A child of a packed list.
enum Piece<'a> {
    Numbers(&'a [Value]),
    Repeats(Palette<'a>),
    Single(&'a Value),
}

/// A number that a run can hold, in both widths.
#[derive(Clone, Copy)]
struct Number {
    wide: f64,
    narrow: f32,
    is_float: bool,
}

impl Number {
    #[expect(clippy::cast_precision_loss, reason = "only `narrow` is rounded")]
    fn of(value: &Value) -> Option<Self> {
        match value.kind {
            Kind::Int(int) if int.unsigned_abs() <= MAX_EXACT => Some(Self {
                wide: int as f64,
                narrow: int as f32,
                is_float: false,
            }),
            Kind::Float { wide, narrow } if narrow.is_finite() => Some(Self {
                wide,
                narrow,
                is_float: true,
            }),
            _ => None,
        }
    }
}

/// The items of a run that stand for all, by their positions.
struct Witnesses {
    least: usize,
    greatest: usize,
    zero: Option<usize>,
    float: Option<usize>,
}

impl Witnesses {
    fn among(numbers: &[Number]) -> Self {
        let mut found = Self {
            least: 0,
            greatest: 0,
            zero: None,
            float: None,
        };
        let mut index = 0;
        while index < numbers.len() {
            let Number { wide, is_float, .. } = numbers[index];
            if wide < numbers[found.least].wide {
                found.least = index;
            } else if wide > numbers[found.greatest].wide {
                found.greatest = index;
            }
            if is_float {
                found.float = Some(index);
            } else if wide == 0.0 && found.zero.is_none() {
                found.zero = Some(index);
            }
            index += 1;
        }
        found
    }

    /// Whether all the numbers are integers that either `i32` or `u32` holds.
    fn fit_one_word(&self, numbers: &[Number]) -> bool {
        let least = numbers[self.least].wide;
        let greatest = numbers[self.greatest].wide;
        let are_within = |min: f64, max: f64| min <= least && greatest <= max;
        self.float.is_none()
            && (are_within(0.0, u32::MAX.into()) || are_within(i32::MIN.into(), i32::MAX.into()))
    }

    /// Each of them, the least first.
    fn positions(&self) -> Vec<usize> {
        let mut positions = vec![self.least];
        for position in [Some(self.greatest), self.zero, self.float]
            .into_iter()
            .flatten()
        {
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
        positions
    }
}

impl NodeWriter<'_> {
    /// Writes a list as a packed one, if it holds no table and has scalars enough for a run.
    pub(super) fn packed_list(&mut self, list: &Value) -> Option<Node> {
        let items = list.as_list().filter(|items| items.len() >= MIN_LEN)?;
        let pieces = pieces(items)?;
        let node = self.parent(
            NodeKind::LIST,
            place(list.span),
            &pieces,
            |writer, piece| match piece {
                Piece::Numbers(items) => writer.run(items),
                Piece::Repeats(palette) => writer.palette_run(palette),
                Piece::Single(item) => writer.value(item),
            },
        );
        Some(Node {
            flags: Flags::PACKED,
            len: narrow(items.len()),
            bits: node.len.into(),
            ..node
        })
    }

    fn run(&mut self, items: &[Value]) -> Node {
        let numbers: Vec<Number> = items.iter().filter_map(Number::of).collect();
        let witnesses = Witnesses::among(&numbers);
        let kind = if witnesses.fit_one_word(&numbers) {
            NodeKind::INT_RUN
        } else {
            NodeKind::FLOAT_RUN
        };
        let node = self.parent(
            kind,
            place(items[0].span),
            &witnesses.positions(),
            |writer, &position| writer.value(&items[position]),
        );
        let flags = self.part.nodes[node.first as usize].flags;
        let start = self.part.runs.len();
        write_columns(&mut self.part.runs, kind, items, &numbers);
        if flags.has(Flags::PLAIN) {
            for item in items {
                let reading = self.word_reading(item);
                self.part.runs.extend_from_slice(&reading.to_le_bytes());
            }
        }
        Node {
            flags,
            small: narrow(items.len()),
            bits: start as u64,
            ..node
        }
    }

    /// The reading of an unquoted number as a word. All that are spelt alike share one.
    fn word_reading(&mut self, item: &Value) -> u32 {
        let word: Arc<str> = item.spelling().unquoted.clone().unwrap_or_default();
        let key = (item.span.file, word);
        if let Some(&reading) = self.words.get(&key) {
            return reading;
        }
        let reading = self.value(item).reading;
        self.words.insert(key, reading);
        reading
    }
}

/// Writes the columns that every run of its kind has.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a word holds each"
)]
fn write_columns(out: &mut Vec<u8>, kind: NodeKind, items: &[Value], numbers: &[Number]) {
    let is_of_ints = kind == NodeKind::INT_RUN;
    let len = items.len();
    let mut words = [[[0; 4]; MAX_LEN]; 2];
    let mut index = 0;
    while index < len {
        let number = numbers[index];
        let word = if is_of_ints {
            number.wide as i64 as u32
        } else {
            number.narrow.to_bits()
        };
        words[0][index] = word.to_le_bytes();
        words[1][index] = packed_extent(&items[0], &items[index]);
        index += 1;
    }
    for column in &words {
        out.extend_from_slice(column[..len].as_flattened());
    }
    if !is_of_ints {
        for number in numbers {
            out.extend_from_slice(&number.wide.to_le_bytes());
        }
    }
}

/// Cuts a list into runs and the items between them, unless it has a table or no run.
fn pieces(mut items: &[Value]) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    let mut has_run = false;
    while let [first, ..] = items {
        if let Kind::List(_) | Kind::Map(_) = first.kind {
            return None;
        }
        let mut len = run_len(items);
        if len >= MIN_LEN {
            has_run = true;
            pieces.push(Piece::Numbers(&items[..len]));
        } else {
            let palette = Palette::of_start(items);
            len = palette.items.len().max(1);
            if len >= MIN_LEN && palette.is_worthwhile() {
                has_run = true;
                pieces.push(Piece::Repeats(palette));
            } else {
                pieces.extend(items[..len].iter().map(Piece::Single));
            }
        }
        items = &items[len..];
    }
    has_run.then_some(pieces)
}

/// How many items from the first on can be one run: numbers that are written alike, close together.
fn run_len(items: &[Value]) -> usize {
    let first = &items[0];
    let is_unquoted = first.spelling().unquoted.is_some();
    let mut len = 0;
    while len < items.len() && len < MAX_LEN {
        let item = &items[len];
        let belongs = Number::of(item).is_some()
            && item.is_bare_scalar(is_unquoted)
            && extent(first, item).is_some();
        if !belongs {
            break;
        }
        len += 1;
    }
    len
}

/// Where `item` is in a run that starts with `first`, if a run can say that.
fn extent(first: &Value, item: &Value) -> Option<Extent> {
    let span = item.span;
    if span.file.0 != first.span.file.0 || span.start < first.span.start {
        return None;
    }
    let offset = span.start - first.span.start;
    let len = span.end - span.start;
    if !Extent::can_hold(offset, len) {
        return None;
    }
    Some(Extent {
        offset,
        len,
        is_float: matches!(item.kind, Kind::Float { .. }),
    })
}

/// The same as its column has it, for an item that has been found to belong.
fn packed_extent(first: &Value, item: &Value) -> [u8; 4] {
    match extent(first, item) {
        Some(extent) => extent.pack().to_le_bytes(),
        None => unreachable!("a run has only items that are close to its first"),
    }
}
