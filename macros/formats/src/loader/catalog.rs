//! What a path loads as, and for a model, which parts it has.
//!
//! A label names a part of a model as Bevy does, such as `fox.glb#Animation2`, or by the part's own
//! name: `fox.glb#Run`. One label may mean several parts, and the type of its handle then chooses.

use std::collections::{BTreeMap, BTreeSet};

use prebake_check::schema::FileKind;
use prebake_check::suggest::closest;
use prebake_syntax::format::json;
use prebake_syntax::value::{AssetPath, Kind};
use prebake_syntax::{Diagnostic, FileId, Lint, Value};

use super::reference::Target;
use super::{Loader, model};
use crate::{names, paths};

/// Something that an engine can load.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub kind: FileKind,
    /// Bevy's label for it, unless it is the whole file.
    pub label: Option<String>,
}

/// The parts of one model.
#[derive(Debug, Default)]
pub(crate) struct Catalog {
    /// What each label or name may mean.
    parts: BTreeMap<String, Vec<Part>>,
    /// The materials that a mirrored node has. Bevy makes an inverted copy only of these.
    pub mirrored: BTreeSet<usize>,
}

impl Loader {
    /// Reads the model that `written` has a label into, if it has one. A model that cannot be read
    /// goes unchecked, since only the game's loader needs it.
    pub(crate) fn catalog_target(&mut self, written: &str, from: FileId) {
        let is_labelled_model = written
            .rsplit_once('#')
            .is_some_and(|(file, _)| paths::is_model(file.as_ref()));
        if is_labelled_model {
            self.catalog_model(written, from);
        }
    }

    /// The same whether or not it has a label. Gives the model's path at run time.
    pub(crate) fn catalog_model(&mut self, written: &str, from: FileId) -> Option<String> {
        let reference = self.resolve(written, from);
        let Ok(Target::File(file)) = reference.target else {
            return None;
        };
        if !self.catalogs.contains_key(&reference.asset.path) {
            let source = model::read(&*self.files, &file, self.site.show(&file));
            let id = source.ok().map(|source| self.sources.add(source));
            let document = id.and_then(|id| json::parse(self.sources.input(id)).ok());
            let catalog = document.as_ref().map(Catalog::new);
            self.catalogs.insert(reference.asset.path.clone(), catalog);
        }
        Some(reference.asset.path)
    }

    /// What a path may load as, which is nothing if that is not known.
    ///
    /// # Errors
    /// If its model lacks its label. The error has no place yet.
    pub(crate) fn parts_of(&self, asset: &AssetPath) -> Result<Vec<Part>, Diagnostic> {
        let Some(label) = &asset.label else {
            let kind = kind_of_extension(&paths::extension(asset.path.as_ref()));
            return Ok(Vec::from_iter(kind.map(|kind| Part { kind, label: None })));
        };
        match self.catalog(&asset.path) {
            Some(catalog) => catalog.find(label).map(<[Part]>::to_vec),
            None => Ok(Vec::new()),
        }
    }

    /// The catalog of the model that has this path at run time, if it has been read.
    pub(crate) fn catalog(&self, path: &str) -> Option<&Catalog> {
        self.catalogs.get(path)?.as_ref()
    }
}

impl Catalog {
    /// Lists what a glTF document has. Its mistakes are not this function's to report.
    pub fn new(document: &Value) -> Self {
        let mut catalog = Self::default();
        // Where only a name is given, and no type to choose by, it means the first that is added.
        for (index, clip) in items(document, "animations") {
            catalog.add(clip, &[(FileKind::Clip, format!("Animation{index}"))]);
        }
        for (index, scene) in items(document, "scenes") {
            catalog.add(scene, &[(FileKind::Scene, format!("Scene{index}"))]);
        }
        for (index, mesh) in items(document, "meshes") {
            catalog.add_mesh(index, mesh);
        }
        let unnamed = &Kind::Nil.at(document.span);
        catalog.add_material(unnamed, "DefaultMaterial".to_owned());
        for (index, material) in items(document, "materials") {
            catalog.add_material(material, format!("Material{index}"));
            catalog.add_material(unnamed, format!("Material{index} (inverted)"));
        }
        for (index, skin) in items(document, "skins") {
            let poses = format!("Skin{index}/InverseBindMatrices");
            let label = format!("Skin{index}");
            catalog.add(
                skin,
                &[(FileKind::Skin, label), (FileKind::BindPoses, poses)],
            );
        }
        for (index, texture) in items(document, "textures") {
            catalog.add(texture, &[(FileKind::Image, format!("Texture{index}"))]);
        }
        for (index, node) in items(document, "nodes") {
            catalog.add(node, &[(FileKind::Node, format!("Node{index}"))]);
        }
        catalog
    }

