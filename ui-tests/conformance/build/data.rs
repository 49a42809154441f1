//! Writes `data.rs`: a list of each material and texture, with its path and its `include_data!`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{Result, corpus, literal};

pub fn write(ant: &Path, out: &Path) -> Result {
    let mut list = String::new();
    for path in corpus::walk(ant) {
        let ty = match path.extension().and_then(|extension| extension.to_str()) {
            Some("material") => "Material",
            Some("texture") => "Texture",
            _ => continue,
        };
        let path = literal(&path);
        let call = format!(
            "prebake::include_data!(render::{ty} = {path}, config = \"$OUT_DIR/Current.toml\")"
        );
        writeln!(list, "({path}, serde_json::to_value({call}).unwrap()),")?;
    }
    Ok(fs::write(out.join("data.rs"), format!("vec![{list}]"))?)
}
