//! The language server's diagnostics, and how they follow buffers, files and types.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, apply};
use crate::game::Game;

const LAMP: &str = "assets/prefabs/lamp.prefab";
const CAMP: &str = "assets/prefabs/camp.prefab";
const ITEMS: &str = "assets/items.csv";
const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_buffer_is_checked_in_every_format() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    for (path, old, new, expected) in [
        (LAMP, "800", "8000", "8:21"),
        ("assets/prefabs/hut.json", "name", "nam", "0:11"),
        ("assets/prefabs/well.toml", "\"well\"", "3", "1:12"),
        ("assets/prefabs/gate.ron", "))", ")", "0:"),
        ("assets/prefabs/tent.yaml", "name", "nam", "0:9"),
        (
            "assets/prefabs/tent.yaml",
            "data",
            "dat",
            "0:0 `assets/prefabs/tent.yaml` is skipped",
        ),
        (ITEMS, "point", "pint", "2:9"),
        ("assets/level.json", "1}", "true}", "0:39"),
        ("assets/brains/moth.yaml", "wander", "wonder", "0:6"),
        ("assets/guard.lua", "= 2", "= = 2", "1:"),
        (
            "assets/pack/assets/demo/blockstates/crate.json",
            "k/crate",
            "k/crat",
            "0:28",
        ),
        ("prebake.toml", "optional", "optinal", "2:0"),
    ] {
        client.write(path, &game.read(path).replace(old, new));
        let found = client.diagnostics(path);
        assert!(
            matches!(&found[..], [only] if only.starts_with(expected)),
            "{path}: {found:?}"
        );
        client.close(path);
        assert_eq!(client.diagnostics(path), NONE, "{path}");
    }
    assert_eq!(client.shut_down(), Some(0));
}

#[test]
fn the_files_that_nest_or_name_the_edited_one_follow() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    client.write(LAMP, &game.read(LAMP).replace("bulb", "globe"));
    let no_tag = "3:2 no entity of the nested prefab has the tag `bulb`";
    assert_eq!(client.diagnostics(CAMP), [no_tag]);
    client.close(LAMP);

    // A row that is not saved is an id already, and one that is gone is none.
    client.write(ITEMS, &game.read(ITEMS).replace("sword", "sabre"));
    assert!(client.diagnostics(CAMP)[0].starts_with("8:9 "));
    client.write(CAMP, &game.read(CAMP).replace("sword", "sabre"));
    assert_eq!(client.diagnostics(CAMP), NONE);

    // The same goes for a prefab that has no file yet.
    client.write(LAMP, "---\ndata: {spawns: cart}\ntag: bulb");
    assert_eq!(client.diagnostics(LAMP).len(), 1);
    client.write("assets/prefabs/cart.prefab", "---\ndata: {nmae: cart}");
    assert_eq!(client.diagnostics(LAMP), NONE);
    assert_eq!(client.diagnostics("assets/prefabs/cart.prefab").len(), 1);
}

#[test]
fn a_change_on_disk_is_noticed_without_the_client() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    client.diagnostics(CAMP);
    fs::rename(game.path("assets/art"), game.path("assets/old")).unwrap();
    let missing = "9:8 there is no file `assets/art/fire.svg`";
    assert_eq!(client.wait_for(CAMP, 1), [missing]);
    fs::rename(game.path("assets/old"), game.path("assets/art")).unwrap();
    client.wait_for(CAMP, 0);

    game.put("assets/prefabs/new/tree.prefab", "---\ndata: {nmae: oak}");
    client.wait_for("assets/prefabs/new/tree.prefab", 1);
}

#[test]
fn the_types_are_learnt_again_and_kept_while_the_game_is_broken() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    client.write(LAMP, &game.read(LAMP).replace("800", "800 hue: 3"));
    let no_field = ["8:25 `Light` has no field `hue`"];
    assert_eq!(client.diagnostics(LAMP), no_field);

    let source = game.read("src/main.rs");
    for broken in ["hue: Unknown,", "hue: u8,,", "{"] {
        let text = source.replace("flickers: bool,", &format!("flickers: bool, {broken}"));
        client.learn(|_| game.put("src/main.rs", &text));
        assert_eq!(client.diagnostics(LAMP), no_field, "{broken}");
    }
    let text = source.replace("flickers: bool,", "flickers: bool, hue: Option<u8>,");
    game.put("src/main.rs", &text);
    client.wait_for(LAMP, 0);
}

#[test]
fn without_types_the_other_checks_are_made() {
    let game = Game::new();
    game.edit("src/main.rs", "fn main() {", "fn main() {{");
    let mut client = Client::start(&game, &[]);
    let text = game.read(LAMP).replace("mount: post", "mount: 7");
    client.write(LAMP, &text.replace("intensity", "intensty"));
    assert_eq!(
        client.diagnostics(LAMP),
        ["6:7 entry 7 is not an earlier entry"]
    );

    game.edit("src/main.rs", "fn main() {{", "fn main() {");
    client.wait_for(LAMP, 2);
}

