//! The components that a model can give, and what an override may do to them.
//!
//! The first five are the types in the runtime's `gltf` module. The rest are what Bevy's loader
//! makes besides, and `prebake_bevy::Builtin` has each under a key like `gltf::Joints`.

use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, Lint, Value};

use super::{Component, ComponentOrigin, Entity};
use crate::Loader;

/// A component that a model can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is documented where it is read")]
pub enum ModelComponent {
    Node,
    Mesh,
    Material,
    Skin,
    Animations,

    Name,
    MeshName,
    MaterialName,
    DefaultMaterial,
    Joints,
    SkinBounds,
    MorphWeights,
    MorphTarget,
    PointLight,
    SpotLight,
    DirectionalLight,
    Unculled,
    Camera,
    Camera3d,
    Projection,
    Player,
    AnimationTarget,
    AnimatedBy,
}

impl ModelComponent {
    /// Its key in an override. Those that share one are removed together.
    pub fn key(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Mesh | Self::MeshName => "mesh",
            Self::Material | Self::MaterialName | Self::DefaultMaterial => "material",
            Self::Skin | Self::Joints | Self::SkinBounds => "skin",
            Self::Animations => "animations",
            Self::Name => "gltf_name",
            Self::MorphWeights | Self::MorphTarget => "gltf_morph",
            Self::PointLight | Self::SpotLight | Self::DirectionalLight | Self::Unculled => {
                "gltf_light"
            }
            Self::Camera | Self::Camera3d | Self::Projection => "gltf_camera",
            Self::Player | Self::AnimationTarget | Self::AnimatedBy => "gltf_animation",
        }
    }

    /// The name by which the registry has it.
    pub(super) fn type_name(self) -> String {
        format!("gltf::{self:?}")
    }

    /// Whether an override that writes `change` under its key means this component, whose value is
    /// `offered`.
    pub(super) fn takes(self, offered: &Value, change: &Value) -> bool {
        match self {
            // These keys may also be those of the user's own types. So the model's is meant only if
            // the change gives some of its fields, and no others.
            Self::Node | Self::Mesh | Self::Material | Self::Skin | Self::Animations => {
                let fields = change.as_map().unwrap_or_default();
                let mut keys = fields.iter().map(|field| &field.key.text);
                !fields.is_empty() && keys.all(|key| offered.get(key).is_some())
            }
            Self::Name
            | Self::MorphWeights
            | Self::PointLight
            | Self::SpotLight
            | Self::DirectionalLight
            | Self::Camera => true,
            _ => false,
        }
    }

    /// Checks that a changed value still points at parts that its model has.
    pub(super) fn check(self, value: &Value, loader: &mut Loader) {
        let (prefix, references) = match self {
            Self::Node | Self::Mesh | Self::Material | Self::Skin => {
                (format!("{self:?}"), std::slice::from_ref(value))
            }
            Self::Animations => {
                let clips = value.get("clips").and_then(Value::as_list);
                ("Animation".to_owned(), clips.unwrap_or_default())
            }
            _ => return,
        };
        for reference in references {
            if let Some(fault) = fault_of(&prefix, reference, loader) {
                loader.diagnostics.push(fault);
            }
        }
    }
}

/// What is wrong with a table `{file, index}`, whose labels start with `prefix`. A value of the wrong
/// type is left to the checker.
fn fault_of(prefix: &str, reference: &Value, loader: &mut Loader) -> Option<Diagnostic> {
    let file = reference.get("file")?;
    let path = match &file.kind {
        Kind::Path(path) => path.asset.path.clone(),
        Kind::Text(written) => loader.catalog_model(written, file.span.file)?,
        _ => return None,
    };
    let catalog = loader.catalog(&path)?;
    let number = |key| {
        let value = reference.get(key)?;
        let Kind::Int(number) = value.kind else {
            return None;
        };
        Some((usize::try_from(number).ok()?, value.span))
    };
    let (index, span) = number("index")?;
    if let Err(fault) = catalog.find(&format!("{prefix}{index}")) {
        return Some(fault.at(span));
    }
    if let Some((primitive, own_span)) = number("primitive") {
        let fault = catalog
            .find(&format!("Mesh{index}/Primitive{primitive}"))
            .err()?;
        // The mistake is in whichever of the two the override has written.
        let is_written = own_span.file != file.span.file;
        return Some(fault.at(if is_written { own_span } else { span }));
    }
    if reference.get("is_mirrored").is_some() && !catalog.mirrored.contains(&index) {
        let message = format!("this model has no mirrored copy of `Material{index}`");
        let help = "this node is mirrored; give the material to such a node in the model";
        return Some(
            Diagnostic::new(span, message)
                .help(help)
                .lint(Lint::MissingPart),
        );
    }
    None
}

impl Component {
    /// Which of a model's components it is, if it is one.
    pub(super) fn of_model(&self) -> Option<ModelComponent> {
        match self.origin {
            ComponentOrigin::Offered(offer) | ComponentOrigin::Changed(offer) => Some(offer),
            _ => None,
        }
    }
}

impl Entity {
    /// Takes away a component that its model offers, if it has that.
    pub(super) fn withdraw(&mut self, offer: ModelComponent) {
        let is_it = |component: &Component| component.origin == ComponentOrigin::Offered(offer);
        if let Some(position) = self.components.iter().position(is_it) {
            self.components_mut().remove(position);
        }
    }

    /// Takes away the name that a model makes up for an entity, once it has one of its own.
    pub(super) fn prefer_own_name(&mut self) {
        if !self.tags.is_empty() || self.has("name") {
            self.withdraw(ModelComponent::Name);
        }
    }
}
