//! A schedule can derive `Debug`, whatever its events and its systems hold.

use std::fmt;

use prebake::{EventReader, EventWriter, Local, register_event, schedule, system};

use crate::Ping;

/// Not `Debug`, as an event or as a local.
#[register_event]
#[derive(Default)]
struct Opaque;

#[system]
fn write(mut pings: EventWriter<Ping>, mut others: EventWriter<Opaque>, _state: Local<Opaque>) {
    pings.write(Ping(3));
    others.write(Opaque);
    others.write(Opaque);
}

#[system(after = write)]
fn read(mut others: EventReader<Opaque>) {
    others.read().for_each(drop);
}

#[system(stage = late)]
fn draw() {}

#[test]
fn it_shows_the_events_and_the_running_order() {
    schedule! {
        #[derive(Debug)]
        struct Frame {
            events: [Ping, Opaque],
            systems: [draw, read, write],
            stages: [late],
            world: (),
        }
    }
    let mut frame = Frame::new();
    frame.run();
    assert_eq!(
        format!("{frame:?}"),
        concat!(
            r#"Frame { events: {"Ping": [Ping(3)], "Opaque": Events { len: 2, .. }}, "#,
            r#"systems: {"update": ["write", "read"], "late": ["draw"]} }"#,
        )
    );
}

#[test]
fn the_derive_may_be_conditional_and_the_schedule_empty() {
    schedule! {
        #[cfg_attr(test, derive(Debug))]
        struct Empty { systems: [#[cfg(not(test))] draw], world: () }
    }
    let text = format!("{:?}", Empty::new());
    assert_eq!(text, "Empty { events: {}, systems: {} }");
}

#[test]
fn it_takes_more_systems_than_a_tuple_can_show() {
    macro_rules! many {
        ($($name:ident)*) => {
            $(#[system] fn $name() {})*
            schedule! { #[derive(Debug)] struct Many { systems: [$($name),*], world: () } }
        };
    }
    many!(a b c d e f g h i j k l m);
    let mut many = Many::new();
    many.run();
    let text = format!("{many:?}");
    assert!(text.ends_with(r#""k", "l", "m"]} }"#), "{text}");
}

#[test]
fn a_schedule_may_implement_it_by_hand() {
    schedule! { struct Plain { events: [Opaque], systems: [], world: () } }
    schedule! {
        #[cfg_attr(test, must_use)]
        struct Attributed { events: [Opaque], systems: [], world: () }
    }

    impl fmt::Debug for Plain {
        fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("plain")
        }
    }

    impl fmt::Debug for Attributed {
        fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("attributed")
        }
    }

    assert_eq!(format!("{:?}", Plain::new()), "plain");
    assert_eq!(format!("{:?}", Attributed::new()), "attributed");
}
