//! The real faults in Ant's prefabs are compiler errors at their lines, and nothing else is.

use std::process::Command;

use prebake_conformance::corpus::OLDER;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dialect {
    Current,
    Older,
    Both,
}

#[derive(Debug)]
struct Fault {
    dialect: Dialect,
    file: &'static str,
    /// How the faulty line starts, after its indent.
    line: &'static str,
    /// A part of the message.
    cause: &'static str,
}

const fn fault(
    dialect: Dialect,
    file: &'static str,
    line: &'static str,
    cause: &'static str,
) -> Fault {
    Fault {
        dialect,
        file,
        line,
        cause,
    }
}

#[rustfmt::skip]
const FAULTS: &[Fault] = {
    use Dialect::{Both, Current, Older};
    &[
        fault(Both, "entities/daynight.prefab", "prefab:", "no component `prefab`"),
        fault(Both, "outline_wind.prefab", "ant.render|meshskin", "no policy `ant.render|meshskin`"),
        fault(Both, "outline_wind.prefab", "meshskin:", "no component `meshskin`"),
        fault(Both, "outline_wind.prefab", "skeleton:", "no component `skeleton`"),
        fault(Both, "skybox_test.prefab", "ibl:", "[outside-policy]"),
        fault(Both, "camera_default.prefab", "exposure:", "[outside-policy]"),
        fault(Both, "miner-1.prefab", "ant.render|meshskin", "no policy `ant.render|meshskin`"),
        fault(Both, "miner-1.prefab", "meshskin:", "no component `meshskin`"),
        fault(Both, "miner-1.prefab", "ant.render|skinrender", "requires the component `scene`"),
        fault(Both, "miner-1.prefab", "skinning:", "[outside-policy]"),
        fault(Both, "miner-1.prefab", "skeleton:", "no component `skeleton`"),
        fault(Both, "miner-1.prefab", "animation_birth:", "no component `animation_birth`"),
        fault(Older, "miner-1.prefab", "ant.animation|animation", "requires the component `scene`"),
        fault(Older, "miner-1.prefab", "anim_ctrl:", "[outside-policy]"),
        fault(Current, "ground_01.prefab", "visible: ture", "found the text `ture`"),
        fault(Both, "ground_01.prefab", "material:", "asserts/glb/ground_01.glb` [missing-file]"),
        fault(Both, "ground_01.prefab", "mesh:", "asserts/glb/ground_01.glb` [missing-file]"),
        fault(Both, "water.prefab", "render_layer:", "no variant `translcuent`"),
        fault(Older, "light_point.prefab", "action:", "[unknown-key]"),
    ]
};

/// An error that points into an asset.
#[derive(Debug)]
struct Reported {
    file: String,
    /// The text of the line whose number it gives.
    line: String,
    message: String,
}

impl Reported {
    fn dialect(&self) -> Dialect {
        if self.file.contains(OLDER) {
            Dialect::Older
        } else {
            Dialect::Current
        }
    }

    fn is(&self, fault: &Fault) -> bool {
        [Dialect::Both, self.dialect()].contains(&fault.dialect)
            && self.file.ends_with(fault.file)
            && self.line.trim_start().starts_with(fault.line)
            && self.message.contains(fault.cause)
    }
}

/// Compiles the faulty prefabs.
fn check() -> Vec<Reported> {
    let arguments = [
        "rustc",
        "--lib",
        "--profile=check",
        "--offline",
        "--color=never",
        "--",
        "--cfg=faults",
    ];
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let output = String::from_utf8(output.stderr).unwrap();

    let lines: Vec<&str> = output.lines().map(str::trim).collect();
    let is_summary = |message: &str| {
        message.contains("could not compile") || message.contains("evaluation panicked")
    };
    let errors = lines
        .windows(2)
        .filter(|pair| pair[0].starts_with("error") && !is_summary(pair[0]));
    let read = |pair: &[&str]| {
        let mut place = pair[1].strip_prefix("--> ")?.rsplitn(3, ':').skip(1);
        let (number, file) = (place.next()?.parse::<usize>().ok()?, place.next()?);
        let line = std::fs::read_to_string(file)
            .ok()?
            .lines()
            .nth(number - 1)?
            .to_owned();
        Some(Reported {
            file: file.to_owned(),
            line,
            message: pair[0].to_owned(),
        })
    };
    errors
        .map(|pair| {
            read(pair).unwrap_or_else(|| panic!("{} has no place in an asset:\n{output}", pair[0]))
        })
        .collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn each_real_fault_is_reported_at_its_line_and_nothing_else_is() {
    let reported = check();
    let unexpected: Vec<_> = reported
        .iter()
        .filter(|error| !FAULTS.iter().any(|fault| error.is(fault)))
        .collect();
    assert!(unexpected.is_empty(), "{unexpected:#?}");
    for dialect in [Dialect::Current, Dialect::Older] {
        for fault in FAULTS
            .iter()
            .filter(|fault| [Dialect::Both, dialect].contains(&fault.dialect))
        {
            assert!(
                reported
                    .iter()
                    .any(|error| error.dialect() == dialect && error.is(fault)),
                "{dialect:?}: {fault:?}"
            );
        }
    }
}
