//! Assets of any size, to see that ten times the input costs about ten times as much.
//!
//! Each shape has a function that writes such an asset, of a given size, into the fixture.

use std::fmt::Display;

use crate::{Project, Read};

/// One way in which an asset can grow.
pub struct Shape {
    /// What there is more of.
    pub name: &'static str,
    /// A size that a real asset may have. Ten times that is within the limits.
    pub usual: usize,
    /// The call that reads it.
    pub read: Read,
    /// Whether it is meant to compile.
    pub is_correct: bool,
    write: fn(&Project, usize),
}

impl Shape {
    /// The fixture, with such an asset.
    #[must_use]
    pub fn project(&self, size: usize) -> Project {
        let project = Project::fixture();
        (self.write)(&project, size);
        project
    }
}

/// Joins the items with the numbers below `count`.
fn each<T: Display>(count: usize, separator: &str, item: impl Fn(usize) -> T) -> String {
    (0..count)
        .map(|at| item(at).to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

const fn shape(name: &'static str, usual: usize, read: Read, write: fn(&Project, usize)) -> Shape {
    Shape {
        name,
        usual,
        read,
        is_correct: true,
        write,
    }
}

const PREFAB: Read = Read::Prefab("main.prefab");
const TOML_PREFAB: Read = Read::Prefab("main.toml");
const MODEL: Read = Read::Prefab("model.gltf");
const FOLDER: Read = Read::Folder("all");
const DATA: Read = Read::Data("data.list");
const JSON_DATA: Read = Read::Data("data.json");
const RON_DATA: Read = Read::Data("data.ron");
const YAML_DATA: Read = Read::Data("data.yaml");
const PACK: Read = Read::Pack("pack");
const SCRIPT: Read = Read::Script("class.lua");

/// The block of the fixture whose states are inferred from its file.
const BLOCK: &str = "pack/assets/demo/blockstates/inferred.json";

/// Every shape.
pub static SHAPES: [Shape; 17] = [
    shape("entities, mounted by tag", 999, PREFAB, mounts_by_tag),
    shape("nested prefabs with overrides", 300, PREFAB, overrides),
    shape("mounts by path", 240, PREFAB, mounts_by_path),
    shape("references", 1000, PREFAB, references),
    shape("entities in TOML", 1000, TOML_PREFAB, toml_entities),
    shape("items on one line of JSON", 3000, JSON_DATA, json_items),
    shape("compound keys in RON", 1000, RON_DATA, ron_keys),
    shape("merges in YAML", 1000, YAML_DATA, yaml_merges),
    shape("keys of a map", 3000, DATA, map_keys),
    Shape {
        is_correct: false,
        ..shape("mistakes in a prefab", 1000, PREFAB, mistakes)
    },
    shape("prefabs in a folder", 100, FOLDER, folder_members),
    shape("nodes of a model", 999, MODEL, model_nodes),
    shape("blocks and their models", 100, PACK, blocks),
    shape("variants of a block", 400, PACK, variants),
    shape("parts of a block", 100, PACK, multipart),
    shape("members of a script", 200, SCRIPT, script_members),
    shape("bytes of one text", 100_000, DATA, long_text),
];

fn mounts_by_tag(project: &Project, count: usize) {
    let entities = each(count, "", |at| {
        let tag = at + 1;
        let parent = at / 2;
        format!("---\ndata: {{scene: {{}} name: n{at}}}\ntag: t{tag}\nmount: t{parent}\n")
    });
    let root = "---\ndata: {scene: {}}\ntag: t0\n";
    project.write("main.prefab", format!("{root}{entities}"));
}

fn overrides(project: &Project, count: usize) {
    let entries = each(count, "", |at| {
        format!(
            "---\nprefab: inner.prefab\n\
             override: {{bulb: {{data: {{light: {{intensity: {at}}}}}}}}}\n"
        )
    });
    project.write("main.prefab", entries);
}

fn mounts_by_path(project: &Project, count: usize) {
    let entries = each(count, "", |at| {
        format!(
            "---\nprefab: inner.prefab\noverride: {{post: {{tag: p{at}}}}}\n\
             ---\ndata: {{scene: {{}}}}\nmount: p{at}/bulb\n"
        )
    });
    project.write("main.prefab", entries);
}

fn references(project: &Project, count: usize) {
    let entities = each(count, "", |at| {
        let label = at + 1;
        format!("---\ndata: {{name: &{label:x} a all: {{texts: {{*1}}}}}}\n")
    });
    project.write("main.prefab", entities);
}

fn toml_entities(project: &Project, count: usize) {
    let entity = |at| format!("[[entity]]\ndata.scene.t = [{at}, 0, 0]\n");
    project.write("main.toml", each(count, "", entity));
}

fn json_items(project: &Project, count: usize) {
    let items = each(count, ",", |at| format!(r#"{{"ball": {at}}}"#));
    project.write("data.json", format!(r#"{{"shapes": [{items}]}}"#));
}

fn ron_keys(project: &Project, count: usize) {
    let entries = each(count, ",", |at| {
        format!("({}, {}): Ball(.{at})", at / 100, at % 100)
    });
    project.write("data.ron", format!("(by_cell: {{{entries}}})"));
}

/// Each item merges the one before, and has a letter that is not ASCII.
fn yaml_merges(project: &Project, count: usize) {
    let items = each(count, "", |at| {
        format!("  - &a{} {{<<: *a{at}, é: {at}}}\n", at + 1)
    });
    project.write("data.yaml", format!("free:\n  - &a0 {{b: 1}}\n{items}"));
}

fn map_keys(project: &Project, count: usize) {
    let entries = each(count, "", |at| format!("  k{at}: true\n"));
    project.write("data.list", format!("by_name:\n{entries}"));
}

fn mistakes(project: &Project, count: usize) {
    let entities = each(count, "", |at| {
        format!("---\ndata: {{scene: {{}} nmae: 1}}\ntag: t{at}\nmount: u{at}\ntga: 1\n")
    });
    project.write("main.prefab", entities);
}

fn folder_members(project: &Project, count: usize) {
    for at in 0..count {
        project.write(format!("all/p{at}.prefab"), "---\nprefab: ../inner.prefab");
    }
}

fn model_nodes(project: &Project, count: usize) {
    let nodes = each(count, "", |at| {
        format!(r#"{{"name": "n{at}", "children": [{}]}},"#, at + 1)
    });
    let header = r#""asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}]"#;
    let model = format!(r#"{{{header}, "nodes": [{nodes}{{}}]}}"#);
    project.write("model.gltf", model);
}

fn blocks(project: &Project, count: usize) {
    for at in 0..count {
        let variants = format!(r#"{{"variants": {{"": {{"model": "demo:m{at}"}}}}}}"#);
        let model = r#"{"parent": "demo:child"}"#;
        project.write(format!("pack/assets/demo/blockstates/b{at}.json"), variants);
        project.write(format!("pack/assets/demo/models/m{at}.json"), model);
    }
}

fn variants(project: &Project, count: usize) {
    let variants = each(count, ",", |at| {
        let state = format!("a={},b={}", at % 40, at / 40);
        let weight = at + 1;
        format!(r#""{state}": {{"model": "demo:base", "weight": {weight}}}"#)
    });
    project.write(BLOCK, format!(r#"{{"variants": {{{variants}}}}}"#));
}

fn multipart(project: &Project, count: usize) {
    let parts = each(count, ",", |at| {
        let when = format!(r#"{{"a": {}}}"#, at % 16);
        let apply = format!(r#"{{"model": "demo:base", "weight": {}}}"#, at + 1);
        format!(r#"{{"when": {when}, "apply": {apply}}}"#)
    });
    project.write(BLOCK, format!(r#"{{"multipart": [{parts}]}}"#));
}

fn script_members(project: &Project, count: usize) {
    let members = each(count, "", |at| {
        format!(
            "C.p{at} = export({at})\n\
             C.s{at} = signal()\n\
             function C:m{at}() self:emit_signal('s{at}') end\n"
        )
    });
    project.write("class.lua", format!("local C = {{}}\n{members}return C"));
}

fn long_text(project: &Project, bytes: usize) {
    let text = "é".repeat(bytes / 2);
    project.write("data.list", format!("texts: {{\"{text}\"}}"));
}
