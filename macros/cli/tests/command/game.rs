//! Games to run the command on. They share one folder of output, so prebake is built once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// The root of this checkout.
pub fn checkout() -> PathBuf {
    dunce::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap()
}

/// The dependencies of the wording tests, which all these games have so that they can share them.
pub fn dependencies() -> String {
    let root = checkout();
    let root = root.display();
    format!(
        "[dependencies]\n\
         prebake = {{ path = '{root}/runtime', features = ['csv', 'gltf', 'pattern', 'ron', 'yaml'] }}\n\
         prebake-lua.path = '{root}/runtime/lua'\n\
         prebake-ui-tests.path = '{root}/ui-tests'\n\
         serde = {{ version = '1', features = ['derive'] }}\n"
    )
}

pub fn package(name: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2024'\n")
}

pub struct Game(TempDir);

impl Game {
    pub fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("gäme ").tempdir();
        let game = Self(folder.unwrap());
        fs::copy(checkout().join("Cargo.lock"), game.path("Cargo.lock")).unwrap();
        game
    }

    /// A copy of `tests/game`, which has no mistake.
    pub fn new() -> Self {
        let game = Self::empty();
        let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game");
        for entry in walkdir::WalkDir::new(&original).into_iter().flatten() {
            if let Ok(text) = fs::read_to_string(entry.path()) {
                game.put(entry.path().strip_prefix(&original).unwrap(), &text);
            }
        }
        // Cargo tells the roots of two workspaces apart only by their names.
        game.put("Cargo.toml", &(package(&game.name()) + &dependencies()));
        game
    }

    /// A name for a package, which no other game has.
    pub fn name(&self) -> String {
        let folder = self.0.path().to_string_lossy();
        format!("game_{}", folder.rsplit(' ').next().unwrap().to_lowercase())
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn put(&self, path: impl AsRef<Path>, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Replaces a text that a file has.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.put(path, &text.replace(old, new));
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env(
                "CARGO_TARGET_DIR",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("games"),
            )
            .env("CARGO_INCREMENTAL", "0")
            .env_remove("CARGO_TERM_COLOR");
        command
    }

    pub fn prebake(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_cargo-prebake"));
        command.arg("prebake");
        command
    }

    pub fn check(&self, args: &[&str]) -> Outcome {
        self.prebake()
            .arg("check")
            .args(args)
            .output()
            .unwrap()
            .into()
    }

    pub fn cargo(&self, args: &[&str]) -> Outcome {
        self.command(env!("CARGO"))
            .args(args)
            .output()
            .unwrap()
            .into()
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Asserts the exit status, and that each text has been printed.
    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) -> &Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        for text in texts {
            assert!(
                self.stderr.contains(text),
                "no `{text}` in:\n{}",
                self.stderr
            );
        }
        self
    }

    /// The messages in Cargo's JSON, as its usual reader sees them.
    pub fn messages(&self) -> impl Iterator<Item = cargo_metadata::CompilerMessage> {
        let all = cargo_metadata::Message::parse_stream(self.stdout.as_bytes());
        all.filter_map(|message| match message.unwrap() {
            cargo_metadata::Message::CompilerMessage(message) => Some(message),
            cargo_metadata::Message::TextLine(line) => panic!("not Cargo's JSON: {line}"),
            _ => None,
        })
    }
}
