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

struct Reader {
    cursor: Cursor<Tracked>,
    /// What the model says that it reads next, and has missed.
    next: usize,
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
    fn make(&mut self, count: usize) -> Vec<Tracked> {
        self.written += count;
        (self.written - count..self.written)
            .map(|number| Tracked {
                number,
                dropped: self.dropped.clone(),
            })
            .collect()
    }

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

    /// Ends a frame, keeping the events from `kept` on.
    fn update(&mut self, kept: usize, readers: &mut [Reader]) {
        (self.held, self.frame_start) = (self.frame_start.min(kept), self.written);
        for reader in readers {
            reader.missed += self.held.saturating_sub(reader.next);
            reader.next = reader.next.max(self.held);
        }
    }
}

/// Gives how many events were missed, and whether the counter wrapped.
fn run(seed: u64) -> (usize, bool) {
    let (mut random, mut model, mut readers) = (Rng::with_seed(seed), Model::default(), Vec::new());
    let start = [0, u64::from(u32::MAX), u64::MAX / 2, u64::MAX][random.usize(..4)]
        .saturating_sub(random.u64(..60));
    let (mut events, mut outbox) = (
        Events {
            first: start,
            ..Events::new()
        },
        Outbox::new(),
    );
    for _ in 0..200 {
        match random.u8(..10) {
            0 => readers.push(Reader {
                cursor: events.cursor(),
                next: model.held,
                missed: 0,
            }),
            1..=3 => model.write(&mut events, &mut outbox, &mut random),
            4..=7 if !readers.is_empty() => {
                let (position, most) = (random.usize(..readers.len()), random.usize(..12));
                let reader = &mut readers[position];
                let read: Vec<usize> = events
                    .read(&mut reader.cursor)
                    .take(most)
                    .map(|event| event.number)
                    .collect();
                assert_eq!(
                    read,
                    (reader.next..model.written).take(most).collect::<Vec<_>>(),
                    "seed {seed}"
                );
                reader.next += read.len();
            }
            8 => {
                let keepers = &readers[..random.usize(..=readers.len())];
                events.update_keeping_unread(keepers.iter().map(|reader| &reader.cursor));
                model.update(
                    keepers
                        .iter()
                        .map(|reader| reader.next)
                        .min()
                        .unwrap_or(usize::MAX),
                    &mut readers,
                );
            }
            _ => {
                events.update();
                model.update(usize::MAX, &mut readers);
            }
        }
        for Reader {
            cursor,
            next,
            missed,
        } in &mut readers
        {
            let reader = events.reader(cursor);
            assert_eq!(
                (reader.len(), reader.missed()),
                (model.written - *next, *missed as u64),
                "seed {seed}"
            );
        }
        assert!(
            model.dropped.borrow().iter().copied().eq(0..model.held),
            "seed {seed}"
        );
    }
    let has_wrapped = events.first < start;
    drop((events, outbox));
    assert!(
        model.dropped.borrow().iter().copied().eq(0..model.written),
        "seed {seed}"
    );
    (
        readers.iter().map(|reader| reader.missed).sum(),
        has_wrapped,
    )
}

#[test]
fn each_event_is_read_once_in_order_or_counted_as_missed_and_is_dropped_once() {
    let outcomes: Vec<_> = (0..500).map(run).collect();
    assert!(
        outcomes
            .iter()
            .any(|&(missed, has_wrapped)| missed > 0 && has_wrapped),
        "losses and wraps must be exercised"
    );
}
