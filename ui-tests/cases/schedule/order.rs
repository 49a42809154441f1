use prebake::{schedule, system};

#[system(after = b)]
fn a() {}

#[system(after = c)]
fn b() {}

#[system(after = a, before = absent)]
fn c() {}

#[system]
fn absent() {}

#[system(stage = draw, before = a)]
fn paint() {}

#[system(stage = fixd)]
fn physics() {}

schedule! { struct Frame { systems: [a, b, c, paint, physics, self::b], stages: [fixed, draw], world: () } }

fn main() {
    Frame::new().run();
}
