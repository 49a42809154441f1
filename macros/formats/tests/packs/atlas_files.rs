//! The sources of `atlases/blocks.json`.

use crate::{Project, png};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const OUTSIDE: &[&str] = &["Warning", "is in no atlas", "[outside-atlas]"];

/// The lamp has this texture, and there is an image `demo:furniture/lamp`.
fn project(texture: &str, sources: &str) -> Project {
    Project::new()
        .with_atlas()
        .lamp_with("demo:block/lamp", texture)
        .demo("textures/furniture/lamp.png", png(2, &[RED, BLUE]))
        .file(
            "pack/assets/minecraft/atlases/blocks.json",
            format!(r#"{{"sources": [{sources}]}}"#),
        )
}

#[test]
fn an_image_outside_the_atlas_warns_since_there_are_atlas_files() {
    let outside = project("demo:furniture/lamp", "");
    assert_eq!(outside.clone().says(&[OUTSIDE]).frames(), [[RED, BLUE]]);
    outside.config("version = '1.19.2'").says(&[]);
    project("demo:furniture/lamp", r#"{"type": "demo:anything"}"#).says(&[]);
}

#[test]
fn a_source_gives_an_image_its_name() {
    for (texture, source) in [
        (
            "demo:furniture/lamp",
            r#"{"type": "directory", "source": "furniture", "prefix": "furniture/"}"#,
        ),
        (
            "demo:f_lamp",
            r#"{"type": "minecraft:directory", "source": "furniture", "prefix": "f_"}"#,
        ),
        (
            "demo:furniture/lamp",
            r#"{"type": "single", "resource": "demo:furniture/lamp"}"#,
        ),
        (
            "demo:block/lamp",
            r#"{"type": "single", "resource": "demo:furniture/lamp", "sprite": "demo:block/lamp"}"#,
        ),
    ] {
        assert_eq!(
            project(texture, source).says(&[]).frames(),
            [[RED, BLUE]],
            "{source}"
        );
    }
}

#[test]
fn the_files_of_all_packs_add_up() {
    let single = r#"{"type": "single", "resource": "demo:furniture/lamp"}"#;
    let project = project("demo:furniture/lamp", single).stack(&["pack", "top"]);
    project
        .file(
            "top/assets/minecraft/atlases/blocks.json",
            r#"{"sources": []}"#,
        )
        .says(&[]);
}

#[test]
fn a_filter_removes_the_earlier_sprites_that_it_finds() {
    let filter = |pattern: &str| format!(r#"{{"type": "filter", "pattern": {{{pattern}}}}}"#);
    for pattern in [
        "",
        r#""namespace": "demo""#,
        r#""path": "^block/.*p$""#,
        r#""path": "x|l.m.+""#,
    ] {
        project("demo:block/lamp", &filter(pattern)).says(&[OUTSIDE]);
    }
    for pattern in [
        r#""namespace": "minecraft", "path": "lamp""#,
        r#""path": "^lamp""#,
        r#""path": "lamp.+""#,
    ] {
        project("demo:block/lamp", &filter(pattern)).says(&[]);
    }
    let restored = filter("") + r#", {"type": "single", "resource": "demo:block/lamp"}"#;
    project("demo:block/lamp", &restored).says(&[]);
    project("demo:block/lamp", &filter(r#""path": "(a|b)+""#))
        .says(&[&["Warning", "cannot read this pattern"]]);
}

#[test]
fn a_sprite_can_be_cut_out_of_an_image() {
    let unstitch = |x: u32| {
        let region =
            format!(r#"{{"sprite": "demo:cut", "x": {x}, "y": 0, "width": 8, "height": 1}}"#);
        format!(
            r#"{{"type": "unstitch", "resource": "demo:furniture/lamp", "divisor_x": 16, "regions": [{region}]}}"#
        )
    };
    assert_eq!(
        project("demo:cut", &unstitch(8)).says(&[]).frames(),
        [[BLUE]]
    );
    project("demo:cut", &unstitch(16)).says(&[&["Error", "lacks the region"]]);
}

#[test]
fn a_sprite_can_be_an_image_in_other_colours() {
    let source = r#"{
        "type": "paletted_permutations", "textures": ["demo:furniture/lamp"],
        "palette_key": "demo:key", "permutations": {"moss": "demo:moss"}
    }"#;
    let project =
        project("demo:furniture/lamp_moss", source).demo("textures/key.png", png(1, &[RED]));
    project
        .clone()
        .says(&[&["Error", "`demo:moss`, which has no file"]]);
    let project = project.demo("textures/moss.png", png(1, &[[0, 99, 0, 128]]));
    assert_eq!(project.says(&[]).frames(), [[[0, 99, 0, 128], BLUE]]);
}

#[test]
fn a_mistake_in_an_atlas_file_only_warns() {
    project("demo:block/lamp", r#"{"type": "singel"}"#).says(&[&[
        "Warning",
        "`single`?",
        "[invalid-metadata]",
    ]]);
    project("demo:block/lamp", "{,").says(&[&["Warning", "blocks.json:1:"]]);
}
