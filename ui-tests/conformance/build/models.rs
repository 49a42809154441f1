//! Writes a macro call per model, and per prefab that nests one.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, corpus, has_extension, literal, prefabs};

pub fn write(ant: &Path, out: &Path) -> Result {
    let files = corpus::walk(ant);
    write_models(ant, &files, out)?;
    write_sphere(&files, out)
}

/// Writes `models.rs`, which spawns each model once alone and once nested in a prefab.
fn write_models(ant: &Path, files: &[PathBuf], out: &Path) -> Result {
    let lints = "[lints]\nignored-patch = 'allow'";
    let config = format!("packages.ant = {}\n{lints}", literal(ant));
    fs::write(out.join("models.toml"), config)?;

    let mut calls = String::new();
    let mut list = String::new();
    let models = files.iter().filter(|path| has_extension(path, "glb"));
    for (number, path) in models.enumerate() {
        let inside = path.strip_prefix(ant)?.display();
        let outer = format!(
            "---\ndata: {{scene: {{}}}}\n---\nprefab: /pkg/ant/{inside}|mesh.prefab\nmount: 1"
        );
        fs::write(out.join(format!("nest{number}.prefab")), outer)?;
        for (name, asset) in [
            ("Model", path.join("mesh.prefab")),
            ("Nest", format!("$OUT_DIR/nest{number}.prefab").into()),
        ] {
            let asset = literal(&asset);
            let config = "config = \"$OUT_DIR/models.toml\"";
            writeln!(
                calls,
                "prebake::include_prefab!(struct {name}{number}: Parts = {asset}, {config});"
            )?;
            writeln!(list, "Baked::new({}, {name}{number}),", literal(path))?;
        }
    }
    fs::write(out.join("models.rs"), format!("{{ {calls} vec![{list}] }}"))?;
    Ok(())
}

/// Writes `sphere.rs`, which spawns the one prefab of Ant's that nests a model. The corpus lacks
/// that model, a sphere, so its plane stands in.
fn write_sphere(files: &[PathBuf], out: &Path) -> Result {
    let find = |end: &str| {
        let found = files.iter().find(|path| path.ends_with(end));
        found.ok_or(format!("the corpus has no {end}"))
    };
    let folder = out.join("binary/meshes/base");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("sphere.glb"), fs::read(find("plane.glb")?)?)?;

    let packages = "[packages]\n'ant.resources.binary' = 'binary'";
    let config = fs::read_to_string(out.join("Current.toml"))?.replace("[packages]", packages);
    fs::write(out.join("sphere.toml"), config)?;

    let assets = "ant/test/features/pkg/ant.test.features/assets";
    let path = literal(find(&format!("{assets}/{}", prefabs::LEFT_OUT))?);
    let call = format!(
        "prebake::include_prefab!(struct Sphere: Ant = {path}, config = \"$OUT_DIR/sphere.toml\");"
    );
    let code = format!("{{ {call} Baked::new({path}, Sphere) }}");
    Ok(fs::write(out.join("sphere.rs"), code)?)
}
