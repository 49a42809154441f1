//! The thread that reads saved files, and decides when a change is whole.
//!
//! A save may be caught half done: the file is missing, cut short, or ahead of another that goes with
//! it. So only an edit that loses nothing is handed over at once. A mistake, or the loss of a component
//! or an entity, waits for [`GRACE`] in case more is coming. And the assets that share a saved file
//! change together or not at all.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use notify::Event;

use crate::source::{self, Difference};
use crate::unit::{Attempt, Unit};
use crate::watch::{Happening, Watcher};
use crate::{Change, Outcome, hub};

/// A save is read once no event has concerned it for this long.
const QUIET: Duration = Duration::from_millis(4);
/// But no later than this after its first event.
const PATIENCE: Duration = Duration::from_millis(200);
/// How long a mistake or a loss waits for the rest of its save.
const GRACE: Duration = Duration::from_millis(250);
/// How long any edit waits while its file is known to be open for writing.
const OPEN_GRACE: Duration = Duration::from_secs(5);

/// The readers recurse as deeply as they may in the compiler, in frames that are not optimised.
const STACK_BYTES: usize = 64 << 20;

/// Starts the thread, or says why there is none.
pub fn spawn() {
    let start = || -> Result<(), Box<dyn std::error::Error>> {
        let (watcher, events) = Watcher::new()?;
        let thread = thread::Builder::new()
            .name("prebake-reload".to_owned())
            .stack_size(STACK_BYTES);
        thread.spawn(move || Worker::new(watcher).run(&events))?;
        Ok(())
    };
    if let Err(error) = start() {
        hub::post(vec![cannot_watch(&*error)], Vec::new());
    }
}

fn cannot_watch(error: &dyn std::error::Error) -> Change {
    Change {
        asset: String::new(),
        outcome: Outcome::Unavailable,
        message: format!("files cannot be watched, so a save may go unnoticed: {error}"),
    }
}

/// Units, by their positions.
type Units = BTreeSet<usize>;

struct Worker {
    watcher: Arc<Watcher>,
    units: Vec<Unit>,
    /// Who has looked at each path.
    readers: HashMap<PathBuf, Units>,
    /// Who has looked at something below each folder.
    below: HashMap<PathBuf, Units>,
    /// Who has listed each folder.
    listers: HashMap<PathBuf, Units>,
    /// The files that a writer still has open.
    unfinished: HashSet<PathBuf>,
    /// Who is to be read again.
    dirty: Units,
    /// The attempts that are not in effect.
    pending: BTreeMap<usize, Pending>,
    has_warned_of_watching: bool,
}

struct Pending {
    attempt: Attempt,
    /// Until when more of its save is waited for.
    until: Option<Instant>,
}

impl Worker {
    fn new(watcher: Watcher) -> Self {
        let units = source::units();
        Self {
            watcher: Arc::new(watcher),
            dirty: (0..units.len()).collect(),
            units,
            readers: HashMap::new(),
            below: HashMap::new(),
            listers: HashMap::new(),
            unfinished: HashSet::new(),
            pending: BTreeMap::new(),
            has_warned_of_watching: false,
        }
    }

    fn run(mut self, events: &Receiver<notify::Result<Event>>) {
        loop {
            let dirty = std::mem::take(&mut self.dirty).into_iter();
            let attempts: Vec<_> = dirty.map(|unit| (unit, self.read(unit))).collect();
            // What is read together falls due together.
            let now = Instant::now();
            for (unit, attempt) in attempts {
                let until = self.grace(&attempt).map(|grace| now + grace);
                self.pending.insert(unit, Pending { attempt, until });
            }
            // What has been saved meanwhile may belong to the same change.
            for event in events.try_iter() {
                self.hear(event);
            }
            self.hand_over();
            if self.wait(events).is_none() {
                return;
            }
        }
    }

