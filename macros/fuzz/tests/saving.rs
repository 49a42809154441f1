//! The examples' assets, saved in the ways that people's editors and habits save them. Each gives
//! the same result, or a message that names the cause.

use std::fs;

use prebake_fuzz::{Project, Read, files_in};

/// A package, a call in it, and the files that matter to it: the ends of their paths.
const CALLS: [(&str, Read, &[&str]); 12] = [
    (
        "examples/village",
        Read::Prefab("assets/village.prefab"),
        &[
            "village.prefab",
            "house.prefab",
            "lamp.prefab",
            "prebake.toml",
        ],
    ),
    (
        "examples/village",
        Read::Pack("pack"),
        &["fence.json", "stairs.json", "lantern.json", "flower.json"],
    ),
    (
        "examples/lua",
        Read::Untyped("assets/watch.prefab"),
        &[".prefab"],
    ),
    ("examples/lua", Read::Script("assets/guard.lua"), &[".lua"]),
    (
        "examples/godot",
        Read::Script("game/lighthouse.lua"),
        &["lighthouse.lua"],
    ),
    (
        "macros/fuzz/project",
        Read::Prefab("main.json"),
        &["main.json", "main.toml"],
    ),
    (
        "macros/fuzz/project",
        Read::Prefab("model.gltf"),
        &[".gltf"],
    ),
    (
        "macros/fuzz/project",
        Read::Data("data.list"),
        &["data.list"],
    ),
    (
        "macros/fuzz/project",
        Read::Prefab("main.yaml"),
        &["main.yaml", "main.ron"],
    ),
    ("macros/fuzz/project", Read::Data("data.ron"), &["data.ron"]),
    (
        "macros/fuzz/project",
        Read::Data("data.yaml"),
        &["data.yaml"],
    ),
    (
        "macros/fuzz/project",
        Read::Data("data.jsonc"),
        &["data.jsonc"],
    ),
];

/// Saves each file in each way that `save` has for it. The call must give the same result, or fail
/// and name one of the `causes`.
#[track_caller]
fn check(causes: &[&str], save: impl Fn(&str) -> Vec<Vec<u8>>) {
    let mut tried = 0;
    for (folder, read, ends) in CALLS {
        let project = Project::copy(folder);
        let expected = read.run(project.path()).unwrap();
        for file in files_in(project.path()) {
            if !ends.iter().any(|end| file.to_string_lossy().ends_with(end)) {
                continue;
            }
            let text = fs::read_to_string(&file).unwrap();
            for saved in save(&text)
                .into_iter()
                .filter(|saved| saved != text.as_bytes())
            {
                tried += 1;
                let shown = format!("{}\n{}", file.display(), String::from_utf8_lossy(&saved));
                match project.with(&file, &saved, || read.run(project.path())) {
                    Ok(baked) => assert!(baked == expected, "it is misread: {shown}"),
                    Err(said) => assert!(
                        causes.iter().any(|cause| said.contains(cause)),
                        "{said}\n\n{shown}"
                    ),
                }
            }
        }
    }
    assert!(tried > 2, "only {tried} files were changed");
}

/// One copy of the text for each byte that `is_place` picks, with that byte replaced.
fn each_replaced(text: &str, is_place: impl Fn(usize) -> bool, new: &str) -> Vec<Vec<u8>> {
    let places = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| is_place(at));
    places
        .map(|at| [&text[..at], new, &text[at + 1..]].concat().into())
        .collect()
}

/// YAML alone forbids tabs.
#[test]
fn marks_line_endings_and_tabs_change_nothing() {
    check(&["YAML cannot be indented with tabs"], |text| {
        let tabs = |line: &str| {
            let content = line.trim_start_matches(' ');
            "\t".repeat((line.len() - content.len()).div_ceil(2)) + content + "\n"
        };
        let ways = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            format!("\u{feff}{}", text.replace('\n', " \r\n")),
            text.trim_end().to_owned(),
            text.lines().map(tabs).collect(),
        ];
        ways.map(String::into_bytes).into()
    });
}

#[test]
fn utf_16_is_named() {
    check(&["UTF-16"], |text| {
        let encode =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{text}");
        vec![
            encode(&marked, u16::to_le_bytes),
            encode(&marked, u16::to_be_bytes),
            encode(text, u16::to_le_bytes),
        ]
    });
}

#[test]
fn a_merge_conflict_is_named() {
    check(&["merge conflict"], |text| {
        let (head, tail) = text.split_once('\n').unwrap();
        vec![format!("{head}\n<<<<<<< HEAD\n{tail}=======\n{tail}>>>>>>> theirs\n").into()]
    });
}

#[test]
fn a_decimal_comma_is_named() {
    check(&["decimal"], |text| {
        let bytes = text.as_bytes();
        let is_point = |at: usize| {
            let line = text[..at].rsplit('\n').next().unwrap();
            let is_code = line.matches('"').count().is_multiple_of(2) && !line.contains("0x");
            bytes[at] == b'.'
                && is_code
                && bytes[at - 1].is_ascii_digit()
                && bytes[at + 1].is_ascii_digit()
        };
        each_replaced(text, is_point, ",")
    });
}

#[test]
fn a_backslash_is_named() {
    check(&["backslash", "in a path write `/`"], |text| {
        let is_slash = |at: usize| {
            let line = text[..at].rsplit('\n').next().unwrap();
            text.as_bytes()[at] == b'/'
                && ["prefab:", "texture", "$embed", "\"model\""]
                    .iter()
                    .any(|key| line.contains(key))
        };
        [
            each_replaced(text, is_slash, "\\"),
            each_replaced(text, is_slash, "\\\\"),
        ]
        .concat()
    });
}

#[test]
fn folders_and_files_may_have_spaces_and_any_letters() {
    let project = Project::copy("examples/village");
    let expected = Read::Prefab("assets/village.prefab")
        .run(project.path())
        .unwrap();
    for (old, new) in [
        ("assets/props", "assets/my props 灯"),
        ("assets/house.prefab", "assets/häus chen.prefab"),
    ] {
        fs::rename(project.path().join(old), project.path().join(new)).unwrap();
    }
    for file in files_in(&project.path().join("assets")) {
        let text = fs::read_to_string(&file)
            .unwrap()
            .replace("./house.prefab", "'./häus chen.prefab'");
        project.write(
            file,
            text.replace(
                "/pkg/village/props/lamp.prefab",
                "'/pkg/village/my props 灯/lamp.prefab'",
            ),
        );
    }
    assert_eq!(
        Read::Prefab("assets/village.prefab").run(project.path()),
        Ok(expected)
    );
}
