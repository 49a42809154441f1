//! What is said about mistakes in Bevy's components. The checker runs here as it does in rustc.

use std::sync::Arc;

use prebake::Components;
use prebake_bevy_engine_tests::Game;
use prebake_formats::Loader;
use prebake_formats::files::Disk;
use prebake_formats::loader::Site;
use prebake_formats::prefab::Prefab;
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::typecheck::typecheck;

#[test]
fn each_mistake_has_its_cause_and_its_fix() {
    let mut loader = Loader::new(Arc::new(Disk), Site::new(env!("CARGO_MANIFEST_DIR")));
    let file = loader.open("assets/mistakes.prefab", None).unwrap();
    let prefab = Encoded::new(&[&Prefab::read(&mut loader, file)], &mut loader);
    typecheck(&mut loader, &prefab, Game::REGISTRY.unwrap());
    let said = loader.diagnostics.sorted().into_iter().map(|found| {
        let span = found.span.unwrap();
        let marked = String::from_utf8_lossy(loader.sources.input(span.file).slice(span));
        let help = found.help_text(&loader.sources).unwrap();
        format!("{marked}\n  {}\n  {help}\n", found.message)
    });
    let said: String = said.collect();
    assert!(said == include_str!("../../assets/mistakes.txt"), "{said}");
}
