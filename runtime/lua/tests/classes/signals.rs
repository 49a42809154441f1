//! Signals, and methods that wait for them.

use prebake::{Events, register_event};
use prebake_lua::{Object, Relay, Variant};

use crate::{Door, Lamp, Seen, failure, run, runtime};

#[test]
fn a_closure_hears_a_signal_until_it_is_disconnected() {
    let door = Door::new(&runtime()).unwrap();
    let seen = Seen::default();
    let visitors = seen.clone();
    let connection = door
        .knocked()
        .connect(move |who: String| visitors.borrow_mut().push(who))
        .unwrap();
    door.knocked().emit(["Ada".into()]).unwrap();
    let error = door.knocked().emit([1.into()]).unwrap_err();
    assert_eq!(
        error.message(),
        "an argument of the signal `knocked`: expected String, found int"
    );
    connection.disconnect();
    door.knocked().emit(["Bo".into()]).unwrap();
    assert_eq!(seen.take(), ["Ada"]);
}

#[test]
fn a_signal_becomes_an_event() {
    #[register_event]
    #[derive(Debug, PartialEq)]
    struct Dimmed(i64, i64);

    let lamp = Lamp::new(&runtime()).unwrap();
    let relay = Relay::new();
    let mut events = Events::new();
    lamp.dimmed().forward(&relay, Dimmed).unwrap();
    lamp.set_level(2).unwrap();
    lamp.set_level(1).unwrap();
    relay.flush(&mut events.writer());
    relay.flush(&mut events.writer());
    assert_eq!(
        events.read(&mut events.cursor()).collect::<Vec<_>>(),
        [&Dimmed(5, 2), &Dimmed(2, 1)]
    );
}

#[test]
fn scripts_connect_to_one_another() {
    let lua = runtime();
    let _loaded = Door::new(&lua).unwrap();
    run(
        &lua,
        "local class = GD.load('res://door.lua') a, b = class:new(), class:new()",
    );
    run(
        &lua,
        "a:connect('knocked', b, 'set', { 'ajar' }, Object.CONNECT_ONESHOT)
        a:emit_signal('knocked', 'state')",
    );
    assert_eq!(run(&lua, "b.state"), "ajar".into());
    assert_eq!(
        run(&lua, "a:is_connected('knocked', b, 'set')"),
        false.into()
    );
    assert!(failure(&lua, "a:emit_signal('rang')").ends_with("has no signal `rang`"));
    assert!(failure(&lua, "a:connect('knocked', b, 'absent')").ends_with("has no method `absent`"));
}

#[test]
fn a_method_yields_and_is_resumed() {
    let door = Door::new(&runtime()).unwrap();
    let Variant::Object(opening) = door.open().unwrap() else {
        panic!("it did not yield")
    };
    assert_eq!(door.state().unwrap(), "opening");
    assert_eq!(opening.call("is_valid", &[]), Ok(true));
    assert_eq!(
        opening.call("resume", &["open".into()]),
        Ok("done".to_owned())
    );
    assert_eq!(door.state().unwrap(), "open");
    assert_eq!(opening.get("status"), Ok("dead".to_owned()));
    assert!(opening.call::<()>("resume", &[]).is_err());
}

#[test]
fn a_suspended_method_tells_when_it_is_complete() {
    let lua = runtime();
    let _loaded = Door::new(&lua).unwrap();
    let code = "local opening, heard = GD.load('res://door.lua'):new():open()
        opening:connect('completed', function(result) heard = result end)
        opening:resume('open')
        return heard";
    assert_eq!(run(&lua, code), "done".into());
}

#[test]
fn a_signal_resumes_a_method_once() {
    let door = Door::new(&runtime()).unwrap();
    door.answer().unwrap();
    assert_eq!(door.state().unwrap(), "shut");
    door.knocked().emit(["Ada".into()]).unwrap();
    door.knocked().emit(["Bo".into()]).unwrap();
    assert_eq!(door.state().unwrap(), "hello Ada");
}

#[test]
fn a_method_whose_instance_is_gone_cannot_be_resumed() {
    let lua = runtime();
    let opening: Object = Door::new(&lua)
        .unwrap()
        .instance()
        .call("open", &[])
        .unwrap();
    assert_eq!(opening.call("is_valid", &[]), Ok(false));
    assert!(opening.call::<()>("resume", &[]).is_err());
}

#[test]
fn a_method_waits_for_another_that_it_starts_by_name() {
    let door = Door::new(&runtime()).unwrap();
    door.welcome().unwrap();
    door.knocked().emit(["Ada".into()]).unwrap();
    assert_eq!(door.state().unwrap(), "Ada");
    assert!(
        door.miss()
            .unwrap_err()
            .message()
            .contains("`self:call(name)`")
    );
}

#[test]
fn a_setter_runs_for_the_handlers_of_its_own_signal() {
    let door = Door::new(&runtime()).unwrap();
    let same = door.instance().object();
    door.knocked()
        .connect(move |_: String| same.set("angle", -5).unwrap())
        .unwrap();
    door.set_angle(90.0).unwrap();
    assert_eq!(door.angle(), Ok(0.0));
}

#[test]
fn a_setter_runs_for_others_while_it_is_suspended() {
    let door = Door::new(&runtime()).unwrap();
    door.turn(45).unwrap();
    door.turn(-7).unwrap();
    assert_eq!(door.angle(), Ok(0.0));
    door.knocked().emit(["Ada".into()]).unwrap();
    assert_eq!(door.angle(), Ok(45.0));
}
