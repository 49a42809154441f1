//! The ways in which editors save, and folders that come and go.

use std::fs::{self, File};
use std::io::Write;

use prebake::{include_prefab, include_prefabs};
use prebake_reload::Outcome;

use crate::playtest::Playtest;
use crate::worlds::spawn;
use crate::{CAMP, CAMP_FILE, Game, Health, TORCH};

type Save<'a> = &'a dyn Fn(&str) -> std::io::Result<()>;

#[test]
fn a_save_counts_however_it_is_made() {
    include_prefabs!(mod prefabs: Game = "$OUT_DIR/styles/prefabs");
    let mut game = Playtest::new("styles");
    spawn!(game.worlds, prefabs::Torch);
    game.worlds.give("torch", &Health(3));
    let [file, spare] = [TORCH, "prefabs/torch.prefab~"].map(|file| game.path(file));
    let styles: [Save<'_>; 5] = [
        &|text| fs::write(&spare, text).and_then(|()| fs::rename(&spare, &file)),
        &|text| fs::rename(&file, &spare).and_then(|()| fs::write(&file, text)),
        &|text| fs::remove_file(&file).and_then(|()| fs::write(&file, text)),
        &|text| fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        &|text| fs::write(&file, text),
    ];
    let text = fs::read_to_string(&file).unwrap();
    for (light, save) in styles.iter().enumerate() {
        save(&text.replace("800", &light.to_string())).unwrap();
        assert_eq!(
            game.reloaded(TORCH),
            format!("torch x2 light{light} health3")
        );
    }
    assert!(
        game.changes
            .iter()
            .all(|change| change.outcome() == Outcome::Reloaded),
        "{:?}",
        game.changes
    );
}

#[test]
fn a_file_that_is_caught_half_written_loses_nothing() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/half/prefabs/torch.prefab");
    prebake::include_files!(mod art = "$OUT_DIR/half/art");
    let mut game = Playtest::new("half");
    spawn!(game.worlds, Torch);
    game.worlds.give("torch", &Health(3));
    let text = game.edited(TORCH, "800", "900");
    let (start, end) = text.split_at(text.find("  health").unwrap());

    let mut file = File::create(game.path(TORCH)).unwrap();
    file.write_all(start.as_bytes()).unwrap();
    // Once a later save is through, the half has been read.
    game.write("art/sign.txt", "later");
    assert_eq!(game.reloaded("sign.txt"), "torch x2 light800 health3");
    file.write_all(end.as_bytes()).unwrap();
    drop(file);
    assert_eq!(game.reloaded(TORCH), "torch x2 light900 health3");

    // A writer that closes the file and takes its time is believed, until it is done.
    game.write(TORCH, start);
    assert_eq!(game.reloaded(TORCH), "torch x2 light900");
    game.write(TORCH, &text);
    assert_eq!(game.reloaded(TORCH), "torch x2 light900 health10");
}

#[test]
fn files_that_only_make_sense_together_apply_together() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/several/prefabs/camp.prefab");
    let mut game = Playtest::new("several");
    spawn!(game.worlds, Camp);
    let brighter = game.edited(TORCH, "800", "900");
    game.edit(CAMP_FILE, "./torch", "./props/lamp");
    fs::remove_file(game.path(TORCH)).unwrap();
    game.expect(CAMP_FILE, Outcome::Mistake);
    assert_eq!(game.worlds.outline(), CAMP);
    fs::create_dir(game.path("prefabs/props")).unwrap();
    game.write("prefabs/props/lamp.prefab", &brighter);
    while game.change(CAMP_FILE).outcome() != Outcome::Reloaded {}
    assert_eq!(game.worlds.outline(), CAMP.replace("800", "900"));
}

#[test]
fn a_folder_that_is_gone_is_one_message_and_may_come_back() {
    include_prefabs!(mod prefabs: Game = "$OUT_DIR/gone/prefabs");
    let mut game = Playtest::new("gone");
    spawn!(game.worlds, prefabs::Camp);
    fs::rename(game.path("prefabs"), game.path("elsewhere")).unwrap();
    let message = game.expect("", Outcome::Unavailable);
    assert!(message.contains("there is no folder"), "{message}");
    assert_eq!(game.worlds.outline(), CAMP);
    assert_eq!(game.changes, []);

    game.edit("elsewhere/torch.prefab", "800", "900");
    fs::rename(game.path("elsewhere"), game.path("prefabs")).unwrap();
    assert_eq!(game.reloaded(CAMP_FILE), CAMP.replace("800", "900"));
}
