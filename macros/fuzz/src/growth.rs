//! Assets of any size, to see that ten times the input costs about ten times as much.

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

/// Every shape.
pub static SHAPES: [Shape; 15] = [
    shape("entities, mounted by tag", 999, PREFAB, |project, count| {
        let entity = |at| {
            format!(
                "---\ndata: {{scene: {{}} name: n{at}}}\ntag: t{}\nmount: t{}\n",
                at + 1,
                at / 2
            )
        };
        project.write(
            "main.prefab",
            "---\ndata: {scene: {}}\ntag: t0\n".to_owned() + &each(count, "", entity),
        );
    }),
    shape(
        "nested prefabs with overrides",
        300,
        PREFAB,
        |project, count| {
            let entry = |at| {
                format!(
                    "---\nprefab: inner.prefab\noverride: {{bulb: {{data: {{light: {{intensity: {at}}}}}}}}}\n"
                )
            };
            project.write("main.prefab", each(count, "", entry));
        },
    ),
    shape("mounts by path", 240, PREFAB, |project, count| {
        let entries = |at| {
            format!(
                "---\nprefab: inner.prefab\noverride: {{post: {{tag: p{at}}}}}\n---\ndata: {{scene: {{}}}}\nmount: p{at}/bulb\n"
            )
        };
        project.write("main.prefab", each(count, "", entries));
    }),
    shape("references", 1000, PREFAB, |project, count| {
        project.write(
            "main.prefab",
            each(count, "", |at| {
                format!(
                    "---\ndata: {{name: &{:x} a all: {{texts: {{*1}}}}}}\n",
                    at + 1
                )
            }),
        );
    }),
    shape(
        "entities in TOML",
        1000,
        Read::Prefab("main.toml"),
        |project, count| {
            project.write(
                "main.toml",
                each(count, "", |at| {
                    format!("[[entity]]\ndata.scene.t = [{at}, 0, 0]\n")
                }),
            );
        },
    ),
    shape(
        "items on one line of JSON",
        3000,
        Read::Data("data.json"),
        |project, count| {
            project.write(
                "data.json",
                format!(
                    r#"{{"shapes": [{}]}}"#,
                    each(count, ",", |at| format!(r#"{{"ball": {at}}}"#))
                ),
            );
        },
    ),
    shape(
        "keys of a map",
        3000,
        Read::Data("data.list"),
        |project, count| {
            project.write(
                "data.list",
                format!(
                    "by_name:\n{}",
                    each(count, "", |at| format!("  k{at}: true\n"))
                ),
            );
        },
    ),
    Shape {
        is_correct: false,
        ..shape("mistakes in a prefab", 1000, PREFAB, |project, count| {
            let entity = |at| {
                format!("---\ndata: {{scene: {{}} nmae: 1}}\ntag: t{at}\nmount: u{at}\ntga: 1\n")
            };
            project.write("main.prefab", each(count, "", entity));
        })
    },
    shape(
        "prefabs in a folder",
        100,
        Read::Folder("all"),
        |project, count| {
            for at in 0..count {
                project.write(format!("all/p{at}.prefab"), "---\nprefab: ../inner.prefab");
            }
        },
    ),
    shape(
        "nodes of a model",
        999,
        Read::Prefab("model.gltf"),
        |project, count| {
            let nodes = each(count, "", |at| {
                format!(r#"{{"name": "n{at}", "children": [{}]}},"#, at + 1)
            });
            project.write(
            "model.gltf",
            format!(r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{nodes}{{}}]}}"#),
        );
        },
    ),
    shape(
        "blocks and their models",
        100,
        Read::Pack("pack"),
        |project, count| {
            for at in 0..count {
                let variants = format!(r#"{{"variants": {{"": {{"model": "demo:m{at}"}}}}}}"#);
                project.write(format!("pack/assets/demo/blockstates/b{at}.json"), variants);
                project.write(
                    format!("pack/assets/demo/models/m{at}.json"),
                    r#"{"parent": "demo:child"}"#,
                );
            }
        },
    ),
    shape(
        "variants of a block",
        400,
        Read::Pack("pack"),
        |project, count| {
            let variant = |at| {
                format!(
                    r#""a={},b={}": {{"model": "demo:base", "weight": {}}}"#,
                    at % 40,
                    at / 40,
                    at + 1
                )
            };
            project.write(
                "pack/assets/demo/blockstates/inferred.json",
                format!(r#"{{"variants": {{{}}}}}"#, each(count, ",", variant)),
            );
        },
    ),
    shape(
        "parts of a block",
        100,
        Read::Pack("pack"),
        |project, count| {
            let part = |at| {
                format!(
                    r#"{{"when": {{"a": {}}}, "apply": {{"model": "demo:base", "weight": {}}}}}"#,
                    at % 16,
                    at + 1
                )
            };
            project.write(
                "pack/assets/demo/blockstates/inferred.json",
                format!(r#"{{"multipart": [{}]}}"#, each(count, ",", part)),
            );
        },
    ),
    shape(
        "members of a script",
        200,
        Read::Script("class.lua"),
        |project, count| {
            let members = |at| {
                format!(
                    "C.p{at} = export({at})\nC.s{at} = signal()\nfunction C:m{at}() self:emit_signal('s{at}') end\n"
                )
            };
            project.write(
                "class.lua",
                format!("local C = {{}}\n{}return C", each(count, "", members)),
            );
        },
    ),
    shape(
        "bytes of one text",
        100_000,
        Read::Data("data.list"),
        |project, count| {
            project.write(
                "data.list",
                format!("texts: {{\"{}\"}}", "é".repeat(count / 2)),
            );
        },
    ),
];
