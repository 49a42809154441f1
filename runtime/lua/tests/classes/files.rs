//! `res://`, `user://` and embedded modules.

use std::fs;

use prebake_lua::{PlainHost, Runtime};
use tempfile::TempDir;

use crate::{Faulty, failure, run, runtime_on};

/// A folder that holds those of `res://` and `user://`, and `outside.lua` beside them.
fn game() -> (TempDir, Runtime) {
    let folder = tempfile::tempdir().unwrap();
    let resources = folder.path().join("res");
    // No code page of Windows has both of these letters.
    let user = folder.path().join("usér 灯");
    fs::create_dir_all(resources.join("levels")).unwrap();
    fs::create_dir(&user).unwrap();
    fs::write(resources.join("levels/one.lua"), "\u{feff}return 'one'").unwrap();
    fs::write(folder.path().join("outside.lua"), "return 'outside'").unwrap();
    let host = PlainHost::new().resources(resources).user_folder(user);
    (folder, runtime_on(host))
}

#[test]
fn a_script_needs_neither_its_files_nor_the_package_path() {
    let (folder, lua) = game();
    run(
        &lua,
        &format!("package.path = {:?}", folder.path().join("?.lua")),
    );
    assert_eq!(Faulty::new(&lua).unwrap().triple(5), Ok(15));
    assert!(failure(&lua, "require 'outside'").contains("res://outside.lua"));
}

#[test]
fn each_function_that_takes_a_file_knows_both_folders() {
    let (folder, lua) = game();
    for code in [
        "require 'levels.one'",
        "dofile 'res://levels/../levels/one.lua'",
        "loadfile('res://levels/one.lua')()",
    ] {
        assert_eq!(run(&lua, code), "one".into());
    }
    run(
        &lua,
        "local file = assert(io.open('user://new.lua', 'w'))
        file:write('return 7')
        file:close()",
    );
    run(
        &lua,
        "assert(os.rename('user://new.lua', 'user://save.lua'))",
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("usér 灯/save.lua")).unwrap(),
        "return 7"
    );
    assert_eq!(run(&lua, "dofile 'user://save.lua'"), 7.into());
    assert_eq!(run(&lua, "require 'user://save.lua'"), 7.into());
    assert_eq!(
        run(&lua, "io.lines('user://save.lua')()"),
        "return 7".into()
    );
}

#[track_caller]
fn assert_refused(lua: &Runtime, path: &str) {
    for call in [
        "assert(io.open(P, 'a'))",
        "io.lines(P)",
        "io.output(P)",
        "assert(os.remove(P))",
        "dofile(P)",
        "require(P)",
    ] {
        let message = failure(lua, &call.replace('P', &format!("{path:?}")));
        assert!(
            message.contains("leads out of its folder"),
            "{call} of {path}: {message}"
        );
    }
}

#[test]
fn no_path_climbs_out_of_its_folder() {
    let (_folder, lua) = game();
    for path in [
        "res://../outside.lua",
        "user://a/../../outside.lua",
        "res://..\\outside.lua",
        "user://C:/outside.lua",
    ] {
        assert_refused(&lua, path);
    }
}

#[test]
#[cfg(unix)]
fn no_link_leads_out_either() {
    let (folder, lua) = game();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("usér 灯/up")).unwrap();
    std::os::unix::fs::symlink(
        folder.path().join("absent.lua"),
        folder.path().join("usér 灯/dangling.lua"),
    )
    .unwrap();
    for path in [
        "user://up/outside.lua",
        "user://up/new.lua",
        "user://dangling.lua",
    ] {
        assert_refused(&lua, path);
    }
}

#[test]
fn a_name_may_have_any_letters_and_a_folder_any_spelling() {
    let folder = tempfile::tempdir().unwrap();
    // On Windows, this starts with `\\?\`.
    let real = folder.path().canonicalize().unwrap();
    fs::create_dir(real.join("saves")).unwrap();
    let lua = runtime_on(PlainHost::new().user_folder(&real));
    let code = "local file = assert(io.open('user://saves/Жук.txt', 'w'))
        file:write('one') file:close()
        assert(os.rename('user://saves/Жук.txt', 'user://saves/灯.txt'))
        assert(not io.open('user://saves/Жук.txt'))
        local read = io.lines('user://saves/灯.txt')
        return read() .. tostring((read()))";
    assert_eq!(run(&lua, code), "onenil".into());
    assert_eq!(fs::read(real.join("saves").join("灯.txt")).unwrap(), b"one");
}
