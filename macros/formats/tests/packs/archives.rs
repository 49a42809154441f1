//! Packs in `.zip` and `.jar` files.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{LAMP, Project, always};

const STATES: &str = "assets/demo/blockstates/lamp.json";
const MODEL: &str = "assets/demo/models/block/lamp.json";

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn project(archive: Vec<u8>) -> Project {
    Project::new().file("mod.JAR", archive).stack(&["mod.JAR"])
}

#[test]
fn an_archive_reads_alike_however_it_was_made() {
    let states = always("demo:block/lamp");
    for (prefix, slash) in [
        ("", "/"),
        ("./", "/"),
        ("/", "/"),
        ("", "\\"),
        ("My Pack/", "/"),
    ] {
        let name = |path: &str| format!("{prefix}{}", path.replace('/', slash));
        let archive = zip(&[
            ("META-INF/MANIFEST.MF", ""),
            ("__MACOSX/assets/demo/blockstates/._lamp.json", "\0"),
            (&name("assets/demo/"), ""),
            (&name("assets/demo/blockstates/.DS_Store"), "\0"),
            (&name(STATES), &states),
            (&name(MODEL), LAMP),
        ]);
        let outcome = project(archive).says(&[]);
        assert_eq!(
            (outcome.models(), outcome.quads),
            (vec!["lamp".to_owned()], 1),
            "{prefix} {slash}"
        );
        assert_eq!(outcome.watched, [Path::new("/game/mod.JAR")]);
    }
}

#[test]
fn a_mistake_has_its_place_inside_the_archive() {
    let archive = zip(&[(STATES, &always("demo:block/lanp")), (MODEL, LAMP)]);
    project(archive).says(&[&[
        "Error",
        "--> mod.JAR/assets/demo/blockstates/lamp.json:1:29",
        "`demo:block/lamp`?",
    ]]);
}

#[test]
fn an_entry_cannot_lead_out_of_its_archive() {
    let states = always("demo:block/lamp");
    let archive = zip(&[
        (STATES, &states),
        ("assets/demo/blockstates/../blockstates/up.json", &states),
        ("../pack/assets/demo/blockstates/out.json", &states),
        ("assets/demo/blockstates/c:/drive.json", &states),
    ]);
    assert_eq!(
        project(archive)
            .stack(&["mod.JAR", "pack"])
            .says(&[])
            .blocks(),
        ["demo:lamp"]
    );
}

/// Sets the size that the list of entries claims for each.
fn claiming(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    for at in 0..archive.len() - 28 {
        if archive[at..].starts_with(b"PK\x01\x02") {
            archive[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    archive
}

#[test]
fn what_an_archive_unpacks_to_is_limited() {
    let one = zip(&[(STATES, &always("demo:block/lamp"))]);
    project(claiming(one.clone(), 65 << 20))
        .says(&[&["Error", "lamp.json` is over the limit of 64 MiB"]]);
    project(claiming(one, 10)).says(&[&[
        "Error",
        "cannot read `mod.JAR/assets/demo/blockstates/lamp.json`",
    ]]);

    let names: Vec<String> = (0..17).map(|number| format!("assets/{number}")).collect();
    let many: Vec<(&str, &str)> = names.iter().map(|name| (&**name, "")).collect();
    project(claiming(zip(&many), 64 << 20))
        .says(&[&["`mod.JAR`: it unpacks to more than the limit of 1024 MiB"]]);
}

#[test]
fn what_is_no_pack_is_refused_by_its_cause() {
    let whole = zip(&[(STATES, "{}")]);
    project(whole[..whole.len() / 2].to_vec()).says(&[&[
        "Error",
        "cannot read `mod.JAR`",
        "invalid Zip archive",
    ]]);
    project(b"version https://git-lfs.github.com/spec/v1".to_vec())
        .says(&[&["Error", "git lfs pull"]]);
    project(zip(&[("Mod.class", "")])).says(&[&["Error", "it has no folder `assets`"]]);
    project(zip(&[("a/assets/x", ""), ("b/assets/x", "")]))
        .says(&[&["Error", "several packs, such as `a` and `b`"]]);
    Project::new()
        .file("pack.rar", "")
        .stack(&["pack.rar"])
        .says(&[&["Error", "or a `.zip`"]]);
}

#[test]
fn a_third_partys_checksums_are_ignored() {
    let mut archive = zip(&[(STATES, &always("demo:block/lamp")), (MODEL, LAMP)]);
    let mut entries = archive.windows(4);
    let first = entries.position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[first + 16] ^= 1;
    project(archive.clone()).says(&[&["Error", "checksum"]]);
    let outcome = project(archive)
        .config("third-party = ['mod.JAR']")
        .says(&[]);
    assert_eq!(outcome.models(), ["lamp"]);
}
