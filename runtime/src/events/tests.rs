//! Random operations, against a model that keeps every event and never wraps.

use std::cell::RefCell;
use std::rc::Rc;
use std::vec::Vec;

use fastrand::Rng;

use super::{Cursor, Events, Outbox};

/// An event that logs its own drop.
struct Tracked {
    number: usize,
    dropped: Rc<RefCell<Vec<usize>>>,
}

impl Drop for Tracked {
    fn drop(&mut self) {
        self.dropped.borrow_mut().push(self.number);
    }
}

/// A real cursor, beside what the model expects of it.
struct Reader {
    cursor: Cursor<Tracked>,
    /// The number of the event that it should read next.
    next: usize,
    /// How many it should have missed.
    missed: usize,
}

#[derive(Default)]
struct Model {
    written: usize,
    /// The first event of this frame.
    frame_start: usize,
    /// The first event that is still held.
    held: usize,
    dropped: Rc<RefCell<Vec<usize>>>,
}

impl Model {
    /// The next `count` events.
    fn make(&mut self, count: usize) -> Vec<Tracked> {
        self.written += count;
        (self.written - count..self.written)
            .map(|number| Tracked {
                number,
                dropped: self.dropped.clone(),
            })
            .collect()
    }

    /// Writes a few events, in one of the four ways.
    fn write(
        &mut self,
        events: &mut Events<Tracked>,
        outbox: &mut Outbox<Tracked>,
        random: &mut Rng,
    ) {
        let mut made = self.make(random.usize(..6));
        match random.u8(..4) {
            0 => made
                .into_iter()
                .for_each(|event| events.writer().write(event)),
            1 => events.writer().write_batch(made),
            2 => events.writer().parallel(2, |lanes| {
                lanes[1].write_batch(made.split_off(made.len() / 2));
                lanes[0].write_batch(made);
            }),
            _ => {
                outbox.open(events);
                outbox.writer().write_batch(made);
                outbox.close(events);
            }
        }
    }

    /// Whether exactly the first `count` events have been dropped, each once and in order.
    fn has_dropped_first(&self, count: usize) -> bool {
        self.dropped.borrow().iter().copied().eq(0..count)
    }

    /// Ends a frame, keeping the events from `kept` on.
    fn update(&mut self, kept: usize, readers: &mut [Reader]) {
        self.held = self.frame_start.min(kept);
        self.frame_start = self.written;
        for reader in readers {
            reader.missed += self.held.saturating_sub(reader.next);
            reader.next = reader.next.max(self.held);
        }
    }
}

/// Reads at most `most` events, and checks that they are the next ones.
fn read(events: &Events<Tracked>, reader: &mut Reader, most: usize, model: &Model, seed: u64) {
    let unread = events.read(&mut reader.cursor);
    let read: Vec<usize> = unread.take(most).map(|event| event.number).collect();
    let expected: Vec<usize> = (reader.next..model.written).take(most).collect();
    assert_eq!(read, expected, "seed {seed}");
    reader.next += read.len();
}

/// Checks what each reader has left and has missed, and which events have been dropped.
fn compare(events: &Events<Tracked>, readers: &mut [Reader], model: &Model, seed: u64) {
    for reader in readers {
        let real = events.reader(&mut reader.cursor);
        assert_eq!(real.len(), model.written - reader.next, "seed {seed}");
        assert_eq!(real.missed(), reader.missed as u64, "seed {seed}");
    }
    assert!(model.has_dropped_first(model.held), "seed {seed}");
}

/// What a run has exercised.
struct Outcome {
    missed: usize,
    has_wrapped: bool,
}

fn run(seed: u64) -> Outcome {
    let mut random = Rng::with_seed(seed);
    let mut model = Model::default();
    let mut readers = Vec::new();
    // The counter starts just below a value at which careless arithmetic would overflow.
    let edge = [0, u64::from(u32::MAX), u64::MAX / 2, u64::MAX][random.usize(..4)];
    let start = edge.saturating_sub(random.u64(..60));
    let mut events = Events {
        first: start,
        ..Events::new()
    };
    let mut outbox = Outbox::new();
    for _ in 0..200 {
        match random.u8(..10) {
            0 => readers.push(Reader {
                cursor: events.cursor(),
                next: model.held,
                missed: 0,
            }),
            1..=3 => model.write(&mut events, &mut outbox, &mut random),
            4..=7 if !readers.is_empty() => {
                let position = random.usize(..readers.len());
                let most = random.usize(..12);
                read(&events, &mut readers[position], most, &model, seed);
            }
            8 => {
                let keepers = &readers[..random.usize(..=readers.len())];
                events.update_keeping_unread(keepers.iter().map(|reader| &reader.cursor));
                let slowest = keepers.iter().map(|reader| reader.next).min();
                model.update(slowest.unwrap_or(usize::MAX), &mut readers);
            }
            _ => {
                events.update();
                model.update(usize::MAX, &mut readers);
            }
        }
        compare(&events, &mut readers, &model, seed);
    }
    let has_wrapped = events.first < start;
    drop(events);
    drop(outbox);
    assert!(model.has_dropped_first(model.written), "seed {seed}");
    Outcome {
        missed: readers.iter().map(|reader| reader.missed).sum(),
        has_wrapped,
    }
}

#[test]
fn each_event_is_read_once_in_order_or_counted_as_missed_and_is_dropped_once() {
    let outcomes: Vec<Outcome> = (0..500).map(run).collect();
    let is_hard = |outcome: &Outcome| outcome.missed > 0 && outcome.has_wrapped;
    assert!(
        outcomes.iter().any(is_hard),
        "losses and wraps must be exercised"
    );
}
