//! Which files count: overlays, `only` and `exclude`, and the leftovers of a report.

use crate::{LAMP, Project, always};

/// The overlay `new` has a lamp of its own, whose model is `tall`.
fn with_overlay(entry: &str, version: &str) -> Project {
    Project::new()
        .file(
            "pack/pack.mcmeta",
            format!(r#"{{"overlays": {{"entries": [{{{entry}}}]}}}}"#),
        )
        .file(
            "pack/new/assets/demo/blockstates/lamp.json",
            always("demo:block/tall"),
        )
        .file("pack/new/assets/demo/models/block/tall.json", LAMP)
        .config(&format!("version = '{version}'"))
}

#[test]
fn an_overlay_applies_to_the_versions_in_its_range() {
    let both = r#""formats": [18, 64], "min_format": 75, "max_format": 75"#;
    for (range, version, model) in [
        (r#""formats": 34"#, "1.21.1", "tall"),
        (r#""formats": 34"#, "1.21.2", "lamp"),
        (r#""formats": [1, 99]"#, "1.20.1", "lamp"),
        (
            r#""formats": {"min_inclusive": 42, "max_inclusive": 46}"#,
            "1.21.4",
            "tall",
        ),
        (
            r#""formats": {"min_inclusive": 42, "max_inclusive": 46}"#,
            "1.21.5",
            "lamp",
        ),
        (
            r#""min_format": [69, 0], "max_format": [88]"#,
            "26.2",
            "tall",
        ),
        (
            r#""min_format": [69, 1], "max_format": 88"#,
            "1.21.10",
            "lamp",
        ),
        (both, "1.21.8", "tall"),
        (both, "1.21.9", "lamp"),
        (both, "1.21.11", "tall"),
    ] {
        let project = with_overlay(&format!(r#""directory": "new", {range}"#), version);
        assert_eq!(project.says(&[]).models(), [model], "{range} in {version}");
    }
}

#[test]
fn an_overlays_file_replaces_its_packs_and_the_last_overlay_wins() {
    let entries = r#""directory": "new", "formats": 34}, {"directory": "newer", "formats": 34"#;
    let project = with_overlay(entries, "1.21")
        .demo("blockstates/lamp.json", "never read")
        .file(
            "pack/newer/assets/demo/blockstates/lamp.json",
            always("demo:block/lamp"),
        );
    assert_eq!(project.says(&[]).models(), ["lamp"]);
}

#[test]
fn a_mistake_in_pack_mcmeta_only_warns() {
    for (entry, message) in [
        (
            r#""directory": "../pack/new", "formats": 34"#,
            "cannot be an overlay's folder",
        ),
        (
            r#""directory": "nwe", "formats": 34"#,
            "has no folder `nwe`",
        ),
        (
            r#""directory": "new", "format": 34"#,
            "did you mean `formats`?",
        ),
        (r#""directory": "link", "formats": 34"#, "a symbolic link"),
        ("${version}", "pack.mcmeta:1:"),
    ] {
        let mut project = with_overlay(entry, "1.21");
        project.files.write(
            "/secret/assets/demo/blockstates/lamp.json",
            always("demo:block/secret"),
        );
        project.files.link("/game/pack/link", "/secret");
        assert_eq!(project.says(&[&["Warning", message]]).models(), ["lamp"]);
    }
}

#[test]
fn an_overlay_whose_form_is_too_new_is_left_out() {
    let project = with_overlay(
        r#""directory": "new", "min_format": 1, "max_format": 99"#,
        "1.21.1",
    );
    assert_eq!(
        project
            .says(&[&["Warning", "needs version 1.21.9"]])
            .models(),
        ["lamp"]
    );
}

#[test]
fn a_mistake_in_an_overlay_warns_unless_it_is_denied() {
    let project = with_overlay(r#""directory": "new", "formats": 34"#, "1.21").file(
        "pack/new/assets/demo/blockstates/lamp.json",
        always("demo:block/tal"),
    );
    let outcome = project
        .clone()
        .says(&[&["Warning", "pack/new/assets", "`demo:block/tall`?"]]);
    assert_eq!(outcome.models(), ["missing"]);
    project
        .config("version = '1.21'\n[lints]\ninvalid-overlay = 'deny'")
        .says(&[&["Error", "no model"]]);
}

fn filtered(only: Option<&[&str]>, exclude: &[&str]) -> Project {
    let mut project = Project::new()
        .demo("blockstates/old/broken.json", "{")
        .file(
            "pack/assets/minecraft/blockstates/stone.json",
            always("demo:block/lamp"),
        );
    let owned = |patterns: &[&str]| patterns.iter().map(ToString::to_string).collect();
    project.options.only = only.map(owned);
    project.options.exclude = owned(exclude);
    project
}

#[test]
fn only_and_exclude_choose_blocks_by_name() {
    assert_eq!(
        filtered(Some(&["stone"]), &[]).says(&[]).blocks(),
        ["minecraft:stone"]
    );
    assert_eq!(
        filtered(Some(&["demo:*"]), &["*:*broken"])
            .says(&[])
            .blocks(),
        ["demo:lamp"]
    );
    assert_eq!(filtered(None, &["demo:old/*"]).says(&[]).blocks().len(), 2);
    filtered(Some(&["lamp"]), &[]).says(&[&[
        "Error",
        "`lamp` in `only` matches no block",
        "`demo:lamp`?",
    ]]);
    filtered(None, &["*:*"]).says(&[&["Error", "leave no block"]]);
}

const REPORT: &str =
    r#"{"demo:lamp": {"states": [{"id": 7}]}, "demo:desk": {"states": [{"id": 8}]}}"#;

fn reported(settings: &str) -> Project {
    Project::new()
        .file("blocks.json", REPORT)
        .config(&format!("report = 'blocks.json'\n{settings}"))
}

#[test]
fn a_block_that_is_left_out_needs_no_file_and_moves_no_id() {
    let mut project = reported("complete = ['demo']");
    project
        .clone()
        .says(&[&["Error", "`demo:desk` has no blockstate file"]]);
    project.options.only = Some(vec!["demo:lamp".to_owned()]);
    assert_eq!(project.says(&[]).pack.blocks[0].first_id, 7);
}

#[test]
fn a_broken_image_stops_the_build_unless_only_a_leftover_has_it() {
    let project = reported("")
        .with_atlas()
        .demo("blockstates/old.json", always("demo:block/old"))
        .demo(
            "models/block/old.json",
            LAMP.replace("block/lamp", "block/old"),
        )
        .demo("textures/block/old.png", "no image");
    let leftover: &[&str] = &["Warning", "has no block `demo:old`"];
    project.clone().says(&[leftover]);
    project
        .lamp_with("block/lamp", "block/old")
        .says(&[leftover, &["Error", "old.png"]]);
}

#[test]
fn nothing_about_a_leftover_stops_the_build() {
    for content in [
        "{",
        r#"{"forge_marker": 1}"#,
        r#"{"variants": {"normal": {"model": "x"}}}"#,
    ] {
        let outcome = reported("")
            .demo("blockstates/old.json", content)
            .says(&[&["Warning", "old.json` is skipped"]]);
        assert_eq!(outcome.blocks(), ["demo:lamp"]);
    }
    reported("")
        .demo("blockstates/lamp - Copy.json", "{}")
        .says(&[&["Warning", "no resource location"]]);
    reported("")
        .demo("blockstates/Desk.json", "{}")
        .says(&[&["Error", "lower case"]]);

    // One that can be read is a block, whatever has become of its models.
    let project = reported("").demo("models/block/old.json", "{");
    for model in ["demo:block/gone", "demo:block/old"] {
        let project = project.clone().demo("blockstates/dsek.json", always(model));
        let outcome = project.says(&[&[
            "Warning",
            "has no block `demo:dsek`",
            "meant for `demo:desk`?",
        ]]);
        assert_eq!(outcome.blocks(), ["demo:lamp", "demo:dsek"]);
    }
}

#[test]
fn a_report_says_nothing_about_other_namespaces() {
    let project = reported("").file(
        "pack/assets/other/blockstates/vase.json",
        always("demo:block/lamp"),
    );
    assert_eq!(
        project.clone().says(&[]).blocks(),
        ["demo:lamp", "other:vase"]
    );
    project
        .file("pack/assets/other/blockstates/urn.json", "{")
        .says(&[&["Error"]]);
}
