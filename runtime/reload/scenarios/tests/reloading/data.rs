//! Data files, tables, embedded files and Lua classes.

use prebake::{FromAsset, include_data, include_files, include_table};
use prebake_reload::Outcome;

use crate::playtest::Playtest;

#[test]
fn a_data_file_has_its_new_value_at_the_next_call() {
    #[derive(FromAsset)]
    struct Rules {
        gravity: f32,
        greeting: &'static str,
    }
    let rules = || include_data!(Rules = "$OUT_DIR/data/rules.ron");
    let mut game = Playtest::new("data");
    let old = rules();
    game.edit(
        "rules.ron",
        r#"9.5, greeting: "hello""#,
        r#"1.5, greeting: "hail""#,
    );
    game.reloaded("data/rules.ron");
    assert_eq!((rules().gravity, rules().greeting), (1.5, "hail"));
    assert_eq!(old.greeting, "hello");

    game.edit("rules.ron", "1.5", "true");
    game.expect("rules.ron", Outcome::Mistake);
    assert_eq!(rules().gravity, 1.5);
}

#[test]
fn a_table_has_its_new_rows_in_any_order_but_no_new_id() {
    #[derive(FromAsset)]
    struct Item {
        price: u32,
        upgrade: Option<ItemId>,
    }
    include_table!(enum ItemId: Item = "$OUT_DIR/table/items.csv");
    let mut game = Playtest::new("table");
    let old = ItemId::Sword.get();
    game.write(
        "items.csv",
        "Id;Price;Upgrade\r\naxe;85;sword\r\nsword;35;\r\n",
    );
    game.reloaded("items.csv");
    let rows = || [ItemId::Sword, ItemId::Axe].map(|id| (id.get().price, id.get().upgrade));
    assert_eq!(rows(), [(35, None), (85, Some(ItemId::Sword))]);
    assert_eq!(old.price, 30);

    game.edit("items.csv", "sword;35;", "sword;40;\r\nbow;5;");
    let message = game.expect("items.csv", Outcome::NeedsRebuild);
    assert!(message.contains("the id `bow` is new"), "{message}");
    assert_eq!(rows()[0].0, 35);
}

#[test]
fn an_embedded_file_is_read_afresh() {
    include_files!(mod art = "$OUT_DIR/files/art");
    let mut game = Playtest::new("files");
    game.write("art/sign.txt", "The Harrow");
    game.reloaded("art/sign.txt");
    assert_eq!(art::SIGN_TXT.bytes(), b"The Harrow");
    assert_eq!(art::ALL[0].bytes(), b"The Harrow");

    game.write("art/map.txt", "north");
    let message = game.expect("art", Outcome::NeedsRebuild);
    assert!(message.contains("the file `map.txt` is new"), "{message}");
}

#[test]
fn a_lua_class_gets_new_methods_and_its_instances_keep_their_properties() {
    prebake_lua::include_script!(struct Player = "$OUT_DIR/lua/player.lua");
    let mut game = Playtest::new("lua");
    let lua = prebake_lua::Runtime::new().unwrap();
    let player = Player::new(&lua).unwrap();
    assert_eq!(player.hurt().unwrap(), 9);

    game.write("damage.lua", "return 2");
    let text = game.edited("player.lua", "- 1", "- require('damage')");
    game.write("player.lua", &text.replace("int(10)", "int(50)"));
    game.reloaded("player.lua");
    assert_eq!(player.hurt().unwrap(), 7);
    assert_eq!(Player::new(&lua).unwrap().hurt().unwrap(), 48);

    game.write("damage.lua", "return 4");
    game.reloaded("player.lua");
    assert_eq!(player.hurt().unwrap(), 3);

    game.edit("player.lua", "int(50)", "int(50), mana = int(1)");
    let message = game.expect("player.lua", Outcome::NeedsRebuild);
    assert!(message.contains("mana"), "{message}");
    game.edit("player.lua", "\nend", "");
    game.expect("player.lua", Outcome::Mistake);
    assert_eq!(player.hurt().unwrap(), -1);
}
