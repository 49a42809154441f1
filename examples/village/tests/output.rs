//! The demo prints and draws what the README shows.

use std::io::Cursor;
use std::path::Path;
use std::process::Command;

const README: &str = include_str!("../../../README.md");
const PICTURE: &[u8] = include_bytes!("../../../docs/village.png");

fn pixels(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_readme_shows_the_real_output() {
    let demo = Path::new(env!("CARGO_BIN_EXE_village"));
    let output = Command::new(demo).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(
        README.contains(&format!("```text\n{output}```")),
        "{output}"
    );

    let drawn = pixels(&std::fs::read(demo.with_file_name("village.png")).unwrap());
    let shown = pixels(PICTURE);
    // Sines differ in their last bit between systems, which can move a pixel.
    let changed = drawn
        .iter()
        .zip(&shown)
        .filter(|(drawn, shown)| drawn != shown)
        .count();
    assert!(
        drawn.len() == shown.len() && changed < 100,
        "{changed} bytes differ from docs/village.png"
    );
}
