//! What the reader says about real files.

use std::fs;

use prebake_conformance::corpus::{MODS, read_json};
use prebake_conformance::selection::{checked, messages, read};
use prebake_formats::blockstate::Request;
use prebake_syntax::Severity;
use serde_json::{Value, json};

use crate::corpus;

/// The corpus has only the names of the images, so empty files stand in for them.
#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn with_its_textures_the_vanilla_pack_passes_every_check() {
    let (vanilla, folder) = (
        corpus("blockstates/vanilla-26.2"),
        tempfile::tempdir().unwrap(),
    );
    for name in fs::read_to_string(vanilla.join("textures.txt"))
        .unwrap()
        .lines()
        .filter(|name| !name.ends_with("/stone"))
    {
        let path = folder
            .path()
            .join(format!("assets/{}.png", name.replace(':', "/textures/")));
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(path, ""))
            .unwrap();
    }
    let config = format!(
        "[blockstates]\nreport = {}\ncomplete = ['minecraft']",
        json!(vanilla.join("blocks.json"))
    );
    fs::write(folder.path().join("prebake.toml"), config).unwrap();

    let messages = messages(
        &read(
            folder.path(),
            Request::Packs(&[vanilla.display().to_string(), ".".into()]),
        )
        .1,
    );
    // One was left out, to show that the check runs.
    assert!(!messages.is_empty());
    for message in messages {
        assert!(
            message.starts_with("there is no texture `minecraft:block/stone`"),
            "{message}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn each_mod_file_gets_the_diagnostics_of_its_forms_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    for [name, version] in MODS {
        fs::write(
            folder.path().join("prebake.toml"),
            format!("blockstates.version = '{version}'"),
        )
        .unwrap();
        let pack = corpus(&format!("blockstates/mods/{name}"));
        for (file, forms) in read_json(&pack.join("forms.json")).as_object().unwrap() {
            let expected =
                forms
                    .as_array()
                    .unwrap()
                    .iter()
                    .find_map(|form| match form.as_str()? {
                        "forge_marker" => Some((Severity::Error, "Forge's blockstate format")),
                        "not-strict-json" => Some((Severity::Error, "JSON")),
                        "unknown-top-key" => Some((Severity::Warning, "ignores the unknown key")),
                        "duplicate-key" => Some((Severity::Warning, "is given again")),
                        _ => None,
                    });
            let (_, loader) = read(
                folder.path(),
                Request::File(&pack.join(file).to_string_lossy()),
            );
            let found = loader.diagnostics.sorted();
            let fits = |found: &&prebake_syntax::Diagnostic| {
                expected.is_some_and(|(severity, cause)| {
                    found.severity == severity && found.message.contains(cause)
                })
            };
            assert!(
                found.iter().all(fits) && found.is_empty() == expected.is_none(),
                "{file}: {:#?}",
                messages(&loader)
            );
        }
    }
}

fn key(state: &Value) -> String {
    let pairs = state
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| format!("{name}={}", value.as_str().unwrap()));
    pairs.collect::<Vec<_>>().join(",")
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn each_reported_fault_gets_its_verdict() {
    let (cases, folder) = (
        read_json(&corpus("blockstates/reported-faults.json")),
        tempfile::tempdir().unwrap(),
    );
    let list = |list: &Value| list.as_array().cloned().unwrap_or_default();
    assert_eq!(list(&cases["cases"]).len(), 6);
    for case in list(&cases["cases"]) {
        let declared = case["properties"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, values)| format!("{name} = {values}"));
        let config = format!(
            "[blockstates.blocks.'demo:block']\n{}",
            declared.collect::<Vec<_>>().join("\n")
        );
        fs::write(folder.path().join("prebake.toml"), config).unwrap();
        fs::write(
            folder.path().join("block.json"),
            case["file_text"].as_str().unwrap(),
        )
        .unwrap();
        let (pack, loader) = read(folder.path(), Request::File("block.json"));

        let (messages, expected) = (messages(&loader), &case["expected"]);
        assert_eq!(
            loader.diagnostics.has_errors(),
            expected["verdict"] == "error"
        );
        assert_eq!(
            messages.len(),
            list(&expected["faults"]).len(),
            "{messages:#?}"
        );
        for (message, fault) in messages.iter().zip(list(&expected["faults"])) {
            let kind = match fault["kind"].as_str().unwrap() {
                "uncovered-state" => "no key covers",
                "unknown-property" => "property",
                "unknown-value" => "has no value",
                "empty-definition" => "is empty",
                kind => kind,
            };
            let texts = [&fault["at"], &fault["hint"]]
                .into_iter()
                .cloned()
                .chain(list(&fault["keys"]));
            let texts = texts.filter_map(|text| Some(text.as_str()?.to_owned()));
            for text in texts
                .chain(list(&fault["states"]).iter().map(key))
                .chain([kind.to_owned()])
            {
                assert!(message.contains(&text), "no {text:?} in {message}");
            }
        }
        for selection in list(&expected["selection"]) {
            let block = &pack.blocks[0];
            let position = (0..block.states.len())
                .find(|&state| block.space.key(state) == key(&selection["state"]));
            assert_eq!(checked(block, position.unwrap()), selection["parts"]);
        }
    }
}
