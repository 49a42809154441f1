//! `cargo prebake check`.

use std::fs::{self, File};
use std::io::Write;

use crate::game::{Game, checkout, dependencies, package};

const LAMP: &str = "assets/prefabs/lamp.prefab";
const SHORT: &str = "--message-format=short";

#[test]
fn a_mistake_is_a_message_of_its_own_and_sets_the_status() {
    let game = Game::new();
    game.check(&[])
        .expect(0, &["Checked 13 files: 0 errors and 0 warnings"]);

    game.edit(LAMP, "light: {intensity", "name: é🔥 light: {intensty");
    let expected = "\
error: `Light` has no field `intensty` [unknown-field]
 --> assets/prefabs/lamp.prefab:9:20
  |
9 |   name: é🔥 light: {intensty: 800}
  |                     ^^^^^^^^ did you mean `intensity`?

";
    assert_eq!(game.check(&["--quiet"]).expect(1, &[]).stderr, expected);
    game.check(&["--color=always"])
        .expect(1, &["\x1b[91merror"]);
    game.check(&[SHORT])
        .expect(1, &["lamp.prefab:9:20: error: `Light` has no field"]);

    let json = game.check(&["--message-format", "json"]);
    let messages: Vec<_> = json.expect(1, &[]).messages().collect();
    let [only] = &messages[..] else {
        panic!("{messages:?}");
    };
    assert_eq!(only.target.name, game.name());
    assert_eq!(only.message.rendered.as_deref(), Some(expected));
    let span = &only.message.spans[0];
    assert!(span.is_primary && span.file_name == LAMP);
    assert_eq!(
        [span.line_start, span.column_start, span.column_end],
        [9, 20, 28]
    );
    let fix = &only.message.children[0].spans[0];
    assert_eq!(fix.suggested_replacement.as_deref(), Some("intensity"));
    assert!(
        json.stdout
            .ends_with("{\"reason\":\"build-finished\",\"success\":false}\n")
    );
}

#[test]
fn the_games_own_build_stays_fresh_and_gets_no_warning() {
    let game = Game::new();
    game.cargo(&["check"]).expect(0, &[]);
    game.check(&[]).expect(0, &[]);
    let again = game.cargo(&["check"]).stderr;
    assert!(
        !again.contains("Checking") && !again.contains("Compiling"),
        "{again}"
    );
    assert!(!again.contains("warning"), "{again}");
}

#[test]
fn a_game_that_does_not_compile_gets_the_checks_that_need_no_types() {
    let game = Game::new();
    game.edit("src/main.rs", "fn main() {", "fn main() {{");
    game.edit(LAMP, "mount: post", "mount: pots");
    let texts = [
        "unclosed delimiter",
        "has the tag `pots`",
        "the game does not compile",
    ];
    game.check(&[]).expect(2, &texts);
}

