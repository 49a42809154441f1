//! Files that satisfy `len`, `pattern` and `at_most`, and types with `ignore_unknown`.

use std::collections::BTreeMap;

use prebake::{Components, FromAsset, include_data, include_prefab};

#[test]
fn rules_combine_and_apply_to_what_is_read() {
    const MOST_LOOT: usize = 2;

    #[derive(Debug, PartialEq, FromAsset)]
    struct Chest {
        #[asset(len = 1..=MOST_LOOT, pattern = "[a-z]+")]
        loot: Vec<&'static str>,
        code: Code,
        #[asset(range = 1.., at_most = most, from = u8)]
        least: u32,
        #[asset(rename = "upTo", at_most = limit)]
        most: u32,
        limit: Option<f32>,
        #[asset(with = rgb, pattern = "#[0-9a-fA-F]{6}", len = 7)]
        color: u32,
        #[asset(len = ..2, range = 1..)]
        shares: BTreeMap<&'static str, u8>,
    }

    #[derive(Debug, PartialEq, FromAsset)]
    struct Code(#[asset(len = 3, pattern = r"\p{Ll}+")] &'static str);

    fn rgb(text: &'static str) -> u32 {
        u32::from_str_radix(&text[1..], 16).unwrap()
    }

    let expected = Chest {
        loot: vec!["gem", "ore"],
        code: Code("été"),
        least: 2,
        most: 2,
        limit: None,
        color: 0x00ff_aa00,
        shares: BTreeMap::from([("ann", 1)]),
    };
    assert_eq!(
        include_data!(Chest = "tests/data/assets/rules/chest.json"),
        expected
    );
}

#[test]
fn a_component_takes_rules() {
    #[derive(Components)]
    struct Game {
        #[asset(pattern = "[a-z]+", len = ..=8)]
        name: String,
        #[asset(len = 2..)]
        path: Vec<u8>,
    }
    include_prefab!(struct Bat: Game = "tests/data/assets/rules/bat.prefab");

    let mut world = hecs::World::new();
    Bat::spawn(&mut world);
    let found: Vec<_> = world
        .query_mut::<(&String, &Vec<u8>)>()
        .into_iter()
        .collect();
    assert_eq!(found, [(&"bat".to_owned(), &vec![1, 2])]);
}

#[test]
fn unknown_keys_are_passed_over_where_the_type_says_so() {
    #[derive(Debug, PartialEq, FromAsset)]
    #[asset(ignore_unknown)]
    struct Level {
        name: &'static str,
        layers: [Layer; 2],
        marks: [Mark; 2],
    }

    #[derive(Debug, PartialEq, FromAsset)]
    #[asset(tag = "type", ignore_unknown)]
    enum Layer {
        Tiles { grid: u8 },
        Notes,
    }

    #[derive(Debug, PartialEq, FromAsset)]
    #[asset(tag = "kind")]
    enum Mark {
        #[asset(ignore_unknown)]
        Exit {},
        Spawn {
            team: u8,
        },
    }

    let expected = Level {
        name: "cave",
        layers: [Layer::Tiles { grid: 16 }, Layer::Notes],
        marks: [Mark::Exit {}, Mark::Spawn { team: 1 }],
    };
    assert_eq!(
        include_data!(Level = "tests/data/assets/rules/level.json"),
        expected
    );
}
