//! An enum with many variants has an index, and must behave as one without.

use prebake::FromAsset;
use prebake_syntax::{Diagnostic, Sources};

use crate::{read, read_with};

#[derive(FromAsset, Debug)]
enum Item {
    IronSword,
    IronAxe,
    IronShield,
    GoldSword,
    GoldAxe,
    GoldShield,
    OakBow,
    OakStaff,
    #[asset(alias = "buckler")]
    OakShield,
    Arrow1,
    Arrow2,
    Arrow12,
    #[asset(rename = "money")]
    Coins(u32),
}

fn help(diagnostic: &Diagnostic, sources: &Sources) -> String {
    diagnostic.help_text(sources).unwrap()
}

#[test]
fn each_spelling_finds_its_variant() {
    let json = r#"["iron_sword", "arrow12", "buckler", "oak_shield", {"money": 3}]"#;
    let expected = ["[IronSword, Arrow12, OakShield, OakShield, Coins(3)]"];
    assert_eq!(read::<Vec<Item>>("json", json, ""), expected);
    let ron = "[IronSword, Arrow12, buckler, OakShield, Coins(3)]";
    assert_eq!(read::<Vec<Item>>("ron", ron, ""), expected);
}

#[test]
fn a_typo_gets_the_nearest_name_as_its_format_spells_it() {
    let json = r#"["gold_sheild", "Oak_Bow", "arow12", "irn_axxe", "mony"]"#;
    let meant = ["gold_shield", "oak_bow", "arrow12", "iron_axe", "money"];
    let as_help = |name| format!("did you mean `{name}`?");
    assert_eq!(
        read_with::<Vec<Item>>("json", json, "", help),
        meant.map(as_help)
    );
    let said = read_with::<Vec<Item>>("ron", "[GoldSheild, Coin(3)]", "", help);
    assert_eq!(said, ["GoldShield", "Coins"].map(as_help));
    let said = read_with::<Item>("json", r#""lantern""#, "", help);
    assert!(said[0].starts_with("expected `iron_sword`"), "{said:?}");
}
