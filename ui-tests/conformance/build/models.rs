//! Writes a macro call per model, and per prefab that nests one.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, corpus, literal, prefabs};

pub fn write(ant: &Path, out: &Path) -> Result {
    let files = corpus::walk(ant);
    let find = |end: &str| {
        files
            .iter()
            .find(|path| path.ends_with(end))
            .ok_or(format!("the corpus has no {end}"))
    };
    let lints = "[lints]\nignored-patch = 'allow'";
    fs::write(
        out.join("models.toml"),
        format!("packages.ant = {}\n{lints}", literal(ant)),
    )?;

    let (mut calls, mut list) = (String::new(), String::new());
    for (number, path) in files
        .iter()
        .filter(|path| path.extension().is_some_and(|end| end == "glb"))
        .enumerate()
    {
        let inside = path.strip_prefix(ant)?.display();
        let outer = format!(
            "---\ndata: {{scene: {{}}}}\n---\nprefab: /pkg/ant/{inside}|mesh.prefab\nmount: 1"
        );
        fs::write(out.join(format!("nest{number}.prefab")), outer)?;
        for (name, asset) in [
            ("Model", path.join("mesh.prefab")),
            ("Nest", format!("$OUT_DIR/nest{number}.prefab").into()),
        ] {
            let (asset, config) = (literal(&asset), "config = \"$OUT_DIR/models.toml\"");
            writeln!(
                calls,
                "prebake::include_prefab!(struct {name}{number}: Parts = {asset}, {config});"
            )?;
            writeln!(list, "Baked::new({}, {name}{number}),", literal(path))?;
        }
    }
    fs::write(out.join("models.rs"), format!("{{ {calls} vec![{list}] }}"))?;

    // The corpus lacks the sphere that its one such prefab nests. Its plane stands in.
    let folder = out.join("binary/meshes/base");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("sphere.glb"), fs::read(find("plane.glb")?)?)?;
    let config = fs::read_to_string(out.join("Current.toml"))?;
    fs::write(
        out.join("sphere.toml"),
        config.replace(
            "[packages]",
            "[packages]\n'ant.resources.binary' = 'binary'",
        ),
    )?;
    let path = literal(find(&format!(
        "ant/test/features/pkg/ant.test.features/assets/{}",
        prefabs::LEFT_OUT
    ))?);
    let call = format!(
        "prebake::include_prefab!(struct Sphere: Ant = {path}, config = \"$OUT_DIR/sphere.toml\");"
    );
    Ok(fs::write(
        out.join("sphere.rs"),
        format!("{{ {call} Baked::new({path}, Sphere) }}"),
    )?)
}