    /// Waits until a save has come to rest, or a pending attempt is due.
    fn wait(&mut self, events: &Receiver<notify::Result<Event>>) -> Option<()> {
        let now = Instant::now();
        let mut first = (!self.dirty.is_empty()).then_some(now);
        let due = self
            .pending
            .values()
            .filter_map(|pending| pending.until)
            .min();
        let mut deadline = first.map(|now| now + QUIET).or(due);
        loop {
            let event = match deadline {
                Some(deadline) => {
                    events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
                }
                None => events.recv().map_err(RecvTimeoutError::from),
            };
            match event {
                Ok(event) => {
                    if self.hear(event) {
                        let now = Instant::now();
                        deadline = Some((now + QUIET).min(*first.get_or_insert(now) + PATIENCE));
                    }
                }
                Err(RecvTimeoutError::Timeout) => return Some(()),
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
    }

    /// Marks the units that an event concerns, and says whether there are any.
    fn hear(&mut self, event: notify::Result<Event>) -> bool {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            // Events have been lost.
            self.dirty.extend(0..self.units.len());
            return true;
        };
        let Some(happening) = Happening::of(event.kind) else {
            return false;
        };
        let mut is_of_concern = false;
        for path in event.paths {
            let mut concerned = vec![self.readers.get(&path)];
            if happening == Happening::Moved {
                self.watcher.forget(&path);
                concerned.push(self.below.get(&path));
                concerned.push(path.parent().and_then(|folder| self.listers.get(folder)));
            }
            for units in concerned.into_iter().flatten() {
                self.dirty.extend(units);
                is_of_concern = true;
            }
            if happening == Happening::Writing {
                self.unfinished.insert(path);
            } else {
                self.unfinished.remove(&path);
            }
        }
        is_of_concern
    }

    fn read(&mut self, unit: usize) -> Attempt {
        let attempt = self.units[unit].read(&self.watcher);
        // These only grow. A read that stops at a mistake has not seen all that it depends on.
        let add = |index: &mut HashMap<PathBuf, Units>, path: &Path| {
            index.entry(path.to_owned()).or_default().insert(unit)
        };
        for path in attempt.trail.stamps.keys() {
            if add(&mut self.readers, path) {
                // Once a folder has the unit, so have all above it.
                _ = path
                    .ancestors()
                    .skip(1)
                    .all(|folder| add(&mut self.below, folder));
            }
        }
        for folder in &attempt.trail.listed {
            add(&mut self.listers, folder);
        }
        attempt
    }

    /// How long more of a save is waited for.
    fn grace(&self, attempt: &Attempt) -> Option<Duration> {
        let is_harmless = matches!(
            attempt.difference,
            Some(Difference::None | Difference::Harmless)
        );
        let is_open = attempt
            .saved
            .iter()
            .any(|file| self.unfinished.contains(file));
        if is_open {
            Some(OPEN_GRACE)
        } else {
            (!is_harmless).then_some(GRACE)
        }
    }

    /// Reports the refusals that are due, and hands over all that nothing holds back.
    fn hand_over(&mut self) {
        let now = Instant::now();
        let mut held = Units::new();
        let mut refused = Units::new();
        for (&unit, Pending { attempt, until }) in &mut self.pending {
            until.take_if(|until| *until <= now);
            if until.is_some() || self.dirty.contains(&unit) {
                held.insert(unit);
            } else if attempt.difference.is_none() {
                refused.insert(unit);
            }
        }
        let mut changes = self.refusals(&refused);
        held.extend(refused);
        self.hold_with(&mut held);

        let mut work = Vec::new();
        for (unit, pending) in self.pending.extract_if(.., |unit, _| !held.contains(unit)) {
            if let Some((change, publish)) = self.units[unit].accept(pending.attempt) {
                changes.push(change);
                work.extend(publish);
            }
        }
        if let Some(error) = self
            .watcher
            .take_failure()
            .filter(|_| !self.has_warned_of_watching)
        {
            self.has_warned_of_watching = true;
            changes.push(cannot_watch(&error));
        }
        hub::post(changes, work);
    }

    /// What the game has yet to hear about these units. A mistake in a file that several prefabs nest is
    /// one mistake.
    fn refusals(&mut self, refused: &Units) -> Vec<Change> {
        let mut messages = HashSet::new();
        let mut changes = Vec::new();
        for &unit in refused {
            let attempt = &self.pending[&unit].attempt;
            let is_known = self
                .units
                .iter()
                .any(|other| other.has_lost_folder(&attempt.change));
            let change = self.units[unit].refuse(attempt);
            if let Some(mut change) =
                change.filter(|new| !is_known && messages.insert(new.message.clone()))
            {
                self.units[unit].is_named = true;
                change.message.extend(self.note_on_held(unit));
                changes.push(change);
            }
        }
        changes
    }

    /// A line that names the correct assets which a refused one holds back, if there are any.
    fn note_on_held(&self, refused: usize) -> Option<String> {
        let mut held = Units::from([refused]);
        self.hold_with(&mut held);
        let attempts = held.iter().map(|unit| &self.pending[unit].attempt);
        let mut correct = attempts.filter(|attempt| attempt.difference.is_some());
        let first = &correct.next()?.change.asset;
        Some(match correct.count() {
            0 => format!("\nnote: `{first}` waits for this, as it reads the same saved file"),
            more => format!(
                "\nnote: `{first}` and {more} more wait for this, as they read the same saved file"
            ),
        })
    }

    /// Adds each unit that shares a saved file with one that is `held`. One that is unchanged has
    /// nothing to hold.
    fn hold_with(&self, held: &mut Units) {
        let mut unvisited: Vec<usize> = held.iter().copied().collect();
        let mut seen = HashSet::new();
        while let Some(unit) = unvisited.pop() {
            let saved = &self.pending[&unit].attempt.saved;
            for file in saved.iter().filter(|file| seen.insert(*file)) {
                let shares = |other: &&usize| {
                    let attempt = self.pending.get(other).map(|pending| &pending.attempt);
                    attempt.is_some_and(|attempt| {
                        attempt.difference != Some(Difference::None) && attempt.saved.contains(file)
                    })
                };
                let sharing = self.readers.get(file).into_iter().flatten().filter(shares);
                unvisited.extend(sharing.filter(|&&other| held.insert(other)));
            }
        }
    }
}
