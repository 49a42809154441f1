//! An author types a prefab one character at a time, slips, and asks for help throughout.

use serde_json::json;

use crate::client::{Client, apply, end_of};
use crate::game::Game;

const PREFABS: [(&str, &str); 5] = [
    (
        "camp.prefab",
        "--- # the fire\npolicy: {game|lamp}\ntag: füße\ndata:\n  light: {intensity: 8 \
         shape: {cone: {angle: 1}} layers: ground|water}\n---\nprefab: $path ./lamp.prefab\n\
         mount: füße\noverride:\n  bulb: {data: {name: \"a 🔥\" loot: {rope}}}\n",
    ),
    (
        "hut.json",
        "[{\"tag\": \"é\", \"data\": {\n\"icon\": \"../art/fire.svg\",\n\"light\": {\"intensity\": 1}}}]",
    ),
    (
        "well.toml",
        "[[entity]]\ntag = 'é'\n[entity.data.light]\nintensity = 1\nshape = \"tube\"\n",
    ),
    (
        "gate.ron",
        "[(data: (light: Light(intensity: 1, shape: Some(Cone(angle: 2)))))] // é",
    ),
    (
        "tent.yaml",
        "- data:\n    light: &a {intensity: 1, shape: !cone {angle: 2}}\n- data: {light: *a}\n",
    ),
];

const SLIPS: &str = "{}[]()\"':,=#$&*!|/\\-\n\t é🔥";

#[test]
fn each_keystroke_gets_its_answers() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    let mut random = fastrand::Rng::with_seed(22);
    let slips: Vec<char> = SLIPS.chars().collect();
    for (name, prefab) in PREFABS {
        let path = format!("assets/prefabs/{name}");
        let document = json!({"uri": client.uri(&path), "version": 2});
        client.write(&path, "");
        let mut text = String::new();
        let mut offers = 0;
        // `None` takes the last character back.
        let keys = prefab.chars().flat_map(|char| match random.u8(..4) {
            0 => vec![random.choice(&slips).copied(), None, Some(char)],
            _ => vec![Some(char)],
        });
        for key in keys {
            let old_end = end_of(&text);
            let change = if let Some(char) = key {
                text.push(char);
                json!({"range": {"start": old_end, "end": old_end}, "text": char})
            } else {
                text.pop();
                json!({"range": {"start": end_of(&text), "end": old_end}, "text": ""})
            };
            let params = json!({"textDocument": document, "contentChanges": [change]});
            client.notify("textDocument/didChange", params);

            let place = json!({"textDocument": document, "position": end_of(&text)});
            let mut ask = |method| client.request(method, place.clone()).expect(&text);
            ask("textDocument/hover");
            ask("textDocument/definition");
            if let Some(first) = ask("textDocument/completion").get(0) {
                let completed = apply(&text, &first["textEdit"]);
                assert!(completed.contains(first["label"].as_str().unwrap()));
                offers += 1;
            }
        }
        assert_eq!(client.diagnostics(&path), [""; 0]);
        assert!(offers > prefab.len() / 3, "{name} got only {offers} offers");
    }
    assert_eq!(client.shut_down(), Some(0));
}
