//! The demo prints what the README shows.

#[test]
fn the_readme_shows_the_real_output() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_village")).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(include_str!("../../../README.md").contains(&format!("```text\n{output}```")), "{output}");
}
