//! The real faults in Ant's prefabs are compiler errors at their lines, and nothing else is.
//!
//! The test runs Cargo on this package with `--cfg=faults`, which includes the faulty prefabs, and
//! matches the errors against a list.

use std::process::Command;

use prebake_conformance::corpus::OLDER;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dialect {
    Current,
    Older,
    Both,
}

/// A mistake that a prefab really has.
#[derive(Debug)]
struct Fault {
    dialect: Dialect,
    file: &'static str,
    /// How the faulty line starts, after its indent.
    line: &'static str,
    /// A part of the message.
    cause: &'static str,
}

impl Fault {
    fn is_in(&self, dialect: Dialect) -> bool {
        self.dialect == dialect || self.dialect == Dialect::Both
    }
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

const NO_MESHSKIN: &str = "no policy `ant.render|meshskin`";
const NO_GROUND: &str = "asserts/glb/ground_01.glb` [missing-file]";
const NEEDS_SCENE: &str = "requires the component `scene`";

#[rustfmt::skip]
const FAULTS: &[Fault] = {
    use Dialect::{Both, Current, Older};
    &[
        fault(Both, "entities/daynight.prefab", "prefab:", "no component `prefab`"),
        fault(Both, "outline_wind.prefab", "ant.render|meshskin", NO_MESHSKIN),
        fault(Both, "outline_wind.prefab", "meshskin:", "no component `meshskin`"),
        fault(Both, "outline_wind.prefab", "skeleton:", "no component `skeleton`"),
        fault(Both, "skybox_test.prefab", "ibl:", "[outside-policy]"),
        fault(Both, "camera_default.prefab", "exposure:", "[outside-policy]"),
        fault(Both, "miner-1.prefab", "ant.render|meshskin", NO_MESHSKIN),
        fault(Both, "miner-1.prefab", "meshskin:", "no component `meshskin`"),
        fault(Both, "miner-1.prefab", "ant.render|skinrender", NEEDS_SCENE),
        fault(Both, "miner-1.prefab", "skinning:", "[outside-policy]"),
        fault(Both, "miner-1.prefab", "skeleton:", "no component `skeleton`"),
        fault(Both, "miner-1.prefab", "animation_birth:", "no component `animation_birth`"),
        fault(Older, "miner-1.prefab", "ant.animation|animation", NEEDS_SCENE),
        fault(Older, "miner-1.prefab", "anim_ctrl:", "[outside-policy]"),
        fault(Current, "ground_01.prefab", "visible: ture", "found the text `ture`"),
        fault(Both, "ground_01.prefab", "material:", NO_GROUND),
        fault(Both, "ground_01.prefab", "mesh:", NO_GROUND),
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
    /// Reads an error from its first two lines, of which the second is `--> file:line:column`.
    fn parse(message: &str, place: &str) -> Option<Self> {
        let (place, _column) = place.strip_prefix("--> ")?.rsplit_once(':')?;
        let (file, number) = place.rsplit_once(':')?;
        let number: usize = number.parse().ok()?;
        let text = std::fs::read_to_string(file).ok()?;
        Some(Self {
            file: file.to_owned(),
            line: text.lines().nth(number - 1)?.to_owned(),
            message: message.to_owned(),
        })
    }

    fn dialect(&self) -> Dialect {
        if self.file.contains(OLDER) {
            Dialect::Older
        } else {
            Dialect::Current
        }
    }

    fn is(&self, fault: &Fault) -> bool {
        fault.is_in(self.dialect())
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
    let mut errors = Vec::new();
    for &[message, place] in lines.array_windows() {
        if message.starts_with("error") && !is_summary(message) {
            let Some(error) = Reported::parse(message, place) else {
                panic!("{message} has no place in an asset:\n{output}");
            };
            errors.push(error);
        }
    }
    errors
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
        for fault in FAULTS.iter().filter(|fault| fault.is_in(dialect)) {
            let is_it = |error: &Reported| error.dialect() == dialect && error.is(fault);
            assert!(reported.iter().any(is_it), "{dialect:?}: {fault:?}");
        }
    }
}
