//! Paths and embedded files.

use prebake::{AssetPath, Components, include_prefab};

use crate::baked;

#[derive(Components)]
struct Game {
    files: Vec<AssetPath>,
    plain: String,
    note: &'static str,
    blobs: Vec<&'static [u8]>,
}

include_prefab!(struct Loose: Game = "./assets/paths/props/sign.prefab");
include_prefab!(
    struct Packaged: Game = "/pkg/game/props/sign.prefab",
    config = "./assets/paths/packaged.toml",
);
include_prefab!(struct Windows: Game = "./assets/paths/ünï cödé/windows.prefab");

#[test]
fn a_path_gives_its_package_and_its_place_in_it() {
    let files = baked::<Vec<AssetPath>>(Packaged).concat();
    assert!(files.iter().all(|file| file.package() == Some("game")));
    assert_eq!(
        files
            .iter()
            .map(|file| (file.path(), file.label()))
            .collect::<Vec<_>>(),
        [
            ("props/icon.txt", None),
            ("note.txt", None),
            ("props/icon.txt", Some("top")),
            ("ünï cödé/blob.bin", None)
        ]
    );
    assert_eq!(files[2].to_string(), "/pkg/game/props/icon.txt#top");
    assert_eq!(baked::<String>(Packaged), ["/pkg/game/props/icon.txt"]);
}

#[test]
fn without_packages_a_path_starts_at_the_cargo_package() {
    let files = baked::<Vec<AssetPath>>(Loose).concat();
    assert_eq!(files[1].package(), None);
    assert_eq!(files[1].path(), "tests/prefabs/assets/paths/note.txt");
    assert_eq!(files[3].package(), Some("game"));
    assert_eq!(files[3].path(), "ünï cödé/blob.bin");
}

#[test]
fn a_file_is_embedded_as_text_or_bytes() {
    assert_eq!(baked::<&str>(Loose), ["hello\n"]);
    assert_eq!(
        baked::<Vec<&[u8]>>(Loose),
        [[&b"\xff\x00\x01"[..], b"icon\n"]]
    );
}

#[test]
fn a_bom_crlf_tabs_and_no_last_newline_change_nothing() {
    assert_eq!(baked::<String>(Windows), ["灯"]);
    assert_eq!(
        baked::<Vec<AssetPath>>(Windows)[0][0].path(),
        "tests/prefabs/assets/paths/ünï cödé/blob.bin"
    );
}
