//! What scripts get from their host.

use prebake_lua::{Level, PlainHost, Variant, Vector2};

use crate::{Bare, Hooks, failure, logged, run, runtime_on};

fn harbour() -> PlainHost {
    PlainHost::new()
        .singleton("Input")
        .method("Input", "is_action_pressed", |_, arguments| {
            Ok(arguments == ["go".into()])
        })
        .class("Ship", "Node2D")
        .property("Node2D", "position", Vector2::default())
        .property("Ship", "sails", 2)
        .method("Ship", "knots", |ship, _| Ok(ship.get("sails")))
}

#[test]
fn self_has_the_members_of_its_base_class() {
    let lua = runtime_on(harbour());
    let ship = Hooks::new(&lua).unwrap();
    let other = Hooks::new(&lua).unwrap();
    ship.sail().unwrap();
    ship.instance().set("sails", 3).unwrap();
    ship.sail().unwrap();
    assert_eq!(
        ship.instance().get("position"),
        Ok(Vector2 { x: 5.0, y: 0.0 })
    );
    assert_eq!(other.instance().get("position"), Ok(Vector2::default()));
    assert_eq!(
        ship.instance().set("sails", "many").unwrap_err().message(),
        "the property `sails`: expected int, found String"
    );
}

#[test]
fn hooks_see_the_keys_that_are_not_declared() {
    let ship = Hooks::new(&runtime_on(harbour())).unwrap();
    ship.instance().set("extra_flag", "red").unwrap();
    ship.instance().set("scratch", 1).unwrap();
    assert_eq!(
        ship.extras().unwrap().0,
        [("extra_flag".into(), "red".into())]
    );
    let read = |key| ship.instance().get::<Variant>(key).unwrap();
    assert_eq!(
        ["extra_flag", "scratch", "absent"].map(read),
        ["red".into(), 1.into(), Variant::Nil]
    );
}

#[test]
fn printing_goes_to_the_hosts_log() {
    let (lua, log) = logged(PlainHost::new());
    run(
        &lua,
        "print(1, 2.0, nil, Vector2(0.5, 1))
        warn('@on')
        warn('low ', 'fuel')
        GD.push_error('sunk')",
    );
    let expected = [
        (Level::Info, "1\t2\tnil\t(0.5, 1)"),
        (Level::Warning, "low fuel"),
        (Level::Error, "sunk"),
    ];
    assert_eq!(
        log.take(),
        expected.map(|(level, text)| (level, text.to_owned()))
    );
}

#[test]
fn constants_classes_and_resources_come_from_the_host() {
    let lua = runtime_on(
        harbour()
            .constant("KEY_A", 65)
            .loader(|path| Ok(path.into())),
    );
    assert_eq!(run(&lua, "GD.KEY_A + GD.OK"), 65.into());
    assert_eq!(run(&lua, "Ship:new():knots()"), 2.into());
    assert_eq!(
        run(&lua, "GD.load('res://flag.png')"),
        "res://flag.png".into()
    );
    assert_eq!(run(&lua, "GD.KEY_B or Boat"), Variant::Nil);
    assert!(
        failure(&lua, "Input.is_action_pressed('go')").ends_with("a method is called with `:`")
    );
}

#[test]
fn a_class_without_hooks_reads_its_base_and_nil_for_the_rest() {
    let lua = runtime_on(PlainHost::new().property("Object", "weight", 3));
    let bare = Bare::new(&lua).unwrap();
    assert_eq!(bare.instance().get("weight"), Ok(3));
    assert_eq!(bare.instance().get("absent"), Ok(Variant::Nil));
}

#[test]
fn a_host_and_its_objects_can_be_debugged() {
    let host = harbour().method("Ship", "describe", |ship, _| Ok(format!("{ship:?}")));
    assert!(format!("{host:?}").contains("\"Ship\""));
    let lua = runtime_on(host);
    assert_eq!(
        run(&lua, "Ship:new():describe():match('^Base { id')"),
        "Base { id".into()
    );
}
