//! Without its feature, a file of RON or YAML is DataList.

#![cfg(not(any(feature = "ron", feature = "yaml")))]

use prebake_syntax::format::datalist;
use prebake_syntax::{Diagnostics, Source, Sources};

/// The file's value as JSON, and its diagnostics.
fn read(name: &str, text: &str) -> (String, Vec<String>) {
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let file = sources.add(Source::new(name.into(), "x".into(), text.into()));
    let value = sources.parse(file, &mut diagnostics);
    let said = diagnostics.sorted().into_iter();
    let said = said.map(|diagnostic| diagnostic.render(&sources)).collect();
    (datalist::to_json(&value).to_string(), said)
}

#[test]
fn it_has_the_values_and_errors_of_datalist_and_a_warning() {
    for (name, feature) in [
        ("x.ron", "`ron`"),
        ("x.yaml", "`yaml`"),
        ("x.YML", "`yaml`"),
    ] {
        for text in ["name: Slime\ndrops: null", "a: {1 // b"] {
            let (value, mut said) = read(name, text);
            let warning = said.remove(0);
            assert!(warning.contains(feature) && warning.contains("[missing-feature]"));
            assert_eq!((value, said), read("x.prefab", text));
        }
    }
}
