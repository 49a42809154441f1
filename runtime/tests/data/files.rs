//! `include_files!`: the names that files get, and finding one by its path.

use prebake::{AssetPath, EmbeddedFile, include_data, include_files};

include_files!(mod files = "./assets/files", exclude = ["drafts", "*.json"]);

#[test]
fn each_file_that_is_not_left_out_has_a_constant() {
    let named = [
        files::ALL_,
        files::art::_2d::HERO_SPRITE_SVG,
        files::art::A_B_TXT,
        files::art::A_B_TXT_,
        files::r#type::FN,
    ];
    assert_eq!(files::ALL, named);
    let paths = [
        "all",
        "art/2d/Hero Sprite.svg",
        "art/a-b.txt",
        "art/a_b.txt",
        "type/fn",
    ];
    assert_eq!(named.map(EmbeddedFile::path), paths);
    let contents = ["all", "<svg/>", "dash", "line", ""].map(str::as_bytes);
    assert_eq!(named.map(EmbeddedFile::bytes), contents);
}

#[test]
fn a_checked_path_or_a_text_finds_its_file() {
    let paths = include_data!([AssetPath; 3] = "./assets/files/hero.json");
    let expected = [
        Some(files::art::_2d::HERO_SPRITE_SVG),
        Some(files::art::A_B_TXT),
        None,
    ];
    assert_eq!(paths.map(files::get), expected);
    assert_eq!(files::get("art/a_b.txt"), Some(files::art::A_B_TXT_));
    assert_eq!(files::get(String::from("all")), Some(files::ALL_));
    assert_eq!(["art", "a_b.txt", ""].map(files::get), [None; 3]);
}
