use prebake::{EventReader, register_event, schedule, system};

struct Unregistered;

#[register_event]
struct Unlisted;

#[register_event(capacty = 8)]
struct Twice;

#[register_event]
struct Borrowing<'a>(&'a str);

#[register_event]
struct Generic<T>(T);

#[system]
fn listen(_: EventReader<Unlisted>) {}

schedule! { struct Frame { events: [Unregistered, Twice, Twice], systems: [listen], world: () } }

fn main() {
    Frame::new().run();
}
