//! One sheet, as different programs and countries save it.

use prebake::{AssetPath, FromAsset, include_data};

#[derive(FromAsset, Debug, PartialEq)]
struct Weapon {
    code: &'static str,
    max_count: u8,
    weight: f32,
    magic: bool,
    stats: Option<Stats>,
    tags: Vec<&'static str>,
    #[asset(default)]
    note: String,
    icon: Option<AssetPath>,
}

#[derive(FromAsset, Debug, PartialEq)]
struct Stats {
    speed: f32,
    reach: u8,
}

fn clean() -> Vec<Weapon> {
    include_data!(Vec<Weapon> = "./assets/sheets/clean.csv")
}

#[test]
fn a_cell_takes_the_type_of_its_field() {
    let [dagger, sword] = clean().try_into().unwrap();
    assert_eq!(
        (dagger.code, dagger.max_count, dagger.weight),
        ("007", 3, 1.5)
    );
    assert_eq!((dagger.magic, sword.magic), (true, false));
    assert_eq!(
        dagger.stats,
        Some(Stats {
            speed: 0.25,
            reach: 2
        })
    );
    assert_eq!(
        (dagger.tags, sword.tags),
        (vec!["sharp", "metal"], vec!["wood"])
    );
    assert_eq!(dagger.note, r#"Says "hi", twice"#);
    assert!(dagger.icon.unwrap().path().ends_with("sheets/icon.svg"));
    assert_eq!((sword.stats, &*sword.note, sword.icon), (None, "", None));
}

#[test]
fn semicolons_decimal_commas_a_title_and_gaps_change_nothing() {
    assert_eq!(
        include_data!(Vec<Weapon> = "./assets/sheets/europe.csv"),
        clean()
    );
}

#[test]
fn tabs_in_utf_16_change_nothing() {
    assert_eq!(
        include_data!(Vec<Weapon> = "./assets/sheets/unicode.tsv"),
        clean()
    );
}
