//! Reading a prefab: its configuration, its reach and its limits.
//!
//! Each test runs on the disk and in memory, and the two must say the same.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_formats::Loader;
use prebake_formats::files::{Disk, Memory};
use prebake_formats::loader::Site;
use prebake_formats::prefab::{Folder, Prefab};
use tempfile::TempDir;

/// The Cargo package `game` in a temporary folder, and a copy of it in memory.
struct Package {
    folder: TempDir,
    memory: Memory,
}

impl Package {
    fn new(files: &[(&str, &str)]) -> Self {
        let mut package = Self {
            folder: TempDir::new().unwrap(),
            memory: Memory::default(),
        };
        for (path, content) in files {
            package.write(path, content);
        }
        package
    }

    fn root(&self) -> PathBuf {
        self.folder.path().join("game")
    }

    /// `path` starts at the package.
    fn write(&mut self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &content).unwrap();
        self.memory.write(path, content.as_ref());
    }

    #[cfg(unix)]
    fn link(&mut self, path: &str, target: &str) {
        let path = self.root().join(path);
        std::os::unix::fs::symlink(target, &path).unwrap();
        self.memory.link(path, target);
    }

    /// One for the disk, and one for the copy.
    fn loaders(&self) -> [Loader; 2] {
        let site = Site::new(self.root());
        [
            Loader::new(Arc::new(Disk), site.clone()),
            Loader::new(Arc::new(self.memory.clone()), site),
        ]
    }

    /// The number of entities, or the messages.
    #[track_caller]
    fn read(&self, asset: &str) -> Result<usize, Vec<String>> {
        let [on_disk, in_memory] = self.loaders().map(|loader| outcome(loader, asset));
        assert_eq!(on_disk, in_memory);
        on_disk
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

fn outcome(mut loader: Loader, asset: &str) -> Result<usize, Vec<String>> {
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

const ENTITY: &str = "---\ndata: {}\n";

#[test]
fn the_nearest_configuration_applies() {
    let stray = "---\ndata: {}\naction: 1";
    let package = Package::new(&[
        ("prebake.toml", "[lints]\nunknown-key = 'allow'"),
        ("a/b/x.prefab", stray),
        ("strict/prebake.toml", ""),
        ("strict/b/x.prefab", stray),
        ("../outside/x.prefab", stray),
    ]);
    assert_eq!(package.read("a/b/x.prefab"), Ok(1));
    assert_eq!(package.read("../outside/x.prefab"), Ok(1));
    package.assert_refused("strict/b/x.prefab", "[unknown-key]");
}

#[test]
fn a_broken_configuration_is_the_only_error() {
    let package = Package::new(&[
        ("prebake.toml", "\u{feff}[lints]\r\nunknown-key = allow"),
        ("x.prefab", "oops"),
    ]);
    package.assert_refused("x.prefab", "prebake.toml:2:15");
}

#[test]
fn an_asset_reaches_only_the_package_and_the_declared_folders() {
    let mut package = Package::new(&[
        ("../art/y.prefab", ENTITY),
        ("up.prefab", "---\nprefab: ../art/y.prefab"),
        ("through.prefab", "---\nprefab: /pkg/art/../game/up.prefab"),
    ]);
    package.assert_refused("up.prefab", "outside the folders");
    package.write("prebake.toml", "packages.art = '../art'");
    assert_eq!(package.read("up.prefab"), Ok(1));
    package.assert_refused("through.prefab", "leaves the package");
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_neither_escapes_nor_loops() {
    let mut package = Package::new(&[
        ("../art/y.prefab", ENTITY),
        ("escape.prefab", "---\nprefab: link/y.prefab"),
        ("loop.prefab", "---\nprefab: knot"),
    ]);
    package.link("link", "../art");
    package.link("knot", "knot");
    package.assert_refused(
        "escape.prefab",
        "a symbolic link on this path leads outside",
    );
    // The system words this error, so the two may differ.
    for loader in package.loaders() {
        let messages = outcome(loader, "loop.prefab").unwrap_err();
        assert!(
            messages.len() == 1 && messages[0].contains("cannot read `knot`"),
            "{messages:#?}"
        );
    }
}

#[test]
fn letter_case_counts_in_every_part_of_a_path() {
    let mut package = Package::new(&[("props/lamp.prefab", ENTITY)]);
    for (written, help) in [
        ("Props/lamp.prefab", "write `props`"),
        ("props/LAMP.prefab", "write `lamp.prefab`"),
    ] {
        package.write("x.prefab", format!("---\nprefab: {written}"));
        package.assert_refused("x.prefab", help);
        package.assert_refused(written, help);
    }
}

#[test]
fn a_path_that_leads_to_no_file_says_what_is_there() {
    let package = Package::new(&[("props/lamp.prefab", ENTITY)]);
    package.assert_refused("props/lmap.prefab", "did you mean `lamp.prefab`");
    package.assert_refused("props", "that is a folder");
    package.assert_refused("props/lamp.prefab/x", "`props/lamp.prefab` is a file");
}

#[test]
fn a_file_that_is_not_plain_text_says_why() {
    let mut package = Package::new(&[(
        "merged.prefab",
        "---\n<<<<<<< ours\ndata: {}\n=======\n>>>>>>> theirs",
    )]);
    package.assert_refused("merged.prefab", "merge conflict");
    package.write(
        "wide.prefab",
        ENTITY
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    package.assert_refused("wide.prefab", "UTF-16");
    package.write("latin.prefab", b"---\ndata: {name: caf\xe9}");
    package.assert_refused("latin.prefab", "not UTF-8");
}

#[test]
fn a_doubling_chain_of_prefabs_stops_at_the_entity_limit() {
    let mut package = Package::new(&[("0.prefab", ENTITY)]);
    for level in 1..=40 {
        package.write(
            &format!("{level}.prefab"),
            format!("---\nprefab: {}.prefab\n", level - 1).repeat(2),
        );
    }
    assert_eq!(package.read("16.prefab"), Ok(65_536));
    package.assert_refused("40.prefab", "limit of 100000 entities");
}

#[test]
fn a_file_that_many_prefabs_of_a_folder_nest_is_read_once() {
    let mut package = Package::new(&[
        ("all/m.toml", "[[entity]]\ndata = {}"),
        ("base.prefab", ENTITY),
    ]);
    for name in ["a", "b", "y", "z"] {
        package.write(
            &format!("all/{name}.prefab"),
            "---\nprefab: m.toml\n---\nprefab: ../base.prefab",
        );
    }
    for mut loader in package.loaders() {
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
}

#[test]
fn a_folder_may_be_named_like_a_model() {
    let package = Package::new(&[
        ("hut.gltf/x.prefab", ENTITY),
        ("outer.prefab", "---\nprefab: hut.gltf/x.prefab"),
    ]);
    assert_eq!(
        [
            package.read("hut.gltf/x.prefab"),
            package.read("outer.prefab")
        ],
        [Ok(1), Ok(1)]
    );
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_listed_under_both_names_and_a_loop_once() {
    let mut package = Package::new(&[("all/enemies/orc.prefab", ENTITY)]);
    package.link("all/foes", "enemies");
    package.link("all/enemies/up", "..");
    for mut loader in package.loaders() {
        let folder = Folder::read(&mut loader, "all", None);
        assert_eq!(
            folder
                .members
                .iter()
                .map(|member| &member.name)
                .collect::<Vec<_>>(),
            ["enemies/orc", "foes/orc"]
        );
    }
}

#[test]
fn a_number_that_would_be_misread_is_refused() {
    let mut package = Package::new(&[]);
    let list = |items: &str| format!("---\ndata:\n  a: {{{items}}}");
    package.write("x.prefab", list("-inf"));
    assert_eq!(package.read("x.prefab"), Ok(1));
    package.write("x.prefab", list("1e400"));
    package.assert_refused("x.prefab", "too large");
    package.write("x.toml", "[[entity]]\ndata.a = -1e400");
    package.assert_refused("x.toml", "too large");
    package.write(
        "x.prefab",
        "---\ndata:\n  // a remark\n  a: 1\n---\ndata: {a: 1 // another}",
    );
    assert!(
        package
            .read("x.prefab")
            .unwrap_err()
            .iter()
            .all(|said| said.contains("a comment starts with `#`"))
    );
}

#[test]
fn a_converter_in_text_may_be_followed_by_any_blank() {
    let package = Package::new(&[(
        "x.json",
        "[{\"data\": {\"a\": \"$embed\u{a0}absent.txt\"}}]",
    )]);
    package.assert_refused("x.json", "there is no file `absent.txt`");
}

#[test]
fn the_configuration_and_its_folders_are_found_only_in_their_own_letter_case() {
    let package = Package::new(&[("Prebake.toml", "[["), ("a.prefab", ENTITY)]);
    assert_eq!(package.read("a.prefab"), Ok(1));
    let config = "[packages]\ngame = 'Assets'";
    let package = Package::new(&[("prebake.toml", config), ("assets/a.prefab", ENTITY)]);
    package.assert_refused("assets/a.prefab", "there is no folder `Assets`");
}

#[test]
fn a_package_is_the_same_under_its_canonical_path() {
    let nesting = "---\nprefab: ../parts/b.prefab\n---\nprefab: /pkg/game/parts/c.prefab";
    let package = Package::new(&[
        ("prebake.toml", "[packages]\ngame = 'assets'"),
        ("assets/levels/a.prefab", nesting),
        ("assets/parts/b.prefab", "---\ndata: {}"),
    ]);
    // On Windows, only the package then starts with `\\?\`.
    let mut site = Site::new(package.root().canonicalize().unwrap());
    if cfg!(windows) {
        site.working_dir = package.root();
    }
    let written = site.working_dir.join("assets/levels/a.prefab");
    for written in [written.to_str().unwrap(), "assets/levels/a.prefab"] {
        let errors = outcome(Loader::new(Arc::new(Disk), site.clone()), written).unwrap_err();
        assert_eq!(errors.len(), 1, "{errors:?}");
        assert!(
            errors[0].contains("no file `assets/parts/c.prefab`"),
            "{errors:?}"
        );
    }
}
