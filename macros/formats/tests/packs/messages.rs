//! Warnings for what the game rejects or loses, and messages that stay useful on a large pack.

use crate::{LAMP, Project, always};

fn turned(rotation: &str) -> Project {
    let rotation = format!(r#""rotation": {{"origin": [8, 8, 8], {rotation}}}, "faces""#);
    Project::new().lamp_with(r#""faces""#, &rotation)
}

#[test]
fn a_form_warns_until_the_version_that_has_it() {
    let sprite =
        Project::new().lamp_with(r#""demo:block/lamp""#, r#"{"sprite": "demo:block/lamp"}"#);
    let glowing = Project::new().lamp_with(r#""faces""#, r#""light_emission": 3, "faces""#);
    for (project, before, since) in [
        (turned(r#""x": 10"#), "1.21.10", "1.21.11"),
        (turned(r#""axis": "y", "angle": 90"#), "1.21.10", "1.21.11"),
        (turned(r#""axis": "y", "angle": 30"#), "1.21.5", "1.21.6"),
        (sprite, "1.21.11", "26.1"),
        (glowing, "1.21.1", "1.21.2"),
    ] {
        let old = project.clone().config(&format!("version = '{before}'"));
        assert_eq!(
            old.says(&[&["Warning", &format!("needs version {since},")]])
                .quads,
            1
        );
        project.config(&format!("version = '{since}'")).says(&[]);
    }
    turned(r#""axis": "y", "angle": -22.5, "x": 10"#)
        .config("version = '1.13'")
        .says(&[]);
}

#[test]
fn what_every_version_rejects_warns() {
    for project in [
        Project::new().lamp_with(r##""up": {"texture": "#top"}"##, ""),
        Project::new().lamp_with("[16, 8, 16]", "[16, 33, 16]"),
        turned(r#""axis": "w", "angle": 45, "x": 10"#),
    ] {
        project.says(&[&["Warning", "the game rejects this model", "[rejected-model]"]]);
    }
}

#[test]
fn a_typo_warns_at_every_level_of_a_model_unless_a_mod_reads_it() {
    for (from, to, meant) in [
        (
            r##""#top"}"##,
            r##""#top", "tintIndex": 0}"##,
            "`tintindex`?",
        ),
        (r##""#top"}"##, r##""#top", "UV": []}"##, "`uv`?"),
        (r##""#top"}"##, r##""#top", "cullface": "Up"}"##, "`up`?"),
        (r#""faces""#, r#""shaed": false, "faces""#, "`shade`?"),
        (
            r#""faces""#,
            r#""rotation": {"origin": [0, 0, 0], "y": 1, "rescal": true}, "faces""#,
            "`rescale`?",
        ),
    ] {
        Project::new()
            .lamp_with(from, to)
            .says(&[&["Warning", meant]]);
        // These checks are younger than their lint.
        Project::new()
            .lamp_with(from, to)
            .file("prebake.toml", "lints.ignored-key = 'deny'")
            .says(&[&["Warning"]]);
        let of_a_mod =
            LAMP.replace(from, to)
                .replacen('{', r#"{"loader": "demo:glow", "texture": 1,"#, 1);
        Project::new()
            .demo("models/block/lamp.json", of_a_mod)
            .says(&[]);
    }
}

#[test]
fn the_keys_of_tools_and_mods_are_no_typos() {
    let project =
        Project::new().lamp_with(r#""faces""#, r#""name": "base", "forge_data": {}, "faces""#);
    let states = r#"{"fabric:load_conditions": [], "variants": {"": {"model": "demo:block/lamp", "demo:glow": 1}}}"#;
    project.demo("blockstates/lamp.json", states).says(&[]);
}

#[test]
fn one_cause_is_one_message() {
    let keys = |key: &str, model: &str| {
        let variant = |level| format!(r#""{key}={level}": {{"model": "{model}"}}"#);
        let variants: Vec<String> = (0..48).map(variant).collect();
        Project::new().demo(
            "blockstates/dial.json",
            format!(r#"{{"variants": {{{}}}}}"#, variants.join(",")),
        )
    };
    let missing =
        keys("level", "demo:block/dial").demo("blockstates/knob.json", always("demo:block/dial"));
    missing.says(&[&[
        "Error",
        "no model `demo:block/dial`, which is named in 49 places",
    ]]);
    keys("level", "demo:block/Dial")
        .says(&[&["Error", "not a resource location, 48 times in this file"]]);
    let declared = keys("levle", "demo:block/lamp").config("blocks.'demo:dial'.level = [0]");
    declared.says(&[&["Error", "no property `levle`, 48 times"]]);

    let mut project = Project::new().lamp_with("#top", "#missing");
    for child in ["a", "b"] {
        project = project
            .demo(
                &format!("blockstates/{child}.json"),
                always(&format!("demo:block/{child}")),
            )
            .demo(
                &format!("models/block/{child}.json"),
                r#"{"parent": "demo:block/lamp"}"#,
            );
    }
    project.says(&[&[
        "Error",
        "saved without a texture",
        "--> pack/assets/demo/models/block/lamp.json",
    ]]);
}

#[test]
fn a_hint_shares_more_than_its_folder() {
    let project = Project::new()
        .demo("models/block/machines/oak.json", LAMP)
        .demo("models/block/machines/oaks.json", LAMP)
        .file("pack/assets/other/models/block/vase.json", LAMP);
    for (model, severity, hint) in [
        ("demo:block/machines/ash", "Error", "no pack has it"),
        (
            "demo:block/machines/oka",
            "Error",
            "mean `demo:block/machines/oak`?",
        ),
        ("demo:block/oak", "Error", "mean `demo:block/machines/oak`?"),
        ("demo:blocks/lamp", "Error", "mean `demo:block/lamp`?"),
        ("demo:block/vase", "Error", "mean `other:block/vase`?"),
        ("dmeo:block/lamp", "Warning", "mean `demo:block/lamp`?"),
    ] {
        project
            .clone()
            .demo("blockstates/lamp.json", always(model))
            .says(&[&[severity, hint]]);
    }
}

#[test]
fn all_that_the_packs_lack_for_drawing_is_one_warning_of_each_kind() {
    let mut project =
        Project::new().demo("models/block/lamp.json", r#"{"fabric:type": "demo:glow"}"#);
    for number in 0..8 {
        project = project
            .demo(
                &format!("blockstates/b{number}.json"),
                always(&format!("demo:block/m{number}")),
            )
            .demo(
                &format!("models/block/m{number}.json"),
                format!(r#"{{"parent": "block/cube_{number}"}}"#),
            );
    }
    project.clone().says(&[
        &[
            "Warning",
            "in no pack: `minecraft:block/cube_0`,",
            "and 2 more",
        ],
        &[
            "Warning",
            "a mod's own code builds these models: `demo:block/lamp`",
        ],
    ]);
    project.options.quads = false;
    project.says(&[]);
}
