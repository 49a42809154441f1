//! How the build time of a schedule grows with its systems and events.
//!
//! Each [`Shape`] is generated at a size and at ten times that, as a program that plays one frame.
//! Its build is timed in CPU seconds, with the dependencies built.

use std::fmt::Write;

use wait4::ResourceUsage;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

const ROUNDS: usize = 3;

/// What a schedule has besides systems that each read one event and write another.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Nothing.
    Plain,
    /// Nothing either, but the build is optimised.
    Optimised,
    /// Each event is kept until it is read.
    UntilRead,
    /// Each system is after the next in the list, and before the one two places earlier.
    Chain,
    /// The same, but the last is after the first. It does not build.
    Cycle,
    /// Each system is in a stage that the schedule lacks. It does not build.
    Mistakes,
}

impl Shape {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Optimised => "--release",
            Self::UntilRead => "until_read",
            Self::Chain => "chain",
            Self::Cycle => "cycle",
            Self::Mistakes => "mistakes",
        }
    }

    /// What the compiler says if the program is not meant to build.
    fn error(self) -> Option<&'static str> {
        match self {
            Self::Cycle => Some("form a cycle"),
            Self::Mistakes => Some("which is not in `stages`"),
            _ => None,
        }
    }

    /// The arguments of `#[system]` for one of `count` systems.
    fn options(self, system: usize, count: usize) -> String {
        let mut options = String::new();
        if self == Self::Mistakes {
            options += "stage = absent";
        }
        if self == Self::Cycle || (self == Self::Chain && system + 1 < count) {
            _ = write!(options, "after = s{},", (system + 1) % count);
        }
        if matches!(self, Self::Chain | Self::Cycle) && system >= 2 {
            _ = write!(options, "before = s{}", system - 2);
        }
        options
    }

    /// A program with this many systems, and half as many events.
    fn program(self, systems: usize) -> Result<String> {
        let events = systems / 2;
        let keeping = if self == Self::UntilRead {
            "until_read"
        } else {
            ""
        };
        let mut code = String::from("use prebake::*;\n");
        let mut event_list = String::new();
        let mut system_list = String::new();
        for event in 0..events {
            writeln!(code, "#[register_event({keeping})] struct E{event};")?;
            write!(event_list, "E{event},")?;
        }
        for system in 0..systems {
            let options = self.options(system, systems);
            let read = system / 2;
            let written = system % events;
            writeln!(
                code,
                "#[system({options})] fn s{system}(mut heard: EventReader<E{read}>, \
                 mut said: EventWriter<E{written}>, runs: &mut u32) {{ \
                 heard.read().for_each(drop); said.write(E{written}); *runs += 1; }}"
            )?;
            write!(system_list, "s{system},")?;
        }
        writeln!(
            code,
            "schedule! {{ struct Frame {{ events: [{event_list}], systems: [{system_list}], \
             world: (), context: u32 }} }}\n\
             fn main() {{ let mut runs = 0; Frame::new().run(&mut runs); println!(\"{{runs}}\"); }}"
        )?;
        Ok(code)
    }

    /// Builds its program from nothing.
    fn build(self, workspace: &Workspace, systems: usize) -> Result<ResourceUsage> {
        workspace.put("game/src/main.rs", &self.program(systems)?)?;
        let profile = match self {
            Self::Optimised => "--profile=release",
            _ => "--profile=dev",
        };
        workspace.cargo(&["clean", "-p", "game", profile])?;
        workspace.cargo(&["build", "--lib", profile])?;
        match self.error() {
            None => workspace.cargo(&["build", profile]),
            Some(error) => workspace.cargo_failing(&["build", profile], error),
        }
    }
}

pub fn compare() -> Result {
    let workspace = Workspace::create("bench-schedule", &[["game", PREBAKE]])?;
    println!("A build of a schedule, with half as many events as systems\n");
    println!(
        "{:<12}{:>8}{:>8}{:>18}{:>8}{:>8}",
        "", "systems", "CPU s", "10x as many, s", "ratio", "MB"
    );
    let rows = [
        (Shape::Plain, 20),
        (Shape::Plain, 60),
        (Shape::Optimised, 60),
        (Shape::UntilRead, 60),
        (Shape::Chain, 60),
        (Shape::Cycle, 60),
        (Shape::Mistakes, 60),
    ];
    let mut worst = 0.0_f64;
    for (shape, systems) in rows {
        let mut samples = <[Samples; 2]>::default();
        let mut peak = 0;
        for _ in 0..ROUNDS {
            for (factor, samples) in [1, 10].into_iter().zip(&mut samples) {
                let usage = shape.build(&workspace, factor * systems)?;
                samples.push(usage.utime + usage.stime);
                peak = peak.max(usage.maxrss);
            }
        }
        let [small, large] = &samples;
        let ratio = large.ratio_to(small);
        println!(
            "{:<12}{systems:>8}{:>8.2}{:>18.2}{ratio:>8.1}{:>8}",
            shape.name(),
            small.median(),
            large.median(),
            peak / 1_000_000
        );
        worst = worst.max(ratio);
    }
    println!(
        "\nten times the systems take up to {worst:.1} times as long (at most 12: {})\n",
        verdict(worst <= 12.0)
    );
    Ok(())
}
