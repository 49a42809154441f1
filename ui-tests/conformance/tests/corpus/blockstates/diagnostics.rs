//! What the reader says about real files.

use std::fs;
use std::path::Path;

use prebake_conformance::corpus::{MODS, PACKS, read_json};
use prebake_conformance::selection::{checked, messages, read};
use prebake_formats::blockstate::Request;
use prebake_syntax::Severity;
use serde_json::{Value, json};

use crate::corpus;

/// The corpus has only the names of the images, so empty files stand in for them. Stone's is left
/// out, to show that the check runs.
fn write_textures(names: &str, pack: &Path) {
    for name in names.lines().filter(|name| !name.ends_with("/stone")) {
        let path = pack.join(format!("assets/{}.png", name.replace(':', "/textures/")));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn with_its_textures_the_vanilla_pack_passes_every_check() {
    let vanilla = corpus("blockstates/vanilla-26.2");
    let folder = tempfile::tempdir().unwrap();
    let names = fs::read_to_string(vanilla.join("textures.txt")).unwrap();
    write_textures(&names, folder.path());
    let config = format!(
        "[blockstates]\nreport = {}\ncomplete = ['minecraft']",
        json!(vanilla.join("blocks.json"))
    );
    fs::write(folder.path().join("prebake.toml"), config).unwrap();

    let packs = [vanilla.display().to_string(), ".".into()];
    let (_, loader) = read(folder.path(), Request::Packs(&packs));
    let messages = messages(&loader);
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
fn two_mods_over_the_games_pack_get_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    let packs = PACKS.map(|pack| corpus(&format!("blockstates/{pack}")).display().to_string());
    let report = json!(corpus("blockstates/vanilla-26.2/blocks.json"));
    let config = format!(
        "[blockstates]\nreport = {report}\nthird-party = {}",
        json!(packs[2..])
    );
    fs::write(folder.path().join("prebake.toml"), config).unwrap();

    let (_, loader) = read(folder.path(), Request::Packs(&packs));
    let [warning] = &messages(&loader)[..] else {
        panic!("{:#?}", messages(&loader))
    };
    assert!(
        warning.starts_with("the third-party packs have 5 mistakes"),
        "{warning}"
    );
    assert!(!loader.diagnostics.has_errors());
}

/// What must be said of a file that has this form, as a severity and a part of the message.
fn diagnostic_of(form: &Value) -> Option<(Severity, &'static str)> {
    match form.as_str()? {
        "forge_marker" => Some((Severity::Error, "Forge's blockstate format")),
        "not-strict-json" => Some((Severity::Error, "JSON")),
        "unknown-top-key" => Some((Severity::Warning, "ignores the unknown key")),
        "duplicate-key" => Some((Severity::Warning, "is given again")),
        _ => None,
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
            let expected = forms.as_array().unwrap().iter().find_map(diagnostic_of);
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

/// A state as the key of a variant, such as `age=1,lit=true`.
fn key(state: &Value) -> String {
    let pairs = state
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| format!("{name}={}", value.as_str().unwrap()));
    pairs.collect::<Vec<_>>().join(",")
}

/// The items of a list that may be absent.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A `prebake.toml` that gives the block these properties.
fn declaration(properties: &Value) -> String {
    let mut lines = vec!["[blockstates.blocks.'demo:block']".to_owned()];
    for (name, values) in properties.as_object().unwrap() {
        lines.push(format!("{name} = {values}"));
    }
    lines.join("\n")
}

/// The texts that the message about a fault must contain.
fn required_texts(fault: &Value) -> Vec<String> {
    let kind = match fault["kind"].as_str().unwrap() {
        "uncovered-state" => "no key covers",
        "unknown-property" => "property",
        "unknown-value" => "has no value",
        "empty-definition" => "is empty",
        kind => kind,
    };
    let mut texts = vec![kind];
    texts.extend(fault["at"].as_str());
    texts.extend(fault["hint"].as_str());
    texts.extend(items(&fault["keys"]).iter().filter_map(Value::as_str));
    let states = items(&fault["states"]).iter().map(key);
    texts.into_iter().map(str::to_owned).chain(states).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "PREBAKE_CORPUS is not set")]
fn each_reported_fault_gets_its_verdict() {
    let cases = read_json(&corpus("blockstates/reported-faults.json"));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(items(&cases["cases"]).len(), 6);
    for case in items(&cases["cases"]) {
        let config = declaration(&case["properties"]);
        fs::write(folder.path().join("prebake.toml"), config).unwrap();
        fs::write(
            folder.path().join("block.json"),
            case["file_text"].as_str().unwrap(),
        )
        .unwrap();
        let (pack, loader) = read(folder.path(), Request::File("block.json"));

        let messages = messages(&loader);
        let expected = &case["expected"];
        assert_eq!(
            loader.diagnostics.has_errors(),
            expected["verdict"] == "error"
        );
        assert_eq!(
            messages.len(),
            items(&expected["faults"]).len(),
            "{messages:#?}"
        );
        for (message, fault) in messages.iter().zip(items(&expected["faults"])) {
            for text in required_texts(fault) {
                assert!(message.contains(&text), "no {text:?} in {message}");
            }
        }
        for selection in items(&expected["selection"]) {
            let block = &pack.blocks[0];
            let position = (0..block.states.len())
                .find(|&state| block.space.key(state) == key(&selection["state"]));
            assert_eq!(checked(block, position.unwrap()), selection["parts"]);
        }
    }
}
