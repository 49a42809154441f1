//! A Lua error is a Rust error with a place, and the state goes on.

use prebake_lua::{Error, PlainHost};

use crate::{Door, Faulty, Hooks, run, runtime, runtime_on};

#[track_caller]
fn assert_at(error: &Error, file: &str, line: u32, message: &str) {
    assert_eq!(error.file(), Some(file), "{error}");
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(error.message().contains(message), "{error}");
}

#[test]
fn an_error_names_the_line_that_failed() {
    let lua = runtime_on(PlainHost::new().method("Node", "explode", |_, _| {
        Err::<(), _>(Error::new("no fuse"))
    }));
    let faulty = Faulty::new(&lua).unwrap();
    let error = faulty._ready().unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("res://faulty.lua:9: not ready\n"),
        "{error}"
    );
    assert_at(
        &faulty.in_support().unwrap_err(),
        "res://faulty.lua",
        13,
        "expected a number, found String",
    );
    assert_at(
        &faulty.in_host().unwrap_err(),
        "res://faulty.lua",
        14,
        "no fuse",
    );
    assert_at(
        &faulty.with_table().unwrap_err(),
        "res://faulty.lua",
        15,
        "table",
    );
    assert_at(
        &faulty.set_touchy(-1.0).unwrap_err(),
        "res://faulty.lua",
        19,
        "too low",
    );
    assert_at(
        &faulty.in_tail_call().unwrap_err(),
        "res://faulty.lua",
        33,
        "a Vector2 and nil",
    );
    assert!(
        faulty
            .forever()
            .unwrap_err()
            .message()
            .contains("stack overflow")
    );

    faulty.set_touchy(2.0).unwrap();
    assert_eq!(faulty.touchy(), Ok(2.0));
    assert_eq!(faulty.triple(2), Ok(6));
    assert!(faulty.set_touchy(-1.0).is_err(), "the setter still runs");
}

#[test]
fn a_traceback_leads_from_a_module_to_its_caller() {
    let error = Faulty::new(&runtime()).unwrap().deep().unwrap_err();
    assert_at(&error, "res://lib/math.lua", 4, "in a module");
    let traceback = error.traceback().unwrap();
    assert!(
        traceback.contains("res://faulty.lua:12") && !traceback.contains("prebake/"),
        "{traceback}"
    );
}

#[test]
fn a_failed_init_makes_no_instance() {
    let lua = runtime();
    run(&lua, "REFUSES = true");
    assert_at(
        &Faulty::new(&lua).unwrap_err(),
        "res://faulty.lua",
        5,
        "not today",
    );
    run(&lua, "REFUSES = false");
    assert!(Faulty::new(&lua).is_ok());
}

#[test]
fn an_error_after_a_yield_is_the_resumers() {
    let door = Door::new(&runtime()).unwrap();
    let jam: prebake_lua::Object = door.instance().call("jam", &[]).unwrap();
    assert_at(
        &jam.call::<()>("resume", &[]).unwrap_err(),
        "res://door.lua",
        17,
        "jammed",
    );
}

#[test]
fn a_value_of_another_type_is_named() {
    let lua = runtime();
    let faulty = Faulty::new(&lua).unwrap();
    assert_eq!(
        faulty.lie().unwrap_err().message(),
        "the result of `lie` in res://faulty.lua: expected int, found String"
    );
    let error = faulty.instance().set("touchy", "text").unwrap_err();
    assert_eq!(
        error.message(),
        "the property `touchy` of res://faulty.lua: expected float, found String"
    );
    assert_eq!(
        Hooks::new(&lua).unwrap_err().message(),
        "res://hooks.lua extends `Ship`, which is no class of the host"
    );
}
