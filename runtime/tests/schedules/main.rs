//! Systems and schedules. The channel itself has a property test beside its code.

mod allocation;
mod debug;
mod delivery;
mod long;
mod running;
mod threads;

/// An event.
#[prebake::register_event]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ping(pub u32);

/// A context, in which systems note what they see.
#[derive(Default)]
pub struct Log {
    is_paused: bool,
    lines: Vec<String>,
}

impl Log {
    /// Notes the events, if there are any.
    fn note<'a>(&mut self, who: &str, events: impl Iterator<Item = &'a Ping>) {
        let numbers: Vec<u32> = events.map(|ping| ping.0).collect();
        if !numbers.is_empty() {
            self.lines.push(format!("{who} {numbers:?}"));
        }
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.lines).join(", ")
    }
}
