//! What files cost a build: embedded ones beside rust-embed, and named ones beside unwatched ones.

use fastrand::Rng;

use crate::Result;
use crate::stats::{Samples, verdict};
use crate::workspace::{PREBAKE, Workspace};

const ROUNDS: usize = 5;

/// Without this feature, its debug build embeds nothing.
const RUST_EMBED: &str = "rust-embed = { version = '8', features = ['debug-embed'] }";

const OWN: &str = r#"
prebake::include_files!(mod files = "../assets");
fn main() { println!("{:?}", files::get(std::env::args().next().unwrap()).map(|file| file.bytes())); }"#;
const PEER: &str = r#"
#[derive(rust_embed::Embed)] #[folder = "../assets"] struct Files;
fn main() { println!("{:?}", Files::get(&std::env::args().next().unwrap()).map(|file| file.data)); }"#;
const NAMING: &str = r#"
fn main() { println!("{:?}", prebake::include_data!(Vec<prebake::AssetPath> = "../art/all.json")); }"#;

pub fn compare() -> Result {
    let packages = [
        ["own", PREBAKE],
        ["peer", RUST_EMBED],
        ["watched", PREBAKE],
        ["unwatched", PREBAKE],
    ];
    let workspace = Workspace::create("bench-files", &packages)?;
    workspace.put("own/src/main.rs", OWN)?;
    workspace.put("peer/src/main.rs", PEER)?;
    for count in [1_000, 10_000] {
        embedding(&workspace, count)?;
    }
    watching(&workspace)
}

/// Writes files of noise, 50 to a folder, and gives their paths from `top`.
fn fill(
    workspace: &Workspace,
    top: &str,
    sizes: impl Iterator<Item = usize>,
) -> Result<Vec<String>> {
    workspace.remove(top);
    let mut random = Rng::with_seed(1);
    let mut paths = Vec::new();
    for (number, size) in sizes.enumerate() {
        let mut bytes = vec![0; size];
        random.fill(&mut bytes);
        let path = format!("set_{}/file_{number}.png", number / 50);
        workspace.put(&format!("{top}/{path}"), &bytes)?;
        paths.push(path);
    }
    Ok(paths)
}

/// The CPU time of a package's builds, and their peak of memory.
#[derive(Default)]
struct Builds {
    times: Samples,
    megabytes: u64,
}

fn measure(workspace: &Workspace, command: &[&str], packages: [&str; 2]) -> Result<[Builds; 2]> {
    let mut builds = [(); 2].map(|()| Builds::default());
    for package in packages {
        workspace.rebuild(command, package)?; // for its dependencies
    }
    for _ in 0..ROUNDS {
        for (package, builds) in packages.iter().zip(&mut builds) {
            let used = workspace.rebuild(command, package)?;
            builds.times.push(used.utime + used.stime);
            builds.megabytes = used.maxrss / 1_000_000;
        }
    }
    Ok(builds)
}

fn embedding(workspace: &Workspace, count: usize) -> Result {
    // Most files are small, and one in a hundred is large.
    let size = |number| {
        if number % 100 == 0 {
            500_000
        } else {
            200 + number % 97 * 100
        }
    };
    fill(workspace, "assets", (0..count).map(size))?;
    for command in [&["build"][..], &["build", "--release"]] {
        let [own, peer] = measure(workspace, command, ["own", "peer"])?;
        let ratio = own.times.ratio_to(&peer.times);
        println!(
            "`cargo {}` of {count} files takes {:.2} CPU s, or {ratio:.2} times rust-embed's (at most 1: {})",
            command.join(" "),
            own.times.median(),
            verdict(ratio <= 1.0)
        );
    }
    Ok(())
}

fn watching(workspace: &Workspace) -> Result {
    let paths = fill(workspace, "art", std::iter::repeat_n(1_000_000, 1_000))?;
    workspace.put("art/all.json", &format!("{paths:?}"))?;
    workspace.put("watched/prebake.toml", "")?;
    workspace.put("unwatched/prebake.toml", "paths.watch-named = false")?;
    let packages = ["watched", "unwatched"];
    for package in packages {
        workspace.put(&format!("{package}/src/main.rs"), NAMING)?;
    }
    for command in ["check", "build"] {
        let [watched, unwatched] = measure(workspace, &[command], packages)?;
        println!(
            "`cargo {command}` with 1 GB of named files takes {:.2} CPU s and {} MB, and unwatched {:.2} and {}",
            watched.times.median(),
            watched.megabytes,
            unwatched.times.median(),
            unwatched.megabytes
        );
    }
    workspace.remove("art");
    Ok(())
}
