//! `viewer states.txt picture.png`. For the game's blocks, name its `.jar` below.

prebake::include_blockstates!(mod blocks = "../village/pack", quads, atlas);

fn main() -> viewer::Result<()> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: viewer STATES.txt PICTURE.png".into());
    };
    let quads = viewer::quads::<blocks::Pack>(&std::fs::read_to_string(input)?)?;
    viewer::picture::save(&quads, blocks::atlas(), output.as_ref())
}
