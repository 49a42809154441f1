//! Build times at the sizes of a real game, each against a peer that is built in the same run.
//!
//! [`programs`] writes the programs. Times are of the CPU, with the dependencies built beforehand.

mod programs;

use programs::{Mistakes, Program};

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

const ROUNDS: usize = 3;

const CHECK: &[&str] = &["check"];
const DEBUG: &[&str] = &["build"];
const RELEASE: &[&str] = &["build", "--release"];

/// One line of the table.
struct Comparison {
    /// What `prebake-bench scale` picks it by.
    topic: &'static str,
    title: &'static str,
    /// Cargo's command, and then its flags.
    command: &'static [&'static str],
    /// The peer, and then the subject.
    programs: fn() -> [Program; 2],
    /// The greatest ratio that meets the target, if there is one.
    limit: Option<f64>,
}

const COMPARISONS: &[Comparison] = &[
    Comparison {
        topic: "sets",
        title: "300 prefabs with 600 sets of components, to 12 sets",
        command: RELEASE,
        programs: || [12, 600].map(programs::sets),
        limit: Some(2.5),
    },
    Comparison {
        topic: "map",
        title: "a tile map of 512 by 512, to a literal",
        command: DEBUG,
        programs: || [programs::literal_map(512), programs::map(512)],
        limit: Some(2.0),
    },
    Comparison {
        topic: "map",
        title: "one of 1,620 by 1,620, to a literal",
        command: DEBUG,
        programs: || [programs::literal_map(1620), programs::map(1620)],
        limit: Some(2.0),
    },
    Comparison {
        topic: "map",
        title: "one of 512 by 512 variants, to a literal",
        command: DEBUG,
        programs: programs::maps_of_words,
        limit: Some(2.0),
    },
    Comparison {
        topic: "table",
        title: "a table of 5,000 items, to literals",
        command: DEBUG,
        programs: || [programs::literal_table(5000), programs::table(5000)],
        limit: None,
    },
    Comparison {
        topic: "table",
        title: "that table, to one of 500",
        command: DEBUG,
        programs: || [500, 5000].map(programs::table),
        limit: None,
    },
    Comparison {
        topic: "forest",
        title: "a level of 1,000 trees, to 100",
        command: DEBUG,
        programs: || [100, 1000].map(programs::forest),
        limit: Some(2.5),
    },
    Comparison {
        topic: "forest",
        title: "one of 10,000 trees, to 1,000",
        command: DEBUG,
        programs: || [1000, 10_000].map(programs::forest),
        limit: None,
    },
    Comparison {
        topic: "tags",
        title: "a prefab with 10,000 tags, to 1,000",
        command: DEBUG,
        programs: || [1000, 10_000].map(programs::tags),
        limit: Some(10.0),
    },
    Comparison {
        topic: "mistakes",
        title: "527 mistakes in one prefab, to none",
        command: CHECK,
        programs: || [Mistakes::Mended, Mistakes::Made].map(programs::lights),
        limit: Some(3.0),
    },
    Comparison {
        topic: "mistakes",
        title: "20 typos among 1,000 variants, to none",
        command: CHECK,
        programs: || [Mistakes::Mended, Mistakes::Made].map(programs::loot),
        limit: Some(3.0),
    },
];

/// Runs the comparisons of one topic, or all.
pub fn compare(topic: Option<&str>) -> Result {
    let is_wanted = |one: &&Comparison| topic.is_none_or(|topic| topic == one.topic);
    let wanted: Vec<&Comparison> = COMPARISONS.iter().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Err("the topics are sets, map, table, forest, tags and mistakes".into());
    }
    let workspace = Workspace::create("bench-scale", &PACKAGES.map(|name| [name, PREBAKE]))?;
    println!("Builds at a real game's sizes, in CPU time and peak memory\n");
    println!("{:<54}{:>20}{:>20}{:>8}", "", "peer", "prebake", "ratio");
    for comparison in wanted {
        comparison.run(&workspace)?;
    }
    println!();
    Ok(())
}

const PACKAGES: [&str; 2] = ["peer", "subject"];

/// What the builds of one program have used.
#[derive(Default)]
struct Cost {
    times: Samples,
    peak_bytes: u64,
}

impl Comparison {
    fn run(&self, workspace: &Workspace) -> Result {
        let programs = (self.programs)();
        for (package, program) in PACKAGES.into_iter().zip(&programs) {
            program.write(workspace, package)?;
        }
        workspace.cargo(&[self.command, &["-p", "prebake"]].concat())?;
        self.build(workspace, PACKAGES[0], &programs[0], &mut Cost::default())?;

        let mut costs = [Cost::default(), Cost::default()];
        for _ in 0..ROUNDS {
            for ((package, program), cost) in PACKAGES.into_iter().zip(&programs).zip(&mut costs) {
                self.build(workspace, package, program, cost)?;
            }
        }
        let ratio = costs[1].times.ratio_to(&costs[0].times);
        let [peer, subject] = costs.map(|Cost { times, peak_bytes }| {
            format!("{:.2} s {:>5} MB", times.median(), peak_bytes / 1_000_000)
        });
        let target = self
            .limit
            .map(|limit| format!("  at most {limit}: {}", verdict(ratio <= limit)));
        let target = target.unwrap_or_default();
        println!(
            "{:<54}{peer:>20}{subject:>20}{ratio:>8.2}{target}",
            self.title
        );
        if self.command == RELEASE {
            let [peer, subject] = PACKAGES.map(|package| workspace.program_size(package));
            let [peer, subject] = [peer? / 1000, subject? / 1000];
            println!(
                "{:<54}{peer:>17} kB{subject:>17} kB",
                "  the stripped program"
            );
        }
        Ok(())
    }

    /// Builds a package from nothing.
    fn build(
        &self,
        workspace: &Workspace,
        package: &str,
        program: &Program,
        cost: &mut Cost,
    ) -> Result {
        workspace.clean(self.command, package)?;
        let command = [self.command, &["-p", package]].concat();
        let used = match program.error {
            None => workspace.cargo(&command)?,
            Some(error) => workspace.cargo_failing(&command, error)?,
        };
        cost.times.push(used.utime + used.stime);
        cost.peak_bytes = cost.peak_bytes.max(used.maxrss);
        Ok(())
    }
}