#[test]
fn types_of_one_name_from_one_macro_are_told_apart() {
    let game = Game::new();
    let source = r#"
        macro_rules! mirror { ($($real:ident: $ty:ty),*) => { $(struct $real; const _: () = {
            #[derive(prebake::FromAsset)] struct Mirror($ty);
            impl prebake::FromAsset for $real {
                const TY: prebake::__private::Ty = prebake::__private::Ty::Same(<Mirror>::SCHEMA);
                fn read(_: &mut prebake::__private::Tape<'_>) -> Self { Self }
            }
        };)* } }
        mirror!(Flag: bool, Count: u8);
        fn main() { prebake::include_data!((Flag, Count) = "pair.json"); }"#;
    game.put("src/main.rs", source);
    game.put("pair.json", "[true, 300]");
    game.check(&[SHORT])
        .expect(1, &["pair.json:1:8: error: `300`", "1 error"]);
}

/// A library and a program, each with a call. The library's depends on a feature.
fn workspace() -> Game {
    let game = Game::empty();
    let name = game.name();
    game.put(
        "Cargo.toml",
        "[workspace]\nresolver = '3'\nmembers = ['core', 'app']",
    );
    let features = "[features]\nmagic = []\n";
    let core = package(&format!("{name}_core")) + "[lib]\nname = 'rules'\n" + features;
    game.put("core/Cargo.toml", &(core + &dependencies()));
    let app = package(&format!("{name}_app")) + &dependencies();
    game.put(
        "app/Cargo.toml",
        &format!("{app}{name}_core.path = '../core'"),
    );
    game.put(
        "core/src/lib.rs",
        r#"#[derive(prebake::FromAsset)]
           pub struct Item { pub price: u8, #[cfg(feature = "magic")] pub mana: u8 }
           prebake::include_table!(pub enum ItemId: Item = "items.toml");"#,
    );
    game.put("core/items.toml", "rope.price = 1\n");
    game.put(
        "app/src/main.rs",
        r#"mod a {
               #[derive(prebake::FromAsset)] pub struct Bag([rules::ItemId; rules::ItemId::ALL.len()]);
               pub fn get() -> Bag { prebake::include_data!(Bag = "bag.json") }
           }
           mod b {
               #[derive(prebake::FromAsset)] pub struct Bag(bool);
               pub fn get() -> Bag { prebake::include_data!(Bag = "flag.json") }
           }
           fn main() {}"#,
    );
    game.put("app/bag.json", r#"["rope"]"#);
    game.put("app/flag.json", "true");
    game
}

#[test]
fn each_crate_of_a_workspace_is_checked_with_its_features() {
    let game = workspace();
    game.check(&[]).expect(0, &["Checked 3 files"]);
    game.check(&["--all-features"]).expect(1, &["`mana`"]);

    // A build would stop at the library.
    game.edit("core/items.toml", "1", "300");
    game.edit("app/bag.json", "rope", "rop");
    let places = ["core/items.toml:1:14: error", "app/bag.json:1:2: error"];
    game.check(&[SHORT]).expect(1, &places);
    // Now Cargo has nothing to compile in the library, and repeats its report.
    game.check(&[SHORT]).expect(1, &places);
    let core = format!("{}_core", game.name());
    game.check(&["-p", &core])
        .expect(1, &["Checked 1 file: 1 error"]);

    game.edit("core/items.toml", "= 300", "=");
    game.check(&[])
        .expect(1, &["core/items.toml:1:", "the crates that use `rules`"]);
}

#[test]
fn a_format_whose_feature_the_game_lacks_is_not_read() {
    let game = Game::empty();
    let prebake = format!(
        "[dependencies]\nprebake.path = '{}/runtime'",
        checkout().display()
    );
    game.put("Cargo.toml", &(package(&game.name()) + &prebake));
    let source = r#"prebake::include_table!(enum Id: u8 = "rows.yaml"); fn main() {}"#;
    game.put("src/main.rs", source);
    game.put("rows.yaml", "a: 1");
    let texts = ["`rows.yaml` needs prebake's `yaml` feature", "main.rs:1:39"];
    game.check(&[]).expect(1, &texts);
}

/// A game whose prebake is only the manifest of its macros.
fn with_other_macros(version: &str, features: &str) -> Game {
    let game = Game::empty();
    let macros = "[dependencies]\nprebake-macros.path = 'macros'";
    game.put("Cargo.toml", &(package(&game.name()) + macros));
    game.put("src/main.rs", "fn main() {}");
    let features = format!("[features]\ndefault = ['assets']\n{features}");
    let manifest = format!(
        "{}version = '{version}'\n{features}",
        package("prebake-macros")
    );
    game.put("macros/Cargo.toml", &manifest);
    game.put("macros/src/lib.rs", "");
    game
}

#[test]
fn another_version_of_prebake_is_named_with_the_remedy() {
    let same_form = with_other_macros("0.9.1", "assets = ['describe-v1']\ndescribe-v1 = []");
    let texts = [
        "warning: this is cargo-prebake",
        "prebake 0.9.1",
        "cargo install --path",
    ];
    same_form.check(&[]).expect(0, &texts);
    let later = with_other_macros("0.9.2", "assets = ['describe-v9']\ndescribe-v9 = []");
    later
        .check(&[])
        .expect(2, &["in another way", "cargo install --path"]);
    let earlier = with_other_macros("0.0.9", "assets = []");
    earlier.check(&[]).expect(2, &["update the game's prebake"]);
}

#[test]
fn a_pack_needs_no_cargo_package() {
    let game = Game::new();
    fs::remove_file(game.path("Cargo.toml")).unwrap();
    game.check(&[])
        .expect(2, &["to check a resource pack, give its path"]);
    game.check(&["./assets/pack/"])
        .expect(0, &["0 errors and 0 warnings"]);
    game.check(&["assets/pak"])
        .expect(1, &["did you mean `pack`"]);

    let file = "assets/demo/blockstates/crate.json";
    game.edit(&format!("assets/pack/{file}"), "block/crate", "block/crat");
    game.check(&[SHORT, "assets/pack"])
        .expect(1, &["crate.json:1:29: error"]);

    game.put("skins/assets/minecraft/models/block/stone.json", "{}");
    game.check(&["skins"]).expect(1, &["over the game's own"]);

    let mut archive = zip::ZipWriter::new(File::create(game.path("pack.zip")).unwrap());
    archive
        .start_file(file, zip::write::SimpleFileOptions::default())
        .unwrap();
    archive
        .write_all(br#"{"variants": {"": {"model": "a", "y": 45}}}"#)
        .unwrap();
    archive.finish().unwrap();
    let outcome = game.check(&["--message-format=json", "pack.zip"]);
    let message = outcome.expect(1, &[]).messages().next().unwrap().message;
    assert_eq!(message.spans[0].file_name, format!("pack.zip/{file}"));
}
