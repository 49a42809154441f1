//! Reading a prefab from disk: its configuration, its reach and its limits.

use std::fs;

use prebake_formats::Loader;
use prebake_formats::loader::Site;
use prebake_formats::prefab::{Folder, Prefab};
use tempfile::TempDir;

/// A folder that holds the Cargo package `game`.
struct Disk(TempDir);

impl Disk {
    fn new(files: &[(&str, &str)]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        for (path, content) in files {
            disk.write(path, content);
        }
        disk
    }

    /// `path` starts at the package.
    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join("game").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The number of entities, or the messages.
    fn read(&self, asset: &str) -> Result<usize, Vec<String>> {
        let mut loader = Loader::new(Site::new(self.0.path().join("game")));
        let prefab = loader
            .open(asset, None)
            .map(|file| Prefab::read(&mut loader, file));
        match loader.diagnostics.sorted().as_slice() {
            [] => Ok(prefab.unwrap().entities.len()),
            all => Err(all
                .iter()
                .map(|diagnostic| diagnostic.render(&loader.sources))
                .collect()),
        }
    }

    #[track_caller]
    fn assert_refused(&self, asset: &str, cause: &str) {
        let messages = self.read(asset).unwrap_err();
        assert!(
            messages.len() == 1 && messages[0].contains(cause),
            "{messages:#?}"
        );
    }
}

const ENTITY: &str = "---\ndata: {}\n";

#[test]
fn the_nearest_configuration_applies() {
    let stray = "---\ndata: {}\naction: 1";
    let disk = Disk::new(&[
        ("prebake.toml", "[lints]\nunknown-key = 'allow'"),
        ("a/b/x.prefab", stray),
        ("strict/prebake.toml", ""),
        ("strict/b/x.prefab", stray),
        ("../outside/x.prefab", stray),
    ]);
    assert_eq!(disk.read("a/b/x.prefab"), Ok(1));
    assert_eq!(disk.read("../outside/x.prefab"), Ok(1));
    disk.assert_refused("strict/b/x.prefab", "[unknown-key]");
}

#[test]
fn a_broken_configuration_is_the_only_error() {
    let disk = Disk::new(&[
        ("prebake.toml", "\u{feff}[lints]\r\nunknown-key = allow"),
        ("x.prefab", "oops"),
    ]);
    disk.assert_refused("x.prefab", "prebake.toml:2:15");
}

