//! The const checker, called from an ordinary program.

use std::sync::Arc;

use prebake::{AssetPath, Components, FromAsset};
use prebake_formats::Loader;
use prebake_formats::files::Memory;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::{Checked, Tape, typecheck};
use prebake_syntax::{Lint, Severity, TypeLint};

#[derive(Components)]
struct Game {
    light: Light,
    image: AssetPath,
}

#[derive(FromAsset)]
#[expect(dead_code, reason = "only its schema is used")]
struct Light {
    intensity: f32,
    #[asset(default)]
    bounces: u8,
    name: Option<String>,
}

/// Reads the first of `files` as a prefab.
fn read(files: &[(&str, &str)]) -> (Loader, Encoded) {
    let mut memory = Memory::default();
    for (name, content) in files {
        memory.write(format!("/game/{name}"), *content);
    }
    let mut loader = Loader::new(Arc::new(memory), Site::new("/game"));
    let file = loader.open(files[0].0, None).unwrap();
    let model = Encoded::new(&[&Prefab::read(&mut loader, file)], &mut loader);
    (loader, model)
}

fn check<'a>(loader: &mut Loader, model: &'a Encoded) -> Checked<'a> {
    typecheck(loader, model, Game::REGISTRY.unwrap())
}

/// One diagnostic, with the text that it marks in place of its span.
#[derive(Debug, PartialEq)]
struct Found {
    severity: Severity,
    marked: String,
    message: String,
    help: String,
    lint: Option<Lint>,
}

fn findings(files: &[(&str, &str)]) -> Vec<Found> {
    let (mut loader, model) = read(files);
    check(&mut loader, &model);
    let sources = &loader.sources;
    let found = loader.diagnostics.sorted().into_iter().map(|diagnostic| {
        let span = diagnostic.span.unwrap();
        Found {
            severity: diagnostic.severity,
            marked: String::from_utf8_lossy(sources.input(span.file).slice(span)).into_owned(),
            message: diagnostic.message.clone(),
            help: diagnostic.help_text(sources).unwrap(),
            lint: diagnostic.lint,
        }
    });
    found.collect()
}

fn compiler_message(prefab: &str) -> String {
    let (mut loader, model) = read(&[("x.prefab", prefab)]);
    check(&mut loader, &model)
        .compiler_message("x.prefab", &loader.sources)
        .unwrap()
}

#[test]
fn the_tape_is_in_field_order_and_holds_no_keys() {
    let assert_tape = |light: &str, words: &[u32], texts: &[&str]| {
        let (mut loader, model) =
            read(&[("x.prefab", &format!("---\ndata: {{light: {{{light}}}}}"))]);
        let expected = Tape {
            // The first word says where the only row starts.
            words: [&[1], words].concat(),
            texts: texts.to_vec(),
            blobs: Vec::new(),
        };
        assert_eq!(check(&mut loader, &model).tapes, [expected]);
        assert!(loader.diagnostics.sorted().is_empty());
    };
    let two = 2_f32.to_bits();
    assert_tape(
        "intensity: 2 bounces: 7 name: sun",
        &[two, 0b1, 7, 1, 0],
        &["sun"],
    );
    assert_tape(
        "name: sun bounces: 7 intensity: 2",
        &[two, 0b1, 7, 1, 0],
        &["sun"],
    );
    assert_tape("intensity: 2", &[two, 0, 0], &[]);
}

#[test]
fn a_mistake_in_a_nested_prefab_has_its_span_message_help_and_lint() {
    let found = findings(&[
        (
            "camp.prefab",
            "---\nprefab: props/lamp.toml\n---\nprefab: props/lamp.toml",
        ),
        ("props/lamp.toml", "[[entity]]\ndata.light = {intensty = 2}"),
    ]);
    let expected = Found {
        severity: Severity::Error,
        marked: "intensty".to_owned(),
        message: "`Light` has no field `intensty`".to_owned(),
        help: "did you mean `intensity`?".to_owned(),
        lint: Some(Lint::Type(TypeLint::UnknownField)),
    };
    assert_eq!(found, [expected]);
}

