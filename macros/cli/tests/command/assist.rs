//! Completion, hover and definitions. `‸` is the cursor.

use serde_json::Value;

use crate::client::{Client, apply};
use crate::game::Game;

const LIST: &str = "assets/prefabs/camp.prefab";
const JSON: &str = "assets/prefabs/hut.json";
const TOML: &str = "assets/prefabs/well.toml";
const RON: &str = "assets/prefabs/gate.ron";
const YAML: &str = "assets/prefabs/tent.yaml";
const SHEET: &str = "assets/items.csv";
const BLOCK: &str = "assets/pack/assets/demo/blockstates/crate.json";

const COMPONENTS: &str = "scene light brain follow name icon loot spawns";
const OTHER_COMPONENTS: &str = "scene light brain follow icon loot spawns";
const FIELDS: &str = "intensity bounces flickers shape layers";
const OTHER_FIELDS: &str = "bounces flickers shape layers";

/// A file, its text, and all that is to be offered.
#[rustfmt::skip]
const OFFERS: &[(&str, &str, &str)] = &[
    (LIST, "---\n‸", "data tag mount policy remove prefab override"),
    (LIST, "---\ndata:\n  ‸", COMPONENTS),
    (LIST, "---\ndata:\n  name: a\n  li‸\n  ###\ntag: b\n---\ndata: {}", OTHER_COMPONENTS),
    (LIST, "---\ndata:\n  light: {‸}", FIELDS),
    (LIST, "---\ndata:\n  light: {intensity: 1 b‸\n  name: a", OTHER_FIELDS),
    (LIST, "---\ndata: {light: {flickers: ‸", "true false"),
    (LIST, "---\ndata: {light: {shape: ‸}}", "point tube"),
    (LIST, "---\ndata: {light: {shape: {‸}}}", "cone"),
    (LIST, "---\ndata: {light: {shape: {cone: {‸}}}}", "angle"),
    (LIST, "---\ndata: {light: {layers: ground|‸}}", "ground water"),
    (LIST, "---\ndata: {light: {intensity: 1‸}}", ""),
    (LIST, "---\ndata: {brain: {type: ‸}}", "wander sequence"),
    (LIST, "---\ndata: {brain: {type: sequence steps: {{‸ type: wander}}}}", "radius"),
    (LIST, "---\ndata: {scene: {‸", "s r t updir"),
    (LIST, "---\ndata: {loot: {rope ‸}}", "rope sword"),
    (LIST, "---\ndata: {spawns: ‸}", "camp gate hut lamp tent well"),
    (LIST, "---\ndata: {icon: ../art/‸}", "fire.svg"),
    (LIST, "---\ndata: {name: $embed /art/f‸}", "fire.svg"),
    (LIST, "---\ndata: {icon: ../../../‸}", ""),
    (LIST, "---\nprefab: ./‸", "camp.prefab gate.ron hut.json lamp.prefab tent.yaml well.toml"),
    (LIST, "---\npolicy: {‸", "game|lamp"),
    (LIST, "---\nprefab: ./lamp.prefab\ntag: mine\n---\ndata: {}\nmount: ‸", "bulb mine post"),
    (LIST, "---\nprefab: ./lamp.prefab\noverride:\n  b‸", "bulb post"),
    (LIST, "---\nprefab: ./lamp.prefab\noverride: {bulb: {remove: {/light/‸}}}", FIELDS),
    (LIST, "---\ndata: {}\nmount:\n  /follow/‸", "target"),
    (LIST, "---\n# about ‸\ndata: {}", ""),
    (JSON, r#"[{"data": {"‸"#, COMPONENTS),
    (JSON, "[{\"data\": {\n\"name\": \"a\"\n\"li‸\"\n}}]", OTHER_COMPONENTS),
    (JSON, "[{\"data\": {\n‸\n\"name\": \"a\"\n}}]", OTHER_COMPONENTS),
    (JSON, r#"{"entity": [{"data": {"light": {"shape": "‸"}}}]}"#, "point tube"),
    (JSON, r#"[{"data": {"icon": "$path ../art/‸"}}]"#, "fire.svg"),
    (TOML, "[[entity]]\n[entity.data.‸]", COMPONENTS),
    (TOML, "[[entity]]\n[entity.data.light]\nintensity = 1\nb‸\n[[entity]]", OTHER_FIELDS),
    (TOML, "[[entity]]\ndata.light = { shape = ‸", "point tube"),
    (TOML, "[[entity]]\ndata.loot = [\"rope\", \"‸\"]", "rope sword"),
    (RON, "[(data: (‸", COMPONENTS),
    (RON, "[(data: (light: Light(intensity: 1, ‸)))]", OTHER_FIELDS),
    (RON, "[(data: (light: (shape: Some(‸))))]", "Point Tube Cone"),
    (RON, "[(data: (light: (shape: Cone(‸))))]", "angle"),
    (YAML, "- data:\n    ‸", COMPONENTS),
    (YAML, "- data:\n    light:\n      intensity: 1\n      b‸\n- data: {}", OTHER_FIELDS),
    (YAML, "- data:\n    light: {shape: !c‸", "point tube cone"),
    (YAML, "- data:\n    loot:\n      - ‸", "rope sword"),
    (SHEET, "id,sale_price,‸\nrope,2,", "glow parts"),
    (SHEET, "id,Sale Price,glow\nrope,2,‸", "point tube"),
    (SHEET, "id,sale_price,parts\nrope,2,\nnet,3,rope; ‸", "rope net"),
    ("assets/level.json", r#"{"lights": [{‸}]}"#, FIELDS),
    ("assets/level.json", r#"{"lights": [], "editor": [{‸}]}"#, ""),
    ("assets/brains/moth.yaml", "type: wander\n‸", "radius"),
    (BLOCK, r#"{"variants": {"": {"model": "‸"}}}"#, "demo:block/crate"),
];

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn what_fits_is_offered_even_in_a_line_that_does_not_parse() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    let mut wrong = Vec::new();
    for (path, text, expected) in OFFERS {
        let list = client.ask("completion", path, text);
        let labels: Vec<_> = items(&list)
            .iter()
            .filter_map(|it| it["label"].as_str())
            .collect();
        if labels.join(" ") != *expected {
            wrong.push(format!("{text:?} gives {labels:?}"));
        }
        client.close(path);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_completion_is_written_as_its_format_needs() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    #[rustfmt::skip]
    let cases = [
        (LIST, "---\ndata: {name: 🔥 li‸}", "light", "---\ndata: {name: 🔥 light: }"),
        (LIST, "---\ndata: {li‸ht: {}}", "light", "---\ndata: {light: {}}"),
        (LIST, "---\nprefab: ./la‸", "lamp.prefab", "---\nprefab: ./lamp.prefab"),
        (LIST, "---\npolicy: {game|‸}", "game|lamp", "---\npolicy: {game|lamp}"),
        (JSON, r#"[{"data": {li‸}}]"#, "light", r#"[{"data": {"light": }}]"#),
        (JSON, r#"[{"data": {"li‸"}}]"#, "light", r#"[{"data": {"light"}}]"#),
        (JSON, r#"[{"data": {"loot": [‸]}}]"#, "rope", r#"[{"data": {"loot": ["rope"]}}]"#),
        (TOML, "[[entity]]\ndata.li‸", "light", "[[entity]]\ndata.light = "),
        (RON, "[(data: (light: (shape: T‸)))]", "Tube", "[(data: (light: (shape: Tube)))]"),
        (YAML, "- data:\n    li‸", "light", "- data:\n    light: "),
    ];
    for (path, text, label, expected) in cases {
        let list = client.ask("completion", path, text);
        let item = items(&list)
            .iter()
            .find(|it| it["label"] == label)
            .expect(text);
        assert_eq!(apply(&text.replace('‸', ""), &item["textEdit"]), expected);
    }
}

#[test]
fn hover_shows_the_type_the_rules_the_default_and_the_doc_comment() {
    const INTENSITY: &str = "```rust\nintensity: f32\n```\n\nHow bright it is, in lumens.\n\n\
                             Range: `0.0..=5000.0`\n\nRequired";
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    for (path, text, expected) in [
        (LIST, "---\ndata: {light: {inten‸sity: 1}}", INTENSITY),
        (
            JSON,
            r#"[{"data": {"light": {"intensity": 1‸0}}}]"#,
            INTENSITY,
        ),
        (
            TOML,
            "[[entity]]\ndata.light.‸bounces = 1",
            "`0..=255`\n\nDefault: `two()`",
        ),
        (
            YAML,
            "- data: {light: {flickers‸: true}}",
            "Default: `false`",
        ),
        (
            LIST,
            "---\ndata: {li‸ght: {}}",
            "light: Light\n```\n\nLights up what is near.",
        ),
        (
            RON,
            "[(data: (light: (shape: Po‸int)))]",
            "The same in all directions.",
        ),
        (
            SHEET,
            "id,Sale‸ Price\nrope,2",
            "sale_price: u32\n```\n\nIn coins.",
        ),
        (LIST, "---\npolicy: {game|l‸amp}", "Requires: `light`"),
        (LIST, "---\nmo‸unt: 1", "Its parent"),
    ] {
        let hover = client.ask("hover", path, text);
        let shown = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(shown.contains(expected), "{text:?} shows {shown:?}");
    }
    assert_eq!(
        client.ask("hover", LIST, "---\ndata: {unk‸nown: 1}"),
        Value::Null
    );
}

#[test]
fn a_name_leads_to_its_definition() {
    const LAMP: &str = "assets/prefabs/lamp.prefab";
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    let model = "assets/pack/assets/demo/models/block/crate.json";
    #[rustfmt::skip]
    let cases = [
        (LIST, "---\nprefab: ./la‸mp.prefab", LAMP, [0, 0]),
        (LIST, "---\ndata: {spawns: l‸amp}", LAMP, [0, 0]),
        (JSON, r#"[{"data": {"icon": "../a‸rt/fire.svg#top"}}]"#, "assets/art/fire.svg", [0, 0]),
        (YAML, "- data: {loot: [rope, sw‸ord]}", SHEET, [2, 0]),
        (LIST, "---\ndata: {}\n---\ndata: {}\n---\ndata: {}\nmount: ‸2", LIST, [3, 0]),
        (TOML, "[[entity]]\ndata = {}\n[[entity]]\nmount = 1‸", TOML, [1, 0]),
        (LIST, "---\nprefab: ./lamp.prefab\n---\ndata: {}\nmount: post/b‸ulb", LAMP, [5, 5]),
        (LIST, "---\ndata: {follow: {}}\nmount: {/follow/target: a‸}\n---\ndata: {} tag: a", LIST, [4, 14]),
        (RON, r#"[(prefab: "./lamp.prefab", override: {"po‸st": ()})]"#, LAMP, [1, 5]),
        (LIST, "---\npolicy: {ga‸me|lamp}", "prebake.toml", [0, 10]),
        (BLOCK, r#"{"variants": {"": {"model": "demo:bl‸ock/crate"}}}"#, model, [0, 0]),
    ];
    for (path, text, target, [line, column]) in cases {
        let list = client.ask("definition", path, text);
        let [only] = items(&list) else {
            panic!("{text:?} leads to {list}");
        };
        assert_eq!(only["uri"], client.uri(target), "{text:?}");
        let start = &only["range"]["start"];
        assert_eq!(
            [&start["line"], &start["character"]],
            [line, column],
            "{text:?}"
        );
    }
}