#[test]
fn an_asset_reaches_only_the_package_and_the_declared_folders() {
    let disk = Disk::new(&[
        ("../art/y.prefab", ENTITY),
        ("up.prefab", "---\nprefab: ../art/y.prefab"),
        ("through.prefab", "---\nprefab: /pkg/art/../game/up.prefab"),
    ]);
    disk.assert_refused("up.prefab", "outside the folders");
    disk.write("prebake.toml", "packages.art = '../art'");
    assert_eq!(disk.read("up.prefab"), Ok(1));
    disk.assert_refused("through.prefab", "leaves the package");
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_neither_escapes_nor_loops() {
    let disk = Disk::new(&[
        ("../art/y.prefab", ENTITY),
        ("escape.prefab", "---\nprefab: link/y.prefab"),
        ("loop.prefab", "---\nprefab: knot"),
    ]);
    std::os::unix::fs::symlink("../art", disk.0.path().join("game/link")).unwrap();
    std::os::unix::fs::symlink("knot", disk.0.path().join("game/knot")).unwrap();
    disk.assert_refused(
        "escape.prefab",
        "a symbolic link on this path leads outside",
    );
    disk.assert_refused("loop.prefab", "cannot read `knot`");
}

#[test]
fn a_file_that_is_not_plain_text_says_why() {
    let disk = Disk::new(&[(
        "merged.prefab",
        "---\n<<<<<<< ours\ndata: {}\n=======\n>>>>>>> theirs",
    )]);
    disk.assert_refused("merged.prefab", "merge conflict");
    disk.write(
        "wide.prefab",
        ENTITY
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    disk.assert_refused("wide.prefab", "UTF-16");
    disk.write("latin.prefab", b"---\ndata: {name: caf\xe9}");
    disk.assert_refused("latin.prefab", "not UTF-8");
}

#[test]
fn a_doubling_chain_of_prefabs_stops_at_the_entity_limit() {
    let disk = Disk::new(&[("0.prefab", ENTITY)]);
    for level in 1..=40 {
        disk.write(
            &format!("{level}.prefab"),
            format!("---\nprefab: {}.prefab\n", level - 1).repeat(2),
        );
    }
    assert_eq!(disk.read("13.prefab"), Ok(8192));
    disk.assert_refused("40.prefab", "limit of 10000 entities");
}

#[test]
fn a_file_that_many_prefabs_of_a_folder_nest_is_read_once() {
    let disk = Disk::new(&[
        ("all/m.toml", "[[entity]]\ndata = {}"),
        ("base.prefab", ENTITY),
    ]);
    for name in ["a", "b", "y", "z"] {
        disk.write(
            &format!("all/{name}.prefab"),
            "---\nprefab: m.toml\n---\nprefab: ../base.prefab",
        );
    }
    let mut loader = Loader::new(Site::new(disk.0.path().join("game")));
    let folder = Folder::read(&mut loader, "all", None);
    assert_eq!(
        folder
            .members
            .iter()
            .map(|member| member.prefab.entities.len())
            .collect::<Vec<_>>(),
        [2, 2, 1, 2, 2]
    );
    assert_eq!(loader.sources.all().len(), 6);
}

#[test]
fn a_folder_may_be_named_like_a_model() {
    let disk = Disk::new(&[
        ("hut.gltf/x.prefab", ENTITY),
        ("outer.prefab", "---\nprefab: hut.gltf/x.prefab"),
    ]);
    assert_eq!(
        [disk.read("hut.gltf/x.prefab"), disk.read("outer.prefab")],
        [Ok(1), Ok(1)]
    );
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_listed_under_both_names_and_a_loop_once() {
    let disk = Disk::new(&[("all/enemies/orc.prefab", ENTITY)]);
    std::os::unix::fs::symlink("enemies", disk.0.path().join("game/all/foes")).unwrap();
    std::os::unix::fs::symlink("..", disk.0.path().join("game/all/enemies/up")).unwrap();
    let folder = Folder::read(
        &mut Loader::new(Site::new(disk.0.path().join("game"))),
        "all",
        None,
    );
    assert_eq!(
        folder
            .members
            .iter()
            .map(|member| &member.name)
            .collect::<Vec<_>>(),
        ["enemies/orc", "foes/orc"]
    );
}

#[test]
fn a_number_that_would_be_misread_is_refused() {
    let disk = Disk::new(&[]);
    let list = |items: &str| disk.write("x.prefab", format!("---\ndata:\n  a: {{{items}}}"));
    for items in [
        "1,2,3",
        "1,2",
        "1, 2, 3",
        "1,0,0 0,1,0",
        "1,2\n3,4",
        "0.5,1 2",
        "-inf",
    ] {
        list(items);
        assert_eq!(disk.read("x.prefab"), Ok(1), "{items}");
    }
    for (items, cause) in [
        ("0,5 1", "[decimal-comma]"),
        ("1, -2,05", "[decimal-comma]"),
        ("1e400", "too large"),
    ] {
        list(items);
        disk.assert_refused("x.prefab", cause);
    }
    disk.write("x.toml", "[[entity]]\ndata.a = -1e400");
    disk.assert_refused("x.toml", "too large");
    disk.write(
        "x.prefab",
        "---\ndata:\n  // a remark\n  a: 1\n---\ndata: {a: 1 // another}",
    );
    assert!(
        disk.read("x.prefab")
            .unwrap_err()
            .iter()
            .all(|said| said.contains("a comment starts with `#`"))
    );
}

#[test]
fn a_converter_in_text_may_be_followed_by_any_blank() {
    let disk = Disk::new(&[(
        "x.json",
        "[{\"data\": {\"a\": \"$embed\u{a0}absent.txt\"}}]",
    )]);
    disk.assert_refused("x.json", "there is no file `absent.txt`");
}
