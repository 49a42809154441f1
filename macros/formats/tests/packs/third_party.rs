//! Other people's mistakes have the effect that they have in the game.

use crate::{LAMP, Outcome, Project, always};

const SUMMARY: &[&str] = &[
    "Warning",
    "have 1 mistake (1 in `pack`)",
    "`list-third-party = true`",
];
const LIT: &str = "third-party = ['pack']\nblocks.'demo:lamp'.lit = [true, false]";

/// Asserts that `pack` has one mistake, which is an error unless the pack is a third party's.
#[track_caller]
fn excused(project: Project, settings: &str) -> Outcome {
    let own = settings.replace("third-party = ['pack']", "");
    project.clone().config(&own).says(&[&["Error"]]);
    project.config(settings).says(&[SUMMARY])
}

/// Below `pack` lies one whose lamp has the model `base`.
fn over_a_base(lamp: &str) -> Project {
    Project::new()
        .stack(&["base", "pack"])
        .file(
            "base/assets/demo/blockstates/lamp.json",
            always("demo:block/base"),
        )
        .demo("models/block/base.json", LAMP)
        .demo(
            "blockstates/lamp.json",
            lamp.replace("LAMP", r#"{"model": "demo:block/lamp"}"#),
        )
}

#[test]
fn a_file_that_the_game_refuses_is_skipped_and_the_pack_below_shows() {
    for file in [
        r#"{"variants": {"": LAMP,}}"#,
        r#"{"forge_marker": 1, "variants": {"": LAMP}}"#,
        r#"{"variants": {"lit=true": LAMP, "lit=false": {"model": "demo:block/lamp", "y": 45}}}"#,
        r#"{"multipart": [{"apply": LAMP}, {"when": {"lti": true}, "apply": LAMP}]}"#,
        "\0\0",
    ] {
        assert_eq!(
            excused(over_a_base(file), LIT).models(),
            ["base", "base"],
            "{file}"
        );
    }
}

#[test]
fn a_wrong_key_is_dropped_alone() {
    for key in ["normal", "lti=false", "lit=no"] {
        let file = format!(r#"{{"variants": {{"lit=true": LAMP, "{key}": LAMP}}}}"#);
        assert_eq!(
            excused(over_a_base(&file), LIT).models(),
            ["lamp", "base"],
            "{key}"
        );
    }
    // Nor does it make up a property or a value.
    for key in ["Lit=false", "lit=flase"] {
        let file = format!(r#"{{"variants": {{"lit=true": LAMP, "{key}": LAMP}}}}"#);
        assert_eq!(
            excused(over_a_base(&file), "third-party = ['pack']").models(),
            ["lamp", "base"],
            "{key}"
        );
    }
}

#[test]
fn a_state_that_no_file_covers_is_a_placeholder_cube() {
    let half = r#"{"variants": {"lit=true": {"model": "demo:block/lamp"}}}"#;
    let outcome = excused(Project::new().demo("blockstates/lamp.json", half), LIT);
    assert_eq!(
        (outcome.models(), outcome.quads),
        (vec!["lamp".into(), "missing".into()], 1 + 6)
    );

    let broken = Project::new().demo("blockstates/lamp.json", "{");
    assert_eq!(
        excused(broken.clone(), LIT).models(),
        ["missing", "missing"]
    );
    // Without a declaration, nothing says that it is a block at all.
    assert_eq!(excused(broken, "third-party = ['pack']").blocks(), [""; 0]);
}

#[test]
fn an_overlap_ends_its_key() {
    let file = r#"{"variants": {"lit=true": {"model": "demo:block/base"}, "": LAMP}}"#;
    assert_eq!(excused(over_a_base(file), LIT).models(), ["lamp", "base"]);
    let old = format!("version = '1.21.1'\n{LIT}");
    assert_eq!(
        excused(over_a_base(file), &old).models(),
        ["missing", "base"]
    );
}

#[test]
fn a_model_that_is_missing_or_broken_is_the_placeholder() {
    let with_model = |model: &str| Project::new().demo("models/block/lamp.json", model);
    for project in [
        Project::new().demo("blockstates/lamp.json", always("demo:block/gone")),
        Project::new().demo("blockstates/lamp.json", always("")),
        Project::new().lamp_with(r#""up""#, r#""top""#),
        with_model("{"),
        with_model(r#"{"parent": "demo:block/gone"}"#),
        with_model(r#"{"parent": "demo:block/lamp"}"#),
        with_model(r#"{"parent": "demo:block/broken"}"#).demo("models/block/broken.json", "1"),
    ] {
        assert_eq!(
            excused(project, "third-party = ['pack']").models(),
            ["missing"]
        );
    }
    let too_new = Project::new().lamp_with(
        r#""faces""#,
        r#""rotation": {"origin": [8, 8, 8], "x": 5}, "faces""#,
    );
    assert_eq!(
        too_new
            .config("version = '1.21'\nthird-party = ['pack']")
            .says(&[SUMMARY])
            .models(),
        ["missing"]
    );
}

#[test]
fn a_face_whose_texture_the_game_lacks_shows_its_placeholder() {
    for (from, to) in [
        ("#top", "#missing"),
        ("#top", "#side"),
        ("demo:block/lamp", "demo:block/gone"),
        ("demo:block/lamp", ""),
    ] {
        let outcome = excused(
            Project::new().with_atlas().lamp_with(from, to),
            "third-party = ['pack']",
        );
        assert_eq!(
            (outcome.models(), outcome.textures()),
            (vec!["lamp".into()], vec!["minecraft:missingno".into()])
        );
    }
    let broken = Project::new()
        .with_atlas()
        .demo("textures/block/lamp.png", "no image");
    assert_eq!(
        excused(broken, "third-party = ['pack']").frames()[0].len(),
        16 * 16
    );
}

#[test]
fn stray_bytes_are_no_mistake_to_the_game() {
    let model = [
        br#"{"credit": "Ren"#,
        &[0xe9][..],
        b"\",",
        &LAMP.as_bytes()[1..],
    ]
    .concat();
    let project = Project::new()
        .demo("models/block/lamp.json", model)
        .config("third-party = ['pack']");
    assert_eq!(project.says(&[]).quads, 1);
}

#[test]
fn the_users_own_mistakes_stay_errors() {
    let project = Project::new()
        .stack(&["pack", "own"])
        .config("third-party = ['pack']");
    let both_name_it = project
        .clone()
        .demo("blockstates/a.json", always("demo:block/gone"))
        .file(
            "own/assets/demo/blockstates/z.json",
            always("demo:block/gone"),
        );
    both_name_it.says(&[&["Error", "--> own/assets/demo/blockstates/z.json"]]);

    let model = "own/assets/demo/models/block/lamp.json";
    project
        .clone()
        .file(model, LAMP.replace("#top", "#side"))
        .says(&[&["Error", "--> own/"]]);
    project
        .with_atlas()
        .file("own/assets/demo/textures/block/lamp.png", "")
        .says(&[&["Error", "`own/"]]);
}

#[test]
fn the_mistakes_are_counted_by_pack_or_listed() {
    let project = Project::new()
        .stack(&["pack", "mods/a", "mods/library"])
        .file("mods/a/assets/a/blockstates/x.json", "{")
        .file("mods/a/assets/a/blockstates/Y.json", "{}")
        .file("mods/library/Mod.class", "");
    let counted = project.clone().config("third-party = ['./mods/']");
    counted.says(&[&["have 3 mistakes (2 in `mods/a`, 1 in `mods/library`)"]]);
    project
        .clone()
        .config("third-party = ['mods']\nlist-third-party = true")
        .says(&[
            &["Warning", "Y.json", "[third-party]"],
            &["Warning", "`mods/library` is not a resource pack"],
            &["Warning", "x.json:1:"],
        ]);
    project.config("third-party = ['mdos']").says(&[&[
        "Error",
        "prebake.toml:2:16",
        "did you mean `mods`",
    ]]);
}

#[test]
fn a_model_that_lacks_its_namespace_is_the_placeholder() {
    let project = Project::new().demo("blockstates/lamp.json", always("block/lamp"));
    assert_eq!(
        project.config(LIT).says(&[SUMMARY]).models(),
        ["missing", "missing"]
    );
}

#[test]
fn a_model_with_fabrics_key_still_has_its_parents_faces() {
    let child = r#"{"parent": "demo:block/lamp", "fabric:type": {"id": "x:y", "optional": true}}"#;
    let project = Project::new()
        .demo("blockstates/lamp.json", always("demo:block/child"))
        .demo("models/block/child.json", child);
    assert_eq!(project.says(&[]).quads, 1);
}
