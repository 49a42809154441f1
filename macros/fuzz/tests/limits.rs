//! Each limit is exact: an asset at it is read, and one just over it gets a message that names it.

use prebake_fuzz::{Project, Read};

const PREFAB: Read = Read::Size("x.prefab");
const ENTITY: &str = "---\ndata: {}\n";

/// Has `write` make an asset of the size `limit`, and then one larger by one. Only the second may
/// fail, with one message that has the text `named`. Neither may take a gigabyte.
#[track_caller]
fn check(read: Read, limit: usize, named: &str, write: impl Fn(&Project, usize)) {
    let [within, over] = [limit, limit + 1].map(|size| {
        let project = Project::empty();
        let mut outcome = None;
        write(&project, size);
        let used =
            allocation_counter::measure(|| outcome = Some(read.run(project.path()).map(drop)));
        assert!(used.bytes_max < 1 << 30, "{} bytes", used.bytes_max);
        outcome.unwrap()
    });
    assert_eq!(within, Ok(()));
    assert!(
        over.as_ref()
            .is_err_and(|said| said.contains(named) && said.matches("limit of").count() == 1),
        "{over:?}"
    );
}

fn nest(open: &str, close: &str, levels: usize) -> String {
    open.repeat(levels) + &close.repeat(levels)
}

#[test]
fn bytes_of_a_file() {
    check(PREFAB, 64 << 20, "limit of 64 MiB", |project, bytes| {
        project.write(
            "x.prefab",
            ENTITY.to_owned() + &"#".repeat(bytes - ENTITY.len()),
        );
    });
}

#[test]
fn levels() {
    check(PREFAB, 64, "limit of 64 levels", |project, levels| {
        project.write(
            "x.prefab",
            format!("---\ndata:\n  a: {}", nest("{", "}", levels)),
        );
    });
    check(
        Read::DataList("x"),
        255,
        "limit of 255",
        |project, levels| project.write("x", nest("{", "}", levels)),
    );
    check(
        PREFAB,
        64,
        "prefabs nest deeper than the limit of 64",
        |project, levels| {
            project.write("x.prefab", "---\nprefab: 1.prefab");
            for level in 1..levels {
                project.write(
                    format!("{level}.prefab"),
                    format!("---\nprefab: {}.prefab", level + 1),
                );
            }
            project.write(format!("{levels}.prefab"), ENTITY);
        },
    );
}

#[test]
fn levels_of_ron_and_yaml() {
    // Only a name's parentheses are a level that RON's parser does not count itself.
    for (open, close) in [("[", "]"), ("A(", ")"), ("(a: ", ")"), ("Some(", ")")] {
        check(
            Read::Parse("x.ron"),
            127,
            "limit of 127",
            |project, levels| {
                project.write("x.ron", open.repeat(levels) + "1" + &close.repeat(levels));
            },
        );
    }
    for (open, close) in [("[", "]"), ("- ", "")] {
        check(
            Read::Parse("x.yaml"),
            255,
            "limit of 255",
            |project, levels| {
                project.write("x.yaml", open.repeat(levels) + "1" + &close.repeat(levels));
            },
        );
    }
    check(
        Read::Parse("x.yaml"),
        255,
        "limit of 255",
        |project, levels| {
            let inner = nest("[", "]", levels - 2);
            project.write("x.yaml", format!("- &a {inner}\n- [*a]"));
        },
    );
}

#[test]
fn aliases_and_keys() {
    let yaml = Read::Parse("x.yaml");
    let anchor = |values: usize| format!("- &a [{}]\n", "0,".repeat(values - 1));
    check(yaml, 100_000, "limit of 100000 values", |project, count| {
        project.write("x.yaml", anchor(count) + "- *a");
    });
    check(yaml, 1024, "limit of 1024 bytes", |project, bytes| {
        project.write("x.yaml", format!("? [{}]\n: 1", "a".repeat(bytes - 2)));
    });
}