#[test]
fn a_file_that_no_macro_names_gets_no_word() {
    let game = Game::new();
    game.put("notes/broken.json", "{");
    let mut client = Client::start(&game, &[]);
    for path in ["notes/broken.json", "assets/spare.prefab"] {
        assert_eq!(client.ask("completion", path, "---\ndata: {li‸"), json!([]));
        assert_eq!(client.ask("hover", path, "---\nda‸ta: {}}"), Value::Null);
    }
    assert!(client.published.is_empty(), "{:?}", client.published);
}

#[test]
fn columns_are_in_the_unit_that_the_client_has_offered() {
    let game = Game::new();
    let text = "---\r\ndata: {name: é🔥 light: {intensty: 1}}";
    let cases: [(&[&str], _, _); 3] = [
        (&[], "utf-16", 25),
        (&["ebcdic", "utf-8", "utf-16"], "utf-8", 28),
        (&["utf-32"], "utf-32", 24),
    ];
    for (offered, chosen, column) in cases {
        let mut client = Client::start(&game, offered);
        assert_eq!(client.capabilities["positionEncoding"], chosen);
        client.write(CAMP, text);
        assert!(client.diagnostics(CAMP)[0].starts_with(&format!("1:{column} ")));

        let place = json!({"line": 1, "character": column + 6});
        let change = json!({"range": {"start": place, "end": place}, "text": "i"});
        let document = json!({"uri": client.uri(CAMP), "version": 9});
        let params = json!({"textDocument": document, "contentChanges": [change]});
        client.notify("textDocument/didChange", params);
        assert_eq!(client.diagnostics(CAMP), NONE);
        let params = json!({"textDocument": document, "position": place});
        let hover = client.request("textDocument/hover", params).unwrap();
        assert_eq!(hover["range"]["start"]["character"], column);
    }
}

#[test]
fn a_quick_fix_writes_what_was_meant() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    let flags = "---\ndata: {light: {intensity: 1 layers: ground|water}}\n".to_owned();
    let policy = "---\npolicy: {game|lamp}\ndata: {light: {intensity: 1}}\n".to_owned();
    let hut = "assets/prefabs/hut.json";
    for (path, right, word, typo) in [
        (LAMP, game.read(LAMP), "intensity", "inten‸sty"),
        (LAMP, game.read(LAMP), "mount: post", "mount: ‸pots"),
        (CAMP, game.read(CAMP), "lamp.prefab", "lmap‸.prefab"),
        (CAMP, game.read(CAMP), "/art/", "/a‸tr/"),
        (CAMP, game.read(CAMP), "sword", "‸swrod"),
        (CAMP, flags, "water", "wa‸tre"),
        (CAMP, policy.clone(), "lamp", "la‸pm"),
        (CAMP, policy, "light", "li‸hgt"),
        (hut, game.read(hut), "name", "‸nmae"),
        (ITEMS, game.read(ITEMS), "point", "poi‸tn"),
    ] {
        let wrong = right.replace(word, typo);
        let mut params = client.write(path, &wrong);
        params["range"] = json!({"start": params["position"], "end": params["position"]});
        params["context"] = json!({"diagnostics": []});
        let actions = client.request("textDocument/codeAction", params).unwrap();
        assert_eq!(actions[0]["kind"], "quickfix", "{typo}");
        let edit = &actions[0]["edit"]["changes"][client.uri(path)][0];
        assert_eq!(apply(&wrong.replace('‸', ""), edit), right);
        client.close(path);
    }
}

#[test]
fn no_message_ends_the_server() {
    let game = Game::new();
    let mut client = Client::start(&game, &[]);
    for body in [&b"{"[..], b"[]", b"\xff\xfe", br#"{"id": 99, "params": 3}"#] {
        client.send_bytes(body);
    }
    client.notify("textDocument/didOpen", json!({"textDocument": 3}));
    let untitled = json!({"uri": "untitled:1", "languageId": "", "version": 1, "text": "{"});
    client.notify("textDocument/didOpen", json!({"textDocument": untitled}));
    let error = client.request("textDocument/hover", json!([])).unwrap_err();
    assert_eq!(error.code, -32602);

    for text in [
        "",
        "\0\0",
        "\u{feff}",
        &"{".repeat(100_000),
        &"- ".repeat(100_000),
    ] {
        for path in [
            LAMP,
            ITEMS,
            "assets/prefabs/tent.yaml",
            "assets/prefabs/gate.ron",
        ] {
            let mut params = client.write(path, text);
            params["position"] = json!({"line": 7, "character": u32::MAX});
            client.request("textDocument/completion", params).unwrap();
        }
    }
    client.write(LAMP, "---\ndata: {nmae: a}");
    assert_eq!(client.diagnostics(LAMP).len(), 1);
    assert_eq!(client.shut_down(), Some(0));
}
