//! A schedule with more events and systems than are stored and run together.

use prebake::{EventReader, register_event, schedule, system};

#[derive(Default)]
struct Log {
    /// The name of each system that has run.
    runs: Vec<&'static str>,
    /// The system that leaves its events unread.
    sleeper: &'static str,
}

/// Declares each system and its event, and a schedule of them all. Each has four conditions, which
/// are more in all than rustc would expand one by one.
macro_rules! long {
    ($($system:ident $event:ident $(after $earlier:ident)?,)*) => {
        $(
            #[register_event(until_read)]
            struct $event;

            #[system($(after = $earlier)?)]
            fn $system(_first: EventReader<Plain>, mut own: EventReader<$event>, log: &mut Log) {
                log.runs.push(stringify!($system));
                if log.sleeper != stringify!($system) {
                    own.read().for_each(drop);
                }
            }
        )*

        schedule! {
            #[derive(Debug)]
            struct Frame {
                events: [Plain, $($event),*],
                systems: [$(
                    #[cfg(true)] #[cfg(not(false))] #[cfg(test)] #[cfg(all(test, true))] $system
                ),*],
                world: (),
                context: Log,
            }
        }

        fn send_each(frame: &mut Frame) {
            $(frame.send($event);)*
        }

        /// The system of each event that is still held.
        fn held(frame: &Frame) -> Vec<&'static str> {
            let mut names = Vec::new();
            $(names.extend((!frame.events::<$event>().is_empty()).then_some(stringify!($system)));)*
            names
        }
    };
}

#[register_event]
struct Plain;

long! {
    s0 E0 after s35, s1 E1, s2 E2, s3 E3 after s20, s4 E4, s5 E5,
    s6 E6, s7 E7, s8 E8, s9 E9, s10 E10, s11 E11,
    s12 E12, s13 E13, s14 E14, s15 E15, s16 E16, s17 E17 after s0,
    s18 E18, s19 E19, s20 E20, s21 E21, s22 E22, s23 E23,
    s24 E24, s25 E25, s26 E26, s27 E27, s28 E28, s29 E29,
    s30 E30, s31 E31, s32 E32, s33 E33, s34 E34, s35 E35,
}

#[test]
fn the_order_may_go_back_and_forth() {
    let mut log = Log::default();
    Frame::new().run(&mut log);
    let order = [1..3, 4..17, 18..21, 3..4, 21..36, 0..1, 17..18];
    let expected: Vec<String> = order
        .into_iter()
        .flatten()
        .map(|number| format!("s{number}"))
        .collect();
    assert_eq!(log.runs, expected);
}

#[test]
fn each_event_waits_for_its_own_reader() {
    let mut frame = Frame::new();
    let mut log = Log::default();
    for sleeper in ["s0", "s31", "s32", "s35"] {
        log.sleeper = sleeper;
        send_each(&mut frame);
        (0..3).for_each(|_| frame.run(&mut log));
        assert_eq!(held(&frame), [sleeper]);
    }
    assert!(format!("{frame:?}").contains(r#""E35": Events { len: 1, .. }"#));
}
