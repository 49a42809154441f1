//! Which files of a folder are prefabs.

use prebake_formats::prefab::Folder;

use crate::{Files, Outcome, loader};

const JSON: &str = r#"[{"data": {}}]"#;

/// Reads a folder that has `post.prefab` and these files. The texts are the names of its prefabs.
fn folder(files: Files<'_>) -> Outcome {
    let mut loader = loader(&[&[("all/post.prefab", "---\ndata: {}")], files].concat());
    let members = Folder::read(&mut loader, "all", None).members;
    let names = members.into_iter().map(|member| member.name);
    Outcome::new(names.collect(), &loader)
}

#[test]
fn each_format_can_be_a_prefab_but_no_editors_file_is() {
    folder(&[
        ("all/a.jsonc", "// A gate.\n[{\"data\": {}}]"),
        ("all/b.ron", "[(data: {})]"),
        ("all/c.yaml", "$schema: s.json\nentity:\n- data: {}"),
        ("all/d.ldtk", JSON),
        ("all/e.tmj", "{"),
    ])
    .says(&[])
    .bakes(&["a", "b", "c", "post"]);
}

#[test]
fn a_stray_file_is_told_how_to_leave() {
    let exclude = r#"exclude = ["x.json"]"#;
    folder(&[("all/x.json", "{")]).says(&[&["Error", exclude]]);
    folder(&[("all/x.json", r#"{"zoom": 1e400}"#)]).says(&[&["Warning", exclude]]);
}

#[test]
fn json_with_comments_is_skipped_rather_than_stop_the_build() {
    for file in [
        ("all/x.jsonc", "{"),
        ("all/x.jsonc", "{}"),
        ("all/x.jsonc", "\0wide"),
        ("all/x.jsonc", r#"[{"prefab": "absent.prefab"}]"#),
        ("all/post.jsonc", JSON),
    ] {
        folder(&[file, ("prebake.toml", "lints.skipped-file = 'deny'")])
            .says(&[&["Warning", "is skipped", "[skipped-file]"]])
            .bakes(&["post"]);
    }
    folder(&[("all/x.jsonc", "{"), ("prebake.toml", "lints.all = 'deny'")]).says(&[&["Error"]]);
}
