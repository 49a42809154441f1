//! What a file holds, so that a path can be checked against the type of the handle that it fills.

/// Declares each kind with the names of its asset types, and with what a message calls it.
macro_rules! kinds {
    ($($kind:ident: [$($ty:literal),*] $noun:literal,)*) => {
        /// What an engine loads from a file, or from a part of a model.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum FileKind {
            $(#[doc = concat!("That is ", $noun, ".")] $kind,)*
        }

        impl FileKind {
            /// Every kind, indexed by `kind as usize`.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// What a `Handle<T>` takes, by the name of `T` in Bevy.
            pub fn of_type(name: &str) -> Option<Self> {
                match name {
                    $($($ty)|* => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// What a message calls it.
            pub const fn noun(self) -> &'static str {
                match self {
                    $(Self::$kind => $noun,)*
                }
            }
        }
    };
}

kinds! {
    Image: ["Image"] "an image",
    Sound: ["AudioSource"] "a sound",
    Font: ["Font"] "a font",
    Shader: ["Shader"] "a shader",
    Model: ["Gltf"] "a whole model",
    Scene: ["WorldAsset"] "a scene",
    Node: ["GltfNode"] "a model's node",
    Primitives: ["GltfMesh"] "a list of primitives",
    Mesh: ["Mesh"] "a mesh",
    ModelMaterial: ["GltfMaterial"] "a material's description",
    Material: ["StandardMaterial"] "a material",
    Clip: ["AnimationClip"] "an animation",
    Skin: ["GltfSkin"] "a skin",
    BindPoses: ["SkinnedMeshInverseBindposes"] "a skin's bind poses",
}

impl FileKind {
    /// The label of the first such part of a model, if a model has such parts.
    pub(crate) const fn example_label(self) -> Option<&'static str> {
        Some(match self {
            Self::Sound | Self::Font | Self::Shader | Self::Model => return None,
            Self::Image => "#Texture0",
            Self::Scene => "#Scene0",
            Self::Node => "#Node0",
            Self::Primitives => "#Mesh0",
            Self::Mesh => "#Mesh0/Primitive0",
            Self::ModelMaterial | Self::Material => "#Material0",
            Self::Clip => "#Animation0",
            Self::Skin | Self::BindPoses => "#Skin0",
        })
    }

    /// Whether only a model holds this.
    pub(crate) const fn is_of_model(self) -> bool {
        !matches!(self, Self::Image | Self::Sound | Self::Font | Self::Shader)
    }
}
