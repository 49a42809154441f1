fn forgotten() {}

prebake::schedule! { struct Frame { systems: [forgotten], world: () } }

fn main() {
    Frame::new().run();
}