    fn add_mesh(&mut self, index: usize, mesh: &Value) {
        let whole = (FileKind::Primitives, format!("Mesh{index}"));
        let primitive = |at| (FileKind::Mesh, format!("Mesh{index}/Primitive{at}"));
        if items(mesh, "primitives").count() == 1 {
            return self.add(mesh, &[whole, primitive(0)]);
        }
        self.add(mesh, &[whole]);
        for (at, object) in items(mesh, "primitives") {
            self.add(object, &[primitive(at)]);
        }
    }

    fn add_material(&mut self, material: &Value, label: String) {
        let drawn = (FileKind::Material, format!("{label}/std"));
        self.add(material, &[(FileKind::ModelMaterial, label), drawn]);
    }

    /// Adds the parts that are made of one object. Its name, and the first label, mean them all.
    fn add(&mut self, object: &Value, parts: &[(FileKind, String)]) {
        let part = |(kind, label): &(FileKind, String)| Part {
            kind: *kind,
            label: Some(label.clone()),
        };
        for (position, (_, label)) in parts.iter().enumerate() {
            // A label wins over a name that is spelt alike.
            let meant = self.parts.entry(label.clone()).or_default();
            meant.splice(..0, parts[position..].iter().map(part));
        }
        if let Some(name) = object.get("name").and_then(Value::as_str) {
            let meant = self.parts.entry(names::composed(&name.text).into_owned());
            meant.or_default().extend(parts.iter().map(part));
        }
    }

    /// The parts that a label may mean.
    ///
    /// # Errors
    /// If there are none. The error has no place yet.
    pub fn find(&self, label: &str) -> Result<&[Part], Diagnostic> {
        if let Some(parts) = self.parts.get(&*names::composed(label)) {
            return Ok(parts);
        }
        let error = Diagnostic::unplaced(format!("this model has no part `{label}`"));
        Err(error.help(self.help(label)).lint(Lint::MissingPart))
    }

    /// Says how far a label's last number goes, or else what is spelt most like it.
    fn help(&self, label: &str) -> String {
        if let Some(last_digit) = label.rfind(|char: char| char.is_ascii_digit()) {
            let (numbered, end) = label.split_at(last_digit + 1);
            let start = numbered.trim_end_matches(|char: char| char.is_ascii_digit());
            let labels = (0..).map(|index| format!("{start}{index}{end}"));
            let known = labels.take_while(|label| self.parts.contains_key(label));
            if let Some(last) = known.last() {
                return format!("they count from 0, and the last is `{last}`");
            }
        }
        match closest(label, self.parts.keys().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "write a part's name, or a label such as `Scene0` or `Animation0`".to_owned(),
        }
    }
}

/// The items of an object's list, with their positions.
fn items<'a>(object: &'a Value, key: &str) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
    let list = object.get(key).and_then(Value::as_list);
    list.unwrap_or_default().iter().enumerate()
}

fn kind_of_extension(extension: &str) -> Option<FileKind> {
    Some(match extension {
        "basis" | "bmp" | "dds" | "exr" | "gif" | "hdr" | "ico" | "jpeg" | "jpg" | "ktx2"
        | "png" | "qoi" | "tga" | "tif" | "tiff" | "webp" => FileKind::Image,
        "aac" | "flac" | "m4a" | "mp3" | "oga" | "ogg" | "wav" => FileKind::Sound,
        "otf" | "ttf" => FileKind::Font,
        "frag" | "glsl" | "spv" | "vert" | "wesl" | "wgsl" => FileKind::Shader,
        "glb" | "gltf" => FileKind::Model,
        _ => return None,
    })
}