#[test]
fn a_help_is_in_the_notation_of_its_own_file() {
    let found = findings(&[
        (
            "all.prefab",
            "---\ndata: {light: 1}\n---\nprefab: b.toml\n---\nprefab: c.json",
        ),
        ("b.toml", "[[entity]]\ndata.light = 2"),
        ("c.json", r#"[{"data": {"light": 3}}]"#),
    ]);
    let examples: Vec<&str> = found
        .iter()
        .filter_map(|found| found.help.split('`').nth(1))
        .collect();
    assert_eq!(
        examples,
        ["{key: value}", "{key = value}", r#"{"key": value}"#]
    );
}

#[test]
fn a_lint_at_warn_has_its_place_and_hides_no_error() {
    let found = findings(&[
        ("x.prefab", "---\ndata: {light: {intensty: 2}}"),
        ("prebake.toml", "lints.unknown-field = 'warn'"),
    ]);
    let found: Vec<_> = found
        .iter()
        .map(|found| (found.severity, found.marked.as_str()))
        .collect();
    assert_eq!(
        found,
        [(Severity::Error, "light"), (Severity::Warning, "intensty")]
    );
}

#[test]
fn a_dead_path_counts_only_where_the_type_is_a_path() {
    let prefab = (
        "x.prefab",
        "---\ndata: {light: {intensity: 1 name: ./a.png} image: ./b.png}",
    );
    for (level, severity) in [("deny", Severity::Error), ("warn", Severity::Warning)] {
        let found = findings(&[
            prefab,
            ("prebake.toml", &format!("lints.missing-file = '{level}'")),
        ]);
        let [only] = &found[..] else {
            panic!("{found:?}")
        };
        assert_eq!(only.message, "there is no file `b.png`");
        assert_eq!(only.severity, severity);
        assert_eq!(only.lint, Some(Lint::MissingFile));
    }
}

#[test]
fn a_place_counts_characters_whatever_the_line_endings() {
    let report = compiler_message("\u{feff}---\r\ndata:\r\tlight: {name: 灯 intensity: x}");
    assert!(report.contains("--> x.prefab:3:29"), "{report}");
}

#[test]
fn a_report_is_capped() {
    let report = compiler_message(&"---\ndata: {light: {}}\n".repeat(500));
    assert!(
        report.starts_with("more than 40 mistakes in x.prefab"),
        "{report}"
    );
    assert_eq!(report.matches("needs the field `intensity`").count(), 40);
}

#[test]
fn the_copies_of_a_nested_prefab_are_checked_once_unless_their_values_change() {
    let rows = |entry: &str| {
        let level = format!("---\nprefab: lamp.prefab\n{entry}\n").repeat(50);
        let lamp = "---\ndata: {scene: {} light: {intensity: 1}}";
        let (_, model) = read(&[("x.prefab", &level), ("lamp.prefab", lamp)]);
        assert_eq!(model.prefabs[0].len, 50);
        model.parts[0].nodes[prebake_check::node::ENTITIES].len
    };
    assert_eq!(rows(""), 1);
    assert_eq!(rows("tag: mine\ndata: {scene: {t: {1 2 3}}}"), 1);
    assert_eq!(rows("data: {light: {bounces: 2}}"), 50);
}

#[test]
fn a_mistake_far_along_a_line_has_its_column_in_characters() {
    let start = format!(
        "data: {{light: {{name: \"{}\" intensity: ",
        "aé灯".repeat(2000)
    );
    let prefab = format!("---\n{start}dim}}}}");
    let place = format!("x.prefab:2:{}\n", start.chars().count() + 1);
    assert!(compiler_message(&prefab).contains(&place));

    let (mut loader, model) = read(&[("x.prefab", &prefab)]);
    check(&mut loader, &model);
    let rendered = loader.diagnostics.sorted()[0].render(&loader.sources);
    assert!(
        rendered.contains(&place) && rendered.len() < 1000,
        "{rendered}"
    );
}

#[test]
fn the_prefabs_of_a_folder_share_the_rows_that_they_nest() {
    let mut memory = Memory::default();
    memory.write(
        "/game/all/lamp.prefab",
        "---\ndata: {light: {intensity: 1}}",
    );
    for level in ["a", "z"] {
        let text = "---\ndata: {light: {intensity: 2}}\n---\nprefab: lamp.prefab";
        memory.write(format!("/game/all/{level}.prefab"), text);
    }
    let mut loader = Loader::new(Arc::new(memory), Site::new("/game"));
    let folder = prebake_formats::prefab::Folder::read(&mut loader, "all", None);
    let prefabs: Vec<&Prefab> = folder.members.iter().map(|one| &one.prefab).collect();
    let model = Encoded::new(&prefabs, &mut loader);
    let parts: Vec<&[usize]> = model.prefabs.iter().map(|own| &*own.parts).collect();
    assert_eq!(parts, [&[0][..], &[0], &[1, 0]]);
}
