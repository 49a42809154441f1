//! Saves that change nothing: mistakes, and what only a rebuild can do.

use prebake::{include_blockstates, include_prefab, include_prefabs};
use prebake_reload::Outcome;

use crate::playtest::Playtest;
use crate::worlds::spawn;
use crate::{CAMP, CAMP_FILE, Game, TORCH};

#[test]
fn a_mistake_prints_as_the_compilers_and_the_next_good_save_applies() {
    include_prefab!(struct Camp: Game = "$OUT_DIR/mistake/prefabs/camp.prefab");
    let mut game = Playtest::new("mistake");
    spawn!(game.worlds, Camp);
    game.edit(
        TORCH,
        "light: 800\n  health: 10",
        "ligth: 900\n  health: 20",
    );
    let message = game.expect(CAMP_FILE, Outcome::Mistake);
    for piece in [
        "error: ",
        "torch.prefab:6:3",
        "6 |   ligth: 900",
        "^^^^^ did you mean `light`?",
    ] {
        assert!(message.contains(piece), "{message}");
    }
    assert_eq!(game.worlds.outline(), CAMP);

    game.edit(TORCH, "ligth", "light");
    assert_eq!(
        game.reloaded(CAMP_FILE),
        CAMP.replace("800 health10", "900 health20")
    );
}

#[test]
fn the_configuration_is_read_again_too() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/configured/prefabs/torch.prefab");
    let mut game = Playtest::new("configured");
    spawn!(game.worlds, Torch);
    game.edit(TORCH, "800", "900\n  smoke: 1");
    game.expect(TORCH, Outcome::Mistake);
    game.write("prebake.toml", "[lints]\nunknown-component = 'allow'");
    assert_eq!(game.reloaded(TORCH), "torch x2 light900 health10");
}

#[test]
fn a_tag_that_appears_goes_or_changes_its_count_needs_a_rebuild() {
    include_prefab!(struct Torch: Game = "$OUT_DIR/tags/prefabs/torch.prefab");
    let mut game = Playtest::new("tags");
    spawn!(game.worlds, Torch);
    let brighter = game.edited(TORCH, "800", "900");
    for (tags, cause) in [
        ("tag: {torch flame}\n", "the tag `flame` is new"),
        ("", "the tag `torch` is gone"),
        (
            "tag: torch\ndata: {}\n---\ntag: torch\n",
            "the tag `torch` has gone from 1 to 2",
        ),
    ] {
        game.write(TORCH, &brighter.replace("tag: torch\n", tags));
        let message = game.expect(TORCH, Outcome::NeedsRebuild);
        assert!(
            message.contains("needs a rebuild") && message.contains(cause),
            "{message}"
        );
        assert_eq!(game.worlds.outline(), "torch x2 light800 health10");
    }
    game.write(TORCH, &brighter);
    assert_eq!(game.reloaded(TORCH), "torch x2 light900 health10");
}

#[test]
fn a_save_that_breaks_one_prefab_changes_no_other() {
    include_prefabs!(mod prefabs: Game = "$OUT_DIR/halves/prefabs");
    let mut game = Playtest::new("halves");
    game.edit(CAMP_FILE, "mount: camp", "mount: camp\nremove: {/light}");
    game.reloaded(CAMP_FILE);
    spawn!(game.worlds, prefabs::Torch);

    // The torch itself is correct, but the camp now removes what it lacks.
    game.edit(TORCH, "  light: 800\n  health: 10", "  health: 20");
    let message = game.expect(CAMP_FILE, Outcome::Mistake);
    assert!(
        message.contains("torch.prefab` waits for this"),
        "{message}"
    );
    assert_eq!(game.worlds.outline(), "torch x2 light800 health10");
    game.edit(CAMP_FILE, "\nremove: {/light}", "");
    assert_eq!(game.reloaded(TORCH), "torch x2 health20");
}

#[test]
fn a_prefab_that_appears_or_goes_needs_a_rebuild() {
    include_prefabs!(mod prefabs: Game = "$OUT_DIR/added/prefabs");
    let mut game = Playtest::new("added");
    spawn!(game.worlds, prefabs::Torch);
    game.write("prefabs/rock.prefab", "---\ndata: {label: rock}");
    let message = game.expect("prefabs", Outcome::NeedsRebuild);
    assert!(message.ends_with("the prefab `rock` is new"), "{message}");
    game.edit(TORCH, "800", "900");
    assert_eq!(game.reloaded(TORCH), "torch x2 light900 health10");

    game.reloaded(CAMP_FILE);
    std::fs::remove_file(game.path(CAMP_FILE)).unwrap();
    let message = game.expect(CAMP_FILE, Outcome::NeedsRebuild);
    assert!(message.contains("its file is gone"), "{message}");
}

#[test]
fn a_blocks_states_need_a_rebuild() {
    include_blockstates!(mod blocks = "$OUT_DIR/blocks/pack");
    include_prefab!(struct Torch: Game = "$OUT_DIR/blocks/prefabs/torch.prefab");
    let mut game = Playtest::new("blocks");
    // This shows that the pack is watched by now.
    game.edit(TORCH, "800", "900");
    game.reloaded(TORCH);

    game.write(
        "pack/assets/demo/blockstates/lamp.json",
        r#"{"variants": {"": {"model": "block/lit"}}}"#,
    );
    let message = game.expect("pack", Outcome::NeedsRebuild);
    assert!(message.contains("a block's states"), "{message}");
    assert_eq!(blocks::AnyState::all().count(), 2);
}
