//! The wording tests' programs, checked by the compiler and by the command.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use crate::game::{Game, Outcome, checkout, dependencies, package};

/// What the compiler puts before the text of a warning.
const BEFORE_WARNING: &str = "warning`: ";

/// A mistake, as both show it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mistake {
    /// `path:line:column`.
    place: String,
    is_error: bool,
    title: String,
}

/// The compiler words these less fully when they only warn.
const TYPE_LINTS: [&str; 4] = [
    "[outside-enum]",
    "[unknown-field]",
    "[unknown-component]",
    "[outside-policy]",
];

/// The mistakes in assets that the messages have. One of the compiler's may hold many.
fn mistakes(outcome: &Outcome, text: fn(&Diagnostic) -> &str) -> BTreeSet<Mistake> {
    let mut all = BTreeSet::new();
    for message in outcome.messages().map(|message| message.message) {
        // The cases deny the compiler's form of a warning, so that they fail.
        let is_denied = message
            .code
            .as_ref()
            .is_some_and(|it| it.code == "deprecated");
        let is_error = message.level == DiagnosticLevel::Error && !is_denied;
        let lines: Vec<&str> = text(&message).lines().map(str::trim).collect();
        for pair in lines.windows(2) {
            let Some(place) = pair[1].strip_prefix("--> ") else {
                continue;
            };
            let is_second_place = pair[0].starts_with('|');
            if place.contains(".rs:") || is_second_place {
                continue;
            }
            let title = pair[0].rsplit(BEFORE_WARNING).next().unwrap();
            let title = title
                .trim_start_matches("error: ")
                .trim_start_matches("warning: ");
            let lint = TYPE_LINTS
                .into_iter()
                .find(|lint| !is_error && title.ends_with(lint));
            all.insert(Mistake {
                place: place.to_owned(),
                is_error,
                title: lint.unwrap_or(title).to_owned(),
            });
        }
    }
    all
}

#[test]
fn the_command_reports_what_the_compiler_does() {
    let game = Game::empty();
    let mut manifest = package(&game.name()) + &dependencies();
    let cases = walkdir::WalkDir::new(checkout().join("ui-tests/cases")).max_depth(2);
    for case in cases
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path)
    {
        let is_program = case.extension().is_some_and(|it| it == "rs");
        if is_program && fs::read_to_string(&case).unwrap().contains("include_") {
            let name = format!("case{}", manifest.len());
            let path = case.display();
            writeln!(manifest, "[[bin]]\nname = '{name}'\npath = '{path}'").unwrap();
        }
    }
    game.put("Cargo.toml", &manifest);

    let built = game.cargo(&["check", "--keep-going", "--message-format=json"]);
    let compiler = mistakes(&built, |it| &it.message);
    let checked = game.check(&["--message-format=json"]);
    let command = mistakes(&checked, |it| it.rendered.as_deref().unwrap());
    assert!(
        compiler.len() > 300,
        "only {}: {}",
        compiler.len(),
        built.stderr
    );
    let missed: Vec<_> = compiler.difference(&command).collect();
    let added: Vec<_> = command.difference(&compiler).collect();
    assert!(
        missed.is_empty() && added.is_empty(),
        "missed: {missed:#?}\nadded: {added:#?}"
    );
}
