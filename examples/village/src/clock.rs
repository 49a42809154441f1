//! The time of day, which the game's loop hands to every system.

use std::fmt::Arguments;

/// The context of the schedule. A system gets it by taking a `&Clock`.
pub struct Clock {
    pub hour: u8,
}

impl Clock {
    pub fn is_day(&self) -> bool {
        (6..18).contains(&self.hour)
    }

    /// Prints a line of news after the time.
    pub fn say(&self, news: Arguments<'_>) {
        println!("{:02}:00  {news}", self.hour);
    }
}
