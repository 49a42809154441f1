//! Holds what `Builtin` takes against Bevy's reflection data and against the manual.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy::reflect::{TypeInfo, TypeRegistry};
use prebake::__private::{Member, Record, Schema, Ty};
use prebake::Components;
use prebake_bevy::Builtin;

/// What Bevy has and no file can write. The manual lists these too.
const LEFT_OUT: [&str; 7] = [
    // Bevy computes these.
    "Camera.computed",
    "OrthographicProjection.area",
    // These are settings of the GPU, or code.
    "Camera.output_mode",
    "Camera3d.depth_texture_usages",
    "Projection.Custom",
    // These are built through methods.
    "TextFont.font_features",
    "TextFont.font_variations",
];

/// What a file can write and reflection has no name for.
const ADDED: [&str; 3] = [
    "Projection.Orthographic2d",
    "StandardMaterial.cull_mode",
    "Transform.looking_at",
];

/// What reflection does not know: our own ways to write something, and Bevy's opaque types.
const OWN: [&str; 13] = [
    "AtlasLayout::Grid",
    "AtlasLayout::Rectangles",
    "ColorSpace",
    "CullMode",
    "Exposure",
    "InstalledFont",
    "Lines",
    "PlayOptions",
    "Range",
    "ScaleAngleTranslation",
    "Shape",
    "Track::Range",
    "Tracks::Repeated",
];

/// The keys that a file can write.
fn keys() -> impl Iterator<Item = &'static Member> {
    let members = Builtin::REGISTRY.unwrap().members.iter();
    members.filter(|member| !member.name.text.starts_with("gltf::"))
}

/// The names of each type's fields or variants. A struct variant's fields are `Variant.field`.
type Names = BTreeMap<&'static str, BTreeSet<String>>;

fn collect(schema: Schema, names: &mut Names) {
    match schema.bare() {
        Ty::Option(inner) | Ty::List(inner) | Ty::Array(inner, _) => collect(*inner, names),
        Ty::Untagged(record) => collect_members(record, names),
        Ty::Struct(record) => {
            let fields = record
                .members
                .iter()
                .map(|field| field.name.text.to_owned());
            names.insert(record.name, fields.collect());
            collect_members(record, names);
        }
        Ty::Enum(record) => {
            let mut own = BTreeSet::new();
            for (index, variant) in record.members.iter().enumerate() {
                let name = record.spelling(index, true);
                own.insert(name.to_owned());
                match variant.schema.ty() {
                    Ty::Struct(data) => {
                        let fields = data.members.iter().map(|field| field.name.text);
                        own.extend(fields.map(|field| format!("{name}.{field}")));
                        collect_members(data, names);
                    }
                    _ => collect(variant.schema, names),
                }
            }
            names.insert(record.name, own);
        }
        _ => {}
    }
}

fn collect_members(record: &Record, names: &mut Names) {
    for member in record.members {
        collect(member.schema, names);
    }
}

/// The same names by reflection. There is a set for each type that is so called.
fn reflected(registry: &TypeRegistry, name: &str) -> Vec<BTreeSet<String>> {
    let types = registry
        .iter()
        .map(bevy::reflect::TypeRegistration::type_info);
    let so_called = types.filter(|info| info.type_path_table().ident() == Some(name));
    let names = so_called.filter_map(|info| match info {
        TypeInfo::Struct(info) => {
            Some(info.field_names().iter().map(|&it| it.to_owned()).collect())
        }
        TypeInfo::Enum(info) => {
            let mut names = BTreeSet::new();
            for variant in info.iter() {
                let name = variant.name();
                names.insert(name.to_owned());
                let fields = variant
                    .as_struct_variant()
                    .map_or(&[][..], |it| it.field_names());
                names.extend(fields.iter().map(|field| format!("{name}.{field}")));
            }
            Some(names)
        }
        _ => None,
    });
    names.collect()
}

#[test]
fn each_mirror_has_the_fields_and_variants_of_bevys_type() {
    let mut names = Names::new();
    keys().for_each(|key| collect(key.schema, &mut names));
    let app = crate::app();
    let registry = app.world().resource::<AppTypeRegistry>().read();

    let mut left_out = BTreeSet::new();
    let mut added = BTreeSet::new();
    let mut own = BTreeSet::new();
    for (&name, ours) in &names {
        let candidates = reflected(&registry, name).into_iter();
        let Some(theirs) =
            candidates.min_by_key(|theirs| theirs.symmetric_difference(ours).count())
        else {
            own.insert(name);
            continue;
        };
        left_out.extend(theirs.difference(ours).map(|part| format!("{name}.{part}")));
        added.extend(
            ours.difference(&theirs)
                .map(|part| format!("{name}.{part}")),
        );
    }
    assert_eq!(own, OWN.into());
    assert_eq!(left_out, LEFT_OUT.map(String::from).into());
    assert_eq!(added, ADDED.map(String::from).into());
}

#[test]
fn the_manual_lists_each_key_and_what_is_left_out() {
    let manual = include_str!("../../../../../docs/bevy.md");
    let fields = LEFT_OUT.map(|part| part.split_once('.').unwrap().1);
    for name in keys().map(|key| key.name.text).chain(fields) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
