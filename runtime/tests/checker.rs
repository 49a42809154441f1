//! The readers and the const checker, called from an ordinary program.

use prebake::{Components, FromAsset};
use prebake_check::lint::Level;
use prebake_check::lower::{Buffers, Context, Key, lower};
use prebake_check::report::{File, Report};
use prebake_formats::Loader;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::{Encoded, Text};

#[derive(Components)]
struct Game {
    light: Light,
}

#[derive(FromAsset)]
#[expect(dead_code, reason = "only its schema is used")]
struct Light {
    intensity: f32,
    #[asset(default)]
    bounces: u8,
    name: Option<String>,
}

/// The tape of a prefab and the texts that it refers to, or the report of its mistakes.
fn check(asset: &str) -> Result<(Vec<u32>, Vec<&'static str>), String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("x.prefab"), asset).unwrap();
    let mut loader = Loader::new(Site::new(folder.path()));
    let file = loader.open("x.prefab", None).unwrap();
    let Encoded { parts, keys, .. } = Encoded::new(&[&Prefab::read(&mut loader, file)], &loader);

    let leak = |text: &Text| {
        if let Text::Written(text) = text {
            &*text.to_string().leak()
        } else {
            ""
        }
    };
    let (nodes, texts) = (
        &parts[0].nodes,
        parts[0].texts.iter().map(leak).collect::<Vec<_>>().leak(),
    );
    let context = Context {
        registry: Game::REGISTRY,
        nodes: &[],
        texts,
        blobs: &[],
        levels: [Level::Deny; 3],
    };
    let (mut tape, mut texts) = (vec![0; 100], vec![""; texts.len()]);
    let buffers = Buffers {
        tape: &mut tape,
        literals: &mut vec![0; texts.len()],
        texts: &mut texts,
        blobs: &mut [],
        taken: &mut vec![false; nodes.len()],
        keys: &mut vec![Key::UNKNOWN; keys.len()],
    };
    let outcome = lower(nodes, &context, buffers);
    if outcome.mistakes.len == 0 {
        return Ok((
            tape[..outcome.words].to_vec(),
            texts[..outcome.texts].to_vec(),
        ));
    }
    let source = &loader.sources[file];
    let file = File {
        path: &source.name,
        bytes: &source.bytes,
        line_starts: &source.line_start_bytes(),
        syntax: source.syntax(),
    };
    Err(Report::new(&source.name, &[&outcome.mistakes], &[file])
        .as_str()
        .to_owned())
}

#[test]
fn the_tape_is_in_field_order_and_holds_no_keys() {
    let expected = Ok((vec![2_f32.to_bits(), 0b1, 7, 1, 0], vec!["sun"]));
    assert_eq!(
        check("---\ndata: {light: {intensity: 2 bounces: 7 name: sun}}"),
        expected
    );
    assert_eq!(
        check("---\ndata: {light: {name: sun bounces: 7 intensity: 2}}"),
        expected
    );
    assert_eq!(
        check("---\ndata: {light: {intensity: 2}}"),
        Ok((vec![2_f32.to_bits(), 0, 0], vec![]))
    );
}

#[test]
fn a_place_counts_characters_whatever_the_line_endings() {
    let report = check("\u{feff}---\r\ndata:\r\tlight: {name: 灯 intensity: x}").unwrap_err();
    assert!(report.contains("--> x.prefab:3:29"), "{report}");
}

#[test]
fn a_report_is_capped() {
    let report = check(&"---\ndata: {light: {}}\n".repeat(500)).unwrap_err();
    assert!(
        report.starts_with("more than 40 mistakes in x.prefab"),
        "{report}"
    );
    assert_eq!(report.matches("needs the field `intensity`").count(), 40);
}
