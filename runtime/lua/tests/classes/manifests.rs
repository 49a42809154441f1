//! What the macro reads of a class.

use prebake_lua::__private::running_manifest;
use prebake_lua::{Callable, Constant, Manifest, PlainHost, Property, VariantType};

use crate::{Bare, Forms, Lamp, each_script, runtime_on};

fn property(manifest: &Manifest<'static>, name: &str) -> Property<'static> {
    *manifest
        .properties
        .iter()
        .find(|property| property.name == name)
        .unwrap()
}

fn sorted<'a>(callables: &[Callable<'a>]) -> Vec<Callable<'a>> {
    let mut sorted = callables.to_vec();
    sorted.sort_by_key(|callable| callable.name);
    sorted
}

#[test]
fn reading_a_script_gives_the_manifest_that_running_it_does() {
    let mut unfolded = Vec::new();
    let lua = runtime_on(PlainHost::new().class("Ship", "Node2D"));
    each_script(&lua, |read, instance| {
        let compare = |running: Manifest<'_>| {
            let mut properties: Vec<Property<'_>> = read.properties.to_vec();
            properties.sort_by_key(|property| property.name);
            // The macro leaves some defaults to run time.
            for (property, running) in properties.iter_mut().zip(running.properties) {
                if property.default.is_none() && running.default.is_some() {
                    unfolded.push(property.name.to_owned());
                    property.default = running.default;
                }
            }
            let expected = Manifest {
                signals: &sorted(read.signals),
                methods: &sorted(read.methods),
                properties: &properties,
                ..*read
            };
            assert_eq!(expected, running);
        };
        running_manifest(instance, compare).unwrap();
    });
    assert_eq!(unfolded, ["nudged", "random"]);
}

#[test]
fn a_tool_script_lists_all_its_members_in_source_order() {
    let Manifest {
        extends,
        class_name,
        is_tool,
        signals,
        properties,
        methods,
        ..
    } = Lamp::MANIFEST;
    assert_eq!((extends, class_name, is_tool), ("Node", Some("Lamp"), true));
    let signals: Vec<_> = signals
        .iter()
        .map(|signal| (signal.name, signal.arguments))
        .collect();
    assert_eq!(
        signals,
        [("switched", &[][..]), ("dimmed", &["from", "to"])]
    );
    assert_eq!(
        methods.iter().map(|method| method.name).collect::<Vec<_>>(),
        ["_init", "smash"]
    );
    let [label, level] = properties else {
        panic!("{properties:?}")
    };
    assert_eq!(
        (label.name, label.ty, label.default),
        ("label", VariantType::String, Some(Constant::Text("porch")))
    );
    assert_eq!(
        (level.ty, level.default, level.usage),
        (VariantType::Int, Some(Constant::Int(5)), 7)
    );
    assert_eq!(
        (level.hint, level.hint_string, level.rset_mode),
        ("RANGE", "0,10", "MASTER")
    );
    assert!(level.has_getter && level.has_setter && !label.has_getter && !label.has_setter);
}

#[test]
fn defaults_are_folded_and_a_bare_number_is_a_float() {
    for (name, default) in [
        ("early", Constant::Text("the last assignment wins")),
        ("time", Constant::Float(0.0)),
        ("count", Constant::Int(3)),
        ("speed", Constant::Float(4.5)),
        ("off", Constant::Bool(false)),
        ("heading", Constant::Components(&[0.0, -1.0])),
        ("offset", Constant::Components(&[1.0, -16.0])),
    ] {
        assert_eq!(
            property(&Forms::MANIFEST, name).default,
            Some(default),
            "{name}"
        );
    }
    assert!(
        Forms::MANIFEST
            .properties
            .iter()
            .all(|property| property.name != "gone")
    );
}

#[test]
fn what_is_left_out_is_implied() {
    let bare = Bare::MANIFEST;
    assert_eq!(bare.extends, "Reference");
    assert_eq!(bare.class_name, None);
    assert!(!bare.is_tool);
    let icon = property(&Forms::MANIFEST, "icon");
    assert_eq!(
        (icon.ty, icon.hint, icon.hint_string),
        (VariantType::Object, "RESOURCE_TYPE", "Texture")
    );
    assert_eq!(
        property(&Forms::MANIFEST, "hidden").usage,
        7,
        "`export` adds the editor to NOEDITOR"
    );
}
