//! One test's folder, and the game that runs on it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use prebake_reload::{Change, Outcome, Reloader};

use crate::worlds::Worlds;

pub struct Playtest {
    name: &'static str,
    pub reloader: Reloader,
    pub worlds: Worlds,
    /// The changes in this folder that the test has not looked at.
    pub changes: Vec<Change>,
}

impl Playtest {
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            reloader: Reloader::new(),
            worlds: Worlds::default(),
            changes: Vec::new(),
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        Path::new(env!("OUT_DIR")).join(self.name).join(file)
    }

    /// A file's text, with one piece replaced.
    #[track_caller]
    pub fn edited(&self, file: &str, from: &str, to: &str) -> String {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert_eq!(text.matches(from).count(), 1, "{from:?} in {text}");
        text.replace(from, to)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, file: &str, from: &str, to: &str) {
        self.write(file, &self.edited(file, from, to));
    }

    /// Runs frames until the asset whose name ends like this has a change.
    #[track_caller]
    pub fn change(&mut self, asset: &str) -> Change {
        let folder = format!("/{}/", self.name);
        until(|| {
            let new = self.worlds.poll(&mut self.reloader).into_iter();
            self.changes
                .extend(new.filter(|change| change.asset().contains(&folder)));
            let found = self
                .changes
                .iter()
                .position(|change| change.asset().ends_with(asset))?;
            Some(self.changes.remove(found))
        })
    }

    /// Gives the message of the next change, which must have this outcome.
    #[track_caller]
    pub fn expect(&mut self, asset: &str, outcome: Outcome) -> String {
        let change = self.change(asset);
        assert_eq!(change.outcome(), outcome, "{change}");
        change.to_string()
    }

    /// Waits for a reload, and gives the worlds' outline.
    #[track_caller]
    pub fn reloaded(&mut self, asset: &str) -> String {
        self.expect(asset, Outcome::Reloaded);
        self.worlds.outline()
    }
}

/// Runs a frame again and again, until it gives something.
#[track_caller]
pub fn until<T>(mut frame: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = frame() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(30),
            "it never happens"
        );
        thread::sleep(Duration::from_millis(1));
    }
}