#[test]
fn a_bomb_of_aliases_is_not_expanded() {
    let levels: Vec<_> = (0..30)
        .map(|level| format!("- &a{} [{}]", level + 1, format!("*a{level},").repeat(9)))
        .collect();
    let deep = format!("- &a0 x\n{}", levels.join("\n"));
    let wide = format!("- &a [{}]\n{}", "0,".repeat(999), "- *a\n".repeat(10_001));
    for (bomb, named) in [(deep, "of 100000 values"), (wide, "of 10000000 values")] {
        let project = Project::empty();
        project.write("x.yaml", bomb);
        let used = allocation_counter::measure(|| {
            let said = Read::Parse("x.yaml").run(project.path()).unwrap_err();
            assert!(said.contains(named), "{said}");
        });
        assert!(used.bytes_max < 8 << 20, "{} bytes", used.bytes_max);
    }
}

#[test]
fn entities_and_values() {
    let list = |values: usize| format!("---\ndata:\n  a:\n{}", "    0\n".repeat(values - 1));
    check(
        PREFAB,
        100_000,
        "limit of 100000 entities",
        |project, count| project.write("x.prefab", ENTITY.repeat(count)),
    );
    check(
        PREFAB,
        10_000_000,
        "limit of 10000000 values",
        |project, count| {
            project.write("full.prefab", list(100_000));
            project.write(
                "x.prefab",
                "---\nprefab: full.prefab\n".repeat(100)
                    + &"---\ndata: {a: 0}\n".repeat(count % 100_000),
            );
        },
    );
}

#[test]
fn a_file_of_too_many_values_is_refused_without_being_parsed() {
    let project = Project::empty();
    // With the list itself, that is one too many.
    project.write("x.json", format!("[{}0]", "0,".repeat(9_999_999)));
    let used = allocation_counter::measure(|| {
        let said = Read::Parse("x.json").run(project.path()).unwrap_err();
        assert!(said.contains("limit of 10000000 values"), "{said}");
    });
    assert!(used.bytes_max < 100 << 20, "{} bytes", used.bytes_max);
}

#[test]
#[cfg(unix)]
fn ways_to_a_folder() {
    check(
        Read::Folder("all"),
        64,
        "limit of 64 ways",
        |project, ways| {
            project.write("all/real/x.prefab", ENTITY);
            for link in 1..ways {
                std::os::unix::fs::symlink("real", project.path().join(format!("all/link{link}")))
                    .unwrap();
            }
        },
    );
}

/// Blocks whose states are those of so many booleans.
fn write_blocks(project: &Project, bits: &[usize]) {
    for (block, &bits) in bits.iter().enumerate() {
        let when: Vec<_> = (0..bits).map(|bit| format!(r#""b{bit}": true"#)).collect();
        let when = if bits == 0 {
            String::new()
        } else {
            format!(r#""when": {{{}}},"#, when.join(","))
        };
        project.write(
            format!("assets/a/blockstates/b{block}.json"),
            format!(r#"{{"multipart": [{{{when} "apply": {{"model": "a:m"}}}}]}}"#),
        );
    }
}

#[test]
fn states() {
    check(Read::Pack("."), 20, "limit of 1048576", |project, bits| {
        write_blocks(project, &[bits]);
    });
    check(Read::Pack("."), 4, "limit of 4194304", |project, blocks| {
        write_blocks(project, &[20, 20, 20, 20, 0][..blocks]);
    });
}

#[test]
fn scripts() {
    let script = Read::Script("x.lua");
    check(script, 199, "limit of 200 levels", |project, levels| {
        project.write("x.lua", nest("do ", "end ", levels) + "return {}");
    });
    check(script, 2000, "limit of 2000 operators", |project, count| {
        project.write(
            "x.lua",
            format!("local x = 1{}\nreturn {{}}", "+1".repeat(count)),
        );
    });
}
