use prebake::{EventReader, World, schedule, system};

#[system]
fn by_value(_: u32, _: &mut EventReader<u32>, _: &prebake::Events<u32>) {}

#[system]
fn twice(_: &World, _: &mut World, _: &u8, _: &u16) {}

#[system]
async fn odd<T>() -> bool {
    true
}

#[system(aftre = twice)]
fn misspelt() {}

#[system(run_if = 1 < 2)]
fn conditional() {}

#[system]
struct NoFunction;

schedule! { struct Frame { systems: [by_value, twice, odd, misspelt, conditional] } }

fn main() {
    Frame::new().run(&mut World::new());
}
